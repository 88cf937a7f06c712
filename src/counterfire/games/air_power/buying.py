"""What a battle group may buy, and at what price. All of it is house values, and no rule of play reads it."""

from functools import cache
from pathlib import Path

from counterfire.files.disk import read_toml
from counterfire.files.schema import Id, Label, Schema, validate
from counterfire.games.air_power.scenario import QUALITY, Side, UnitEntry
from counterfire.games.air_power.values import Aircraft, Values


class Prices(Schema):
    base: int
    range: int
    armour: int
    divisor: int
    aircraft_divisor: int
    step: int
    corrections: dict[Id, int]


class Box(Schema):
    row: Label
    name: Label
    most: int
    units: tuple[Id, ...]


class BattleGroup(Schema):
    name: Label
    aircraft: tuple[Id, ...]
    boxes: tuple[Box, ...]


class Catalogue(Schema):
    prices: Prices
    groups: dict[Id, BattleGroup]


@cache
def catalogue() -> Catalogue:
    return validate(Catalogue, read_toml(Path(__file__).parent / "data" / "battle-groups.toml"))


def unit_price(values: Values, entry: UnitEntry) -> int:
    """Quality adds a Reaction Die or takes one away, and changes the price in that proportion."""
    kind, prices = values.units[entry.type], catalogue().prices
    toughness = kind.reaction[0] + prices.armour * (kind.target == "AT")
    punch = prices.base + kind.firepower + kind.anti_tank / (2 if kind.anti_tank_range else 1) + kind.flak / 2
    by_formula = punch * (1 + kind.range[2] / prices.range) * toughness * kind.cohesion / prices.divisor
    regular = kind.points or by_formula * prices.corrections.get(entry.type, 100) / 100
    if kind.points and entry.quality == "regular":
        return kind.points
    return _rounded(regular * (1 + QUALITY[entry.quality] / max(1, toughness)))


def aircraft_price(kind: Aircraft) -> int:
    dice = (kind.firepower + kind.anti_tank) * kind.reaction * kind.cohesion
    return _rounded(dice / catalogue().prices.aircraft_divisor)


def side_price(values: Values, side: Side) -> int:
    aircraft = aircraft_price(values.aircraft[side.aircraft]) if side.air_power_dice else 0
    return sum(unit_price(values, entry) for entry in side.every_unit) + aircraft


def _rounded(points: float) -> int:
    step = catalogue().prices.step
    return max(1, round(points / step)) * step
