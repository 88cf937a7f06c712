"""What one hit does: hull or turret, the save, Schürzen and the Firepower test (F-32, F-33, F-43, F-82)."""

from typing import NamedTuple

from counterfire.engine import Action, Note, immutable
from counterfire.games.tank_aces.rules import casualties
from counterfire.games.tank_aces.rules.ability import abilities_of, has_rule, with_abilities
from counterfire.games.tank_aces.rules.checks import EQUAL, FAIL, PASS, Check, needing
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.rules.sight import gone_to_ground, wholly_behind
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import BAILED, DESTROYED, DUG_IN, TABLE, Battle, Team

UNHARMED, HULL, TURRET = "unharmed", "hull", "turret"
_HULL_OR_TURRET = Check("hull-or-turret", "F-32", (HULL,) * 3 + (TURRET,) * 3)
_ARMOURED = {(EQUAL, PASS): BAILED, (EQUAL, FAIL): UNHARMED, (FAIL, PASS): DESTROYED, (FAIL, FAIL): BAILED}
_FATES = {UNHARMED: "is unharmed", BAILED: "its crew bails out", DESTROYED: "is destroyed"}


class Hit(NamedTuple):
    save: Check
    skirts: Check | None
    firepower: Check
    armoured: bool
    on_turret: "Hit | None" = None
    """The hit as it is on the turret, if that differs from one on the hull."""

    def follow(self, results: tuple[str, ...]) -> Check | str:
        """After these results, the next roll or the verdict. Play and odds both go through here."""
        if self.on_turret:
            if not results:
                return _HULL_OR_TURRET
            return (self.on_turret if results[0] == TURRET else self._replace(on_turret=None)).follow(results[1:])
        checks = [check for check in (self.save, self.skirts, self.firepower) if check]
        if PASS in results[: len(checks) - 1]:
            return UNHARMED
        if len(results) < len(checks):
            return checks[len(results)]
        if self.armoured:
            return _ARMOURED[results[0], results[-1]]
        return DESTROYED if results[-1] == PASS else UNHARMED


class Strike(NamedTuple):
    """How a shot meets its target. It is no part of a `Hit`, since the odds merge hits that roll alike."""

    hull: str
    turret: str
    far: bool
    anti_tank: int


def armour(battle: Battle, team: Team, facing: str) -> int:
    listed: int = getattr(team.unit.type, facing)
    return listed + sum(ability.armour(team, facing) for ability in abilities_of(battle, team))


def facings_shown(target: Team, shooter: Team) -> tuple[str, str]:
    """The armour that the hull shows, and that the turret shows."""
    hull = "side" if wholly_behind(target, shooter) else "front"
    if target.turret is None:
        return hull, hull
    return hull, "side" if wholly_behind(target.as_turret, shooter) else "front"


def long_range(battle: Battle, shooter: Team, target: Team) -> bool:
    return not shooter.within(battle.length("long-range"), target)


def hit_on(
    battle: Battle,
    target: Team,
    anti_tank: int,
    firepower: int,
    facing: str,
    shooter: Team | None = None,
    far: bool = False,
) -> Hit:
    if not target.armoured:
        return _hit_on_troops(battle, target, firepower, facing, shooter)
    total = armour(battle, target, facing) + far
    classes = tuple(
        PASS if face + total > anti_tank else EQUAL if face + total == anti_tank else FAIL for face in range(1, 7)
    )
    save = with_abilities(battle, target, Check("save", "F-33", classes, "save", fateful=True))
    skirted = facing == "side" and firepower >= 5 and has_rule(battle, target, "schurzen")
    skirts = Check("schurzen", "F-43", needing(battle.score("schurzen")), fateful=True) if skirted else None
    return Hit(save, skirts, _firepower_test(battle, shooter, firepower)._replace(fateful=True), True)


def _hit_on_troops(battle: Battle, target: Team, firepower: int, facing: str, shooter: Team | None) -> Hit:
    low = target.unit.type.kind == "infantry" or gone_to_ground(battle, target)
    score = battle.score("unarmoured-save" if target.tank else "infantry-save" if low else "gun-save")
    if shooter and facing != "top" and firepower < 6 and has_rule(battle, shooter, "breakthrough-gun"):
        score = 7
    sheltered = DUG_IN in target.marks or (facing == "front" and has_rule(battle, target, "gun-shield"))
    test = _firepower_test(battle, shooter, firepower if sheltered else 1)
    return Hit(Check("cover", "F-82", needing(score)), None, test, False)


def _firepower_test(battle: Battle, shooter: Team | None, score: int) -> Check:
    check = Check("firepower", "F-33", needing(score), "firepower")
    return with_abilities(battle, shooter, check) if shooter else check


@immutable
class TakeHit(Action[Battle]):
    target: str
    hit: Hit
    by: str = ""
    rule: str = "F-33"
    results: tuple[str, ...] = ()
    strike: Strike | None = None

    def run(self, battle: Battle) -> None:
        """A hit on a team that an earlier one destroyed is wasted (F-30)."""
        target, following = battle.teams[self.target], self.hit.follow(self.results)
        if target.where != TABLE:
            return
        if isinstance(following, Check):
            enemy = self.by or battle.setting.seats(OPPOSITE[target.unit.side])[0]
            theirs = following.what in ("firepower", _HULL_OR_TURRET.what)
            battle.push(RollForHit(enemy if theirs else target.id, self, following))
        elif following == DESTROYED:
            casualties.destroy(battle, target, self.rule, self.by)
        elif following == BAILED:
            casualties.bail_out(battle, target, self.by)
        elif target.tank:
            battle.tell("unharmed", self.rule, target)


@immutable
class RollForHit(RollStep):
    taking: TakeHit
    stage: Check

    def check(self, battle: Battle) -> Check:
        return self.stage

    def at_stake(self, battle: Battle, results: tuple[str, ...]) -> str:
        following = self.taking.hit.follow(self.taking.results + results)
        fate = "is still in danger" if isinstance(following, Check) else _FATES[following]
        return f"{battle.teams[self.taking.target].name} is hit, and {fate} if this roll stands."

    def working(self, battle: Battle) -> list[Note]:
        strike, target = self.taking.strike, battle.teams[self.taking.target]
        if not strike or self.stage.what != "save":
            return []
        facing = strike.turret if TURRET in self.taking.results else strike.hull
        added = f"{facing} armour {armour(battle, target, facing)}" + " + 1 for range" * strike.far
        return [Note(f"The die + {added} must beat Anti-tank {strike.anti_tank}", "F-32")]

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        battle.push(self.taking.but(results=self.taking.results + results))


def blast(battle: Battle, target: Team, weapon: str, rule: str) -> TakeHit:
    """Mines and the finale's events strike Top armour (F-81)."""
    figures = battle.setting.values.weapons[weapon]
    return TakeHit(target.id, hit_on(battle, target, figures.anti_tank, figures.firepower, "top"), "", rule)
