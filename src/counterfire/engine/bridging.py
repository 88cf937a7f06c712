"""Following a stored turn where today's rules ask a question that its own did not, or no longer ask one.

The same things then happen, but are divided into other rows.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from counterfire.engine.errors import IllegalChoice
from counterfire.engine.events import Event, without_remarks
from counterfire.engine.history import RESIGN, Row
from counterfire.engine.match import Match
from counterfire.engine.steps import S

_MOST_TRIES = 300

Play = Callable[[Match[S], Row], Row]


def bridge(match: Match[S], stored: Sequence[Row], play: Play[S]) -> tuple[Match[S], int] | None:
    """The match after the first few of these rows, and how many, if it can give their very dice and events."""
    with suppress(IllegalChoice):
        row = play(later := match.copy(), stored[0])
        if count := _rows_made_one(row, stored):
            return later, count
    ways = islice(_with_answers(match, stored[0], play, (), False), _MOST_TRIES)
    return next(((found, 1) for found in ways if found), None)


def _rows_made_one(row: Row, stored: Sequence[Row]) -> int:
    """How many stored rows this one covers, as the engine makes a choice that has come to be the only one."""
    for count, last in enumerate(stored[:_MOST_TRIES], 1):
        lead = None if last.withdrawn or last.choice == RESIGN else _lead([row], stored[:count])
        if lead is None or lead < 0:
            break
        # It may run on past the end of the record, but not over a last choice that left no trace.
        if lead == 0 or (count == len(stored) and (count == 1 or last.events)):
            return count
    return 0


def _with_answers(
    match: Match[S], stored: Row, play: Play[S], rows: tuple[Row, ...], chosen: bool
) -> Iterator[Match[S] | None]:
    """Try whole answers to new questions, before the stored choice or after it. A try that fails gives None."""
    if (lead := _lead(rows, [stored] if chosen else [])) is None or lead > 0:
        return
    if chosen and lead == 0:
        yield match
    if not chosen:
        with suppress(IllegalChoice):
            row = play(later := match.copy(), stored)
            yield from _with_answers(later, stored, play, (*rows, row), True)
            return
    for choice in match.choices():
        yield None
        row = play(later := match.copy(), Row(match.waiting[0], choice))
        if not row.draft:
            yield from _with_answers(later, stored, play, (*rows, row), chosen)


def _lead(ours: Sequence[Row], stored: Sequence[Row]) -> int | None:
    """Above 0 if more has happened in our rows, below 0 if less has, and None if something else has."""
    dice, stored_dice = ([face for row in rows for face in row.dice] for rows in (ours, stored))
    events, stored_events = (without_remarks(each for row in rows for each in row.events) for rows in (ours, stored))
    if not (all(map(int.__eq__, dice, stored_dice)) and all(map(Event.matches, events, stored_events))):
        return None
    leads = len(dice) - len(stored_dice), len(events) - len(stored_events)
    return min(leads) if min(leads) < 0 else max(leads)
