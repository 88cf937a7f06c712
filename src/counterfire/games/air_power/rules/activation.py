"""A Command Group carries out its order: each unit moves and fires, in either order (C-13)."""

from collections.abc import Iterator
from typing import ClassVar

from counterfire.engine import Chance, Refusal, Roll, Rolled, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.dice import FACES, pips
from counterfire.games.air_power.rules import concealment, fire, movement
from counterfire.games.air_power.rules.advance import Advance
from counterfire.games.air_power.rules.opportunity import Exposure
from counterfire.games.air_power.rules.questions import SideQuestion, not_a_place, not_in_view
from counterfire.games.air_power.rules.shots import Shot
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

MOVE, DISENGAGE, COMMIT = "move", "disengage", "commit"
FELL_SHORT, FOLLOW_UP = "fell-short", "follow-up"
"""What is left of a Close Assault order: fire after a charge that made no contact (C-59), or a winner's move (C-61)."""


def members(battle: Battle, side: str, group: tuple[str, ...]) -> list[Unit | Blind]:
    return [piece for name in group if (piece := battle.own(side, name))]


@immutable
class RollMove(Chance[Battle]):
    """One roll for the group (C-17), with a die for each move (C-18). A Wild Die stands in for one as a 6 (C-15)."""

    side: str
    group: tuple[str, ...]
    order: str
    moves: int
    wild: bool

    def roll(self, battle: Battle) -> Roll:
        return Roll(FACES, self.moves - self.wild)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        group = members(battle, self.side, self.group)
        fixed, factor = movement.rate(battle, group)
        fixed, variable = fixed * self.moves * (self.order != FOLLOW_UP), factor * (pips(rolled.tally) + 6 * self.wild)
        inches = variable + (0 if all(map(movement.pinned, group)) else fixed)
        battle.log("move-roll", "C-18" if self.moves > 1 else "C-16", rolled.faces, side=self.side, inches=inches)
        may_fire = self.group if self.order == MOVE else ()
        battle.push(Activation(self.side, self.order, self.moves, fixed, variable, self.group, may_fire))


@immutable
class Activation(SideQuestion):
    order: str
    moves: int
    fixed: int
    variable: int
    may_move: tuple[str, ...]
    may_fire: tuple[str, ...]

    def prompt(self, battle: Battle, seat: str) -> str:
        able = [name for name in self.may_fire if any(self.uses_of_fire(battle, name))]
        if not self.may_move:
            return "Fire or search, or keep your fire for the enemy's pulse."
        together = ", or pick a place for the whole group" * self.allows(battle, "all")
        return f"Drag a unit to move it{together}.{' Units fire before or after moving.' * bool(able)}"

    def allowance(self, piece: Unit | Blind) -> int:
        return (self.variable + (0 if movement.pinned(piece) else self.fixed)) * INCH

    def uses_of_fire(self, battle: Battle, name: str) -> Iterator[str]:
        """The choices with which a unit could fire or spot."""
        if name in self.may_fire and (unit := battle.units.get(name)) and not fire.why_silent(unit):
            enemies, covers = battle.enemies(self.side), concealment.spottable(battle, self.side)
            yield from (f"target {enemy.id}" for enemy in enemies if not fire.why_not_fire(battle, unit, enemy))
            yield from (f"spot {what}" for what in covers if not concealment.why_not_spot(battle, unit, what))

    def shot(self, battle: Battle, name: str, target: str) -> Shot:
        charged = self.order == FELL_SHORT
        return fire.direct_fire(battle, battle.units[name], battle.units[target], self.moves, charged=charged)

    def _movers(self, battle: Battle) -> list[Unit | Blind]:
        """Those that could move as one. A unit that has been suppressed cannot keep up."""
        return [piece for piece in members(battle, self.side, self.may_move) if not movement.pinned(piece)]

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (f"unit {name}" for name in (*self.may_move, *self.may_fire))
        yield from ("all", "done")

    def offers_several(self, battle: Battle) -> bool:
        return any(name in battle.units and not self.why_not(battle, ["unit", name]) for name in self.may_move)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["unit", name]:
                if (name in self.may_move and battle.own(self.side, name)) or any(self.uses_of_fire(battle, name)):
                    return None
                return Refusal("Finish this group first: pick one of its units that can still act.", "C-11")
            case ["all"]:
                able = self.order != DISENGAGE and len(self._movers(battle)) > 1
                return None if able else Refusal("Move each unit by itself now.", "C-17")
        return None if words == ["done"] else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words == ["all"]:
            movers = self._movers(battle)
            then = self.but(may_move=tuple(name for name in self.may_move if name not in (each.id for each in movers)))
            battle.push(Advance(self.side, tuple(movers), self.allowance(movers[0]), then))
        elif words != ["done"]:
            battle.push(Act(self.side, self, words[1]))

    def after_move(self, name: str) -> "Activation":
        return self.but(may_move=tuple(each for each in self.may_move if each != name))

    def after_fire(self, name: str) -> "Activation":
        return self.but(may_fire=tuple(each for each in self.may_fire if each != name))


@immutable
class Act(SideQuestion):
    """One unit moves, fires or spots. Unless it is given a facing, it ends its move facing the nearest enemy."""

    group: Activation
    unit: str
    facing: int | None = None
    corners: tuple[Point, ...] = ()
    cornering: bool = False
    """The next place that is named is a corner, and not the end of the move."""
    drafting: ClassVar[bool] = True

    def piece(self, battle: Battle) -> Unit | Blind:
        piece = battle.own(self.side, self.unit)
        assert piece
        return piece

    def so_far(self, battle: Battle) -> tuple[Point, ...]:
        """The route up to its last corner."""
        return movement.route(battle, self.piece(battle), self.corners[-1], self.corners[:-1]) if self.corners else ()

    def left(self, battle: Battle) -> int:
        piece = self.piece(battle)
        return self.group.allowance(piece) - movement.cost_of(battle, piece, self.so_far(battle))

    def prompt(self, battle: Battle, seat: str) -> str:
        piece = self.piece(battle)
        far = plane.inches_left(self.left(battle))
        if self.cornering or self.corners:
            return f"{piece.name}: pick {'the corner' if self.cornering else 'where it goes next'}, up to {far} away."
        ways = [f"pick a place up to {far} away"] if self.unit in self.group.may_move else []
        ways += ["pick something to fire at or spot"] if any(self.group.uses_of_fire(battle, self.unit)) else []
        return f"{piece.name}: {', or '.join(ways)}."

    def candidates(self, battle: Battle) -> Iterator[str]:
        if self.unit in self.group.may_move:
            piece = self.piece(battle)
            places = movement.farthest(
                battle, piece, self.group.allowance(piece) - self.cornering * self.left(battle) // 2, 8, self.corners
            )
            yield from (f"to {plane.write_point(at)}" for at in places if at not in (piece.at, *self.corners))
        yield from ("stay", "corner")
        yield from self.group.uses_of_fire(battle, self.unit)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["to" | "face", _] | ["corner"] if self.unit not in self.group.may_move:
                return Refusal(f"{self.piece(battle).name} has made its move.", "C-13")
            case ["corner"]:
                able = not self.cornering and len(self.corners) < movement.MOST_CORNERS and self.left(battle) > INCH
                return None if able else Refusal("This move can turn no more corners.", "C-1")
            case ["target" | "spot", _] if self.cornering or self.corners:
                return Refusal("A unit fires before its move or after it, and not on the way.", "C-13")
            case ["to", place]:
                return self.why_not_go(battle, at) if (at := plane.read_point(place)) else not_a_place(place)
            case ["face", angle] if plane.read_angle(angle) is not None:
                return None
            case ["target" | "spot" as verb, name]:
                return self._why_not_use_fire(battle, verb, name)
        return None if words == ["stay"] else self.not_now(battle, words)

    def why_not_go(self, battle: Battle, to: Point) -> Refusal | None:
        piece = self.piece(battle)
        if self.group.order == DISENGAGE:
            edge = battle.setting.sides[self.side].edge
            if battle.ground.from_edge(edge, to) >= battle.ground.from_edge(edge, piece.at):
                return Refusal(f"A unit that disengages must end nearer to the {edge} edge.", "C-13")
        return movement.why_not_move(battle, piece, to, self.group.allowance(piece), self.corners)

    def _why_not_use_fire(self, battle: Battle, verb: str, name: str) -> Refusal | None:
        if not (unit := battle.units.get(self.unit)) or self.unit not in self.group.may_fire:
            return Refusal(f"{self.piece(battle).name} cannot fire or spot now.", "C-13")
        if verb == "spot":
            return fire.why_silent(unit) or concealment.why_not_spot(battle, unit, name)
        target = battle.units.get(name)
        return fire.why_not_fire(battle, unit, target) if target and target.side != self.side else not_in_view("C-20")

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words[0] == "face":
            battle.push(self.but(facing=plane.read_angle(words[1])))
        elif words == ["corner"]:
            battle.push(self.but(cornering=True))
        elif self.cornering and (corner := plane.read_point(words[-1])):
            battle.push(self.but(corners=(*self.corners, corner), cornering=False))
        elif words[0] in ("to", "stay") and self.unit in self.group.may_move:
            battle.push(self.group.after_move(self.unit))
            self._move(battle, plane.read_point(words[-1]))
        else:
            battle.push(self.group.after_fire(self.unit))
            if words != ["stay"]:
                self._use_fire(battle, *words)

    def _move(self, battle: Battle, to: Point | None) -> None:
        """To stay after a corner is to stop there."""
        if places := (*self.corners, *filter(None, [to])):
            draws_fire = self.group.order != DISENGAGE
            movement.move(battle, self.piece(battle), places[-1], self.facing, draws_fire, places[:-1])
        elif self.facing is not None and (unit := battle.units.get(self.unit)):
            battle.put(unit.but(facing=self.facing))
            battle.log("face", "C-1", unit=unit.id, angle=self.facing)

    def _use_fire(self, battle: Battle, verb: str, name: str) -> None:
        unit = battle.units[self.unit]
        if verb == "spot":
            battle.log("spot", "C-41", unit=unit.id, target=name)
            battle.push(concealment.Spot(self.side, concealment.spotting(battle, unit, name), name))
        else:
            # The shot is worked out before the enemy's answer, so the two are simultaneous (C-33).
            shot = self.group.shot(battle, unit.id, name)
            battle.push(fire.Aim(self.side, shot, (Exposure(unit.id, (unit.at,), unit.facing),)))
