"""Files as people type and save them read like clean ones."""

import pytest

from counterfire.api import catalogue
from counterfire.api.scenario import settle_options
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.folders import Folder
from tests.test_packs import ISLE, RAID, write

PATROL = RAID.replace("racer", "gev")
TYPED = {
    "airstrike/first-strike": {
        "airstrike": "Airstrike",
        "bomber": "Bomber",
        "heavy-tank": "heavy tank",
        "gev": "GEVs",
        "tarn-valley": "Tarn Valley",
        "north": "North",
        "blue": "Blue",
    },
    "airstrike/mark-iii": {"mark-iii": "Ogre Mark III"},
    "air-power/village": {"air-power": "Air Power", "panther": "Panthers", "p-47": "P47", "panzer-iv": "Panzer IV"},
    "air-assault/strike": {"a-10a": "A-10A", "thor": "Thor", "tank-force": "Tank Force", "skilled": "Skilled"},
    "tank-aces/free-for-all": {"tank-aces": "Tank Aces", "us-900": "US 900", "generated": "Generated", "axis": "AXIS"},
}


def read(text, **files):
    beside = Folder.holding({f"{name}.toml": each.encode() for name, each in files.items()})
    return catalogue.Source("mine.toml", text.encode(), beside).scenario().content


def text_of(game, kind, name):
    return (catalogue.find_title(game).folder / "data" / f"{kind}s" / f"{name}.toml").read_text(encoding="utf-8")


def retyped(text, spellings):
    for clean, typed in spellings.items():
        assert f'"{clean}"' in text
        text = text.replace(f'"{clean}"', f'"{typed}"')
    return text


@pytest.mark.parametrize("key", TYPED)
def test_names_are_understood_and_the_record_has_the_clean_ids(key):
    text = retyped(catalogue.files()[key].read_text(encoding="utf-8"), TYPED[key])
    text = text.replace('name = "AXIS"', 'name = "Axis"').replace("agm-114 =", "AGM-114 =")
    assert read(text) == catalogue.built_in(key).content


def test_wood_and_woods_are_one_terrain_in_both_miniatures_games():
    village = retyped(text_of("air-power", "table", "village"), {"woods": "wood"})
    scenario = text_of("air-power", "scenario", "village").replace('table = "village"', 'table = "own.toml"')
    assert read(scenario, own=village)["table"] == catalogue.built_in("air-power/village").content["table"]
    ridge = retyped(text_of("tank-aces", "table", "ridge"), {"wood": "Woods"})
    force = retyped(
        text_of("tank-aces", "force", "us-900"), {"us-tank": "US tank", "m8-scott": "M8 Scott", "combat": "Combat"}
    )
    scenario = retyped(text_of("tank-aces", "scenario", "free-for-all"), {"ridge": "mine", "us-900": "yanks"})
    ours, played = catalogue.built_in("tank-aces/free-for-all").content, read(scenario, mine=ridge, yanks=force)
    assert played["tables"]["mine.toml"] == ours["tables"]["ridge"]
    assert played["forces"]["yanks.toml"] == ours["forces"]["us-900"]


def test_an_id_that_is_the_users_own_is_never_taken_for_one_of_ours():
    text = retyped(PATROL, {"blue": "bombers", "gev": "gevs"}) + '[values.units.gevs]\nlike = "GEV"\nname = "Pair"\n'
    side = read(text, isle=ISLE)["scenario"]["sides"][0]
    assert (side["id"], side["units"][0]["type"]) == ("bombers", "gevs")


def test_a_correction_may_name_its_unit_as_it_is_printed():
    overrides = catalogue.read_overrides({"game": "Airstrike", "values": {"units": {"Heavy Tank": {"defence": 5}}}})
    assert (overrides.game, overrides.values) == ("airstrike", {"units": {"heavy-tank": {"defence": 5}}})


def test_a_name_that_fits_two_things_is_refused_with_both():
    twins = "".join(f'[values.units.{id_}]\nlike = "gev"\nname = "Racer"\n' for id_ in ("fast", "slow"))
    with pytest.raises(BadInput, match=r"sides\[1\].units\[1\].type: 'Racer' could be 'fast' or 'slow'"):
        read(retyped(RAID, {"racer": "Racer"}) + twins, isle=ISLE)
    with pytest.raises(BadInput, match=r"map: 'Gull Isle' could be 'new\.toml' or 'old\.toml'"):
        read(retyped(PATROL, {"isle.toml": "Gull Isle"}), old=ISLE, new=ISLE)


@pytest.mark.parametrize("name", ["isle.toml", "isle.toml.txt", "isle", "Isle", "Gull Isle"])
def test_a_map_beside_its_scenario_is_found_though_notepad_saved_both(name, tmp_path):
    files = {"raid.toml.txt": retyped(PATROL, {"isle.toml": name}), "isle.toml.txt": ISLE}
    write(tmp_path, files)
    own = UserContent(tmp_path / "data")
    own.put({name: text.encode() for name, text in files.items()})
    on_disk = [catalogue.find_scenario(str(tmp_path / each)) for each in ("raid.toml", "raid.toml.txt")]
    for found in (*on_disk, own.scenario("own/raid.toml")):
        assert (found.id, found.content) == ("airstrike/raid", read(PATROL, isle=ISLE))


def test_a_force_whose_file_has_capitals_can_be_chosen():
    scenario = retyped(text_of("tank-aces", "scenario", "free-for-all"), {"british-900": "Tommies.toml"})
    content = read(scenario, tommies=text_of("tank-aces", "force", "british-900"))
    chosen = settle_options(catalogue.find_title("tank-aces"), content, {"allies_force": "Tommies.toml"})
    assert chosen["allies_force"] == "Tommies.toml"


def test_a_scenario_is_not_taken_for_the_map_that_has_its_name():
    assert read(retyped(PATROL, {"isle.toml": "Gull Isle"}), gull_isle=PATROL, isle=ISLE)["map"]["name"] == "Gull Isle"


@pytest.mark.parametrize(
    "line",
    [
        "title = “Raid”",
        'title = "Raid”',
        "title = \u2018Raid\u2019",
        'units = [{ type = "gev”, at = "0101" }]',
        'text = """Go.”””',
    ],
)
def test_curly_quotes_are_named_with_their_line(line):
    with pytest.raises(BadInput, match="line 2 has curly quotes"):
        disk.parse_toml(f'game = "airstrike"\n{line}\nturns = 3\n'.encode())


@pytest.mark.parametrize(("line", "cause"), [("turns =\u00a03", "a no-break space"), ("```toml", "the marks ```")])
def test_what_else_comes_with_pasted_text_is_named(line, cause):
    with pytest.raises(BadInput, match=f"line 2 has {cause}"):
        disk.parse_toml(f'game = "airstrike"\n{line}\n'.encode())


def test_curly_quotes_within_a_text_are_no_fault():
    with pytest.raises(BadInput) as refusal:
        disk.parse_toml('names = ["The “Raid”", oops]  # as in “Raid”'.encode())
    assert "curly" not in str(refusal.value)
