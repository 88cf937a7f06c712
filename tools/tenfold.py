"""A scenario ten times as large, to see how costs grow."""

import re
from dataclasses import replace
from typing import Any

from counterfire.api.scenario import Scenario


def tenfold(scenario: Scenario) -> Scenario:
    """An Airstrike map laid four across and three down, as ten would make no rectangle, with the forces on ten."""
    content = scenario.content
    rows = ["".join(line.split()) for line in content["map"]["terrain"].strip().splitlines()]
    shifts = [100 * len(rows[0]) * across + len(rows) * down for down in range(3) for across in range(4)]

    def moved(text: str, shift: int) -> str:
        return re.sub("[0-9]{4}", lambda hex_: f"{int(hex_[0]) + shift:04d}", text)

    def forces(units: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [unit | {"at": moved(unit["at"], by)} if "at" in unit else unit for by in shifts[:10] for unit in units]

    map_ = content["map"] | {"terrain": "\n".join(row * 4 for row in rows * 3)}
    for kind in ("roads", "streams", "ridges", "beaches", "ramps"):
        map_[kind] = [moved(line, shift) for shift in shifts for line in map_.get(kind, ())]
    sides = [side | {"units": forces(side["units"])} for side in content["scenario"]["sides"]]
    return replace(scenario, content=content | {"map": map_, "scenario": content["scenario"] | {"sides": sides}})
