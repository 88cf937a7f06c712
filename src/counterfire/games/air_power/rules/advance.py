"""A group moves as one (C-17): a way to order its units' moves together, and no rule of its own."""

from typing import ClassVar

from counterfire.engine import Action, Refusal, Step, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.ground import DISC
from counterfire.games.air_power.rules import movement
from counterfire.games.air_power.rules.questions import SideQuestion, why_off_table
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import Point


@immutable
class HeadFor(Action[Battle]):
    """A unit goes straight toward a place, as far as it can."""

    side: str
    unit: str
    toward: Point
    allowance: int

    def end(self, battle: Battle) -> Point | None:
        piece = battle.own(self.side, self.unit)
        return movement.as_far_as(battle, piece, self.toward, self.allowance) if piece else None

    def run(self, battle: Battle) -> None:
        if (piece := battle.own(self.side, self.unit)) and (to := self.end(battle)) and to != piece.at:
            movement.move(battle, piece, to, None, draws_fire=True)


@immutable
class Advance(SideQuestion):
    """The units keep their places around the group's middle. Reserves come on in line abreast."""

    pieces: tuple[Unit | Blind, ...]
    allowance: int
    then: Step[Battle]
    to: Point | None = None
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        if self.to:
            return "Each unit goes as far as it can along its line. Move them, or pick another place."
        return "Pick a place for the group to head for."

    def moves(self, battle: Battle) -> list[HeadFor]:
        """The foremost goes first, to make room for the others."""
        if not (to := self.to):
            return []
        if self.pieces[0].id in battle.reserves:
            forward, count = battle.setting.forward(self.side), len(self.pieces)
            ends = {
                each.id: plane.step(to, forward, 0, (2 * n + 1 - count) * DISC) for n, each in enumerate(self.pieces)
            }
        else:
            x, y = plane.middle(plane.box_round(each.at for each in self.pieces))
            ranked = sorted(self.pieces, key=lambda each: plane.distance(each.at, to))
            ends = {each.id: (each.at[0] + to[0] - x, each.at[1] + to[1] - y) for each in ranked}
        return [HeadFor(self.side, name, battle.ground.clamped(end), self.allowance) for name, end in ends.items()]

    def candidates(self, battle: Battle) -> list[str]:
        return ["go" if self.to else f"to {plane.write_point(battle.ground.clamped(battle.setting.objective.middle))}"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["to", place]:
                return why_off_table(battle, place)
        return None if words == ["go"] and self.to else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words == ["go"]:
            battle.push(*self.moves(battle), self.then)
        else:
            battle.push(self.but(to=plane.read_point(words[1])))
