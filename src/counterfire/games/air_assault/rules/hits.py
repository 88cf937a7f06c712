"""Hits on aircraft: evading them, drawing them, what they do, and crashes (T-42 to T-47)."""

from collections.abc import Iterator

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import SIDES
from counterfire.games.air_assault.rules import loads, pilots
from counterfire.games.air_assault.rules.question import Die, Question
from counterfire.games.air_assault.state import Aircraft, Tour
from counterfire.games.air_assault.values import DAMAGE, HitFace

_RESCUE_BONUS = {"arming": 2, "home-bound": 1}


def fail_assault(tour: Tour, rule: str) -> None:
    if tour.card and not tour.mission.failure:
        tour.mission = tour.mission.but(failure=rule)
        tour.log("assault-fails", rule, why=rule)


def crash(tour: Tour, aircraft_id: str, rule: str, killed: bool = False) -> None:
    """It costs VP (T-49), and all who are aboard (AA-34)."""
    aircraft, mission = tour.aircraft[aircraft_id], tour.mission
    tour.put(aircraft.but(status="lost", hex=0, load=(), light=0, heavy=0))
    tour.vp -= bool(aircraft.pilot)
    at = (aircraft.hex, aircraft.place)
    tour.log("crash" if aircraft.pilot else "drone-lost", rule, aircraft=aircraft_id, at=at)
    if aircraft.pilot and killed:
        pilots.kill(tour, aircraft.pilot)
    elif aircraft.pilot:
        # An aircraft that runs dry comes down on its way home.
        bonus = _RESCUE_BONUS.get("home-bound" if rule == "T-31" else tour.stage, 0)
        tour.mission = mission.but(downed=(*mission.downed, (aircraft.pilot, bonus)))
    for soldier in tour.passengers(aircraft):
        del tour.soldiers[soldier.id]
        tour.log("passenger-lost", "AA-34", soldier=soldier.id)
    if mission.carrier == aircraft_id:
        fail_assault(tour, "AA-34")


@immutable
class Evade(Action[Tour]):
    """T-42: Evasive cancels hits, Light ones first. The rest are drawn."""

    aircraft: str

    def run(self, tour: Tour) -> None:
        aircraft = tour.aircraft[self.aircraft]
        if not (aircraft.light or aircraft.heavy):
            return
        hits = ["light"] * aircraft.light + ["heavy"] * aircraft.heavy
        tour.put(aircraft.but(light=0, heavy=0))
        if evaded := min(len(hits), tour.skills(aircraft.pilot).evasive):
            tour.log("evade", "T-42", aircraft=aircraft.id, count=evaded, at=(aircraft.hex, aircraft.place))
        tour.push(*[Incoming(aircraft.id, side) for side in hits[evaded:]])


@immutable
class Incoming(Action[Tour]):
    aircraft: str
    side: str

    def run(self, tour: Tour) -> None:
        aircraft = tour.aircraft[self.aircraft]
        if aircraft.status == "lost":
            return
        hit = DrawHit(self.aircraft, self.side)
        for id_ in aircraft.load:
            if (pod := tour.values.weapons[id_]).kind == "ecm-pod":
                tour.push(Jam(hit, pod.hit))
                return
        tour.push(hit)


@immutable
class DrawHit(Chance[Tour]):
    """T-43. A new aircraft negates hits as the core type on its card (AA-1)."""

    aircraft: str
    side: str

    def roll(self, tour: Tour) -> Roll:
        return tour.setting.cups[self.side]

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        aircraft, face = tour.aircraft[self.aircraft], tour.values.hits[drawn := rolled.only]
        if face.ignored_by and face.ignored_by == tour.kind(aircraft).negates_as:
            fate, rule = "negated", "AA-1" if tour.kind(aircraft).crew != face.ignored_by else "T-43"
        else:
            fate, rule = ("harmless", "T-43") if _passes_by(tour, aircraft, face) else ("hit", "T-45")
        tour.log(fate, rule, aircraft=aircraft.id, hit=drawn, at=(aircraft.hex, aircraft.place))
        if fate == "hit":
            _suffer(tour, aircraft, face)


@immutable
class Jam(Die):
    """T-37: the ECM Pod."""

    hit: DrawHit
    needed: int

    def read(self, tour: Tour, face: int) -> None:
        tour.log("jammed" if face >= self.needed else "not-jammed", "T-37", (face,), aircraft=self.hit.aircraft)
        if face < self.needed:
            tour.push(self.hit)


def _passes_by(tour: Tour, aircraft: Aircraft, face: HitFace) -> bool:
    if face.effect in ("stress", "wounded"):
        return not aircraft.pilot
    if face.effect == "altitude":
        return tour.kind(aircraft).high_only or not aircraft.hex
    return face.effect == "nothing"


def _suffer(tour: Tour, aircraft: Aircraft, face: HitFace) -> None:
    """T-45, T-46."""
    if face.effect == "stress":
        pilots.add_stress(tour, aircraft.pilot, face.amount)
    elif face.effect == "killed" or (face.effect == "wounded" and tour.pilots[aircraft.pilot].wounded):
        crash(tour, aircraft.id, "T-45", killed=True)
    elif face.effect == "wounded":
        tour.put(tour.pilots[aircraft.pilot].but(wounded=True))
        pilots.add_stress(tour, aircraft.pilot, tour.figures.wound_stress.value)
    elif face.effect in DAMAGE:
        _damage(tour, aircraft.but(damage=(*aircraft.damage, face.effect)), face.effect)
    elif face.effect == "attack":
        tour.put(aircraft.but(attack_penalty=aircraft.attack_penalty + face.amount))
    else:
        # The first Altitude hit fixes the new altitude, so a second changes nothing (T-46).
        switch = face.effect == "altitude" and "altitude" not in aircraft.effects
        tour.put(aircraft.but(effects=(*aircraft.effects, face.effect), high=aircraft.high != switch))
        if face.effect == "no-hover" and aircraft.hex and aircraft.hovering:
            tour.push(LeaveHover(aircraft.id))


def _damage(tour: Tour, aircraft: Aircraft, part: str) -> None:
    """Structure may crash it (T-47). A Pylon costs ordnance, but never soldiers or Transport (AA-3, AA-14)."""
    tour.put(aircraft)
    if aircraft.damaged("structure") > tour.kind(aircraft).structure:
        crash(tour, aircraft.id, "T-47")
    elif part == "pylon":
        carried = loads.weight(tour, aircraft.load) + loads.soldiers_weight(tour, aircraft)
        excess = min(carried - loads.limit(tour, aircraft), tour.figures.pylon_weight.value)
        loads.demand(tour, (aircraft.id,), excess, for_event=False)


def why_not_altitude(tour: Tour, aircraft: Aircraft, high: bool) -> Refusal | None:
    if not high and tour.kind(aircraft).high_only:
        return Refusal(f"The {tour.kind(aircraft).name} always flies at High.", "T-21")
    if high != aircraft.high and "altitude" in aircraft.effects:
        return Refusal("An Altitude hit fixes its altitude for now.", "T-46")
    return None


@immutable
class LeaveHover(Question):
    aircraft: str
    rule = "T-45"

    def ask(self, tour: Tour) -> str:
        return f"No Hover: {names.aircraft(tour.values, self.aircraft)} must go to an edge of its hex."

    def candidates(self, tour: Tour) -> Iterator[str]:
        return (f"edge {side} {altitude}" for side in SIDES for altitude in ("low", "high"))

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        return why_not_altitude(tour, tour.aircraft[self.aircraft], words[1] == "high")

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        aircraft = tour.aircraft[self.aircraft].but(place=SIDES.index(words[0]), high=words[1] == "high")
        tour.put(aircraft)
        tour.log("fly", "T-45", aircraft=aircraft.id, at=(aircraft.hex, aircraft.place), high=aircraft.high)
