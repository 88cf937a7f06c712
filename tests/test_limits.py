"""Small files that would cost much time or memory. `make trial ARGS="fuzz limits"` has more, and times them."""

import json

import pytest

from counterfire import BadInput
from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine.view import view
from counterfire.files import disk, records, workbook
from counterfire.files.tiled import read_tiled
from tools.trials.fuzz_seeds import ods, ods_cell, tmx


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a" + ".a" * 100_000 + " = 1", "30 levels"),
        ("[a" + ' . "a"' * 40 + "]", "30 levels"),
        ("a = " + "[" * 5000, "30 levels"),
        ("a = 0x" + "f" * 5000, "100 digits"),
        ("a = [" + "1," * 20_000 + "]", "20,000 values"),
    ],
    ids=range(5),
)
def test_toml_past_a_limit(text, message):
    with pytest.raises(BadInput, match=message):
        disk.parse_toml(text.encode())


def test_the_widest_row_of_a_map_is_no_long_key():
    row = ". f " * 49
    assert disk.parse_toml(f'terrain = """{row}"""'.encode()) == {"terrain": row}


def test_too_many_new_entries():
    units = {f"u{number}": {"like": "gev"} for number in range(501)}
    with pytest.raises(BadInput, match=r"values\.units: has more than the limit of 500"):
        catalogue.read_overrides({"game": "airstrike", "values": {"units": units}})


def test_a_record_whose_scenario_is_not_a_table():
    record = json.loads(GameSession.start(catalogue.built_in("air-power/column"), 1).record())
    record["content"]["scenario"] = 7
    with pytest.raises(BadInput, match="content: "):
        GameSession.open(json.dumps(record).encode())


@pytest.mark.parametrize("resigned", [True, False])
def test_a_single_mission_that_ends_unflown_can_be_shown(resigned):
    session = GameSession.start(catalogue.built_in("air-assault/strike"), 1)
    record = json.loads(session.record())
    for aircraft in record["rows"][0]["snapshot"]["aircraft"]:
        aircraft["task"] = ""
    session = session.resigned(session.match.waiting[0]) if resigned else GameSession.open(json.dumps(record).encode())
    assert session.match.state.result
    assert session.title.scene(view(session.match, None)).sheets == []


def test_a_row_of_very_many_faults():
    with pytest.raises(BadInput, match="30,000 faults"):
        records.parse_row({"events": [0] * 30_000})
    with pytest.raises(BadInput, match="rows: has more than the limit of 800,000 values"):
        records.parse(json.dumps({"format": records.FORMAT, "version": 1, "rows": [[0] * 800_001]}).encode())


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"more": '<layer width="96" height="96"><data/></layer>' * 60}, "500,000 cells"),
        ({"tileset": '<tileset firstgid="1"/>' * 51}, "50 tilesets"),
        ({"more": "<a/>" * 400_001}, "400,000 XML tags"),
    ],
    ids=range(3),
)
def test_a_tiled_map_past_a_limit(parts, message):
    with pytest.raises(BadInput, match=message):
        read_tiled(tmx("", **parts), lambda _: None, 98)


def test_a_workbook_that_repeats_a_long_text_is_too_large():
    row = '<table:table-row table:number-rows-repeated="{}">' + ods_cell("x" * 10**6) + "</table:table-row>"
    assert len(workbook.visible_tabs(ods(row.format(2)))[0][1]) == 2
    with pytest.raises(workbook.TooLarge):
        workbook.visible_tabs(ods(row.format(40)))
