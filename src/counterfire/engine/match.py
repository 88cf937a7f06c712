"""A game in progress. This is the host's object: it holds every secret and the dice."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import Any, Generic

from counterfire.engine import flow, own_dice
from counterfire.engine.chance import Dice, Rolled
from counterfire.engine.errors import IllegalChoice, Refusal, Tightened
from counterfire.engine.history import RESIGN, History, Row, Snapshot
from counterfire.engine.rules import Rules
from counterfire.engine.steps import Chance, Decision, S


class Match(Generic[S]):
    __slots__ = ("_choices", "_met_chance", "dice", "dice_used", "history", "rules", "state")

    def __init__(
        self, rules: Rules[S], state: S, dice: Dice, dice_used: int = 0, history: History | None = None
    ) -> None:
        self.rules = rules
        self.state = state
        self.dice = dice
        self.dice_used = dice_used
        self.history = history
        self._choices: flow.Listing | None = None
        self._met_chance = False

    @classmethod
    def start(cls, rules: Rules[S], dice: Dice) -> Match[S]:
        match = cls(rules, rules.set_up(), dice)
        match.open_turns()
        return match

    @property
    def waiting(self) -> tuple[str, ...]:
        question = flow.decision(self.state)
        return question.seats(self.state) if question else ()

    @property
    def length(self) -> int:
        """The number of rows in the history."""
        return self.history.length if self.history else 0

    @property
    def rows(self) -> list[Row]:
        return list(self.history.newest_first())[::-1] if self.history else []

    def choices(self, seat: str | None = None) -> list[str]:
        state = self.state
        if self._choices is None:
            if not (state.steps and isinstance(step := state.steps[-1], Decision)):
                return []
            first = step.seats(state)[0]
            self._choices = first, step.choices(state, first)
        first, choices = self._choices
        if seat is None or seat == first:
            return choices.copy()
        question = flow.decision(state)
        return question.choices(state, seat) if question and seat in question.seats(state) else []

    def play(self, choice: str, seat: str | None = None) -> None:
        self.add_choice(choice, seat)
        if not self.state.steps:
            self.open_turns()
        if self._choices and not self._choices[1]:
            raise RuntimeError(f"A fault in the rules: {self.state.steps[-1]!r} has no legal choice after {choice!r}.")

    def play_on(self, seat: str, answer: Callable[[S, Any, str, Callable[[], list[str]]], str]) -> list[str]:
        """Play one answer after another, up to a roll, another seat's decision or the end of the turn.

        `answer` is given the state itself, the question, the seat, and a function that lists the choices.
        """
        state, played, self._met_chance = self.state, [], False
        listing = partial(self.choices, seat)
        while not self._met_chance and (question := flow.decision(state)) and seat in question.seats(state):
            played.append(choice := answer(state, question, seat, listing))
            self.add_choice(choice, seat)
        self.open_turns()
        return played

    def add_choice(self, choice: str, seat: str | None = None, saved: bool = False) -> None:
        """Play a choice and all that follows from it within this turn: exactly one row.

        One that was `saved` stands even if a rule has been tightened since.
        """
        listed, state = self._choices, self.state
        if listed and (seat is None or seat == listed[0]) and choice in listed[1]:
            seat = listed[0]
        else:
            seat = next(iter(self.waiting), "") if seat is None else seat
            self._check(choice, seat, saved)
        state.consulted.clear()
        question: Any = state.steps.pop()
        question.apply(state, seat, choice)
        self._add_row(seat, choice, None)

    def _check(self, choice: str, seat: str, saved: bool) -> None:
        if not isinstance(choice, str):
            raise IllegalChoice(Refusal(f"A choice is a string, not {type(choice).__name__}."))
        if (refusal := flow.refusal(self.state, seat, choice)) and not (saved and isinstance(refusal, Tightened)):
            raise IllegalChoice(refusal)

    def add_snapshot(self) -> None:
        """Store the position and, unless the game is over, begin the next turn: exactly one row."""
        snapshot = Snapshot(partial(self.rules.dump, self.state.copy()), self.state.result)
        if not self.state.result:
            self.rules.begin_turn(self.state)
        self._add_row("", "", snapshot)

    def add_withdrawn(self, row: Row) -> None:
        self.history = History(row, self.history)
        self.dice_used += len(row.dice)

    @property
    def snapshot_due(self) -> bool:
        if self.state.steps:
            return False
        last = self.history and self.history.row
        if not last or last.withdrawn:
            return True
        return not (last.snapshot.result if last.snapshot else last.choice == RESIGN)

    def open_turns(self) -> None:
        while self.snapshot_due:
            self.add_snapshot()

    def _add_row(self, seat: str, choice: str, snapshot: Snapshot | None) -> None:
        state = self.state
        draft, self._choices = flow.run_on(state, seat)
        faces = () if draft or self._choices else self._roll_on(seat)
        consulted = any(seat not in holders for holders in state.consulted) if state.consulted else False
        row = Row(seat, choice, snapshot, faces, tuple(state.logged), draft, False, consulted)
        self.history = History(row, self.history)
        state.logged.clear()
        state.consulted.clear()

    def _roll_on(self, seat: str) -> tuple[int, ...]:
        """Roll and run on until somebody must decide. Returns the faces."""
        state, steps = self.state, self.state.steps
        faces: tuple[int, ...] = ()
        while steps and isinstance(step := steps[-1], Chance):
            self._met_chance = True
            if self.dice.typed_by and own_dice.ask(state, step, seat, self.dice.typed_by):
                break
            steps.pop()
            faces += self._roll_for(step)
            _, self._choices = flow.run_on(state)
        return faces

    def _roll_for(self, step: Chance[S]) -> tuple[int, ...]:
        roll = step.roll(self.state)
        faces: tuple[int, ...] = ()
        for _ in range(roll.dice):
            faces += (self.dice.face(self.dice_used, len(roll.classes)),)
            self.dice_used += 1
        step.resolve(self.state, Rolled(roll, faces))
        return faces

    def copy(self) -> Match[S]:
        twin = Match(self.rules, self.state.copy(), self.dice, self.dice_used, self.history)
        twin._choices = self._choices
        return twin

    def digest(self) -> str:
        position = [self.rules.dump(self.state), self.state.result, [repr(step) for step in self.state.steps]]
        return sha256(json.dumps(position, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
