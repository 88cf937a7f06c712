"""Changes to a scenario's data. Whether a pilot or a counter fits is asked of the rules."""

from collections import Counter
from dataclasses import dataclass

from counterfire.engine import BadInput, Json
from counterfire.files.overrides import without_values
from counterfire.files.schema import validate
from counterfire.gamebase.wording import sentence
from counterfire.games.air_assault import names
from counterfire.games.air_assault.bots import armoury
from counterfire.games.air_assault.designer import starts
from counterfire.games.air_assault.flight_line import FlightLine, why_not_seat
from counterfire.games.air_assault.rules import loads
from counterfire.games.air_assault.scenario import MOST_AIRCRAFT, ScenarioFile, SingleMission
from counterfire.games.air_assault.setting import Setting
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.values import MOST_SO, BandId, Values


@dataclass(frozen=True, slots=True)
class Plan:
    scenario: Json
    values: Values

    @property
    def _file(self) -> ScenarioFile:
        return validate(ScenarioFile, without_values(self.scenario))

    @property
    def mission(self) -> SingleMission | None:
        return self._file.mission

    @property
    def squadron(self) -> list[Json]:
        aircraft: list[Json] = self.scenario["mission"]["aircraft"]
        return aircraft

    def state(self) -> AirAssaultState:
        """Where the scenario names a card that the values no longer have, the first of its kind stands in."""
        file, values = self._file, self.values
        campaign = values.campaigns.get(file.campaign) or next(iter(values.campaigns.values()))
        if not file.mission:
            situation = values.situations.get(file.situation or "") or next(iter(values.situations.values()))
            return AirAssaultState(Setting(file, values, campaign, situation), "set-up", so=situation.so)
        known = file.mission.target in {*values.battalions, *values.assaults}
        target = file.mission.target if known else starts.mission(values)["target"]
        return AirAssaultState(Setting(file, values, campaign, None, target), "set-up")

    def line(self) -> FlightLine:
        mission = self.mission
        assert mission
        return FlightLine(self.state(), mission)

    def aim_at(self, target: str) -> None:
        """It starts in its own band."""
        self.scenario["mission"]["target"] = target
        self.scenario["mission"].pop("band", None)

    def move_target(self, band: BandId) -> None:
        if card := self.line().state.card:
            raise BadInput(f"An Air Assault card has its own band: {self.values.bands[card.band].name}.")
        self.scenario["mission"]["band"] = band

    def add(self, type_id: str) -> None:
        if len(self.squadron) >= MOST_AIRCRAFT:
            raise BadInput(f"A mission has at most {MOST_AIRCRAFT} aircraft.")
        self.squadron.append({"type": type_id})
        self.find_pilot(len(self.squadron) - 1)

    def pilots_for(self, number: int) -> list[str]:
        """Those who fly this aircraft's type, and have no other seat."""
        line, seated = self.line(), {each.get("pilot") for n, each in enumerate(self.squadron) if n != number}
        free = (id_ for id_ in self.values.pilots if id_ not in seated)
        return [id_ for id_ in free if number in line.ids and not why_not_seat(line.state, line.aircraft(number), id_)]

    def find_pilot(self, number: int) -> None:
        """It keeps the one that it has, if he fits."""
        ready, free = self.squadron[number], self.pilots_for(number)
        if not free:
            ready.pop("pilot", None)
        elif ready.get("pilot") not in free:
            ready["pilot"] = free[0]

    def seat(self, number: int, pilot: str) -> None:
        """If he has another seat, the two pilots change places, each with his skill level."""
        line, ready = self._line_with(number), self.squadron[number]
        if fault := why_not_seat(line.state, line.aircraft(number), pilot):
            raise BadInput(sentence(fault.removesuffix(" (T-5)")))
        other = next((each for each in self.squadron if each.get("pilot") == pilot), None)
        if other and other is not ready:
            crews: list[Json] = [
                {key: each.pop(key) for key in ("pilot", "level") if key in each} for each in (other, ready)
            ]
            ready |= crews[0]
            other |= crews[1]
        ready["pilot"] = pilot

    def train(self, number: int, level: str) -> None:
        if not self.squadron[number].get("pilot"):
            raise BadInput("That aircraft has no pilot.")
        self.squadron[number]["level"] = level

    def load(self, number: int, id_: str) -> None:
        """The option points rise to pay for it."""
        rich = Plan({**self.scenario, "mission": {**self.scenario["mission"], "so": MOST_SO}}, self.values)
        line = rich._line_with(number)
        state, aircraft, mission = line.state, line.aircraft(number), self.scenario["mission"]
        if refusal := loads.why_not_load(state, aircraft, id_):
            name = names.aircraft(self.values, aircraft.id)
            raise BadInput(f"{name} cannot take the {self.values.weapons[id_].name}. {refusal.reason}")
        load = self.squadron[number].setdefault("load", {})
        load[id_] = load.get(id_, 0) + 1
        points = loads.ordnance(state) + self.values.weapons[id_].ordnance
        mission["so"] = max(mission["so"], loads.price(state, points, fueled=False))

    def unload(self, number: int, id_: str) -> None:
        load = self.squadron[number]["load"]
        load[id_] -= 1
        if load[id_] <= 0:
            del load[id_]

    def rearm(self, suggested: bool) -> None:
        for ready in self.squadron:
            ready.pop("load", None)
        if suggested:
            armoury.fill((line := self.line()).state)
            for number in (number for number in line.ids if line.aircraft(number).load):
                self.squadron[number]["load"] = dict(Counter(line.aircraft(number).load))

    def make_at_random(self, seed: int) -> None:
        target, types = starts.at_random(self.values, seed)
        self.aim_at(target)
        self.scenario["title"] = f"Mission: {names.target(self.values, target)}"
        for type_id in types:
            self.add(type_id)
        self.rearm(suggested=True)

    def _line_with(self, number: int) -> FlightLine:
        if number not in (line := self.line()).ids:
            raise BadInput("Choose that aircraft's type first.")
        return line
