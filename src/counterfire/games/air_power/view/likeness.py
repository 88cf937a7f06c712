"""Which model stands for a unit or an aircraft."""

from counterfire.gamebase.open_table.models import NATIONS, models
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.values import UnitType, Values

# The units whose model has another name than their own.
_MODEL_OF = {"tiger-ii": "king-tiger", "m4-75": "sherman-75", "m4-76": "sherman-76", "m5": "stuart"}
_FLOWN_BY = {"typhoon": "british", "il-2": "soviet", "ju-87": "german", "fw-190": "german"}
_USUAL_TANK = {"us": "sherman-75", "british": "cromwell", "soviet": "t-34-76", "german": "panzer-iv"}


def nation_of(setting: Setting, side: str) -> str:
    """A scenario names no nations, so a side's id or its aircraft must tell."""
    return nation_flying(side, setting.sides[side].aircraft)


def nation_flying(side: str, aircraft: str) -> str:
    return side if side in NATIONS else _FLOWN_BY.get(aircraft, "us")


def model_of(setting: Setting, kind: UnitType, nation: str) -> str:
    return model_of_type(setting.values, kind, nation)


def model_of_type(values: Values, kind: UnitType, nation: str) -> str:
    id_ = next((id_ for id_, own in values.units.items() if own.name == kind.name), "")
    if (name := _MODEL_OF.get(id_, id_)) in models():
        return name
    if kind.flak and kind.kind in ("tank", "half-track", "gun"):
        return {"tank": "wirbelwind", "half-track": "m16", "gun": "light-flak"}[kind.kind]
    return {"tank": _USUAL_TANK[nation], "infantry": "rifles", "gun": "medium-gun"}.get(kind.kind, kind.kind)


def aircraft_of(setting: Setting, side: str) -> str:
    return model_of_aircraft(setting.sides[side].aircraft)


def model_of_aircraft(name: str) -> str:
    return name if name in models() else "fighter-bomber"
