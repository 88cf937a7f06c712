import json
import random
from pathlib import Path

import pytest

import counterfire
from counterfire.files import records
from counterfire.games.airstrike.rules import combat_results

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def game():
    """Stopped in mid-order, with dice rolled since the turn began."""
    game = counterfire.new_game("airstrike/first-strike", seed=4)
    for plane in ("bomber-1", "bomber-2", "fighter-3"):
        game.play(f"move {plane}")
        game.play("withdraw")
    for choice in ("move missile-copter-5", "to 1208", "end", "target missile-tank-17", "fire", "move gev-8"):
        game.play(choice)
    return game


@pytest.fixture
def path(game, tmp_path):
    game.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def edit(path, change):
    record = json.loads(path.read_text(encoding="utf-8"))
    change(record)
    path.write_text(json.dumps(record), encoding="utf-8")


def test_a_save_in_mid_order_loads_as_it_was(game, path):
    loaded = counterfire.load(path)
    assert (loaded.digest(), loaded.choices(), loaded.log()) == (game.digest(), game.choices(), game.log())
    assert loaded.notice is None


def test_a_record_of_version_1_opens_whole():
    stored = json.loads((FIXTURES / "record-v1.json").read_text(encoding="utf-8"))
    game = counterfire.load(FIXTURES / "record-v1.json")
    assert game.result == stored["rows"][-1]["result"]["text"]
    assert game.view(None)["state"] == stored["rows"][-1]["snapshot"]
    assert len(game.log()) == sum(len(row.get("events", ())) for row in stored["rows"])


def test_a_record_outlives_a_corrected_rule(game, path, monkeypatch, tmp_path):
    monkeypatch.setattr(combat_results, "column", lambda attack, defence: combat_results.AUTOMATIC)
    loaded = counterfire.load(path)
    assert "resumes just before row" in loaded.notice
    assert loaded.choices()[-1] == "fire"
    loaded.play("fire")
    assert "automatic: destroyed" in "".join(loaded.log()[-3:])
    loaded.save(tmp_path / "again.json")
    again = counterfire.load(tmp_path / "again.json")
    assert (again.digest(), again.notice) == (loaded.digest(), None)
    kept = [row for row in json.loads((tmp_path / "again.json").read_bytes())["rows"] if row.get("withdrawn")]
    assert kept[0]["choice"] == "fire"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_record_that_an_editor_saved_again_reads_alike(game, path, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True).replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert counterfire.load(path).digest() == game.digest()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "not a Counterfire game record"),
        (lambda data: b'{"moves": []}', "not a Counterfire game record"),
        (lambda data: b"[" * 100_000, "not a Counterfire game record"),
        (lambda data: b"\x89PNG\r\n\x1a\n\xff", "not UTF-8"),
        (lambda data: data + b" " * records.MAX_BYTES, "limit of 16 MB"),
    ],
)
def test_a_cut_foreign_or_oversized_file_is_refused(path, spoil, message):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(counterfire.BadInput, match=f"game.json:? .*{message}"):
        counterfire.load(path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record.update(version=3), "newer Counterfire"),
        (lambda record: record.update(rules_revision=99), "revision 99, from a newer Counterfire"),
        (lambda record: record.update(game="chess"), "unknown game 'chess'"),
        (lambda record: record.pop("seed"), "seed: is missing"),
        (lambda record: record.update(rows=[]), "from 1 to 100,000 rows"),
        (lambda record: record["rows"].pop(0), "row 1: a record starts with a snapshot"),
        (lambda record: record["rows"][1].update(seat="green"), "row 2: unknown seat"),
        (lambda record: record["rows"][0]["snapshot"]["units"][3].update(hex="9999"), "row 1: .* not on the map"),
        (lambda record: record["content"]["values"]["units"].pop("gev"), "unknown unit 'gev'"),
    ],
)
def test_a_fault_is_named_with_its_place(path, change, message):
    edit(path, change)
    with pytest.raises(counterfire.BadInput, match=message):
        counterfire.load(path)


def test_no_single_wrong_value_gets_past_as_a_crash(path):
    luck, original = random.Random(0), path.read_bytes()

    def spoil(record):
        node = record
        while True:
            key = luck.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and luck.random() < 0.85):
                node[key] = luck.choice([None, -1, 0, 10**30, 1.5, "", "x", [], {}, True])
                return
            node = node[key]

    refused = 0
    for _ in range(150):
        path.write_bytes(original)
        edit(path, spoil)
        try:
            game = counterfire.load(path)
        except counterfire.BadInput:
            refused += 1
        else:
            assert game.log()
            game.play(game.choices()[0])
    assert 0 < refused < 150


def test_a_failed_save_leaves_nothing_behind(game, tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(counterfire.BadInput, match="cannot be written"):
        game.save(tmp_path / "folder")
    assert [found.name for found in tmp_path.iterdir()] == ["folder"]
