import shutil
from pathlib import Path

import pytest

import counterfire

SCENARIOS = Path(__file__).parent.parent / "fixtures" / "scenarios"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SCENARIOS, tmp_path / "mine")


def changed(folder, name, old, new):
    text = (folder / name).read_text(encoding="utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), encoding="utf-8")
    return folder / "menagerie.toml"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"light-tank"',
            '"light-tnak"',
            r"sides\[1\].units\[2\]: unknown unit 'light-tnak'; did you mean 'light-tank'",
        ),
        ('"0305"', '"0399"', "'0399' is not a hex"),
        ('"0305"', '"0403"', "cannot enter water"),
        ("turns = 4", "turns = 400", "turns: .* less than or equal to 99"),
        ("turns = 4", "turn = 4", "turn: is not a known setting"),
        ("turns = 4", "turns = ", r"not valid TOML.*line 5"),
        ("patchwork", "nowhere", "nowhere.toml: cannot be read"),
        ('winner = "west"', 'winner = "north"', r"victory\[1\].winner: unknown side"),
    ],
)
def test_a_fault_in_a_scenario_is_named_with_its_file_and_place(folder, old, new, message):
    with pytest.raises(counterfire.BadInput, match=f"menagerie.toml: .*{message}"):
        counterfire.new_game(changed(folder, "menagerie.toml", old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        pytest.param("c . m", "c . .", "mountain at 0703 and 0803 needs 3", marks=pytest.mark.rule("AS-2.12")),
        (". . f . t", ". . x . t", "unknown letter 'x' at 0301"),
        (". s . . . r", ". s . . r", "row 2 has 8 hexes"),
        ("0302 0303", "0303", "0201 and 0303 are not neighbours"),
    ],
)
def test_a_fault_in_a_map_names_its_hexes(folder, old, new, message):
    with pytest.raises(counterfire.BadInput, match=message):
        counterfire.new_game(changed(folder, "maps/patchwork.toml", old, new))


def test_a_record_carries_its_scenario(folder, tmp_path):
    game = counterfire.new_game(folder / "menagerie.toml", seed=1)
    game.save(tmp_path / "game.json")
    shutil.rmtree(folder)
    assert counterfire.load(tmp_path / "game.json").digest() == game.digest()


def test_files_from_notepad_read_like_clean_ones(folder):
    clean = counterfire.new_game(folder / "menagerie.toml", seed=1)
    for path in folder.rglob("*.toml"):
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert counterfire.new_game(folder / "menagerie.toml", seed=1).view(None) == clean.view(None)
