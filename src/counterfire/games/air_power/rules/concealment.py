"""Blinds and hidden units, and how they are revealed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.dice import Opposed
from counterfire.games.air_power.ground import DISC, Feature, apart
from counterfire.games.air_power.rules.questions import SideQuestion, not_in_view
from counterfire.games.air_power.rules.rolls import OpposedRoll, opposed
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point, Region


def come_out(battle: Battle, side: str, name: str, ambush: bool, rule: str = "C-40") -> Unit:
    """Put a hidden unit on the table. A unit that is already in view is returned unchanged."""
    if name in battle.armies[side].hiding:
        units = {unit.id: unit for unit in battle.in_hiding(side)}
        unit = units.pop(name)
        at = battle.free_place(unit.at)
        battle.hide(side, tuple(units.values()))
        battle.put(unit.but(at=at, facing=battle.toward_enemy(side, at), ambush=ambush))
        battle.log("come-out", rule, unit=name, at=list(at))
    return battle.units[name]


def sees_blind(battle: Battle, eye: Point, blind: Point) -> bool:
    """C-37."""
    return apart(eye, blind) <= battle.values.concealment.blind_seen * INCH and battle.sees(eye, blind)


def stumbled_on(battle: Battle, side: str, at: Point) -> list[Unit]:
    """The hidden enemies that a unit of this side would find from here (C-40)."""
    if not (hidden := battle.in_hiding(battle.setting.enemy(side))):
        return []
    reach = battle.values.concealment.hidden_seen * INCH
    return [unit for unit in hidden if abs(unit.at[1] - at[1]) <= reach + DISC and apart(at, unit.at) <= reach]


@immutable
class LookAbout(Action[Battle]):
    """Reveal what is too close to stay concealed. `path` is where a unit of `side` has just been."""

    side: str = ""
    path: tuple[Point, ...] = ()

    def run(self, battle: Battle) -> None:
        hunters = [battle.setting.enemy(side) for side, army in battle.armies.items() if army.hiding]
        if not (hunters or battle.blinds):
            return
        eyes = [(unit.side, unit.at) for unit in battle.units.values()] + [(self.side, at) for at in self.path]
        for blind in battle.blinds.values():
            if any(side != blind.side and sees_blind(battle, at, blind.at) for side, at in eyes):
                battle.push(RevealBlind(blind.id, "C-37"), self)
                return
        if found := next(
            (unit for side, at in eyes if side in hunters for unit in stumbled_on(battle, side, at)), None
        ):
            come_out(battle, found.side, found.id, ambush=False)
            battle.push(self)


@immutable
class RevealBlind(Action[Battle]):
    blind: str
    rule: str

    def run(self, battle: Battle) -> None:
        blind = battle.blinds.pop(self.blind)
        units = blind.units.open(battle)
        for unit in units:
            at = battle.free_place(blind.at)
            battle.put(unit.but(at=at, facing=battle.toward_enemy(unit.side, at), activated=blind.activated))
        names = tuple(unit.id for unit in units)
        battle.log("reveal" if units else "dummy", self.rule, unit=blind.id, units=list(names), at=list(blind.at))
        battle.push(*[ShareSuppression(blind.side, names)] * min(blind.suppressions, len(units)))


@immutable
class ShareSuppression(SideQuestion):
    """C-39."""

    units: tuple[str, ...]

    def prompt(self, battle: Battle, seat: str) -> str:
        return "The Blind was suppressed. Pick a unit from it to take a suppression."

    def candidates(self, battle: Battle) -> Iterator[str]:
        return (f"suppress {name}" for name in self.units if not battle.units[name].suppressed)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        refusal = Refusal("Each suppression goes to a different unit from the Blind.", "C-39")
        return None if " ".join(words) in self.candidates(battle) else refusal

    def carry_out(self, battle: Battle, words: Words) -> None:
        battle.put(unit := battle.units[words[1]].but(suppressed=True))
        battle.log("suppressed", "C-39", unit=unit.id, at=list(unit.at))


def spottable(battle: Battle, side: str) -> Iterable[str]:
    """Enemy Blinds and, while any enemy is hidden, every piece of cover."""
    yield from (blind.id for blind in battle.blinds.values() if blind.side != side)
    if battle.armies[battle.setting.enemy(side)].hiding:
        yield from (feature.id for feature in battle.ground.features.values() if feature.terrain.cover != "none")


def why_not_spot(battle: Battle, unit: Unit, name: str) -> Refusal | None:
    if name not in spottable(battle, unit.side):
        return not_in_view("C-41")
    reach, what = battle.values.concealment.spotting_range, battle.blinds.get(name) or battle.ground.features[name]
    near = isinstance(what, Blind) or apart(unit.at, plane.nearest_in(what.region.box, unit.at)) <= reach * INCH
    if near and any(apart(unit.at, at) <= reach * INCH and battle.sees(unit.at, at) for at in _outline(what)):
        return None
    return Refusal(f'{what.name} is not in sight within {reach}".', "C-41")


def _outline(what: Blind | Feature) -> list[Point]:
    return [what.at] if isinstance(what, Blind) else _corners_and_middles(what.region)


@lru_cache(maxsize=256)
def _corners_and_middles(region: Region) -> list[Point]:
    return [plane.between(start, end, share) for start, end in region.edges for share in (0, 0.5)]


def spotting(battle: Battle, unit: Unit, name: str) -> Opposed:
    figures, blind = battle.values.concealment, battle.blinds.get(name)
    cover = battle.ground.cover(blind.at, False) if blind else battle.ground.features[name].terrain.cover
    dice = figures.recon_spotting if unit.type.recon else figures.spotting
    return opposed(battle, dice, figures.hiding + battle.values.fire.cover_dice(cover))


@immutable
class Spot(OpposedRoll):
    """C-41. The dice are the same whether or not anything is there."""

    what: str

    def settle(self, battle: Battle, margin: int) -> None:
        if margin > 0 and self.what in battle.blinds:
            battle.push(RevealBlind(self.what, "C-41"), LookAbout())
            return
        hidden = battle.in_hiding(battle.setting.enemy(self.side)) if margin > 0 else ()
        found = [unit for unit in hidden if battle.ground.features[self.what].region.holds(unit.at)][:margin]
        for unit in found:
            come_out(battle, unit.side, unit.id, ambush=False, rule="C-41")
        if not found:
            battle.log("nothing-there" if margin > 0 else "nothing-seen", "C-41", side=self.side)
        battle.push(LookAbout())
