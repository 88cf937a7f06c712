import json
from pathlib import Path

import pytest

import counterfire

PLAY = "play airstrike/first-strike --bot blue=random --bot red=random --seed 3"


def test_scenarios(run):
    listed = {"id": "airstrike/first-strike", "title": "First Strike", "seats": ["blue", "red"]}
    assert listed in run("scenarios --json").json
    assert "airstrike/first-strike" in run("scenarios").out


def test_play_records_a_game_that_replay_checks(run, tmp_path):
    record = tmp_path / "a game.json"
    played = run(f"{PLAY} --option afterburners=off --json --record", record).json
    assert list(played) == ["winners", "result", "decisions", "digest"]
    assert run("replay --json", record).json == played
    assert counterfire.load(record).digest() == played["digest"]
    log = run("replay", record).out
    assert "Turn 1: Blue" in log
    assert "afterburner" not in log
    assert "afterburner" in run(PLAY).out


def test_replay_finds_a_changed_die(run, tmp_path):
    path = tmp_path / "game.json"
    run(f"{PLAY} --record", path)
    record = json.loads(path.read_bytes())
    number, row = next((number, row) for number, row in enumerate(record["rows"], 1) if "dice" in row)
    row["dice"][0] = row["dice"][0] % 6 + 1
    path.write_text(json.dumps(record), encoding="utf-8")
    ran = run("replay", path)
    assert ran.status == 1
    assert f"row {number} does not check out: its dice" in ran.err


def test_a_game_recorded_earlier_replays_die_for_die(run):
    path = Path(__file__).parent / "fixtures" / "record-v1.json"
    assert run("replay --json", path).json["result"] == json.loads(path.read_bytes())["rows"][-1]["result"]["text"]


def test_replay_of_an_unfinished_game(run, tmp_path):
    counterfire.new_game("airstrike/first-strike").save(tmp_path / "game.json")
    assert run("replay --json", tmp_path / "game.json").json["result"] == "Blue to act"


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("play airstrike/nope", 1, "unknown scenario"),
        ("play airstrike/first-strike --bot green=random", 1, "unknown seat 'green'"),
        ("play airstrike/first-strike --bot red=genius", 1, "unknown bot level"),
        ("play airstrike/first-strike --option forward_arc=1", 1, "120 or 60"),
        ("replay no-such-file.json", 1, "no-such-file.json: cannot be read"),
        ("play airstrike/first-strike --bot random", 2, "needs an ="),
        ("play", 2, "Missing argument"),
        ("dance", 2, "No such command"),
    ],
)
def test_refusals_and_wrong_usage(run, words, status, message):
    ran = run(words)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err
