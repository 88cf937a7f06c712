"""How far apart two reports of a game are, and pairing off the nearest."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TypeVar

from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.terms import LAST_TURN, name_key
from counterfire.engine import BadInput, Json
from counterfire.files.schema import validate

A = TypeVar("A")
B = TypeVar("B")
Called = Callable[[int], str]

# What a difference counts for, beside 1 for each fact, the turn, the sides, the winner or a spelling.
_DATE, _PLAYER, _EXPERIENCE, _ROUTE = 2, 2, 2, 3
CLOSE = 3
"""A rematch seldom differs by as little."""
RELATED = 5
"""Near enough for a row that stands in the place of one that vanished."""
_MOST_COMPARED = 20


@lru_cache(maxsize=4096)
def spelt_alike(one: str, other: str) -> bool:
    """By a slip of the finger, or by reading in another encoding. Player 1 is no misspelling of Player 2."""
    if re.sub(r"[^ -~]", "?", one) == re.sub(r"[^ -~]", "?", other):
        return True
    same_number = re.findall("[0-9]+", one) == re.findall("[0-9]+", other)
    return same_number and SequenceMatcher(None, name_key(one), name_key(other)).ratio() > 0.65


def figures_of(fighter: Fighter) -> tuple[int, ...]:
    if facts := fighter.facts:
        return facts.tanks_left, facts.kills, facts.ace_survived, facts.ace_kills
    return (fighter.experience or 0,)


def content(result: Result) -> Hashable:
    """The same whichever player is written first."""
    fighters = frozenset((fighter.player, fighter.side, figures_of(fighter)) for fighter in (result.a, result.b))
    return result.date, result.turn, result.route, result.outcome, result.resigned, fighters


def aligned(result: Result, to: Result) -> Result:
    """With its players in the other's order."""
    straight = (result.a.player == to.a.player) + (result.b.player == to.b.player)
    crossed = (result.a.player == to.b.player) + (result.b.player == to.a.player)
    turned = crossed > straight or (crossed == straight and result.a.side != to.a.side)
    return result.model_copy(update={"a": result.b, "b": result.a}) if turned else result


def _play_apart(one: Result, other: Result) -> int:
    """In all but the date and the players, which are aligned."""
    apart = _ROUTE * (one.route != other.route) + (one.turn != other.turn) + (one.a.side != other.a.side)
    for mine, theirs in ((one.a, other.a), (one.b, other.b)):
        if mine.facts and theirs.facts:
            apart += sum(x != y for x, y in zip(figures_of(mine), figures_of(theirs), strict=True))
        else:
            apart += _EXPERIENCE * (one.experience(mine) != other.experience(theirs))
    return apart + (one.turn == LAST_TURN and one.outcome != other.outcome)


def edit_size(old: Result, new: Result, called: Called) -> int | None:
    """How much correcting turns one into the other. None if they have no player in common."""
    new = aligned(new, old)
    others = [(x, y) for x, y in zip(old.players, new.players, strict=True) if x != y]
    names = [1 if spelt_alike(called(x), called(y)) else _PLAYER for x, y in others]
    if names == [_PLAYER, _PLAYER]:
        return None
    size = _play_apart(old, new) + sum(names) + _DATE * (old.date != new.date)
    return min(size, RELATED) if not others and old.date == new.date else size


def disagreement(one: Result, other: Result) -> int | None:
    """Between two reports of one game. None if they are likelier to be two games."""
    if set(one.players) != set(other.players) or abs((one.date - other.date).days) > 1:
        return None
    apart = _play_apart(one, aligned(other, one))
    # Slips have so few figures that two games often share them.
    return apart if apart <= CLOSE - (not (one.a.facts and other.a.facts)) else None


def _handles(result: Result) -> Iterator[Hashable]:
    """A correction leaves at least one of these as it was."""
    figures = frozenset((figures_of(result.a), figures_of(result.b)))
    yield from (frozenset(result.players), (result.date, figures))
    for player in result.players:
        yield from ((player, result.date), (player, figures))


def near(
    rows: Mapping[A, Result], others: Iterable[tuple[B, Result]], apart: Callable[[Result, Result], int | None]
) -> list[tuple[int, A, B]]:
    """Nearest first. Comparing each with each would take minutes on a long sheet."""
    holding: dict[Hashable, list[tuple[B, Result]]] = defaultdict(list)
    for other in others:
        for handle in _handles(other[1]):
            holding[handle].append(other)
    found = []
    for row, result in rows.items() if holding else ():
        close = {id(other): other for handle in _handles(result) for other in holding[handle][-_MOST_COMPARED:]}
        found += [(size, row, key) for key, old in close.values() if (size := apart(old, result)) is not None]
    return sorted(found, key=lambda pair: pair[0])


def pair_off(pairs: Iterable[tuple[int, A, B]]) -> dict[A, B]:
    paired: dict[A, B] = {}
    taken = set()
    for _, one, other in pairs:
        if one not in paired and other not in taken:
            paired[one] = other
            taken.add(other)
    return paired


def with_edits(game: Result, old: Result, new: Result) -> Result:
    """The game with what changed in its row, and with any other correction that it has had."""
    old = aligned(old, game)
    new = aligned(new, old)
    try:
        edited = validate(Result, _edited(game.model_dump(), old.model_dump(), new.model_dump())).scored_by(game.table)
        edited.check_winner()
    except BadInput:
        return new
    return edited


def _edited(kept: Json, old: Json, new: Json) -> Json:
    edited = {}
    for key in kept:
        if all(isinstance(each[key], dict) for each in (kept, old, new)):
            edited[key] = _edited(kept[key], old[key], new[key])
        else:
            edited[key] = kept[key] if old[key] == new[key] else new[key]
    return edited


def renumbered(result: Result, number: Callable[[int], int]) -> Result:
    if all(number(player) == player for player in result.players):
        return result
    a, b = (fighter.model_copy(update={"player": number(fighter.player)}) for fighter in (result.a, result.b))
    return result.model_copy(update={"a": a, "b": b})
