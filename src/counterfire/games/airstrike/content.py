"""Gathering what a scenario is played with: its own file, its map and the values."""

from functools import cache
from pathlib import Path

from counterfire.engine import BadInput, Json
from counterfire.engine.errors import unknown
from counterfire.files.disk import read_toml
from counterfire.files.schema import reading, validate
from counterfire.games.airstrike.scenario import MapFile, ScenarioFile
from counterfire.games.airstrike.values import Values

DATA = Path(__file__).parent / "data"


@cache
def standard_values() -> Values:
    data = {"units": read_toml(DATA / "units.toml"), "terrain": read_toml(DATA / "terrain.toml")}
    return validate(Values, data | read_toml(DATA / "tables.toml"))


def gather(data: Json, folder: Path) -> Json:
    scenario = validate(ScenarioFile, data)
    path = _map_file(scenario.map, folder)
    with reading(path.name):
        map_ = validate(MapFile, read_toml(path))
    parts = {"scenario": scenario, "map": map_, "values": standard_values()}
    return {name: part.model_dump(mode="json", exclude_defaults=True) for name, part in parts.items()}


def _map_file(name: str, folder: Path) -> Path:
    if name.lower().endswith(".toml"):
        return folder / name
    built_in = {path.stem: path for path in sorted((DATA / "maps").glob("*.toml"))}
    if name not in built_in:
        raise BadInput(f"map: {unknown('map', name, built_in)}")
    return built_in[name]
