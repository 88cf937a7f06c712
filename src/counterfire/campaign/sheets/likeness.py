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

# The weight of each kind of difference. A fact, the turn, the sides, the winner or a spelling weighs 1.
_DATE, _PLAYER, _EXPERIENCE, _ROUTE = 2, 2, 2, 3
CLOSE = 3
"""Reports that differ by no more than this are probably of one game, as a rematch usually differs by more."""
RELATED = 5
"""The most by which a row may differ from one that vanished from the same sheet, and count as an edit of it."""
_MOST_COMPARED = 20


@lru_cache(maxsize=4096)
def spelt_alike(one: str, other: str) -> bool:
    """Whether two names differ only by a typo or by their encoding. "Player 1" and "Player 2" are not alike."""
    if re.sub(r"[^ -~]", "?", one) == re.sub(r"[^ -~]", "?", other):
        return True
    same_number = re.findall("[0-9]+", one) == re.findall("[0-9]+", other)
    return same_number and SequenceMatcher(None, name_key(one), name_key(other)).ratio() > 0.65


def figures_of(fighter: Fighter) -> tuple[int, ...]:
    if facts := fighter.facts:
        return facts.tanks_left, facts.kills, facts.ace_survived, facts.ace_kills
    return (fighter.experience or 0,)


def content(result: Result) -> Hashable:
    """A result's contents for comparing, the same whichever player is written first."""
    fighters = frozenset((fighter.player, fighter.side, figures_of(fighter)) for fighter in (result.a, result.b))
    return result.date, result.turn, result.route, result.outcome, result.resigned, fighters


def aligned(result: Result, to: Result) -> Result:
    """The result, with its players in the same order as in `to`."""
    straight = (result.a.player == to.a.player) + (result.b.player == to.b.player)
    crossed = (result.a.player == to.b.player) + (result.b.player == to.a.player)
    turned = crossed > straight or (crossed == straight and result.a.side != to.a.side)
    return result.model_copy(update={"a": result.b, "b": result.a}) if turned else result


def _difference(one: Result, other: Result) -> int:
    """How much two aligned results differ, leaving out the date and the players."""
    apart = _ROUTE * (one.route != other.route) + (one.turn != other.turn) + (one.a.side != other.a.side)
    for mine, theirs in ((one.a, other.a), (one.b, other.b)):
        if mine.facts and theirs.facts:
            apart += sum(x != y for x, y in zip(figures_of(mine), figures_of(theirs), strict=True))
        else:
            apart += _EXPERIENCE * (one.experience(mine) != other.experience(theirs))
    return apart + (one.turn == LAST_TURN and one.outcome != other.outcome)


def edit_size(old: Result, new: Result, called: Called) -> int | None:
    """How large an edit turns one result into the other. None if they have no player in common."""
    new = aligned(new, old)
    others = [(x, y) for x, y in zip(old.players, new.players, strict=True) if x != y]
    names = [1 if spelt_alike(called(x), called(y)) else _PLAYER for x, y in others]
    if names == [_PLAYER, _PLAYER]:
        return None
    size = _difference(old, new) + sum(names) + _DATE * (old.date != new.date)
    return min(size, RELATED) if not others and old.date == new.date else size


def disagreement(one: Result, other: Result) -> int | None:
    """How much two reports of one game disagree. None if they are more likely to be two games."""
    if set(one.players) != set(other.players) or abs((one.date - other.date).days) > 1:
        return None
    apart = _difference(one, aligned(other, one))
    # Paper slips must agree more closely, as they have so few figures that two games often share them.
    return apart if apart <= CLOSE - (not (one.a.facts and other.a.facts)) else None


def _index_keys(result: Result) -> Iterator[Hashable]:
    """Keys to index a result by. An edit leaves at least one of them unchanged."""
    figures = frozenset((figures_of(result.a), figures_of(result.b)))
    yield from (frozenset(result.players), (result.date, figures))
    for player in result.players:
        yield from ((player, result.date), (player, figures))


def near(
    rows: Mapping[A, Result], others: Iterable[tuple[B, Result]], apart: Callable[[Result, Result], int | None]
) -> list[tuple[int, A, B]]:
    """Pairs of similar results, nearest first. An index is used, as comparing every pair would take minutes."""
    index: dict[Hashable, list[tuple[B, Result]]] = defaultdict(list)
    for other in others:
        for key in _index_keys(other[1]):
            index[key].append(other)
    found = []
    for row, result in rows.items() if index else ():
        close = {id(other): other for key in _index_keys(result) for other in index[key][-_MOST_COMPARED:]}
        found += [(size, row, name) for name, old in close.values() if (size := apart(old, result)) is not None]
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
    """Apply a row's edits, from `old` to `new`, to its game, and keep any other correction that the game has had."""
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
