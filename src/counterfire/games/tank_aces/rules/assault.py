"""Assaults (F-83 to F-86)."""

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.tank_aces.rules import casualties, command, guns, movement, routes
from counterfire.games.tank_aces.rules.allocation import open_fire
from counterfire.games.tank_aces.rules.checks import PASS, Check, needing
from counterfire.games.tank_aces.rules.driving import drive
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.hits import TakeHit, hit_on
from counterfire.games.tank_aces.rules.morale import EndOfStep, Pin
from counterfire.games.tank_aces.rules.movement import Move
from counterfire.games.tank_aces.rules.paces import extra_move
from counterfire.games.tank_aces.rules.questions import Mark, Menu, Option, Options
from counterfire.games.tank_aces.rules.rolls import RollStep, TeamTest
from counterfire.games.tank_aces.rules.stormtroopers import storm_options
from counterfire.games.tank_aces.state import (
    BOMBARDED,
    DOUBLED,
    FIRED,
    FULL_ROF,
    PINNED,
    STORMED,
    TABLE,
    Battle,
    Team,
)
from counterfire.space import plane
from counterfire.space.plane import INCH

_MOST_ROUNDS = 12
_CONTACT = 10


def why_no_assault(battle: Battle, team: Team) -> Refusal | None:
    mates = command.platoon(battle, team)
    if any(mate.marks & {PINNED, DOUBLED, FULL_ROF, BOMBARDED, STORMED} for mate in mates):
        return Refusal("A platoon that is pinned, doubled, fired at full ROF or has acted cannot assault.", "F-83")
    if team.unit.type.kind == "gun" or not _foes(battle, mates, battle.length("charge")):
        return Refusal("Nothing that it may assault is within a charge; tanks do not assault tanks.", "F-83")
    return None


def _fights(team: Team, enemy: Team, far: int) -> bool:
    """Tanks do not assault tanks, and an unarmoured vehicle assaults nobody."""
    return team.operational and not (team.tank and (enemy.tank or not team.armoured)) and team.within(far, enemy)


def _foes(battle: Battle, teams: list[Team], far: int) -> list[Team]:
    if not teams:
        return []
    around = plane.box_round([team.at for team in teams], far + 2 * max([team.unit.radius for team in teams]) + INCH)
    near = [enemy for enemy in battle.enemies(teams[0].unit.side) if plane.box_holds(around, enemy.at * 2)]
    return [enemy for enemy in near if any(_fights(team, enemy, far) for team in teams)]


def _present(battle: Battle, names: tuple[str, ...]) -> list[Team]:
    return [team for name in names if (team := battle.teams[name]).where == TABLE]


def assault_options(battle: Battle, seat: str) -> Options:
    options: Options = {}
    for teams in command.platoons(battle, battle.force(seat)):
        for team in teams:
            options |= storm_options(battle, team)
        if battle.setting.platoons and not why_no_assault(battle, first := teams[0]):
            names = tuple(team.id for team in teams)
            steps = (Mark(names, (STORMED, FIRED)), *map(Charge, names), DefensiveFire(names), EndOfStep())
            options[f"assault {first.id}"] = Option(f"Assault with the platoon of {first.name}", steps, first.id, True)
    return options


@immutable
class Charge(Action[Battle]):
    """The team moves straight at the nearest enemy that it may fight."""

    team: str

    def run(self, battle: Battle) -> None:
        team = battle.teams[self.team]
        if foes := _foes(battle, [team], battle.length("charge")):
            foe = min(foes, key=team.range_to)
            _dash(battle, team, plane.bearing(team.at, foe.at), team.range_to(foe) - _CONTACT, "F-83")


def _dash(battle: Battle, team: Team, heading: int, far: int, rule: str) -> None:
    path: tuple[plane.Point, ...] = (team.at, plane.step(team.at, heading, far))
    for crossing in reversed(going(battle, path).crossings):
        far = crossing.far if movement.why_barred(team, crossing) else far
    if len(path := plane.cut_short(path, far)) > 1:
        battle.push(drive(battle, Move(team.id, path, heading), extra_move(rule)))


@immutable
class DefensiveFire(Action[Battle]):
    attackers: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        attackers, far, laid = _present(battle, self.attackers), battle.length("defensive-fire"), list[guns.Gun]()
        for enemy in battle.enemies(attackers[0].unit.side) if attackers else ():
            close = sorted((team for team in attackers if enemy.within(far, team)), key=enemy.range_to)
            if close and not guns.why_unarmed(battle, enemy):
                laid += guns.lay(battle, enemy.but(sees=far), close, defensive=True)
        able = sum(team.operational for team in attackers)
        battle.push(*([open_fire(battle, tuple(laid), "F-84")] if laid else []), PressHome(self.attackers, able))


@immutable
class PressHome(Action[Battle]):
    attackers: tuple[str, ...]
    were_able: int

    def run(self, battle: Battle) -> None:
        teams = [battle.teams[name] for name in self.attackers]
        left = [team for team in teams if team.operational]
        hits = sum(team.hits for team in teams)
        repelled = self.were_able - len(left) >= 2 if teams[0].tank else hits >= battle.score("pinning-hits")
        foes = _foes(battle, left, battle.length("melee"))
        if foes and not repelled:
            defenders = dict.fromkeys(mate.id for foe in foes for mate in command.platoon(battle, foe))
            battle.push(Melee(left[0].id, self.attackers, tuple(defenders)))
            return
        battle.tell("repelled", "F-84", teams[0])
        battle.push(*(FallBack(team.id, battle.length("keep-off"), "F-84") for team in left))


@immutable
class Melee(RollStep):
    strikers: tuple[str, ...]
    struck: tuple[str, ...]
    round: int = 1

    def _pairs(self, battle: Battle) -> dict[str, list[Team]]:
        far, enemies = battle.length("melee"), _present(battle, self.struck)
        pairs = {
            team.id: [foe for foe in enemies if _fights(team, foe, far)] for team in _present(battle, self.strikers)
        }
        return {team: foes for team, foes in pairs.items() if foes}

    def check(self, battle: Battle) -> Check:
        dice = len(self._pairs(battle))
        return Check("melee", "F-85", needing(battle.teams[self.who].unit.skill if dice else 7), "skill", dice)

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        taken: list[str] = []
        blows = []
        for (name, foes), result in zip(self._pairs(battle).items(), results, strict=True):
            if result == PASS:
                foe = min(foes, key=lambda foe: taken.count(foe.id))
                taken.append(foe.id)
                hit = hit_on(battle, foe, battle.teams[name].unit.type.tank_assault, 1, "top")
                hit = hit._replace(save=hit.save if foe.armoured else hit.save._replace(classes=needing(7)))
                blows.append(TakeHit(foe.id, hit, name, "F-85"))
        battle.push(*blows, AfterBlows(self))


@immutable
class AfterBlows(Action[Battle]):
    melee: Melee

    def run(self, battle: Battle) -> None:
        melee, struck = self.melee, _present(battle, self.melee.struck)
        strikers = _present(battle, melee.strikers)
        able = [team for team in struck if any(_fights(team, foe, battle.length("charge")) for foe in strikers)]
        battle.push(StandFirm(able[0].id, melee) if able and melee.round < _MOST_ROUNDS else BreakOff(melee))


@immutable
class StandFirm(TeamTest):
    melee: Melee

    def check(self, battle: Battle) -> Check:
        return command.motivation_test(battle, battle.teams[self.who], "counterattack", "F-86")

    def passed(self, battle: Battle, team: Team) -> None:
        battle.push(Counterattack(team.unit.seat, team.id, self.melee))

    def failed(self, battle: Battle, team: Team) -> None:
        battle.push(BreakOff(self.melee))


@immutable
class Counterattack(Menu):
    team: str
    melee: Melee

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Your men hold. Counterattack, or break off?"

    def options(self, battle: Battle) -> Options:
        last = self.melee
        reply = last.but(who=self.team, strikers=last.struck, struck=last.strikers, round=last.round + 1)
        return {
            "counterattack": Option("Counterattack", (*map(Charge, last.struck), reply)),
            "break-off": Option("Break off", (BreakOff(last),)),
        }


@immutable
class FallBack(Action[Battle]):
    """The team moves straight away from the nearest enemy."""

    team: str
    far: int
    rule: str

    def run(self, battle: Battle) -> None:
        team = battle.teams[self.team]
        if team.operational:
            away = plane.bearing(routes.threat(battle, team.unit.side, team.at), team.at)
            _dash(battle, team, away, self.far, self.rule)


@immutable
class BreakOff(Action[Battle]):
    melee: Melee

    def run(self, battle: Battle) -> None:
        losers = _present(battle, self.melee.struck)
        retreats = (FallBack(team.id, team.unit.mobility.rough * INCH, "F-86") for team in losers)
        battle.push(*retreats, *(Overrun(team.id, self.melee) for team in losers), Consolidate(self.melee))


@immutable
class Overrun(Action[Battle]):
    team: str
    melee: Melee

    def run(self, battle: Battle) -> None:
        team, winners = battle.teams[self.team], _present(battle, self.melee.strikers)
        if team.where == TABLE and any(
            foe.operational and foe.within(battle.length("charge"), team) for foe in winners
        ):
            casualties.destroy(battle, team, "F-86")


@immutable
class Consolidate(Action[Battle]):
    melee: Melee

    def run(self, battle: Battle) -> None:
        fought = _present(battle, self.melee.strikers + self.melee.struck)
        for team in (team for team in fought if not team.armoured):
            Pin(team.id, "F-86").run(battle)
        routes.grant_moves(battle, _present(battle, self.melee.strikers), extra_move("F-86"), "The assault is won")
