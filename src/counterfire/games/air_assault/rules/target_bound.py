"""From take-off to the first loiter turn (T-14 to T-21, AA-15, AA-19)."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, draw, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import HEXES, HOVER, OUTER, PLACES
from counterfire.games.air_assault.rules import enemy, events, hits, loads, pilots
from counterfire.games.air_assault.rules.question import D10, Die, Question
from counterfire.games.air_assault.state import Aircraft, Soldier, Tour
from counterfire.games.air_assault.values import look_up


def launch(tour: Tour) -> None:
    """Pay (T-13), put the soldiers aboard (AA-26), and suffer from old damage (T-15)."""
    points, flown = loads.ordnance(tour), pilots.crews(tour, tour.sent)
    cost = loads.price(tour, points, tour.mission.fueled)
    tour.so -= cost
    tour.mission = tour.mission.but(vp_before=tour.vp, before=tuple(tour.pilots[id_] for id_ in flown))
    tour.log("launch", "T-13", points=points, cost=cost)
    for id_ in flown:
        tour.put(tour.pilots[id_].but(flew=True))
    for aircraft in tour.sent:
        tour.log("loaded", "T-13", aircraft=aircraft.id, crew=aircraft.pilot, load=aircraft.load)
        squads = [id_ for id_ in aircraft.load if tour.values.weapons[id_].kind == "soldier"]
        for squad in squads:
            tour.put(Soldier(f"{squad}-{len(tour.soldiers) + 1}", aircraft.id))
        load = tuple(id_ for id_ in aircraft.load if id_ not in squads)
        tour.put(aircraft.but(status="airborne", last_load=aircraft.load, load=load))
        pilots.add_stress(tour, aircraft.pilot, aircraft.damaged("bullet-holes"), "T-15")
    checks = (EngineCheck(aircraft.id) for aircraft in tour.sent for _ in range(aircraft.damaged("engine")))
    tour.push(events.DrawEvent(), *checks, *[DrawTile()] * len(HEXES), SetBattlefield())


@immutable
class EngineCheck(Action[Tour]):
    aircraft: str

    def run(self, tour: Tour) -> None:
        if tour.aircraft[self.aircraft].status == "airborne":
            tour.push(EngineRoll(self.aircraft))


@immutable
class EngineRoll(Die):
    """T-15."""

    aircraft: str

    def read(self, tour: Tour, face: int) -> None:
        tour.log("engine", "T-15", (face,), aircraft=self.aircraft)
        if face <= tour.figures.engine_crash.value:
            hits.crash(tour, self.aircraft, "T-15")


@immutable
class DrawTile(Chance[Tour]):
    """T-19."""

    def roll(self, tour: Tour) -> Roll:
        left = [*tour.setting.campaign.tiles]
        for tile in tour.mission.tiles:
            left.remove(tile)
        return draw(left)

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        tour.mission = tour.mission.but(tiles=(*tour.mission.tiles, rolled.only))


def _each(units: Mapping[str, int], half: bool = False) -> tuple[str, ...]:
    each: tuple[str, ...] = ()
    for unit, count in units.items():
        each += (unit,) * ((count + 1) // 2 if half else count)
    return each


def scattered(tour: Tour, target: str) -> tuple[str, ...]:
    """The units of a target that are placed at random (T-20, T-68)."""
    if card := tour.values.assaults.get(target):
        return _each(card.elsewhere)
    return _each(tour.values.battalions[target].units, tour.battalions[target].half)


@immutable
class SetBattlefield(Action[Tour]):
    def run(self, tour: Tour) -> None:
        target = tour.mission.target
        tour.push(
            *[PlaceObjective()] * bool(tour.card),
            PlaceEnemies(scattered(tour, target)),
            events.BattlefieldEvents(),
            *(Enter(aircraft.id) for aircraft in tour.airborne),
            *[ScoutRoll()] * (target in tour.scouted),
            Arrived(),
        )


@immutable
class PlaceObjective(Die):
    """AA-15."""

    def read(self, tour: Tour, face: int) -> None:
        assert tour.card
        tour.mission = tour.mission.but(objective_hex=face)
        guards = [enemy.place(tour, unit, face, "same-hex").id for unit in _each(tour.card.same_hex)]
        tour.log("objective", "AA-15", (face,), objective=tour.mission.target, hex=face, enemies=guards)


@immutable
class PlaceEnemies(Chance[Tour]):
    """T-20."""

    units: tuple[str, ...]

    def roll(self, tour: Tour) -> Roll:
        return Roll(D10.classes, len(self.units))

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        placed = [enemy.place(tour, unit, hex_, "card") for unit, hex_ in zip(self.units, rolled.faces, strict=True)]
        tour.log("placed", "T-20", enemies=[each.id for each in placed])


@immutable
class Enter(Question):
    aircraft: str
    rule = "T-21"

    def ask(self, tour: Tour) -> str:
        return f"Where does {names.aircraft(tour.values, self.aircraft)} start?"

    def candidates(self, tour: Tour) -> Iterator[str]:
        return (f"start {hex_} {place}" for hex_ in HEXES for place in PLACES)

    def choices(self, tour: Tour, seat: str) -> list[str]:
        return list(_starts(tour.mission.objective_hex, self._never_hovers(tour)))

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        return _why_no_start(int(words[0]), words[1], tour.mission.objective_hex, self._never_hovers(tour))

    def _never_hovers(self, tour: Tour) -> str:
        """The name of its type, if that is so."""
        kind = tour.kind(tour.aircraft[self.aircraft])
        return kind.name if kind.min_speed else ""

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        tour.put(tour.aircraft[self.aircraft].but(hex=int(words[0]), place=PLACES.index(words[1])))
        tour.push(StartAltitude(self.aircraft))


def _why_no_start(hex_: int, place: str, objective: int, never_hovers: str) -> Refusal | None:
    """T-21, AA-19."""
    if hex_ not in OUTER:
        return Refusal("Aircraft start in an outer hex.", "T-21")
    if hex_ == objective:
        return Refusal("No aircraft starts in the objective's hex.", "AA-19")
    return Refusal(f"The {never_hovers} cannot hover.", "T-21") if never_hovers and place == PLACES[HOVER] else None


@lru_cache(maxsize=128)
def _starts(objective: int, never_hovers: str) -> tuple[str, ...]:
    places = ((hex_, place) for hex_ in HEXES for place in PLACES)
    return tuple(f"start {hex_} {at}" for hex_, at in places if not _why_no_start(hex_, at, objective, never_hovers))


def why_not_start_at(tour: Tour, aircraft: Aircraft, high: bool) -> Refusal | None:
    if not high and (aircraft.hex, aircraft.place) in tour.ridges:
        return Refusal("An aircraft that starts on a ridge is at High.", "T-21")
    return hits.why_not_altitude(tour, aircraft, high)


@immutable
class StartAltitude(Question):
    aircraft: str
    drafting = True
    rule = "T-21"

    def ask(self, tour: Tour) -> str:
        return f"At what altitude does {names.aircraft(tour.values, self.aircraft)} start?"

    def candidates(self, tour: Tour) -> tuple[str, ...]:
        return ("low", "high")

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        return why_not_start_at(tour, tour.aircraft[self.aircraft], verb == "high")

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        tour.put(aircraft := tour.aircraft[self.aircraft].but(high=verb == "high"))
        tour.log("enter", "T-21", aircraft=aircraft.id, at=(aircraft.hex, aircraft.place), high=aircraft.high)


@immutable
class ScoutRoll(Die):
    """T-16."""

    def read(self, tour: Tour, face: int) -> None:
        row = look_up(tour.values.scouting, face)
        tour.scouts = max(0, tour.scouts - row.lost)
        tour.mission = tour.mission.but(extra_turns=tour.mission.extra_turns + row.turns)
        tour.log("scout-lost" if row.lost else "scout", "T-16", (face,), turns=row.turns)
        for pilot in pilots.crews(tour, tour.airborne):
            pilots.add_stress(tour, pilot, row.stress, "T-16")


@immutable
class Arrived(Action[Tour]):
    def run(self, tour: Tour) -> None:
        tour.stage = "loiter" if tour.on_map else "home-bound"
