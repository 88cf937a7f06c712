"""Planning a phase's moves together, for all but planes.

Each unit in turn takes its best post, given the others'. That finds the nearest good plan, so it is done twice: from
a wary start, and from one in which all go in at once.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.assault import assault
from counterfire.games.airstrike.bots.veteran.errands import Errand
from counterfire.games.airstrike.bots.veteran.front import Exposure, Front, Shot, Sight
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.reach import open_reach
from counterfire.games.airstrike.rules.routes import aloft, points_left, routes
from counterfire.games.airstrike.rules.targets import SILENT_IN_WATER
from counterfire.games.airstrike.state import MOVEMENT, Unit
from counterfire.space.hexes import Hex

_PASSES = 2
_RASHNESS = 0.15
"""The share of the danger that a bold start heeds."""
_HAZARD = 0.2
"""The share of a unit's worth that bad ground costs."""
_INERTIA = 0.05
_UNDER_BOMBS = 0.35
"""The share of its worth that a unit risks by sharing a hex, while the enemy has bombs."""
_FULL = 100

_Crowds = Counter[tuple[Hex, bool]]
"""How many units end in each hex, in the air and on the ground."""


class Post(NamedTuple):
    hex: Hex
    rest: Hex
    """Where it ends the turn, after any second move."""
    ground: float
    """Its worth apart from the exchange of fire."""
    shots: Sequence[Shot]
    exposure: Exposure
    fights: bool


class Move(NamedTuple):
    unit: Unit
    post: Post
    reason: str


class _Step(NamedTuple):
    """A hex that it could move to now."""

    hex: Hex
    worth: float
    sights: tuple[int, ...]
    onward: Sequence[Hex]
    """Where it could end the turn from there."""
    assault: tuple[Shot, ...] | None


def plan(appraisal: Appraisal, units: list[Unit]) -> list[Move]:
    """A post for each of these units."""
    battle, front, moving = appraisal.battle, Front(appraisal, appraisal.prey), {unit.id for unit in units}
    crowds = _Crowds()
    for unit in battle.force(appraisal.side):
        if unit.hex and not unit.aboard and unit.id not in moving:
            front.post(unit)
            crowds[unit.hex, unit.flying] += not (unit.plane or unit.type.building)
    movers = [mover for unit in units if (mover := _Mover(front, unit, crowds)).steps]
    best = _settle(front, movers, appraisal.caution)
    if any(mover.threatened for mover in movers) and len(movers) > 1:
        best = max(best, _settle(front, movers, appraisal.caution * _RASHNESS), key=lambda plan: plan[0])
    return [Move(mover.unit, post, mover.reason(post)) for mover, post in zip(movers, best[1], strict=True)]


def _settle(front: Front, movers: list["_Mover"], first_caution: float) -> tuple[float, list[Post]]:
    for mover in movers:
        mover.leave()
    posts = [mover.take_post(first_caution) for mover in movers]
    for _ in range(_PASSES):
        before, posts = posts, [mover.improve() for mover in movers]
        if [post[:2] for post in before] == [post[:2] for post in posts]:
            break
    crowding = sum(mover.crowding(post.rest, 1) for mover, post in zip(movers, posts, strict=True)) / 2
    return front.balance() + sum(post.ground for post in posts) - crowding, posts


class _Mover:
    def __init__(self, front: Front, unit: Unit, crowds: _Crowds) -> None:
        battle, weights = front.battle, front.appraisal.weights
        self.front, self.unit, self.crowds = front, unit, crowds
        self.piece, self.errand = front.enlist(unit), Errand(front, unit)
        self.post: Post | None = None
        self.sights = front.sights(unit, points_left(battle, unit) + 1)
        self.steps = self._steps()
        self.ground = self.errand.worths({hex_ for step in self.steps for hex_ in step.onward})
        dangers = self._dangers()
        self.exposures = [front.exposure(unit, there[0], mask) for (mask, _), there in dangers.items()]
        self.danger_at = {hex_: number for number, there in enumerate(dangers.values()) for hex_ in there}
        """The number of each hex's exposure."""
        self.places = {(hex_, unit.copter) for hex_ in self.ground}
        self.threatened = any(self.exposures)
        bombed = not unit.copter and front.coverage.bombs
        self.elbow_room = weights.crowding + _UNDER_BOMBS * self.piece.worth * bombed
        self.room = battle.setting.air_stack if unit.copter else battle.setting.ground_stack

    def _dangers(self) -> dict[tuple[int, str], list[Hex]]:
        """Where it may end the turn, by the guns that bear there and the cover."""
        masks, terrain = self.front.threats_at(self.unit), self.front.battle.map.terrain
        found: dict[tuple[int, str], list[Hex]] = {}
        for hex_ in sorted(self.ground):
            mask = masks.get(hex_, 0)
            found.setdefault((mask, terrain[hex_] if mask and not self.unit.copter else ""), []).append(hex_)
        return found

    def _steps(self) -> list[_Step]:
        battle, unit = self.front.battle, self.unit
        staying = [_Step(unit.hex, _INERTIA, self._sights_from(unit.hex), self._onward(unit.hex, False), None)]
        steps = staying if unit.hex else []
        for hex_, (hazard, stops, cost, _) in routes(battle, unit).items():
            worth = -_HAZARD * self.piece.worth if hazard else 0
            if hex_ not in battle.stacks or not self._held(hex_):
                steps.append(_Step(hex_, worth, self._sights_from(hex_), self._onward(hex_, stops), None))
            elif step := self._assault(hex_, worth, 0 if stops else points_left(battle, unit) - cost):
                steps.append(step)
        return steps

    def _held(self, hex_: Hex) -> bool:
        return contested(self.front.battle, aloft(self.unit), hex_)

    def _sights_from(self, hex_: Hex) -> tuple[int, ...]:
        if not self.sights or (self.unit.type.mode in SILENT_IN_WATER and self.front.battle.map.open_water(hex_)):
            return ()
        return tuple([number for number, sight in enumerate(self.sights) if sight.zone >> hex_ & 1])

    def _onward(self, hex_: Hex, halted: bool, points: int = 0) -> Sequence[Hex]:
        """With the points that are left of this move or, for a GEV, with its second."""
        battle, type_ = self.front.battle, self.unit.type
        second = type_.second_move if battle.phase == MOVEMENT else 0
        if halted or not (second or points > 0):
            return (hex_,)
        ways = open_reach(battle.map, (type_.mode, hex_, second or points, bool(second), False, "")).routes
        return [hex_, *[there for there, way in ways.items() if not way[0]]]

    def _assault(self, hex_: Hex, worth: float, spare: int) -> _Step | None:
        front, unit = self.front, self.unit
        fight = assault(front.appraisal, unit, hex_)
        if not fight or ChooseDestination((unit.id,)).why_not_end(front.battle, [unit], hex_):
            return None
        harms = [(front.mark(front.battle.units[name]), min(0.95, harm)) for name, harm in fight.victims.items()]
        prize = self.errand.prizes.get(hex_, 0)
        if sum(mark.worth * harm for mark, harm in harms) + prize * fight.carried <= fight.loss and not unit.ogre:
            return None
        worth -= fight.loss + prize * (1 - fight.carried)
        sights = self._sights_from(hex_) if fight.loss < 0.4 * self.piece.worth else ()
        shots = tuple([Shot(mark, harm, harm) for mark, harm in harms])
        return _Step(hex_, worth, sights, self._onward(hex_, False, spare), shots)

    def crowding(self, hex_: Hex, own: int = 0) -> float:
        others = self.crowds.get((hex_, self.unit.copter), 0) - own
        return _FULL if others >= self.room else self.elbow_room * others

    def leave(self) -> None:
        if self.post:
            self.front.lift(self.piece)
            self.crowds[self.post.rest, self.unit.copter] -= 1
            self.post = None

    def improve(self) -> Post:
        """A unit that is out of the fight has nothing to learn from the others' posts."""
        if self.post and not (self.threatened or self.sights):
            return self.post
        self.leave()
        return self.take_post(self.front.appraisal.caution)

    def take_post(self, caution: float) -> Post:
        post = self.post = self._best_post(caution)
        self.front.place(self.piece, post.shots, post.exposure)
        self.crowds[post.rest, self.unit.copter] += 1
        return post

    def _best_post(self, caution: float) -> Post:
        front, worth, ground = self.front, self.piece.worth, self.ground
        risks = [caution * front.risk(worth, exposure) for exposure in self.exposures]
        resting = {hex_: ground[hex_] - risks[danger] for hex_, danger in self.danger_at.items()}
        for hex_, _ in self.crowds.keys() & self.places:
            resting[hex_] -= self.crowding(hex_)
        volleys: dict[tuple[int, ...], tuple[float, list[Shot]]] = {(): (0, [])}
        most, best = -float("inf"), None
        for step in self.steps:
            if step.assault:
                gain, shots = front.best_shots(self._seen(step), step.assault)
            else:
                if step.sights not in volleys:
                    volleys[step.sights] = front.best_shots(self._seen(step))
                gain, shots = volleys[step.sights]
            rest = max(step.onward, key=resting.__getitem__)
            value, danger = step.worth + gain + resting[rest], self.danger_at[rest]
            if shots and value + risks[danger] > most:
                # Its own shots may silence a gun that bears on it.
                value += risks[danger] - caution * front.risk(worth, self.exposures[danger], shots)
            if value > most:
                most, exposure = value, self.exposures[danger]
                best = Post(step.hex, rest, step.worth + ground[rest], shots, exposure, bool(step.assault))
        assert best
        return best

    def _seen(self, step: _Step) -> list[Sight]:
        return [self.sights[number] for number in step.sights]

    def reason(self, post: Post) -> str:
        safety = "" if post.exposure else ", and can end the turn out of the enemy's reach"
        if post.fights:
            return "It should win more than it loses at close quarters there."
        if post.shots:
            mark = post.shots[0].mark
            return f"From there it has a shot at {'what scores' if mark.site else mark.unit.name}{safety}."
        here = self.danger_at.get(self.unit.hex)
        if here is not None and len(post.exposure) < len(self.exposures[here]):
            return "Fewer of the enemy's guns can reach it there."
        if self.ground[post.rest] > self.ground.get(self.unit.hex, -float("inf")):
            return f"{self.errand.reason_at(post.rest)}{safety}."
        return "That fits best with the rest of the turn's moves."
