import re
import shutil
from pathlib import Path

import pytest

import counterfire
from counterfire.api import catalogue
from counterfire.games.airstrike.values import standard_values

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
    with pytest.raises(counterfire.BadInput, match=f"menagerie.toml:? .*{message}"):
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


def test_the_manuals_scenario_plays_with_the_manuals_new_unit(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "content.md").read_text(encoding="utf-8")
    scenario, overrides = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[:2]
    (tmp_path / "raid.toml").write_text(scenario.replace("attack-copter", "racer"), encoding="utf-8")
    (tmp_path / "mine.toml").write_text(overrides, encoding="utf-8")
    game = counterfire.new_game(tmp_path / "raid.toml", seed=1, overrides=tmp_path / "mine.toml")
    assert game.choices()[:2] == ["move bomber-1", "move racer-2"]


def test_a_type_is_its_name_in_lower_case_with_hyphens():
    units = standard_values().units
    assert list(units) == [unit.name.removeprefix("Ogre ").lower().replace(" ", "-") for unit in units.values()]


def test_the_briefing_gives_each_level_its_whole_range():
    assert [level.value for level in catalogue.built_in("airstrike/first-strike").briefing.victory] == [
        "Blue 35 points ahead, or better",
        "Blue from 10 points ahead to 34 points ahead",
        "Blue from 15 points behind to 9 points ahead",
        "Blue 16 points behind, or worse",
    ]
