"""Running the step stack until somebody must decide. Play and previews both go through here."""

from typing import Any

from counterfire.engine.errors import Refusal
from counterfire.engine.state import State
from counterfire.engine.steps import Decision

Listing = tuple[str, list[str]]
"""The first seat that is asked, and its choices."""


def decision(state: State) -> Decision[Any] | None:
    """The question that is being asked, if any."""
    step = state.steps[-1] if state.steps else None
    return step if isinstance(step, Decision) else None


def refusal(state: State, seat: str, choice: str) -> Refusal | None:
    """The one test of legality, for people, bots, previews and records."""
    question = decision(state)
    if question is None:
        return Refusal("The game is over." if state.result else "This order is complete; give it before the next.")
    if seat not in (seats := question.seats(state)):
        return Refusal(f"It is for {' or '.join(seats)} to decide now.")
    return question.refusal(state, seat, choice)


def answer(state: State, seat: str, choice: str) -> None:
    """Apply a choice that is known to be legal."""
    question: Any = state.steps.pop()
    question.apply(state, seat, choice)


def run_on(state: State, acting: str = "") -> tuple[bool, Listing | None]:
    """Run steps until a roll, a question that a player must answer, or an empty stack.

    A question with only one choice is answered here. Returns whether the acting seat is still drafting its order, and
    the next question's choices if they were worked out. An order is complete once the next question is another seat's.
    """
    same_order, steps, consulted = True, state.steps, state.consulted
    while steps:
        step: Any = steps[-1]
        if (waits_for := step.waits_for) == "nothing":
            steps.pop()
            step.run(state)
            continue
        if waits_for == "chance":
            break
        if step.drafting:
            return same_order and acting in step.seats(state), None
        if step.offers_several(state):
            break
        seat = step.seats(state)[0]
        secrets_read = len(consulted)
        choices = step.choices(state, seat)
        # If a secret left only one choice, the question is still asked: skipping it would give the secret away.
        if len(choices) != 1 or len(consulted) > secrets_read:
            del consulted[secrets_read:]
            return False, (seat, choices)
        answer(state, seat, choices[0])
        same_order = False
    return False, None
