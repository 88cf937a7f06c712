"""Hits on aircraft: evading them, drawing them, what they do, and crashes (T-42 to T-47)."""

from collections.abc import Iterator

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import SIDES
from counterfire.games.air_assault.rules import loads, pilots
from counterfire.games.air_assault.rules.question import Die, SquadronQuestion
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import DAMAGE, HitFace

_RESCUE_BONUS = {"arming": 2, "home-bound": 1}


def fail_assault(state: AirAssaultState, rule: str) -> None:
    if state.card and not state.mission.failure:
        state.mission = state.mission.but(failure=rule)
        state.log("assault-fails", rule, why=rule)


def crash(state: AirAssaultState, aircraft_id: str, rule: str, killed: bool = False) -> None:
    """A crash costs VP (T-49), and the soldiers and objective aboard are lost (AA-34)."""
    aircraft, mission = state.aircraft[aircraft_id], state.mission
    state.put(aircraft.but(status="lost", hex=0, load=(), light=0, heavy=0))
    state.vp -= bool(aircraft.pilot)
    at = (aircraft.hex, aircraft.place)
    state.log("crash" if aircraft.pilot else "drone-lost", rule, aircraft=aircraft_id, at=at)
    if aircraft.pilot and killed:
        pilots.kill(state, aircraft.pilot)
    elif aircraft.pilot:
        # An aircraft that runs dry comes down on its way home.
        bonus = _RESCUE_BONUS.get("home-bound" if rule == "T-31" else state.stage, 0)
        state.mission = mission.but(downed=(*mission.downed, (aircraft.pilot, bonus)))
    for soldier in state.passengers(aircraft):
        del state.soldiers[soldier.id]
        state.log("passenger-lost", "AA-34", soldier=soldier.id)
    if mission.carrier == aircraft_id:
        fail_assault(state, "AA-34")


@immutable
class Evade(Action[AirAssaultState]):
    """T-42: Evasive cancels hits, Light ones first. The rest are drawn."""

    aircraft: str

    def run(self, state: AirAssaultState) -> None:
        aircraft = state.aircraft[self.aircraft]
        if not (aircraft.light or aircraft.heavy):
            return
        hits = ["light"] * aircraft.light + ["heavy"] * aircraft.heavy
        state.put(aircraft.but(light=0, heavy=0))
        if evaded := min(len(hits), state.skills(aircraft.pilot).evasive):
            state.log("evade", "T-42", aircraft=aircraft.id, count=evaded, at=(aircraft.hex, aircraft.place))
        state.push(*[Incoming(aircraft.id, side) for side in hits[evaded:]])


@immutable
class Incoming(Action[AirAssaultState]):
    aircraft: str
    side: str

    def run(self, state: AirAssaultState) -> None:
        aircraft = state.aircraft[self.aircraft]
        if aircraft.status == "lost":
            return
        hit = DrawHit(self.aircraft, self.side)
        for id_ in aircraft.load:
            if (pod := state.values.weapons[id_]).kind == "ecm-pod":
                state.push(Jam(hit, pod.hit))
                return
        state.push(hit)


@immutable
class DrawHit(Chance[AirAssaultState]):
    """T-43. A new aircraft negates hits as the core type on its card (AA-1)."""

    aircraft: str
    side: str

    def roll(self, state: AirAssaultState) -> Roll:
        return state.setting.cups[self.side]

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        aircraft, face = state.aircraft[self.aircraft], state.values.hits[drawn := rolled.only]
        if face.ignored_by and face.ignored_by == aircraft.type.negates_as:
            fate, rule = "negated", "AA-1" if aircraft.type.crew != face.ignored_by else "T-43"
        else:
            fate, rule = ("harmless", "T-43") if _passes_by(state, aircraft, face) else ("hit", "T-45")
        state.log(fate, rule, aircraft=aircraft.id, hit=drawn, at=(aircraft.hex, aircraft.place))
        if fate == "hit":
            _suffer(state, aircraft, face)


@immutable
class Jam(Die):
    """T-37: the ECM Pod."""

    hit: DrawHit
    needed: int

    def read(self, state: AirAssaultState, face: int) -> None:
        state.log("jammed" if face >= self.needed else "not-jammed", "T-37", (face,), aircraft=self.hit.aircraft)
        if face < self.needed:
            state.push(self.hit)


def _passes_by(state: AirAssaultState, aircraft: Aircraft, face: HitFace) -> bool:
    if face.effect in ("stress", "wounded"):
        return not aircraft.pilot
    if face.effect == "altitude":
        return aircraft.type.high_only or not aircraft.hex
    return face.effect == "nothing"


def _suffer(state: AirAssaultState, aircraft: Aircraft, face: HitFace) -> None:
    """T-45, T-46."""
    if face.effect == "stress":
        pilots.add_stress(state, aircraft.pilot, face.amount)
    elif face.effect == "killed" or (face.effect == "wounded" and state.pilots[aircraft.pilot].wounded):
        crash(state, aircraft.id, "T-45", killed=True)
    elif face.effect == "wounded":
        pilots.wound(state, aircraft.pilot)
    elif face.effect in DAMAGE:
        _damage(state, aircraft.but(damage=(*aircraft.damage, face.effect)), face.effect)
    elif face.effect == "attack":
        state.put(aircraft.but(attack_penalty=aircraft.attack_penalty + face.amount))
    else:
        # The first Altitude hit fixes the new altitude, so a second changes nothing (T-46).
        switch = face.effect == "altitude" and "altitude" not in aircraft.effects
        state.put(aircraft.but(effects=(*aircraft.effects, face.effect), high=aircraft.high != switch))
        if switch:
            state.log("thrown", "T-46", aircraft=aircraft.id, high=not aircraft.high, remark=True)
        if face.effect == "no-hover" and aircraft.hex and aircraft.hovering:
            state.push(LeaveHover(aircraft.id))


def _damage(state: AirAssaultState, aircraft: Aircraft, part: str) -> None:
    """Structure may crash it (T-47). A Pylon costs ordnance, but never soldiers or Transport (AA-3, AA-14)."""
    state.put(aircraft)
    if aircraft.damaged("structure") > aircraft.type.structure:
        crash(state, aircraft.id, "T-47")
    elif part == "pylon":
        carried = loads.weight(state, aircraft.load) + loads.soldiers_weight(state, aircraft)
        excess = min(carried - loads.limit(state, aircraft), state.figures.pylon_weight.value)
        loads.demand(state, (aircraft.id,), excess, for_event=False)


def why_not_altitude(state: AirAssaultState, aircraft: Aircraft, high: bool) -> Refusal | None:
    """For every choice of altitude: climbing or descending in `Fly`, `StartAltitude`, and `LeaveHover`."""
    if not high and aircraft.type.high_only:
        return Refusal(f"The {aircraft.type.name} always flies at High.", "T-21")
    if high != aircraft.high and "altitude" in aircraft.effects:
        return Refusal("An Altitude hit fixes its altitude for now.", "T-46")
    return None


@immutable
class LeaveHover(SquadronQuestion):
    aircraft: str
    rule = "T-45"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return (
            f"A hit has knocked {names.aircraft(state.values, self.aircraft)} out of its hover. Which way does it go?"
        )

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        return (f"edge {side} {altitude}" for side in SIDES for altitude in ("low", "high"))

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        return why_not_altitude(state, state.aircraft[self.aircraft], words[2] == "high")

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        aircraft = state.aircraft[self.aircraft].but(place=SIDES.index(words[1]), high=words[2] == "high")
        state.put(aircraft)
        state.log("fly", "T-45", aircraft=aircraft.id, at=(aircraft.hex, aircraft.place), high=aircraft.high)
