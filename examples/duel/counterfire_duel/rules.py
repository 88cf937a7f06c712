"""The position, and a step for each rule."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field

from counterfire import kit
from counterfire_duel.files import ScenarioFile, Tank

ENEMY = {"west": "east", "east": "west"}


class Duel(kit.State):
    def __init__(self, scenario: ScenarioFile, tank: Tank) -> None:
        super().__init__()
        self.scenario, self.tank, self.turn = scenario, tank, 0
        self.at = {"west": 1, "east": scenario.length}
        self.hits = {"west": 0, "east": 0}

    def copy(self) -> Self:
        twin = super().copy()
        twin.scenario, twin.tank, twin.turn = self.scenario, self.tank, self.turn
        twin.at, twin.hits = self.at.copy(), self.hits.copy()
        return twin

    @property
    def range(self) -> int:
        return self.at["east"] - self.at["west"]


@dataclass(frozen=True)
class Shot:
    """D-2. Play and the odds both go through this, so the rule is written once."""

    dice: int
    range: int
    hits: int | None = None

    def roll(self) -> kit.Roll | None:
        faces = tuple("hit" if face > self.range else "miss" for face in range(1, 7))
        return kit.Roll(faces, self.dice) if self.hits is None else None

    def after(self, tally: kit.Tally) -> Self:
        return replace(self, hits=tally["hit"])

    def odds(self) -> kit.Odds:
        chances = defaultdict[bool, Fraction](Fraction)
        for shot, chance in kit.outcomes(self).items():
            chances[bool(shot.hits)] += chance
        return kit.Odds(f"A shot at range {self.range}", {"hit": chances[True], "missed": chances[False]})


@dataclass(frozen=True)
class MoveOrFire(kit.Decision[Duel]):
    seat: str

    def seats(self, duel: Duel) -> tuple[str, ...]:
        return (self.seat,)

    def prompt(self, duel: Duel, seat: str) -> str:
        return "Move one space, or fire."

    def choices(self, duel: Duel, seat: str) -> list[str]:
        near = (duel.at[seat] - 1, duel.at[seat] + 1)
        free = [space for space in near if 1 <= space <= duel.scenario.length and space not in duel.at.values()]
        return ["fire", *(f"to {space}" for space in free)]

    def refusal(self, duel: Duel, seat: str, choice: str) -> kit.Refusal | None:
        return None if choice in self.choices(duel, seat) else kit.Refusal("Move to a free space, or fire.", "D-1")

    def apply(self, duel: Duel, seat: str, choice: str) -> None:
        if choice == "fire":
            duel.push(Fire(seat))
        else:
            duel.at[seat] = int(choice.removeprefix("to "))
            duel.log("move", "D-1", seat=seat, to=duel.at[seat])

    def odds(self, duel: Duel) -> list[kit.Odds]:
        return [Shot(duel.tank.dice, duel.range).odds()]


@dataclass(frozen=True)
class Fire(kit.Chance[Duel]):
    seat: str

    def roll(self, duel: Duel) -> kit.Roll:
        roll = Shot(duel.tank.dice, duel.range).roll()
        assert roll
        return roll

    def resolve(self, duel: Duel, rolled: kit.Rolled) -> None:
        hits = Shot(duel.tank.dice, duel.range).after(rolled.tally).hits or 0
        duel.hits[ENEMY[self.seat]] += hits
        duel.log("fire", "D-2", rolled.faces, seat=self.seat, hits=hits)
        if duel.hits[ENEMY[self.seat]] >= duel.tank.armour:
            duel.finish(kit.Result((self.seat,), f"{self.seat.title()} destroys the other tank."))


@dataclass(frozen=True)
class EndTurn(kit.Action[Duel]):
    def run(self, duel: Duel) -> None:
        if duel.turn >= duel.scenario.turns:
            duel.finish(kit.Result((), "A draw: night falls."))


class Saved(kit.Schema):
    """A record may have been edited, so a position is checked like any other file."""

    turn: Annotated[int, Field(ge=0)]
    at: Annotated[dict[Literal["west", "east"], int], Field(min_length=2)]
    hits: Annotated[dict[Literal["west", "east"], int], Field(min_length=2)]


class DuelRules(kit.Rules[Duel]):
    seats = ("west", "east")

    def __init__(self, scenario: ScenarioFile, tank: Tank) -> None:
        self.scenario, self.tank = scenario, tank

    def set_up(self) -> Duel:
        return Duel(self.scenario, self.tank)

    def begin_turn(self, duel: Duel) -> None:
        duel.turn += 1
        duel.log("turn", "D-1", turn=duel.turn)
        duel.push(MoveOrFire("west"), MoveOrFire("east"), EndTurn())

    def mask(self, duel: Duel, seat: str | None) -> Duel:
        """Nothing is secret."""
        return duel.copy()

    def dump(self, duel: Duel) -> kit.Json:
        return {"turn": duel.turn, "at": duel.at.copy(), "hits": duel.hits.copy()}

    def restore(self, data: kit.Json) -> Duel:
        saved, duel = kit.validate(Saved, data).model_dump(), self.set_up()
        duel.turn, duel.at, duel.hits = saved["turn"], saved["at"], saved["hits"]
        return duel

    def describe(self, event: kit.Event) -> kit.Line:
        facts = event.facts
        if event.kind == "turn":
            return kit.Line(f"Turn {facts['turn']}", heading=True)
        deed = f"moves to space {facts['to']}" if event.kind == "move" else f"fires. Hits: {facts['hits']}"
        return kit.Line(f"{facts['seat'].title()} {deed}.", event.rule, event.dice, seat=facts["seat"])
