"""What all bots share."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from counterfire.engine import Decision, flow
from counterfire.engine.state import Hidden
from counterfire.engine.steps import S
from counterfire.engine.view import View


class Bot(Protocol[S]):
    def choose(self, view: View[S], luck: Random) -> list[str]:
        """One or more choices to play in a row, from the seat's view alone. Only the last may lead to a roll."""


class RandomBot(Bot[S]):
    def choose(self, view: View[S], luck: Random) -> list[str]:
        choices = view.choices
        # `random()` is the one method whose sequence Python promises to keep.
        return [choices[int(luck.random() * len(choices))]]


def think_ahead(view: View[S], answer: Callable[[S, Decision[S], str], str]) -> list[str]:
    """Answer one question after another on a copy of the view, up to a roll, a secret or another seat's decision."""
    state, seat, choices = view.state.copy(), view.seat or "", []
    while (question := flow.decision(state)) and seat in question.seats(state):
        choices.append(answer(state, question, seat))
        try:
            flow.answer(state, seat, choices[-1])
            flow.run_on(state)
        except Hidden:
            break
    return choices
