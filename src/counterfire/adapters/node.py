"""A game as a tree in which chance is a player. A node never changes, so a clone shares it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any

from counterfire.adapters.stage import Stage
from counterfire.adapters.vocabulary import Spelling
from counterfire.engine import BadInput, Chance, Event, Rolled, flow


@dataclass(frozen=True, slots=True)
class Node:
    stage: Stage
    state: Any
    spelling: Spelling
    seat: str = ""
    """Who is to act. Empty for chance, and at the end."""
    faces: tuple[int, ...] = ()
    """The faces rolled so far, as a roll of several dice takes a chance node for each."""
    actions: tuple[int, ...] = ()
    memory: tuple[Event, ...] = ()
    """All that has happened, with each choice as an event that only its seat saw."""

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel serializes a state by pickling it. The actions are all that it needs."""
        return _replayed, (self.stage, self.actions)

    @property
    def sides(self) -> int:
        return len(self.state.steps[-1].roll(self.state).classes)

    def after(self, action: int) -> Node:
        node = replace(self, actions=(*self.actions, action))
        return node._said(action) if self.seat else node._rolled(action)

    def settled(self, state: Any, memory: tuple[Event, ...]) -> Node:
        """Run on to a question, a die or the end."""
        flow.run_on(state)
        while not (state.result or flow.decision(state)):
            if not state.steps:
                self.stage.rules.begin_turn(state)
            elif (roll := state.steps[-1].roll(state)).dice:
                break
            else:
                state.steps.pop().resolve(state, Rolled(roll, ()))
            flow.run_on(state)
        seat = question.seats(state)[0] if (question := flow.decision(state)) else ""
        spelling = self.stage.vocabulary.begin(question.choices(state, seat) if question else ())
        return Node(self.stage, state, spelling, seat, (), self.actions, (*memory, *state.events))

    def figures(self, seat: str) -> list[float]:
        return self.stage.observer.observe(self.state, seat, self._said_by(seat))

    def described(self, seat: str) -> str:
        seen = self.stage.rules.mask(self.state, seat)
        question = flow.decision(seen)
        prompt = question.prompt(seen, seat) if question and seat == self.seat else ""
        return json.dumps([seat, prompt, self._said_by(seat), self.stage.rules.dump(seen)])

    def recalled(self, seat: str) -> Iterator[str]:
        return (f"{event.kind} {event.facts} {event.dice}" for event in self.memory if event.shown_to(seat))

    def _said_by(self, seat: str) -> tuple[int, ...]:
        return self.spelling.said if seat == self.seat else ()

    def _said(self, action: int) -> Node:
        spelling = self.spelling.then(action)
        if not (choice := spelling.choice):
            return replace(self, spelling=spelling)
        state = self.state.copy()
        flow.answer(state, self.seat, choice)
        return self.settled(state, (*self.memory, Event("choice", "", {"choice": choice}, (), (self.seat,))))

    def _rolled(self, action: int) -> Node:
        if self.state.result or not 0 <= action < self.sides:
            raise BadInput(f"action {action} is not a face of a die that is being rolled")
        state, faces = self.state.copy(), (*self.faces, action + 1)
        step: Chance[Any] = state.steps.pop()
        if len(faces) < (roll := step.roll(state)).dice:
            return replace(self, faces=faces)
        step.resolve(state, Rolled(roll, faces))
        return self.settled(state, self.memory)


@lru_cache(maxsize=8)
def opening(stage: Stage) -> Node:
    return Node(stage, None, Spelling({})).settled(stage.rules.set_up(), ())


def _replayed(stage: Stage, actions: tuple[int, ...]) -> Node:
    return reduce(Node.after, actions, opening(stage))
