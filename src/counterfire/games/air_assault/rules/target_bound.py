"""From take-off to the first loiter turn (T-14 to T-21, AA-15, AA-19)."""

from collections.abc import Mapping

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, draw, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import HEXES, OUTER, PLACES
from counterfire.games.air_assault.rules import enemy, events, hits, loads, pilots
from counterfire.games.air_assault.rules.question import D10, Die, SquadronQuestion
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Soldier
from counterfire.games.air_assault.values import look_up

_STARTS = tuple(f"start {hex_} {place}" for hex_ in HEXES for place in PLACES)


def launch(state: AirAssaultState) -> None:
    """Pay (T-13), put the soldiers aboard (AA-26), and suffer from old damage (T-15)."""
    points, flown = loads.ordnance(state), pilots.crews(state, state.sent)
    cost = loads.price(state, points, state.mission.fueled)
    state.so -= cost
    state.mission = state.mission.but(vp_before=state.vp, before=tuple(state.pilots[id_] for id_ in flown))
    state.log("launch", "T-13", points=points, cost=cost)
    for id_ in flown:
        state.put(state.pilots[id_].but(flew=True))
    for aircraft in state.sent:
        state.log("loaded", "T-13", aircraft=aircraft.id, crew=aircraft.pilot, load=aircraft.load)
        squads = [id_ for id_ in aircraft.load if state.values.weapons[id_].kind == "soldier"]
        for squad in squads:
            state.put(Soldier(f"{squad}-{len(state.soldiers) + 1}", state.values.weapons[squad], aircraft.id))
        load = tuple(id_ for id_ in aircraft.load if id_ not in squads)
        state.put(aircraft.but(status="airborne", last_load=aircraft.load, load=load))
        pilots.add_stress(state, aircraft.pilot, aircraft.damaged("bullet-holes"), "T-15")
    checks = (EngineCheck(aircraft.id) for aircraft in state.sent for _ in range(aircraft.damaged("engine")))
    state.push(events.DrawEvent(), *checks, *[DrawTile()] * len(HEXES), SetBattlefield())


@immutable
class EngineCheck(Action[AirAssaultState]):
    aircraft: str

    def run(self, state: AirAssaultState) -> None:
        if state.aircraft[self.aircraft].status == "airborne":
            state.push(EngineRoll(self.aircraft))


@immutable
class EngineRoll(Die):
    """T-15."""

    aircraft: str

    def read(self, state: AirAssaultState, face: int) -> None:
        state.log("engine", "T-15", (face,), aircraft=self.aircraft)
        if face <= state.figures.engine_crash.value:
            hits.crash(state, self.aircraft, "T-15")


@immutable
class DrawTile(Chance[AirAssaultState]):
    """T-19."""

    def roll(self, state: AirAssaultState) -> Roll:
        left = [*state.setting.campaign.tiles]
        for tile in state.mission.tiles:
            left.remove(tile)
        return draw(left)

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        state.mission = state.mission.but(tiles=(*state.mission.tiles, rolled.only))


def _each(units: Mapping[str, int], half: bool = False) -> tuple[str, ...]:
    each: tuple[str, ...] = ()
    for unit, count in units.items():
        each += (unit,) * ((count + 1) // 2 if half else count)
    return each


def scattered(state: AirAssaultState, target: str) -> tuple[str, ...]:
    """The units of a target that are placed at random (T-20, T-68)."""
    if card := state.values.assaults.get(target):
        return _each(card.elsewhere)
    return _each(state.values.battalions[target].units, state.battalions[target].half)


@immutable
class SetBattlefield(Action[AirAssaultState]):
    def run(self, state: AirAssaultState) -> None:
        target = state.mission.target
        state.push(
            *[PlaceObjective()] * bool(state.card),
            PlaceEnemies(scattered(state, target)),
            events.BattlefieldEvents(),
            *(Enter(aircraft.id) for aircraft in state.airborne if not state.mission.on_table),
            *[ScoutRoll()] * (target in state.scouted),
            Arrived(),
        )


@immutable
class PlaceObjective(Die):
    """AA-15."""

    def read(self, state: AirAssaultState, face: int) -> None:
        assert state.card
        state.mission = state.mission.but(objective_hex=face)
        guards = [enemy.place(state, unit, face, "same-hex").id for unit in _each(state.card.same_hex)]
        state.log("objective", "AA-15", (face,), objective=state.mission.target, hex=face, enemies=guards)


@immutable
class PlaceEnemies(Chance[AirAssaultState]):
    """T-20."""

    units: tuple[str, ...]

    def roll(self, state: AirAssaultState) -> Roll:
        return Roll(D10.classes, len(self.units))

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        placed = [enemy.place(state, unit, hex_, "card") for unit, hex_ in zip(self.units, rolled.faces, strict=True)]
        state.log("placed", "T-20", enemies=[each.id for each in placed])


@immutable
class Enter(SquadronQuestion):
    aircraft: str
    rule = "T-21"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return f"Where does {names.crewed(state.values, self.aircraft, state.aircraft[self.aircraft].pilot)} start?"

    def candidates(self, state: AirAssaultState) -> tuple[str, ...]:
        return _STARTS

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        """T-21, AA-19."""
        hex_, kind = int(words[1]), state.aircraft[self.aircraft].type
        if hex_ not in OUTER:
            return Refusal("Aircraft start in an outer hex.", "T-21")
        if hex_ == state.mission.objective_hex:
            return Refusal("No aircraft starts in the objective's hex.", "AA-19")
        return Refusal(f"The {kind.name} cannot hover.", "T-21") if kind.min_speed and words[2] == "hover" else None

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        state.put(state.aircraft[self.aircraft].but(hex=int(words[1]), place=PLACES.index(words[2])))
        state.push(StartAltitude(self.aircraft))


def start_altitudes(state: AirAssaultState, aircraft_id: str, start: str) -> list[str]:
    """The altitudes that would be on offer after this answer to `Enter`."""
    trial = state.copy()
    Enter(aircraft_id).apply(trial, SEAT, start)
    return StartAltitude(aircraft_id).choices(trial, SEAT)


@immutable
class StartAltitude(SquadronQuestion):
    aircraft: str
    drafting = True
    rule = "T-21"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        name = names.crewed(state.values, self.aircraft, state.aircraft[self.aircraft].pilot)
        return f"At what altitude does {name} start?"

    def candidates(self, state: AirAssaultState) -> tuple[str, ...]:
        return ("low", "high")

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        aircraft = state.aircraft[self.aircraft]
        if words == ["low"] and (aircraft.hex, aircraft.place) in state.ridges:
            return Refusal("An aircraft that starts on a ridge is at High.", "T-21")
        return hits.why_not_altitude(state, aircraft, words == ["high"])

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        state.put(aircraft := state.aircraft[self.aircraft].but(high=words[0] == "high"))
        state.log("enter", "T-21", aircraft=aircraft.id, at=(aircraft.hex, aircraft.place), high=aircraft.high)


@immutable
class ScoutRoll(Die):
    """T-16."""

    def read(self, state: AirAssaultState, face: int) -> None:
        row = look_up(state.values.scouting, face)
        state.scouts = max(0, state.scouts - row.lost)
        state.mission = state.mission.but(extra_turns=state.mission.extra_turns + row.turns)
        state.log("scout-lost" if row.lost else "scout", "T-16", (face,), turns=row.turns)
        for pilot in pilots.crews(state, state.airborne):
            pilots.add_stress(state, pilot, row.stress, "T-16")


@immutable
class Arrived(Action[AirAssaultState]):
    def run(self, state: AirAssaultState) -> None:
        if state.mission.on_table and state.airborne:
            state.stage = "table"
            state.log("on-table", "H-2")
        else:
            state.stage = "loiter" if state.on_map else "home-bound"
