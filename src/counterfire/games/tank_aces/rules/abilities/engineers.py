"""Engineer Training to Engineer Company, with assault bridges (F-74) and obstacles (F-70)."""

from itertools import islice, pairwise
from typing import Self

from counterfire.engine import Action, Refusal, Step, immutable
from counterfire.gamebase.question import Words
from counterfire.games.tank_aces.ground import Feature
from counterfire.games.tank_aces.rules import ability, command
from counterfire.games.tank_aces.rules.ability import Ability
from counterfire.games.tank_aces.rules.checks import Check, needing
from counterfire.games.tank_aces.rules.placing import Zone, home_zone
from counterfire.games.tank_aces.rules.questions import END, GO, Draft, Mark, Menu, Option, Options, to_place
from counterfire.games.tank_aces.rules.rolls import TeamTest
from counterfire.games.tank_aces.state import (
    AMBUSH,
    BRIDGE,
    BUSY,
    FIRED,
    ORDERED,
    SHOOTING,
    STARTING,
    WAITING,
    Battle,
    Team,
    Work,
)
from counterfire.space import plane
from counterfire.space.plane import INCH, Point, Region

_STRIP = (2 * INCH, 8 * INCH)
_BRIDGE = (4 * INCH, 2 * INCH)
_TOUCHING = INCH // 2
_ALLOWED = {"minefield": 3, "obstacle": 2}


class ForEngineers(Ability):
    def covers(self, team: Team) -> bool:
        return team.tank and team.unit.role in ("hq", "combat")


class EngineerTraining(ForEngineers):
    rule = "TA-A17"
    grants = ("recovery", "mine-flail")

    def check(self, battle: Battle, team: Team, check: Check) -> Check:
        return check.rerolling("F-72") if check.what == "mines" else check


class WeveGotABridgeForThat(ForEngineers):
    rule = "TA-A18"

    def prepare(self, battle: Battle, seat: str, moment: str) -> list[Step[Battle]]:
        if moment == ability.BEFORE_ASSAULTS and battle.setting.side_of(seat) != battle.side:
            return [DropBridges(seat)]
        return [MountBridges(seat)] if moment == ability.BEFORE_DEPLOYMENT else []

    def why_silent(self, team: Team) -> Refusal | None:
        return Refusal(f"{team.name} carries a bridge.", self.rule) if BRIDGE in team.marks else None

    def options(self, battle: Battle, seat: str) -> Options:
        teams = battle.force(seat) if battle.step != STARTING else []
        carriers = [team for team in teams if BRIDGE in team.marks]
        begun = any((FIRED if battle.step == SHOOTING else ORDERED) in team.marks for team in teams)
        options = {} if begun else _drops(carriers)
        for team in carriers if battle.step == SHOOTING else ():
            if team.operational and BUSY not in team.marks and _gap(battle, team):
                steps = (Mark((team.id,), (BUSY,)), LayBridge(team.id))
                options[f"lay {team.id}"] = Option(f"Lay the bridge of {team.name}", steps, stays=True)
        return options


def _drops(carriers: list[Team]) -> Options:
    return {
        f"discard {team.id}": Option(f"Drop the bridge of {team.name}", (Drop(team.id),), stays=True)
        for team in carriers
    }


@immutable
class DropBridges(Menu):
    """Of the enemy's steps, only the Assault Step gives a tank a shot, so only then is it asked."""

    def prompt(self, battle: Battle, seat: str) -> str:
        return "The enemy may assault. Drop a bridge, so that its tank can give defensive fire?"

    def options(self, battle: Battle) -> Options:
        far = battle.length("charge") + battle.length("defensive-fire")
        carriers = [team for team in battle.force(self.seat) if BRIDGE in team.marks and battle.setting.platoons]
        near = [team for team in carriers if any(team.within(far, foe) for foe in battle.enemies(team.unit.side))]
        return _drops(near) | {END: Option("Carry on")}


@immutable
class MountBridges(Menu):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Mount an assault bridge on any tanks? One that carries a bridge cannot shoot."

    def options(self, battle: Battle) -> Options:
        waiting = battle.force(self.seat, WAITING) + battle.force(self.seat, AMBUSH)
        tanks = [team for team in waiting if ForEngineers().covers(team)]
        bare = (team for team in tanks if BRIDGE not in team.marks)
        options = {
            f"mount {team.id}": Option(team.name, (Mark((team.id,), (BRIDGE,)),), team.id, True) for team in bare
        }
        return options | {END: Option("Done")}


@immutable
class Drop(Action[Battle]):
    team: str

    def run(self, battle: Battle) -> None:
        battle.put(battle.teams[self.team].without(BRIDGE))
        battle.tell("bridge-dropped", WeveGotABridgeForThat.rule, battle.teams[self.team])


def _gap(battle: Battle, team: Team) -> Feature | None:
    """What the tank's nose touches that a bridge could span."""
    nose = plane.step(team.at, team.facing, team.unit.long / 2)
    near = (*battle.setting.ground.everything.near(nose, nose, _TOUCHING), *battle.built)
    return next((own for own in near if own.terrain.bridgeable and own.region.distance_to(nose) <= _TOUCHING), None)


@immutable
class LayBridge(TeamTest):
    def check(self, battle: Battle) -> Check:
        return command.skill_test(battle, battle.teams[self.who], "bridge", "F-74")

    def passed(self, battle: Battle, team: Team) -> None:
        at = plane.step(team.at, team.facing, (team.unit.long + _BRIDGE[0]) / 2 - INCH)
        battle.works += (Work("bridge", at, team.facing, *_BRIDGE),)
        battle.put(team.without(BRIDGE))


class AintNothinButAThing(ForEngineers):
    rule = "TA-A19"

    def check(self, battle: Battle, team: Team, check: Check) -> Check:
        return check._replace(classes=needing(1)) if check.what in ("free", "nerve") else check


class EngineerCompany(Ability):
    rule = "TA-A20"

    def prepare(self, battle: Battle, seat: str, moment: str) -> list[Step[Battle]]:
        return [Fortify(seat)] if moment == ability.BEFORE_DEPLOYMENT else []


@immutable
class Fortify(Menu):
    kind: str = ""
    placed: int = 0

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Engineer Company: lay up to three minefields, or two anti-tank obstacles."

    def options(self, battle: Battle) -> Options:
        kinds = [kind for kind, most in _ALLOWED.items() if self.kind in ("", kind) and self.placed < most]
        terrain, placed = battle.setting.values.terrain, self.placed + 1
        steps = {kind: (LayStrip(self.seat, kind), Fortify(self.seat, kind, placed)) for kind in kinds}
        return {kind: Option(terrain[kind].name, steps[kind]) for kind in kinds} | {END: Option("Done")}


@immutable
class LayStrip(Draft):
    kind: str
    at: Point | None = None
    facing: int = 0

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Lay it here?" if self.at else "Choose its place in the marked area."

    def zone(self, battle: Battle) -> Zone:
        """The table, cut up along the sides of the other players' areas, without those areas."""
        table, theirs = battle.setting.ground.box, self._theirs(battle)
        boxes = [box for zone in theirs for box in zone.boxes]
        xs, ys = (sorted({edge for box in (table, *boxes) for edge in box[axis::2]}) for axis in (0, 1))
        cells = ((west, north, east, south) for west, east in pairwise(xs) for north, south in pairwise(ys))
        free = (cell for cell in cells if not any(zone.holds(battle, plane.corners(cell)) for zone in theirs))
        return Zone(tuple(free), "F-70")

    def _theirs(self, battle: Battle) -> list[Zone]:
        return [home_zone(battle, seat, "F-70")._replace(from_centre=0) for seat in battle.areas if seat != self.seat]

    def work(self, at: Point) -> Work:
        return Work(self.kind, at, self.facing, *_STRIP)

    def candidates(self, battle: Battle) -> list[str]:
        places = (to_place(point) for point in self.zone(battle).scattered(len(battle.works), 20))
        return [GO] if self.at else list(islice((place for place in places if self.allows(battle, place)), 4))

    def revised(self, battle: Battle, words: Words) -> Self | None:
        match words:
            case ["to", place] if point := plane.read_point(place):
                return self.but(at=point)
            case ["face", degrees] if (angle := plane.read_angle(degrees)) is not None:
                return self.but(facing=angle)
        return None

    def why_illegal(self, battle: Battle) -> Refusal | None:
        if not self.at:
            return None
        strip = plane.rectangle(*self.work(self.at)[1:])
        areas = (Region(shape) for zone in self._theirs(battle) for shape in zone.shapes)
        if plane.box_holds(battle.setting.ground.box, strip.box) and not any(map(strip.overlaps, areas)):
            return None
        return Refusal("It must lie in your own deployment area, or in no man's land.", EngineerCompany.rule)

    def why_incomplete(self, battle: Battle) -> Refusal | None:
        return None if self.at else Refusal("Choose a place first.", EngineerCompany.rule)

    def give(self, battle: Battle) -> None:
        battle.works += (self.work(self.at),) if self.at else ()
        battle.log(
            "fortified", EngineerCompany.rule, seat=self.seat, name=battle.setting.values.terrain[self.kind].name
        )
