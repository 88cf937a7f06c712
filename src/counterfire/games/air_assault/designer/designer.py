"""What the editor offers for an Air Assault scenario, and what each tool does."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from counterfire.engine import BadInput
from counterfire.files.toml_editing import rewritten
from counterfire.gamebase.card_set import names_of
from counterfire.gamebase.designing.designer import ABOUT, Designer
from counterfire.gamebase.designing.vocabulary import Page, Stroke, Thing
from counterfire.gamebase.designing.work import SCENARIO
from counterfire.gamebase.scene import Board, Point
from counterfire.games.air_assault.designer import drawing, layout, shelves, starts
from counterfire.games.air_assault.designer.drawing import MISSION, SQUADRON
from counterfire.games.air_assault.designer.plan import Plan
from counterfire.games.air_assault.rules import loads
from counterfire.games.air_assault.values import BANDS, Values
from counterfire.games.air_assault.view import warnings

_NO_THING = MISSION
"""What a drag selects, so that the shelves stay open."""
_AIRCRAFT = "Click an aircraft to add it. It comes with a pilot. Drag one away from its place to remove it."
_LOADS = (
    "Drag a counter onto an aircraft, from one aircraft to another, or off. The option points rise to pay for what you"
    " load. The player may change the loads before taking off."
)
_CAMPAIGN = "The player buys the squadron, and the battalions are drawn at random. You choose the two cards."


class AirAssaultDesigner(Designer):
    starts = starts.STARTS
    shows_battlefield = False

    @classmethod
    def new(cls, start: str, seed: int, values: Values) -> dict[str, str]:
        plan = Plan(starts.scenario(start, values), values)
        if start == "random":
            plan.make_at_random(seed)
        return {SCENARIO: rewritten("", {}, plan.scenario)}

    @property
    def _plan(self) -> Plan:
        return Plan(self.work.scenario, self.work.values)

    def board(self) -> Board:
        return drawing.board(self.work.values, self._plan.mission)

    def board_depends_on(self) -> object:
        return [bool(self.work.get(MISSION)), len(self.work.get(SQUADRON, ()))]

    def things(self) -> Iterable[Thing]:
        plan = self._plan
        return (
            drawing.mission_things(plan.line(), plan.mission) if plan.mission else drawing.campaign_things(plan.state())
        )

    def pages(self) -> list[Page]:
        values, about = self.work.values, Page("About", fields=ABOUT)
        if not self._plan.mission:
            cards = ("scenario.campaign", "scenario.situation")
            return [Page("Campaign", shelves.campaign_cards(values), cards, text=_CAMPAIGN), about]
        state = self._plan.line().state
        where = (f"{MISSION}.target", *[f"{MISSION}.band"] * (not state.card), f"{MISSION}.any_target")
        first = "" if state.sent else "Add an aircraft first."
        return [
            Page("Target", shelves.targets(values), (*where, "scenario.campaign"), fold="Range band and terrain"),
            Page("Aircraft", shelves.aircraft(values), lists=(SQUADRON,), text=_AIRCRAFT),
            Page("Pilots", shelves.pilots(state), text=first or "Drag a pilot or a skill level onto an aircraft."),
            Page("Loads", shelves.counters(state), (f"{MISSION}.so", f"{MISSION}.scouts"), text=first or _LOADS),
            about,
        ]

    def menus(self) -> Mapping[str, Mapping[Any, str]]:
        values, plan = self.work.values, self._plan
        menus = {
            "campaign": names_of(values.campaigns),
            "situation": names_of(values.situations),
            "target": names_of(values.assaults) | names_of(values.battalions),
            "band": names_of(values.bands),
            "type": names_of(values.aircraft),
        }
        if not plan.mission:
            return menus
        line = plan.line()
        for number in line.ids:
            carried = loads.listed(line.state, line.aircraft(number))
            menus[f"{SQUADRON}.{number}.pilot"] = {id_: values.pilots[id_].name for id_ in plan.pilots_for(number)}
            menus[f"{SQUADRON}.{number}.load"] = {id_: values.weapons[id_].name for id_ in carried}
        return menus

    def hides(self, path: str) -> bool:
        holder, _, key = path.rpartition(".")
        if key in ("pilot", "level") and (kind := self.work.values.aircraft.get(self.work.get(f"{holder}.type"))):
            return not (kind.crew or self.work.get(path))
        return path == ("scenario.situation" if self.work.get(MISSION) else MISSION)

    def cautions(self) -> Iterator[tuple[str, str]]:
        if not (mission := self._plan.mission):
            return
        line = self._plan.line()
        for (number, id_), refusal in line.left_off.items():
            lost = mission.aircraft[number].load[id_] - line.aircraft(number).load.count(id_)
            yield f"{SQUADRON}.{number}.load.{id_}", f"{lost} will be left off. {refusal.reason}"
        if line.state.card and line.state.sent and (warning := warnings.launch(line.state)):
            yield f"{MISSION}.target", warning

    def use(self, stroke: Stroke) -> None:
        verb, _, id_ = stroke.tool.partition(" ")
        plan = self._plan
        if verb in ("campaign", "situation"):
            plan.scenario[verb] = id_
        elif verb == "target":
            plan.aim_at(id_)
        elif verb == "aircraft":
            plan.add(id_)
        elif verb in ("suggest", "unload"):
            plan.rearm(suggested=verb == "suggest")
        elif (number := self._aircraft_at(stroke.points[-1])) is None:
            raise BadInput("Put that on one of the squadron's aircraft.")
        else:
            {"pilot": plan.seat, "level": plan.train, "load": plan.load}[verb](number, id_)

    def drag(self, path: str, handle: str, start: Point, end: Point) -> str | None:
        plan, onto = self._plan, self._aircraft_at(end)
        if not path.startswith(SQUADRON):
            band = next((id_ for id_ in BANDS if layout.band(id_).holds(end)), None)
            if not (band and path in (f"{MISSION}.band", f"{MISSION}.target")):
                raise BadInput("The target is moved to a band of the sector map. The other cards stay where they are.")
            plan.move_target(band)
            return _NO_THING
        place, *part = path.removeprefix(f"{SQUADRON}.").split(".")
        number = int(place)
        match part:
            case _ if onto == number:
                return None
            case ["load", id_]:
                plan.unload(number, id_)
                if onto is not None:
                    plan.load(onto, id_)
            case ["pilot"] if onto is not None and (pilot := self.work.get(path)):
                plan.seat(onto, pilot)
            case [] if onto is not None:
                plan.squadron.insert(onto, plan.squadron.pop(number))
            case _:
                self.work.remove(path)
        return _NO_THING

    def _aircraft_at(self, point: Point) -> int | None:
        return next((n for n in range(len(self.work.get(SQUADRON, ()))) if layout.bay(n).holds(point)), None)

    def fill_in(self, path: str, value: Any) -> None:
        plan, (holder, _, key) = self._plan, path.rpartition(".")
        if path == f"{MISSION}.target" and isinstance(value, str):
            plan.aim_at(value)
        elif path == f"{MISSION}.band" and value in BANDS:
            plan.move_target(value)
        else:
            super().fill_in(path, None if holder.endswith(".load") and value == 0 else value)
        if key == "type" and value in self.work.values.aircraft:
            plan.find_pilot(int(holder.rpartition(".")[2]))

    def duplicate(self, path: str) -> str:
        made = super().duplicate(path)
        self._plan.find_pilot(int(made.rpartition(".")[2]))
        return made
