"""The `veteran` bot. It gives the order that its game's adviser has chosen, or compares several by roll-outs.

It is given only a seat's view and a random generator, so it knows no secret and no die. Its budget is a number of
orders played in roll-outs, not a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, log2, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from counterfire.engine import Rules
from counterfire.engine.steps import S
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.adviser import Adviser, Idea, Prospects, merits
from counterfire.gamebase.bots.rollouts import World

EVIDENCE = 1.0
"""Standard errors by which an idea must lead the usual order."""
_FEWEST_WORLDS = 2


class Advice(NamedTuple):
    choices: list[str]
    reason: str


@dataclass(slots=True)
class _Candidate:
    idea: Idea
    outcomes: list[Prospects] = field(default_factory=list)

    @property
    def values(self) -> list[float]:
        return [sum(outcome.values()) for outcome in self.outcomes]

    @property
    def value(self) -> float:
        return fmean(self.values)

    def part(self, name: str) -> float:
        return fmean(outcome.get(name, 0) for outcome in self.outcomes)


class Veteran(Bot[S]):
    def __init__(self, rules: Rules[S], adviser: Adviser[S]) -> None:
        self.rules, self.adviser = rules, adviser

    def choose(self, view: View[S], luck: Random) -> list[str]:
        return self._search(view, luck)[0].idea.choices

    def advise(self, view: View[S], luck: Random) -> Advice:
        best, candidates = self._search(view, luck)
        return Advice(best.idea.choices, _reason(best, candidates))

    def _search(self, view: View[S], luck: Random) -> tuple[_Candidate, list[_Candidate]]:
        candidates = [_Candidate(idea) for idea in self.adviser.ideas(view, luck)]
        return self._race(view, luck, candidates) if candidates[1:] else candidates[0], candidates

    def _race(self, view: View[S], luck: Random, candidates: list[_Candidate]) -> _Candidate:
        """Successive halving: each round has an equal share of the work, and the worse half of the rivals drop out."""
        usual, *rivals = candidates
        rounds, budget = ceil(log2(len(rivals) + 1)), self.adviser.work(view.state)
        for _ in range(rounds):
            work = 0
            while work < budget / rounds or len(usual.outcomes) < _FEWEST_WORLDS:
                world = World(self.rules, self.adviser, view, luck)
                for candidate in (usual, *rivals):
                    outcome = world.roll_out(candidate.idea.choices)
                    candidate.outcomes.append(outcome.prospects)
                    work += outcome.work
            rivals = sorted(rivals, key=lambda rival: -rival.value)[: max(1, len(rivals) // 2)]
        return rivals[0] if _clearly_better(rivals[0], usual) else usual


def _clearly_better(rival: _Candidate, usual: _Candidate) -> bool:
    gains = [one - other for one, other in zip(rival.values, usual.values, strict=True)]
    return fmean(gains) > EVIDENCE * stdev(gains) / sqrt(len(gains))


def _reason(best: _Candidate, candidates: Sequence[_Candidate]) -> str:
    """Say why this order was picked: the parts of the estimate in which it most beats its nearest rival."""
    if len(candidates) < 2:
        return best.idea.reason or "It is the usual thing to do here."
    rival = max(candidates[1:], key=lambda candidate: candidate.value) if best is candidates[0] else candidates[0]
    why = merits({name: best.part(name) - rival.part(name) for name in best.outcomes[0]})
    if not why or best.value <= rival.value:
        return f"The computer compared {len(candidates)} orders, and found none clearly better."
    return f"The computer compared {len(candidates)} orders, and likes this one as {why}."
