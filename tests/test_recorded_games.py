"""Games that were saved earlier: today's rules still give them, and they would outlive a correction."""

import json
import lzma
from random import Random

import pytest

import counterfire
from counterfire import catalogue
from counterfire.api.sitting import read_record, verify
from tools.record_games import FOLDER, path_of

# A game of each title, saved in mid-turn. These are never recorded again: they stand for what users have.
KEPT = sorted((FOLDER.parent / "records").glob("*.json.xz"))
every_kept = pytest.mark.parametrize("path", KEPT, ids=lambda path: path.name)


def stored(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def opened(record, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    return counterfire.load(tmp_path / "game.json")


@pytest.mark.parametrize("scenario", catalogue.files())
def test_a_whole_game_replays_row_for_row(scenario):
    assert verify(*read_record(lzma.decompress(path_of(scenario).read_bytes()))).match.state.result


def test_a_record_of_each_title_is_kept():
    assert {record["game"] for record in map(stored, KEPT) if record["version"] == 1} == set(catalogue.titles())


@every_kept
def test_a_kept_record_opens_with_all_its_rows(path, tmp_path):
    game = opened(stored(path), tmp_path)
    game.save(tmp_path / "again.json")
    before, after = stored(path)["rows"], json.loads((tmp_path / "again.json").read_bytes())["rows"]
    assert [row | {"withdrawn": None} for row in after[: len(before)]] == [row | {"withdrawn": None} for row in before]
    assert game.log()
    assert game.choices()


@every_kept
def test_a_game_saved_under_a_rule_that_was_since_corrected_plays_on_to_its_end(path, tmp_path):
    """As if the old rule had rolled one die more, once in an earlier turn and once in this one."""
    record = stored(path)
    rolls = [number for number, row in enumerate(record["rows"]) if "dice" in row and "choice" in row]
    for number in (rolls[0], rolls[-1]):
        record["rows"][number]["dice"].append(1)
    game, luck = opened(record, tmp_path), Random(0)
    assert "A rule may have been corrected" in game.notice
    while not game.over:
        game.play(luck.choice(game.choices()))
    game.save(tmp_path / "ended.json")
    assert counterfire.load(tmp_path / "ended.json").result == game.result
