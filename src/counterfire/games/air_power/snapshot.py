"""A battle as JSON and back. A field at its default is left out, so new fields leave old digests alone."""

from typing import Annotated, Any, Literal

from pydantic import Field

from counterfire.engine import BadInput, Json, Secret
from counterfire.engine.errors import quoted
from counterfire.files.schema import Schema, validate
from counterfire.games.air_power.battle import Army, Battle, Blind, Unit
from counterfire.games.air_power.scenario import MAX_TURNS
from counterfire.games.air_power.values import Dice
from counterfire.space.plane import Point

Count = Annotated[int, Field(ge=0, le=9999)]
Matter = Literal["units", "hidden", "flak", "reaction"]


class StoredUnit(Schema):
    """Between turns, when markers and activations are cleared."""

    id: str
    at: Point = (0, 0)
    facing: Annotated[int, Field(ge=0, le=359)] = 0
    disruption: Count = 0
    suppressed: bool = False


class StoredBlind(Schema):
    id: str
    at: Point
    units: tuple[StoredUnit, ...]
    suppressions: Count = 0


class StoredArmy(Schema):
    command_dice: Annotated[int, Field(ge=2, le=10)]
    staff: Dice
    morale: Count
    air_power_dice: Dice
    asks: tuple[Matter, ...] = ("flak",)
    holds: tuple[Matter, ...]
    hidden: tuple[StoredUnit, ...]


class StoredBattle(Schema):
    turn: Annotated[int, Field(ge=0, le=MAX_TURNS)]
    armies: dict[str, StoredArmy]
    units: tuple[StoredUnit, ...]
    blinds: tuple[StoredBlind, ...]
    reserves: tuple[StoredUnit, ...]


def dump(battle: Battle) -> Json:
    data = {
        "turn": battle.turn,
        "armies": {
            side: _plain(army._replace(hiding=()))
            | {"hidden": _plain(battle.hidden[side]), "holds": _plain(battle.holds[side])}
            for side, army in battle.armies.items()
        },
        **{key: _plain(tuple(getattr(battle, key).values())) for key in ("units", "blinds", "reserves")},
    }
    in_turn = {
        "phase": battle.phase,
        "pulse": battle.side,
        "hand": _plain(battle.hand),
        "flight": _plain(battle.flight),
    }
    return data | in_turn if battle.steps else data


def _plain(value: Any) -> Any:
    """What a seat cannot know is null."""
    if isinstance(value, Secret):
        return _plain(value.value)
    if not isinstance(value, tuple):
        return value
    if not hasattr(value, "_field_defaults"):
        return [_plain(part) for part in value]
    defaults, fixed = (
        value._field_defaults,
        ("side", "name", "type", "quality") if isinstance(value, Unit | Blind) else (),
    )
    fields = zip(getattr(value, "_fields", ()), value, strict=True)
    return {key: _plain(part) for key, part in fields if key not in fixed and part != defaults.get(key, ...)}


def restore(opening: Battle, data: Json) -> Battle:
    stored, battle = validate(StoredBattle, data), Battle(opening.setting)
    if set(stored.armies) != set(opening.armies):
        raise BadInput("armies: these are not the scenario's sides")

    def units(entries: tuple[StoredUnit, ...], side: str = "") -> tuple[Unit, ...]:
        return tuple(_unit(battle, entry, side) for entry in entries)

    battle.turn, battle.phase = stored.turn, "pulses" if stored.turn else "deploy"
    for side in opening.armies:
        army = stored.armies[side]
        battle.armies[side] = Army(army.command_dice, army.staff, army.morale, army.air_power_dice, asks=army.asks)
        battle.holds[side] = Secret((side,), army.holds)
        battle.hide(side, units(army.hidden, side))
    battle.units = {unit.id: unit for unit in units(stored.units)}
    battle.reserves = {unit.id: unit for unit in units(stored.reserves)}
    for entry in stored.blinds:
        if not (blind := opening.blinds.get(entry.id)) or not battle.ground.holds(entry.at):
            raise BadInput(f"blinds: {quoted(entry.id)} is not one of the scenario's, on the table")
        held = Secret((blind.side,), units(entry.units, blind.side))
        battle.put(blind._replace(at=entry.at, units=held, suppressions=entry.suppressions))
    return battle


def _unit(battle: Battle, entry: StoredUnit, side: str) -> Unit:
    unit = battle.setting.roster.get(entry.id)
    if not unit or side not in ("", unit.side):
        raise BadInput(f"units: {quoted(entry.id)} is not one of that side's in the scenario")
    if entry.disruption >= unit.type.cohesion or not (entry.at == (0, 0) or battle.ground.holds(entry.at)):
        raise BadInput(f"units: {quoted(entry.id)} is Dispersed or off the table")
    return unit._replace(at=entry.at, facing=entry.facing, disruption=entry.disruption, suppressed=entry.suppressed)
