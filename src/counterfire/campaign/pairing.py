"""Who plays whom on a club night: the best of all possible pairings, by a weighted matching."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from counterfire.campaign.dice import Die, roll_off
from counterfire.campaign.results import sides_represented
from counterfire.campaign.terms import Side

_WIDEST_GAP = 999
"""Wider gaps in experience count as this, which keeps the weights within the library's whole numbers."""

Meetings = Counter[frozenset[int]]


class Entrant(NamedTuple):
    player: int
    side: Side
    experience: int
    games: int
    streak: int = 0
    """The rounds that they have played since they last sat out."""


class _Cost(NamedTuple):
    """What a round should have little of. Each counts for more than all those below it."""

    unfair_rest: int = 0
    same_side: int = 0
    rematch: int = 0
    meetings: int = 0
    games_behind: int = 0
    gap: int = 0
    gap_squared: int = 0


def meetings(games: Iterable[Iterable[int]]) -> Meetings:
    return Counter(map(frozenset, games))


def pair(entrants: Sequence[Entrant], met: Meetings) -> list[tuple[Entrant, Entrant]]:
    """The pairs, with the most experienced first. Of an odd number, one is left out."""
    # The browser edition does without this library.
    from rustworkx import PyGraph, max_weight_matching

    count = len(entrants)
    costs = {(a, b): _of_game(entrants[a], entrants[b], met) for a, b in combinations(range(count), 2)}
    if count % 2:
        # A dummy player makes the number even, and whoever is matched with it sits out.
        costs |= {(place, count): cost for place, cost in enumerate(_of_sitting_out(entrants))}
    graph: PyGraph[None, int] = PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, weight) for (a, b), weight in _weights(costs, count).items()])
    matched = sorted(map(sorted, max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
    pairs = [(entrants[a], entrants[b]) for a, b in matched if b < count]
    return sorted(pairs, key=lambda two: -two[0].experience - two[1].experience)


def allies_first(one: Entrant, other: Entrant, die: Die) -> tuple[int, int]:
    """Two players of one side roll, and the winner fights for it (TA-C4)."""
    side, _ = sides_represented(one.side, other.side, roll_off(die).first_wins)
    return (one.player, other.player) if side == "allies" else (other.player, one.player)


def _of_game(one: Entrant, other: Entrant, met: Meetings) -> _Cost:
    times, gap = met[frozenset((one.player, other.player))], min(abs(one.experience - other.experience), _WIDEST_GAP)
    return _Cost(same_side=one.side == other.side, rematch=times > 0, meetings=times, gap=gap, gap_squared=gap**2)


def _of_sitting_out(entrants: Sequence[Entrant]) -> list[_Cost]:
    longest, most = max(each.streak for each in entrants), max(each.games for each in entrants)
    return [_Cost(unfair_rest=longest - each.streak, games_behind=most - each.games) for each in entrants]


def _weights(costs: dict[tuple[int, int], _Cost], players: int) -> dict[tuple[int, int], int]:
    """Each cost as one number, whose digits are so large that no round's total carries over. Heavier is better."""
    worst = [max(column) for column in zip(*costs.values(), strict=True)]

    def weight(cost: _Cost) -> int:
        total = 0
        for part, most in zip(cost, worst, strict=True):
            total = total * (most * players + 1) + most - part
        return total + 1

    return {edge: weight(cost) for edge, cost in costs.items()}
