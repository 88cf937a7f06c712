"""Force files in the force builder. The diagrams and prices are house values."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from pydantic import Field

from counterfire.engine import BadInput, Json, Refusal
from counterfire.engine.errors import unknown
from counterfire.files.overrides import overridden, without_values
from counterfire.files.schema import validate
from counterfire.gamebase.force_builder import (
    Ask,
    Bought,
    Choice,
    CompanyOffer,
    Fielded,
    ForceBuilder,
    ForceList,
    Form,
    Slot,
    number,
)
from counterfire.gamebase.open_table import models
from counterfire.gamebase.printing.pages import Printout
from counterfire.gamebase.title import Title
from counterfire.games.air_power import buying
from counterfire.games.air_power.printing.forces import force_printout
from counterfire.games.air_power.scenario import MAX_UNITS, QUALITY, ForceFile, ForceUnit, ScenarioFile, Side
from counterfire.games.air_power.values import Values, standard_values
from counterfire.games.air_power.view.likeness import model_of_aircraft, model_of_type, nation_flying

_STARTS = {"table": "On the table", "blind": "On a Blind", "hidden": "Hidden", "reserve": "In reserve"}
_PRICES = "Our sources give no points system, so this diagram and its prices are house values."
_ONE_TYPE = "A force has one type of aircraft."
_GROUNDED = "That side has no Air Power Dice, so your aircraft will not fly."
_ROUND = 100
"""A scenario's side may field a force of its own worth, rounded up to a multiple of this."""


class _Unfinished(ForceFile):
    units: tuple[ForceUnit, ...] = Field((), max_length=MAX_UNITS)


class AirPowerForces(ForceBuilder):
    values: Values
    limits = (500, 200, 300, 400, 600, 800, 1000)
    vehicles = "units"

    def companies(self) -> dict[str, CompanyOffer]:
        offers = {}
        for id_, group in buying.catalogue().groups.items():
            tanks = group.boxes[0].units
            pictures = (*(self._picture(tank, id_) for tank in tanks), _aircraft_picture(group.aircraft[0], id_))
            offers[id_] = CompanyOffer(group.name, pictures, tanks[0])
        return offers

    def listed(self, force: Json) -> ForceList:
        read = self._read(force)
        bought = (*(self._bought(unit, read.company) for unit in read.units), *self._air_support(read))
        points, slots = sum(each.points for each in bought), tuple(self._slots(read))
        limit = read.limit or self.limit_for(points)
        faults = tuple(map(Refusal, self._faults(read, slots, points - limit)))
        return ForceList(buying.catalogue().groups[read.company].name, limit, bought, slots, faults, _PRICES)

    def changed(self, force: Json, form: Form) -> Json:
        read = self._read(force)
        units, aircraft = [unit.as_json() for unit in read.units], read.aircraft
        if form.get("remove"):
            # The aircraft is listed after the units.
            index = number(form, "remove", "The unit", 0, len(units) - (not aircraft))
            aircraft = aircraft if index < len(units) else None
            del units[index : index + 1]
        elif form.get("change"):
            index = number(form, "change", "The unit", 0, len(units) - 1)
            units[index] |= {key: form[key] for key in ("quality", "starts") if key in form}
        elif "aircraft" in (sent := self._chosen(read, form)):
            aircraft = sent["aircraft"]
        else:
            units.append({"type": sent["unit"]})
        return validate(_Unfinished, force | {"units": units, "aircraft": aircraft}).as_json()

    def fielded(self, force: Json, file: str, scenario: Json) -> Fielded:
        read = self._read(force)
        battle = validate(ScenarioFile, without_values(scenario))
        german = read.company == "german"
        side = max(battle.sides, key=lambda own: (nation_flying(own.id, own.aircraft) == "german") == german)
        prices = overridden(self.values, scenario.get("values", {}))
        limit = None if side.force else ceil(buying.side_price(prices, side) / _ROUND) * _ROUND
        if limit and self.listed(force).points > limit:
            raise BadInput(f"Its {side.name} side is for forces of up to {limit} points.")
        if not (side.hidden or side.force) and any(unit.starts == "hidden" for unit in read.units):
            raise BadInput(f"Its {side.name} side may not start hidden.")
        sides = [_emptied(own, side) | {"force": file} if own["id"] == side.id else own for own in scenario["sides"]]
        note = _GROUNDED if read.aircraft and not side.air_power_dice else ""
        return Fielded(side.id, scenario | {"sides": sides}, limit, note)

    def printout(self, title: Title[Any], force: Json) -> Printout:
        read = validate(ForceFile, force)
        name = f"{read.name}, {self.listed(force).points} points"
        return force_printout(title, name, read.units, self.values, read.company, read.aircraft or "")

    def _read(self, force: Json) -> ForceFile:
        read = validate(_Unfinished, force)
        if read.company not in buying.catalogue().groups:
            raise BadInput(unknown("battle group", read.company, buying.catalogue().groups))
        return read

    def _chosen(self, force: ForceFile, form: Form) -> Form:
        if len(force.units) >= MAX_UNITS and "unit" in form:
            raise BadInput(f"A force has at most {MAX_UNITS} units.")
        choices = (choice for slot in self._slots(force) for choice in slot.choices)
        chosen = next((choice for choice in choices if choice.sends.items() <= form.items()), None)
        if not chosen or chosen.barred:
            raise BadInput(chosen.barred if chosen else "This battle group cannot have that.")
        return chosen.sends

    def _slots(self, force: ForceFile) -> Iterator[Slot]:
        group, standard = buying.catalogue().groups[force.company], standard_values()
        for box in group.boxes:
            taken = sum(unit.type in box.units for unit in force.units)
            full = f"The diagram has room for only {box.most}." * (taken >= box.most)
            yield Slot(box.row, box.name, tuple(self._unit(own, force, full) for own in box.units), taken, box.most)
        flown = (*group.aircraft, *(id_ for id_ in self.values.aircraft if id_ not in standard.aircraft))
        yield Slot("Air", "Aircraft", tuple(self._aircraft(own, force) for own in flown), bool(force.aircraft), 1)
        if own := [self._unit(id_, force, "") for id_ in self.values.units if id_ not in standard.units]:
            yield Slot("Beyond the diagram", "Your own vehicles", tuple(own))

    def _unit(self, id_: str, force: ForceFile, barred: str) -> Choice:
        kind, price = self.values.units[id_], buying.unit_price(self.values, ForceUnit(type=id_))
        dice = {
            "Firepower": kind.firepower,
            "Anti-Tank": kind.anti_tank,
            "Flak": kind.flak,
            "Reaction": kind.reaction[0],
        }
        return Choice(kind.name, {"unit": id_}, price, _dice(dice), self._picture(id_, force.company), barred=barred)

    def _aircraft(self, id_: str, force: ForceFile) -> Choice:
        kind, barred = self.values.aircraft[id_], _ONE_TYPE * bool(force.aircraft)
        text = _dice({"Firepower": kind.firepower, "Anti-Tank": kind.anti_tank, "Reaction": kind.reaction})
        picture = _aircraft_picture(id_, force.company)
        return Choice(kind.name, {"aircraft": id_}, buying.aircraft_price(kind), text, picture, barred=barred)

    def _picture(self, id_: str, nation: str) -> str:
        return models.symbol(model_of_type(self.values, self.values.units[id_], nation), nation)

    def _bought(self, unit: ForceUnit, nation: str) -> Bought:
        if not (kind := self.values.units.get(unit.type)):
            return Bought(unit.type, 0)
        quality = Ask("menu", "quality", "Quality", unit.quality, menu={own: own.capitalize() for own in QUALITY})
        menus = quality, Ask("menu", "starts", "Starts", unit.starts, menu=_STARTS)
        pictures = (self._picture(unit.type, nation),)
        return Bought(kind.name, buying.unit_price(self.values, unit), symbols=pictures, menus=menus)

    def _air_support(self, force: ForceFile) -> Iterator[Bought]:
        if force.aircraft and (kind := self.values.aircraft.get(force.aircraft)):
            pictures = (_aircraft_picture(force.aircraft, force.company),)
            text = "The scenario gives the Air Power Dice."
            yield Bought(kind.name, buying.aircraft_price(kind), text, pictures)
        elif force.aircraft:
            yield Bought(force.aircraft, 0)

    def _faults(self, force: ForceFile, slots: tuple[Slot, ...], over: int) -> Iterator[str]:
        offered = {name for slot in slots for choice in slot.choices for name in choice.sends.values()}
        for id_ in dict.fromkeys(filter(None, (*(unit.type for unit in force.units), force.aircraft))):
            kind = self.values.units.get(id_) or self.values.aircraft.get(id_)
            yield from [f"This battle group has no {kind.name if kind else id_}."] * (id_ not in offered)
        for slot in slots:
            if slot.most and slot.taken > slot.most:
                yield f"The diagram has room for only {slot.most} under {slot.name}."
        if over > 0:
            yield f"That is {over} over the limit."
        if all(unit.starts == "reserve" for unit in force.units):
            yield "At least one unit must start outside the reserve."


def _emptied(data: Json, side: Side) -> Json:
    """The side keeps its dummy Blinds."""
    dummies = [blind.as_json() for blind in side.blinds if not blind.units]
    return data | {"units": [], "hidden": [], "reserves": [], "blinds": dummies}


def _aircraft_picture(id_: str, nation: str) -> str:
    return models.symbol(model_of_aircraft(id_), nation)


def _dice(counts: dict[str, int]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}{count}" for name, count in counts.items() if count)
