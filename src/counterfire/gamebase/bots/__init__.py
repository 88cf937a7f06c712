"""What all bots share."""

from abc import abstractmethod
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


class OpenBot(Bot[S]):
    """A bot for a game with no secrets. It may read the real state, which saves playing each order on a copy first."""

    @abstractmethod
    def answerer(self) -> Callable[[S, Decision[S], str, Callable[[], list[str]]], str]:
        """A function that picks a choice for each question of one run of orders. It must not change the state.

        Its last argument lists the choices, which a bot that already has a plan need not wait for.
        """

    def choose(self, view: View[S], luck: Random) -> list[str]:
        pick = self.answerer()

        def answer(state: S, asked: Decision[S], seat: str) -> str:
            return pick(state, asked, seat, lambda: asked.choices(state, seat))

        return think_ahead(view, answer)


class _OneOrderView(View[S]):
    """A view that tells `think_ahead` to stop after one order."""


def think_ahead(view: View[S], answer: Callable[[S, Decision[S], str], str], one_order: bool = False) -> list[str]:
    """Answer one question after another on a copy of the view, up to a roll, a secret or another seat's decision."""
    state, seat, choices = view.state.copy(), view.seat or "", []
    while (question := flow.decision(state)) and seat in question.seats(state):
        choices.append(answer(state, question, seat))
        try:
            flow.answer(state, seat, choices[-1])
            drafting, _ = flow.run_on(state, seat)
        except Hidden:
            break
        if not drafting and (one_order or isinstance(view, _OneOrderView)):
            break
    return choices


def first_order(bot: Bot[S], view: View[S], luck: Random) -> list[str]:
    """The bot's next order alone, if it uses `think_ahead`. Any other bot gives its usual list of choices."""
    return bot.choose(_OneOrderView(view.state, view.seat), luck)
