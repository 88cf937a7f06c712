"""Games that the first release saved just after a moment that today's rules treat differently."""

import pytest

import counterfire
from counterfire.api.session import GameSession, read_record
from counterfire.engine import IllegalChoice, replay
from tests.stored.released import FIRST_RELEASE, opened, saved, stored

CORRECTED = FIRST_RELEASE / "corrected"


def happened(record):
    rows = [row for row in record["rows"] if not row.get("withdrawn")]
    events = [event for row in rows for event in row.get("events", ()) if "remark" not in event["facts"]]
    return [(event["kind"], event.get("dice")) for event in events]


def play_anew(match, rows):
    for row in rows:
        match.play(row.choice, row.seat)


@pytest.mark.parametrize(
    ("name", "answer"), [("plane-over-town", "stop"), ("edge-not-offered", "keep"), ("step-ended-itself", "end")]
)
def test_a_new_question_gets_the_answer_that_gives_what_happened(name, answer, tmp_path):
    game = opened(record := stored(CORRECTED / f"{name}.json.xz"), tmp_path)
    today = saved(game, tmp_path)
    assert (game.notice, happened(today)) == (None, happened(record))
    before, after = ([row.get("choice") for row in each["rows"]] for each in (record, today))
    assert after.count(answer) - before.count(answer) == len(after) - len(before) > 0
    assert opened(today, tmp_path).digest() == game.digest()


def test_a_question_that_has_come_to_have_one_answer_is_passed(tmp_path):
    """The evening waited only because a dead pilot could be replaced by himself, which T-56 no longer allows."""
    game = opened(record := stored(CORRECTED / "no-pilot-left.json.xz"), tmp_path)
    before, after = happened(record), happened(saved(game, tmp_path))
    assert (game.notice, after[: len(before)]) == (None, before)
    assert ("day", None) in after[len(before) :]


@pytest.mark.parametrize(
    ("name", "rule"),
    [("abort", "AP-4"), ("wide-group", "C-11"), ("suppressed-group", "C-11"), ("overweight-boarding", "AA-25")],
)
def test_an_order_that_was_legal_when_it_was_given_stands_but_cannot_be_given_again(name, rule, tmp_path):
    game = opened(record := stored(CORRECTED / f"{name}.json.xz"), tmp_path)
    assert (game.notice, happened(saved(game, tmp_path))) == (None, happened(record))
    assert counterfire.load(tmp_path / "again.json").digest() == game.digest()
    header, rows = read_record((tmp_path / "again.json").read_bytes())
    start = replay.last_snapshot(rows) + 1
    match = GameSession.resume(header, rows[:start]).match
    with pytest.raises(IllegalChoice, match=rule):
        play_anew(match, rows[start:])


def test_no_answer_is_made_up_for_an_order_that_could_not_have_been_given(tmp_path):
    record = stored(CORRECTED / "plane-over-town.json.xz")
    record["rows"][-1] = {"seat": "blue", "choice": "move nobody"}
    game = opened(record, tmp_path)
    assert "'move nobody' is refused" in game.notice
    assert happened(saved(game, tmp_path)) == happened(record)


def test_a_finale_that_has_begun_goes_on_scoring_for_a_post_that_was_left_empty(tmp_path):
    game = opened(stored(CORRECTED / "empty-post.json.xz"), tmp_path)
    events = saved(game, tmp_path)["rows"][-1]["events"]
    assert (game.notice, [event["facts"]["points"] for event in events if event["kind"] == "points"]) == (None, [4])
    assert counterfire.load(tmp_path / "again.json").notice is None
