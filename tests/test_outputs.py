"""No output replaces an input, or a file of another kind."""

import os
from pathlib import Path

import pytest

import counterfire
from counterfire import BadInput
from counterfire.api import catalogue
from counterfire.hosts.sqlite.database import Database
from tests.airstrike.test_tiled import layer, tmx

QUICK = "raid.toml --seed 1 --bot blue=mine.py:choose --bot red=random --overrides mine.toml"
STUDY = f"simulate {QUICK} --games 1 --workers 1"
WRITERS = {
    "record": f"play {QUICK} --record",
    "report": f"{STUDY} --report",
    "csv": f"{STUDY} --csv",
    "journal": f"{STUDY} --journal",
    "map": "map import valley.tmx --out",
    "backup": "backup --data data",
}
USERS_FILES = {
    "raid.toml": catalogue.files()["airstrike/dogfight"].read_text(encoding="utf-8"),
    "mine.toml": 'game = "airstrike"\nvalues.units.gev.defence = 3\n',
    "mine.py": 'def choose(view, luck):\n    return luck.choice(view["choices"])  # "format": "counterfire-record"\n',
    "valley.tmx": tmx(layer()),
    "results.csv": "game,turn,allies,axis\n1,1,Ann,Ben\n",
    "club.json": '{"format":"counterfire-campaign","version":1}',
    "page.html": "<!doctype html><title>Our club</title>",
}


@pytest.fixture(autouse=True)
def _users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in USERS_FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    Database(tmp_path / "data").close()


def contents():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
def test_no_command_writes_over_a_users_file(run, command):
    before = contents()
    for name in USERS_FILES:
        ran = run(command, name)
        assert contents() == before
        assert ran.status == 2 or (ran.status == 1 and f"{name}: " in ran.err)


def test_an_output_replaces_its_own_kind_and_no_other(run):
    # Only a map's name has to end in .toml, so one ending serves for all.
    for kind, command in WRITERS.items():
        assert [run(command, f"{kind}.toml").status for _ in range(2)] == [0, 0], kind
    before = contents()
    for kind, command in WRITERS.items():
        assert {run(command, f"{other}.toml").status for other in WRITERS if other != kind} == {1}, kind
    assert contents() == before


def test_save_replaces_only_a_record_or_an_empty_file():
    game, before = counterfire.new_game("raid.toml", seed=1), contents()
    for name in USERS_FILES:
        with pytest.raises(BadInput, match=f"{name}: .*is not a game record"):
            game.save(name)
    assert contents() == before
    game.save("game.json")
    whole = Path("game.json").read_bytes()
    for earlier in (b"", whole[:300], whole.decode().encode("utf-16"), whole.replace(b'":', b'": ')):
        Path("game.json").write_bytes(earlier)
        game.save("game.json")
        assert Path("game.json").read_bytes() == whole


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
def test_a_pipe_is_neither_read_nor_replaced():
    os.mkfifo("pipe")
    with pytest.raises(BadInput, match="not an ordinary file"):
        counterfire.new_game("raid.toml").save("pipe")
    assert Path("pipe").is_fifo()


def test_play_takes_a_bot_of_ones_own_and_plays_the_game_of_its_seed(run):
    assert run(f"play {QUICK} --record game.json --json").json == run("replay game.json --json").json
    Path("wrong.py").write_text('def choose(view, luck):\n    return "dance"\n', encoding="utf-8")
    ran = run("play raid.toml --seed 41 --bot blue=wrong.py:choose")
    assert ran.status == 1
    assert "chose 'dance'" in ran.err
    assert "seed 41" in ran.err
