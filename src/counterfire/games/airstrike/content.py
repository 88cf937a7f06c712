"""Gathering what a scenario is played with: its own file, its map and the values."""

from functools import cache
from pathlib import Path

from counterfire.engine import Json
from counterfire.files.disk import read_toml
from counterfire.files.parts import Parts
from counterfire.files.schema import validate
from counterfire.games.airstrike.scenario import MapFile, ScenarioFile
from counterfire.games.airstrike.values import Values

DATA = Path(__file__).parent / "data"


@cache
def standard_values() -> Values:
    units = read_toml(DATA / "units.toml") | read_toml(DATA / "ogres.toml") | read_toml(DATA / "buildings.toml")
    data = {"units": units, "terrain": read_toml(DATA / "terrain.toml")}
    return validate(Values, data | read_toml(DATA / "tables.toml"))


def gather(data: Json, parts: Parts) -> Json:
    scenario = validate(ScenarioFile, data)
    content = {"scenario": scenario.as_json(), "map": parts.read("map", scenario.map, MapFile).as_json()}
    others = {name: parts.read("map", name, MapFile).as_json() for name in scenario.other_maps}
    return content | {"other_maps": others} if others else content
