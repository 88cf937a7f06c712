"""Bombardments (F-75 to F-80, F-99, TA-B3)."""

from fractions import Fraction

from counterfire.engine import Note, Odds, Refusal, immutable
from counterfire.games.tank_aces.rules import command, guns, sight, smoke
from counterfire.games.tank_aces.rules.aiming import Aiming
from counterfire.games.tank_aces.rules.checks import FAIL, PASS, Check, chance_to_pass, needing
from counterfire.games.tank_aces.rules.hits import Hit, TakeHit, hit_on
from counterfire.games.tank_aces.rules.morale import Pin
from counterfire.games.tank_aces.rules.odds import verdicts
from counterfire.games.tank_aces.rules.rolls import TeamTest
from counterfire.games.tank_aces.state import BOMBARDED, FIRED, FIRED_SMOKE, LEADER, Battle, Smoke, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point, Region

ATTEMPTS = 3


def why_no_battery(battle: Battle, team: Team) -> Refusal | None:
    if not team.unit.type.bombardment:
        return Refusal(f"{team.name} cannot bombard.", "F-75")
    if guns.has_moved(battle, team):
        return Refusal(f"{team.name} counts as having moved.", "F-57" if battle.played == 1 else "F-75")
    return guns.why_silent(battle, team)


def template(battle: Battle, at: Point, weapons: int) -> Region:
    side = battle.length("template")
    return plane.rectangle(at, 0, side * (2 if weapons >= 14 else 1), side * (2 if weapons >= 9 else 1))


def _why_out_of_reach(battle: Battle, team: Team, target: Team) -> Refusal | None:
    weapon = team.unit.type.bombardment
    if not weapon or not battle.length("least-range") <= team.range_to(target) <= weapon.range * INCH:
        return Refusal(f"{target.name} is too near or too far for {team.name} to bombard.", "F-75")
    if sight.wholly_behind(team, target):
        return Refusal(f"{target.name} is not in front of {team.name}.", "F-75")
    return None


@immutable
class Bombardment(Aiming):
    def prompt(self, battle: Battle, seat: str) -> str:
        if not self.target:
            return "Choose the enemy to aim at."
        return f"Bombard {battle.teams[self.target].name}{' with smoke' * self.smoking}?"

    def can_join(self, battle: Battle, team: Team, target: Team) -> bool:
        if self.smoking and smoke.why_no_smoke(battle, team, smoke.BOMBARDMENT):
            return False
        return not (why_no_battery(battle, team) or _why_out_of_reach(battle, team, target))

    def spotter(self, battle: Battle) -> Team | None:
        """Of those who can spot, the one who would range in most easily."""
        firing, target = [battle.teams[name] for name in self.teams], battle.teams[self.target]
        team, batteries = firing[0], {own.unit.platoon for own in firing}
        observers = [own for own in battle.force(self.seat) if own.unit.spots_for in batteries]
        leaders = [mate for mate in command.platoon(battle, team) if LEADER in mate.marks]
        spotters = filter(None, [*firing, *observers, *leaders, battle.ace(self.seat)])
        still = (own for own in spotters if own.operational and not guns.has_moved(battle, own))
        able = (own for own in still if not guns.why_unseen(battle, own, target))
        return min(able, key=lambda own: self._score_to_range_in(battle, own), default=None)

    def _score_to_range_in(self, battle: Battle, spotter: Team) -> int:
        target = battle.teams[self.target]
        hidden = sight.concealed(battle, spotter, target)
        score = target.unit.hit_on + hidden + (hidden and sight.gone_to_ground(battle, target, spotter))
        return score + (spotter.id not in self.teams and spotter.ace) + battle.dark

    def screen(self, battle: Battle) -> Smoke:
        """The smoke that it would lay: a circle as wide as its template."""
        west, _, east, _ = self.area(battle).box
        return Smoke(battle.setting.side_of(self.seat), battle.teams[self.target].at, (east - west) // 2, screen=True)

    def area(self, battle: Battle) -> Region:
        return template(battle, battle.teams[self.target].at, len(self.teams))

    def why_illegal(self, battle: Battle) -> Refusal | None:
        team = battle.teams[self.teams[0]]
        target = battle.teams[self.target]
        if refusal := self.why_no_smoke(battle, smoke.BOMBARDMENT) or _why_out_of_reach(battle, team, target):
            return refusal
        if not self.spotter(battle):
            return Refusal("No spotter that has stayed still can see it.", "F-75")
        area, safe = self.area(battle), battle.length("danger-close")
        if any(plane.gap(area, friend.hull) <= safe for friend in battle.friends(team.unit.side)):
            return Refusal(f"A friendly team is within {plane.inches(safe)} of the template.", "F-75")
        return None

    def why_incomplete(self, battle: Battle) -> Refusal | None:
        return None if self.target else Refusal("Choose the enemy to aim at first.", "F-75")

    def ranging(self, battle: Battle) -> Check:
        """None is needed to repeat last turn's bombardment (F-79)."""
        target, spotter = battle.teams[self.target], self.spotter(battle)
        if not spotter or battle.teams[self.teams[0]].ranged_in == (target.at, battle.turn - 1):
            return Check("ranging", "F-79", needing(1))
        return Check("ranging", "F-76", needing(self._score_to_range_in(battle, spotter)))

    def to_hit(self, battle: Battle, attempt: int) -> Check:
        weapons, skill = len(self.teams), max(battle.teams[name].unit.skill for name in self.teams)
        check = Check("shell", "F-78", needing(skill + attempt + (weapons == 1)), "hit")
        return check.rerolling("F-77", PASS) if weapons < 3 else check.rerolling("F-77", FAIL) if weapons > 5 else check

    def hit(self, battle: Battle, target: Team) -> Hit:
        """The best figures that at least half of the weapons equal or beat (TA-B3, F-80)."""
        weapons = [weapon for name in self.teams if (weapon := battle.teams[name].unit.type.bombardment)]
        half = (len(weapons) - 1) // 2
        anti_tank = sorted((weapon.anti_tank for weapon in weapons), reverse=True)[half]
        return hit_on(battle, target, anti_tank, sorted(weapon.firepower for weapon in weapons)[half], "top")

    def give(self, battle: Battle) -> None:
        battle.mark(self.teams, FIRED, BOMBARDED, *[FIRED_SMOKE] * self.smoking)
        target = battle.teams[self.target]
        battle.tell("bombards", "F-75", battle.teams[self.teams[0]], other=target.id, to=list(target.at))
        battle.push(RangeIn(self.teams[0], self, 0))

    def odds(self, battle: Battle) -> list[Odds]:
        if not self.target:
            return []
        ranging, target = self.ranging(battle), battle.teams[self.target]
        ranged, spotter = chance_to_pass(ranging), self.spotter(battle)
        spotting = f", as {spotter.name} spots" if spotter else ""
        tries = Note(f"Three tries to range in, at {ranging.needed}+{spotting}", ranging.rule)
        if self.smoking:
            missed = (1 - ranged) ** ATTEMPTS
            blind = Note(f"Nobody sees over {plane.inches(battle.length('smoke-sight'))} through it", "F-99")
            return [
                Odds("A smoke screen", {"in smoke": 1 - missed, "missed": missed}, (tries, smoke.effect(battle), blind))
            ]
        struck = sum((1 - ranged) ** n * ranged * chance_to_pass(self.to_hit(battle, n)) for n in range(ATTEMPTS))
        fates = {fate: Fraction(struck * chance) for fate, chance in verdicts(self.hit(battle, target)).items()}
        fates["unharmed"] += 1 - struck
        notes = (tries, Note("It strikes Top armour", "F-79"))
        return [Odds(f"{len(self.teams)} firing; the odds for {target.name}", fates, notes)]


def why_no_bombardment(battle: Battle, team: Team) -> Refusal | None:
    if refusal := why_no_battery(battle, team):
        return refusal
    has_target = Bombardment(team.unit.seat, (team.id,)).choices(battle, team.unit.seat)
    return None if has_target else Refusal("It has no target to bombard.", "F-75")


@immutable
class RangeIn(TeamTest):
    order: Bombardment
    attempt: int

    def check(self, battle: Battle) -> Check:
        return self.order.ranging(battle)

    def failed(self, battle: Battle, team: Team) -> None:
        if self.attempt + 1 < ATTEMPTS:
            battle.push(self.but(attempt=self.attempt + 1))

    def passed(self, battle: Battle, team: Team) -> None:
        order, area = self.order, self.order.area(battle)
        aim = battle.teams[order.target].at, battle.turn
        battle.put(*(battle.teams[name].but(ranged_in=aim) for name in order.teams))
        if order.smoking:
            battle.smoke += (order.screen(battle),)
            battle.tell("smoke", "F-99", battle.teams[order.target])
            return
        under = (target for target in battle.on_table() if area.overlaps(target.hull))
        battle.push(*(Shell(team.id, order, self.attempt, target.id) for target in under))


@immutable
class Shell(TeamTest):
    order: Bombardment
    attempt: int
    target: str

    def check(self, battle: Battle) -> Check:
        return self.order.to_hit(battle, self.attempt)

    def passed(self, battle: Battle, team: Team) -> None:
        target = battle.teams[self.target]
        battle.push(Pin(target.id, "F-79"), TakeHit(target.id, self.order.hit(battle, target), team.id, "F-79"))
