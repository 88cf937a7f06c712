"""What every game must do. Each check takes a game's rules and a seed."""

import gc
import json
from functools import cache
from random import Random
from types import FunctionType, ModuleType

import pytest

from counterfire.engine import IllegalChoice, Match, Secret, replay
from counterfire.engine.chance import SeededDice
from counterfire.engine.resigning import resign
from counterfire.engine.view import as_json, lines, preview, view
from counterfire.files import records

MOST_DECISIONS = 20_000
NONSENSE = ("", " ", "end ", "END", "move", "move nobody", "to 9999", "to -001", "\x00", "<b>", "é" * 300)


def positions(rules, seed, every=1, typed_by=()):
    """Random play. Before every `every`th choice, yields the match, the seat and that choice."""
    luck, match = Random(seed), Match.start(rules, SeededDice(seed, typed_by))
    for count in range(MOST_DECISIONS):
        if match.state.result:
            return
        assert match.waiting, "a dead end: nobody is asked"
        seat = match.waiting[int(luck.random() * len(match.waiting))]
        choices = match.choices(seat)
        assert choices, f"a dead end: {seat} has no choice"
        choice = choices[int(luck.random() * len(choices))]
        if count % every == 0:
            yield match, seat, choice
        match.play(choice, seat)
    raise AssertionError("the game did not end")


def live(rules, seed, about):
    """About `about` positions from across one game, which is then played to its end."""
    return positions(rules, seed, every=1 + len(played_out(rules, seed).rows) // about)


def sampled(rules, seed, about):
    """Copies of about `about` positions, for a check that does not need the game to go on from them."""
    _, kept = _played(rules, seed)
    for match, seat, choice in kept[:: max(1, len(kept) // about)]:
        yield match.copy(), seat, choice


def played_out(rules, seed):
    return _played(rules, seed)[0]


@cache
def _played(rules, seed):
    kept = []
    for match, seat, choice in positions(rules, seed):
        kept.append((match.copy(), seat, choice))
    return match, kept[:: max(1, len(kept) // 200)]


def stored(match):
    return [records.parse_row(json.loads(records.dump_row(row))) for row in match.rows]


def ends_and_replays(rules, seed):
    match = played_out(rules, seed)
    assert set(match.state.result.winners) <= set(rules.seats)
    assert not match.waiting
    assert replay.verify(rules, match.dice, stored(match)).digest() == match.digest()
    assert replay.resume(rules, match.dice, stored(match))[0].digest() == match.digest()
    for row in match.rows:
        assert all(rules.describe(event).text for event in row.events)


def copies_and_saves_play_on_alike(rules, seed):
    twins = []
    for match, _, _ in live(rules, seed, about=4):
        resumed, notice = replay.resume(rules, match.dice, stored(match))
        assert not notice
        twins += [(match.copy(), match.digest()), (resumed, match.digest())]
    for twin, digest in twins:
        assert twin.digest() == digest, "the original's play changed its copy"
        for row in match.rows[len(twin.rows) :]:
            if row.choice:
                twin.play(row.choice, row.seat)
        assert twin.digest() == match.digest()


def only_legal_choices_change_anything(rules, seed):
    offered = dict.fromkeys(NONSENSE)
    for match, seat, _ in live(rules, seed, about=25):
        before, choices = (match.digest(), len(match.rows), match.dice_used), match.choices(seat)
        for choice in choices[:: 1 + len(choices) // 8]:
            assert not preview(match, seat, [choice]).refusal
        # What was legal earlier makes the likeliest mistakes.
        attempts = [(seat, choice) for choice in [*NONSENSE, *list(offered)[-25:]] if choice not in choices]
        attempts += [(other, choices[0]) for other in (*rules.seats, "nobody") if other not in match.waiting]
        for who, choice in attempts:
            if who == seat and choice not in NONSENSE and not preview(match, seat, [choice]).refusal:
                continue  # the choices may be only a sample
            with pytest.raises(IllegalChoice):
                match.play(choice, who)
        assert (match.digest(), len(match.rows), match.dice_used) == before
        offered |= dict.fromkeys(choices)


def undo_restores_the_position(rules, seed):
    copies, every = {}, 1 + len(played_out(rules, seed).rows) // 25
    for match, seat, _ in positions(rules, seed):
        copies[match.history.length] = match.copy()
        if len(copies) % every == 0 and replay.undoable(match, seat):
            earlier = replay.undo(match, seat)
            assert (earlier.digest(), earlier.dice_used) == (copies[len(earlier.rows)].digest(), match.dice_used)


def an_order_can_be_taken_back_and_a_game_given_up(rules, seed):
    for match, seat, choice in sampled(rules, seed, about=3):
        later = match.copy()
        later.play(choice, seat)
        if not (match.history.row.draft or later.state.result):
            back = replay.take_back(later, seat)
            assert (back.digest(), back.dice_used) == (match.digest(), later.dice_used)
        ended = match.copy()
        resign(ended, rules.seats[-1])
        assert rules.seats[-1] not in ended.state.result.winners
        resumed, notice = replay.resume(rules, match.dice, stored(ended))
        assert (resumed.digest(), notice) == (ended.digest(), "")


def secrets_stay_hidden(rules, seed):
    shared = {id(part) for part in reachable(rules, set())}
    for match, _, _ in sampled(rules, seed, about=25):
        for seat in (*rules.seats, None):
            seen = view(match, seat)
            for part in reachable(seen, shared):
                assert not isinstance(part, SeededDice), "a view leads to the seed"
                assert not (isinstance(part, Secret) and seat not in part.holders and part.value is not None), "a leak"
            assert json.loads(json.dumps(as_json(rules, seen)))["choices"] == (match.choices(seat) if seat else [])
            private = [event for event in match.rows[-1].events if not event.shown_to(seat)]
            assert not lines(rules, private, seat)


def reachable(root, skipped):
    found, pending = {}, [root]
    while pending:
        part = pending.pop()
        if id(part) not in found and id(part) not in skipped and not isinstance(part, type | ModuleType | FunctionType):
            found[id(part)] = part
            pending += gc.get_referents(part)
    return found.values()


CHECKS = (
    ends_and_replays,
    copies_and_saves_play_on_alike,
    only_legal_choices_change_anything,
    undo_restores_the_position,
    an_order_can_be_taken_back_and_a_game_given_up,
    secrets_stay_hidden,
)
