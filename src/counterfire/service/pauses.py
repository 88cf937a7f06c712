"""Questions with one answer, which are asked only so that a pause gives no secret away to another person."""

from collections.abc import Sequence

from counterfire.api.session import GameSession
from counterfire.engine import flow
from counterfire.engine.own_dice import TypeDice


def past_sole_choices(session: GameSession, people: Sequence[str]) -> GameSession:
    """A person who plays only against the computer has no use for them, so they are answered for them."""
    while len(people) == 1 and list(session.match.waiting) == list(people):
        question, choices = flow.decision(session.match.state), session.match.choices()
        if not question or question.drafting or isinstance(question, TypeDice) or len(choices) != 1:
            break
        if question.offers_several(session.match.state):
            break
        session = session.after(people[0], choices)
    return session
