"""Roll-outs: playing on from a guessed position, with the bot's own dice and never the game's."""

from random import Random
from typing import Generic, NamedTuple

from counterfire.engine import Chance, Rolled, Rules, flow
from counterfire.engine.state import Hidden
from counterfire.engine.steps import S
from counterfire.engine.view import View
from counterfire.gamebase.bots.adviser import WINNING, Adviser, Prospects

LONGEST = 400
"""The most orders that one roll-out plays."""


class Outcome(NamedTuple):
    prospects: Prospects
    work: int


class World(Generic[S]):
    """One guess at the secrets and the dice. Each idea is tried in the same worlds, so luck mostly cancels out."""

    def __init__(self, rules: Rules[S], adviser: Adviser[S], view: View[S], luck: Random) -> None:
        self.rules, self.adviser, self.seat = rules, adviser, view.seat or ""
        self.start = adviser.guess(view.state, self.seat, luck)
        self.seed = int(luck.random() * 2**53)

    def roll_out(self, choices: list[str]) -> Outcome:
        """Play these choices, and then let `regular` play every seat."""
        state, luck, work = self.start.copy(), Random(self.seed), 1
        dice: dict[type, Random] = {}
        try:
            self._play(state, self.seat, choices, dice)
            while (question := flow.decision(state)) and work < LONGEST and not self.adviser.settled(self.start, state):
                seat = question.seats(state)[0]
                self._play(
                    state, seat, self.adviser.regular.choose(View(self.rules.mask(state, seat), seat), luck), dice
                )
                work += 1
        except Hidden:
            pass
        return Outcome({**self.adviser.estimate(state, self.seat), WINNING: self._victory(state)}, work)

    def _play(self, state: S, seat: str, choices: list[str], dice: dict[type, Random]) -> None:
        for choice in choices:
            flow.answer(state, seat, choice)
            flow.run_on(state)
            while not (state.result or flow.decision(state)):
                if state.steps:
                    self._roll(state, dice)
                else:
                    self.rules.begin_turn(state)
                flow.run_on(state)

    def _roll(self, state: S, dice: dict[type, Random]) -> None:
        """Each kind of roll has its own dice, so that one roll more or less does not put all the rest out of step."""
        step = state.steps.pop()
        assert isinstance(step, Chance)
        if type(step) not in dice:
            dice[type(step)] = Random(f"{self.seed} {type(step).__name__}")
        roll, die = step.roll(state), dice[type(step)].random
        step.resolve(state, Rolled(roll, tuple(1 + int(die() * len(roll.classes)) for _ in range(roll.dice))))

    def _victory(self, state: S) -> float:
        if not state.result or not (state.result.winners or len(self.rules.seats) == 1):
            return 0
        return self.adviser.victory * (0.5 if self.seat in state.result.winners else -0.5)
