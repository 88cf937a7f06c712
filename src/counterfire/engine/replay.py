"""Rebuilding a match from its rows: to resume it, to check it, to look back, and to undo."""

from collections.abc import Sequence

from counterfire.engine.bridging import bridge
from counterfire.engine.chance import Dice
from counterfire.engine.errors import BadInput, IllegalChoice, Refusal, quoted
from counterfire.engine.events import same_outcome
from counterfire.engine.history import RESIGN, History, Row, Snapshot
from counterfire.engine.match import Match
from counterfire.engine.resigning import resign
from counterfire.engine.rules import Rules
from counterfire.engine.steps import S


def resume(rules: Rules[S], dice: Dice, rows: Sequence[Row]) -> tuple[Match[S], str]:
    """Replay from the last snapshot. Returns the match and a notice, which is empty if all went as stored.

    If today's rules refuse a stored choice, or cannot give its dice and its outcome, its row and those after it are
    withdrawn and play goes on from there.
    """
    start = last_snapshot(rows)
    match = _at_snapshot(rules, dice, rows, start)
    notice = ""
    if _follow(match, rows[start:]):
        match, cut, fault = _as_far_as_possible(_at_snapshot(rules, dice, rows, start), rows, start)
        if fault:
            notice = (
                f"Play resumes just before row {cut + 1} of this record, because {fault}. A rule may have been "
                "corrected since it was saved. The later moves stay in the log, marked as withdrawn."
            )
            _follow(match, [row._replace(withdrawn=True) for row in rows[cut:]])
            if rows[-1].choice == RESIGN and not (rows[-1].withdrawn or match.state.result):
                resign(match, rows[-1].seat)
    match.open_turns()
    return match, notice


def _as_far_as_possible(match: Match[S], rows: Sequence[Row], index: int) -> tuple[Match[S], int, str]:
    """Follow the rows from this index, up to one that cannot be bridged. Returns the match, that index, and why."""
    while index < len(rows):
        if not (fault := _follow(later := match.copy(), rows[index : index + 1])):
            match, index = later, index + 1
        elif bool(rows[index].snapshot) == match.snapshot_due and (found := bridge(match, rows[index:], _add)):
            match, index = found[0], index + found[1]
        else:
            return match, index, fault[1]
    return match, index, ""


def verify(rules: Rules[S], dice: Dice, rows: Sequence[Row]) -> Match[S]:
    """Replay the whole game from its set-up, and refuse it unless every die, event and snapshot is as stored."""
    match = Match(rules, rules.set_up(), dice)
    if fault := _follow(match, rows, saved=False):
        raise BadInput(
            f"row {fault[0] + 1} does not check out: {fault[1]}. Either the record was altered, or a rule has been "
            "corrected since it was saved."
        )
    if match.snapshot_due:
        raise BadInput(f"the record is cut short: a snapshot should follow row {len(rows)}.")
    return match


def look_back(match: Match[S], count: int) -> Match[S]:
    """The match as it stood after its first `count` rows, or as near to that as today's rules can get."""
    rows = match.rows[:count]
    start = last_snapshot(rows)
    past = _at_snapshot(match.rules, match.dice, rows, start)
    if fault := _follow(past, rows[start:]):
        past = _at_snapshot(match.rules, match.dice, rows, start)
        _follow(past, rows[start : start + fault[0]])
    return past


def undoable(match: Match[S], seat: str) -> int:
    """How many rows the seat's last order takes up, or 0 if it cannot be taken back.

    Undo stops at a roll, a change of player, a new turn, or a rule's look at another side's secret.
    """
    if not match.history or seat not in match.waiting:
        return 0
    count = 0
    for row in match.history.newest_first():
        if row.seat != seat or row.dice or row.consulted or row.withdrawn or (count and not row.draft):
            break
        count += 1
    return count


def undo(match: Match[S], seat: str) -> Match[S]:
    """The match without the seat's last order."""
    if not (count := undoable(match, seat)):
        raise IllegalChoice(Refusal("Nothing can be undone: undo stops at a roll, a secret or a change of player."))
    return look_back(match, len(match.rows) - count)


def last_order_of(rows: Sequence[Row], seat: str) -> int | None:
    """The index of the row that begins the seat's last order, if it has given one."""
    own = (n for n in reversed(range(len(rows))) if rows[n].seat == seat and not rows[n].withdrawn)
    start = next(own, None)
    while start and (row := rows[start - 1]).draft and row.seat == seat and not row.withdrawn:
        start -= 1
    return start


def take_back(match: Match[S], seat: str) -> Match[S]:
    """Withdraw the seat's last order and all that followed. The dice stay used up, so the next roll is a new one."""
    rows = match.rows
    if match.state.result or (start := last_order_of(rows, seat)) is None:
        raise IllegalChoice(Refusal("There is no order to take back."))
    return resume(match.rules, match.dice, [*rows[:start], *(row._replace(withdrawn=True) for row in rows[start:])])[0]


def last_snapshot(rows: Sequence[Row]) -> int:
    """The index of the last snapshot that still counts, or of the set-up. The rows before it never change."""
    return next((n for n in reversed(range(len(rows))) if rows[n].snapshot and not rows[n].withdrawn), 0)


def _at_snapshot(rules: Rules[S], dice: Dice, rows: Sequence[Row], index: int) -> Match[S]:
    snapshot = rows[index].snapshot
    assert snapshot, "a record starts with a snapshot"
    state = rules.restore(snapshot.data)
    state.result = snapshot.result
    earlier = rows[:index]
    return Match(rules, state, dice, sum(len(row.dice) for row in earlier), History.of(earlier))


def _follow(match: Match[S], rows: Sequence[Row], saved: bool = True) -> tuple[int, str] | None:
    """Play stored rows. Returns the index of the first that does not come out the same, and why."""
    for index, stored in enumerate(rows):
        if stored.withdrawn:
            match.add_withdrawn(stored)
        elif fault := _repeat(match, stored, saved):
            return index, fault
    return None


def _add(match: Match[S], stored: Row, saved: bool = True) -> Row:
    if stored.snapshot:
        match.add_snapshot()
    elif stored.choice == RESIGN:
        resign(match, stored.seat)
    else:
        match.add_choice(stored.choice, stored.seat, saved)
    assert match.history
    return match.history.row


def _repeat(match: Match[S], stored: Row, saved: bool) -> str:
    if bool(stored.snapshot) != match.snapshot_due:
        return "the turn does not end where the record says"
    try:
        row = _add(match, stored, saved)
    except IllegalChoice as error:
        return f"{quoted(stored.choice)} is refused: {str(error).rstrip('.')}"
    if row.snapshot and stored.snapshot and not _same_position(match.rules, row.snapshot, stored.snapshot):
        return "the stored position is not the one that the moves lead to"
    if row.dice != stored.dice:
        return "its dice are not the ones that the seed gives"
    if not same_outcome(row.events, stored.events):
        return "its outcome is not the one that the rules give"
    return ""


def _same_position(rules: Rules[S], snapshot: Snapshot, stored: Snapshot) -> bool:
    """The stored snapshot is restored and dumped again, as today's state may have a new field with a default."""
    if (snapshot.result and snapshot.result.winners) != (stored.result and stored.result.winners):
        return False
    return snapshot.data == stored.data or snapshot.data == rules.dump(rules.restore(stored.data))
