"""Finds out whether ending a phase also ends the turn, as the engine skips phases that offer no choice."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from counterfire.engine import flow
from counterfire.engine.chance import Rolled
from counterfire.engine.state import Hidden, State
from counterfire.engine.steps import Chance

MOST_ROLLS = 100
"""A limit is needed, as the trial dice all show one face, and a tie may be rolled again for ever."""


class Outlook(NamedTuple):
    ends: bool
    """The turn ends, however the dice fall."""
    may_end: bool
    final: bool
    """Undo could not take the order back."""


def outlook(state: State, seat: str, choices: Sequence[str], phases: tuple[type, ...]) -> Outlook:
    """Try legal choices on a seat's masked state, with the lowest dice and the highest.

    `phases` are the kinds of step that ask for the orders of a turn, or that lead to such a question.
    """
    low, rolled = _after(state, seat, choices, high=False)
    results = [low, _after(state, seat, choices, high=True)[0]] if any(rolled) else [low]
    questions = [flow.decision(each) for each in results]
    return Outlook(
        ends=not any(isinstance(step, phases) for each in results for step in each.steps),
        may_end=not all(isinstance(question, phases) for question in questions),
        final=rolled[-1] or not (questions[0] and seat in questions[0].seats(low)),
    )


def _after(before: State, seat: str, choices: Sequence[str], high: bool) -> tuple[State, list[bool]]:
    """The state at the next question, and whether each choice met a roll or a secret on the way."""
    state, unforeseen = before.copy(), list[bool]()
    with suppress(Hidden):
        for choice in choices:
            unforeseen.append(True)
            if flow.refusal(state, seat, choice):
                break
            flow.answer(state, seat, choice)
            unforeseen[-1] = _roll_on(state, high)
    return state, unforeseen


def _roll_on(state: State, high: bool) -> bool:
    for rolls in range(MOST_ROLLS):
        flow.run_on(state)
        if not (state.steps and isinstance(step := state.steps[-1], Chance)):
            return rolls > 0
        roll = step.roll(state)
        state.steps.pop()
        step.resolve(state, Rolled(roll, (len(roll.classes) if high else 1,) * roll.dice))
    return True
