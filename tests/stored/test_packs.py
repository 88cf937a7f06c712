"""Packs of each version of the format."""

import counterfire
from counterfire.api import catalogue
from tests.stored.released import FIXTURES


def content_of(name):
    path = FIXTURES / "packs" / name
    assert counterfire.new_game(path, seed=1).choices()
    return catalogue.find_scenario(str(path)).content


def test_a_pack_of_version_1_has_its_map_and_its_corrections():
    content = content_of("airstrike-1.zip")
    units = content["values"]["units"]
    assert (content["map"]["name"], units["racer"]["name"], units["heavy-tank"]["defence"]) == ("Gull Isle", "Racer", 5)
    assert "gev" not in content["values"]["terrain"]["forest"]["cost"]


def test_a_pack_of_version_1_has_its_table_and_its_force():
    content = content_of("tank-aces-1.zip")
    assert content["tables"]["ford.toml"]["features"][0]["terrain"] == "stream"
    assert content["forces"]["shermans.toml"]["platoons"][0]["tanks"] == ["sherman-75"] * 2
    assert content["values"]["vehicles"]["sherman-75"]["front"] == 9
