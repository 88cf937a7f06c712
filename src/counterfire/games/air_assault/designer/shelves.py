"""The shelves of cards, pilots and counters."""

from collections.abc import Mapping

from counterfire.gamebase.designing.vocabulary import Shelf, Tool
from counterfire.games.air_assault import names
from counterfire.games.air_assault.designer.drawing import target_picture
from counterfire.games.air_assault.rules import loads
from counterfire.games.air_assault.state import AirAssaultState, Pilot
from counterfire.games.air_assault.values import LEVELS, Entry, Values
from counterfire.games.air_assault.view import pictures, reference


def _shelves(tools: Mapping[str, list[Tool]]) -> tuple[Shelf, ...]:
    return tuple(Shelf(name, tuple(each)) for name, each in tools.items() if each)


def targets(values: Values) -> tuple[Shelf, ...]:
    def tool(id_: str, hint: str) -> Tool:
        picture = pictures.column(target_picture(values, id_))
        return Tool(f"target {id_}", names.target(values, id_), "press", hint, "aa-pair", picture)

    tools = {"Air Assault cards": [tool(id_, reference.task(card)) for id_, card in values.assaults.items()]}
    for id_, card in values.battalions.items():
        tools.setdefault(f"{card.role.capitalize()} battalions", []).append(
            tool(id_, reference.units(values, card.units))
        )
    return _shelves(tools)


def aircraft(values: Values) -> tuple[Shelf, ...]:
    tools: dict[str, list[Tool]] = {"Jets and gunships": [], "Attackers that hover": [], "Transports": [], "Drones": []}
    for id_, kind in values.aircraft.items():
        attacker = "Jets and gunships" if kind.min_speed else "Attackers that hover"
        hint = f"{pictures.nickname(values, id_) or kind.name}: {reference.load(kind, kind.weight)}."
        tool = Tool(f"aircraft {id_}", kind.name, "press", hint, pictures.profile(values, id_))
        tools["Drones" if not kind.crew else "Transports" if kind.transport else attacker].append(tool)
    return _shelves(tools)


def pilots(state: AirAssaultState) -> tuple[Shelf, ...]:
    """Only those who fly an aircraft that is on the table."""
    trial, crews = state.copy(), {each.type.crew for each in state.sent}
    levels = [
        Tool(
            f"level {level}", level.capitalize(), "stamp", "Click a pilot.", "aa-rank", pictures.stars_in_a_row(number)
        )
        for number, level in enumerate(LEVELS)
    ]
    tools: dict[str, list[Tool]] = {"Skill": levels}
    for id_, card in state.values.pilots.items():
        if card.crew in crews:
            trial.put(Pilot(id_))
            hint = f"Click an aircraft. At Average: {reference.skills_line(trial.skills(id_))}."
            tool = Tool(f"pilot {id_}", card.name, "stamp", hint, "aa-portrait", pictures.portrait(trial, id_))
            tools.setdefault(f"{card.crew.upper()} pilots", []).append(tool)
    return _shelves(tools) if len(tools) > 1 else ()


def counters(state: AirAssaultState) -> tuple[Shelf, ...]:
    """Only those that an aircraft on the table can carry."""
    whole = [Tool("suggest", "Suggested loads", "press"), Tool("unload", "Unload all", "press")]
    tools: dict[str, list[Tool]] = {"The whole squadron": whole if state.sent else [], "Soldiers": [], "Weapons": []}
    for id_, weapon in state.values.weapons.items():
        if any(id_ in loads.listed(state, each) for each in state.sent):
            symbol, what = pictures.weapon(state.values, id_)
            figures = f"{reference.weapon_line(weapon)}; weight {weapon.weight}, ordnance {weapon.ordnance}"
            hint = f"Click an aircraft, once for each counter. {what or weapon.name}: {figures}."
            tool = Tool(f"load {id_}", weapon.name, "stamp", hint, symbol)
            tools["Soldiers" if weapon.kind == "soldier" else "Weapons"].append(tool)
    return _shelves(tools)


def campaign_cards(values: Values) -> tuple[Shelf, ...]:
    def tools(key: str, cards: Mapping[str, Entry], symbol: str) -> list[Tool]:
        return [Tool(f"{key} {id_}", card.name, "press", symbol=symbol) for id_, card in cards.items()]

    return _shelves(
        {
            "Campaign cards": tools("campaign", values.campaigns, "aa-card-fire"),
            "Situation cards": tools("situation", values.situations, "aa-card-base"),
        }
    )
