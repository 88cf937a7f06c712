"""What hits and ridges cost an aircraft, and the fire that it would draw in each place."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import exp
from types import MappingProxyType
from typing import NamedTuple

from counterfire.games.air_assault import field
from counterfire.games.air_assault.bots.flying import is_lift
from counterfire.games.air_assault.bots.veteran.lookups import Stance, lines, stance_of
from counterfire.games.air_assault.bots.veteran.weights import POINTS_PER_VP, Weights
from counterfire.games.air_assault.rules import flying, pilots
from counterfire.games.air_assault.setting import Setting
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.values import DAMAGE, EnemyType, look_up

_NEARER_A_CRASH, _NEARER_FOR_A_LIFT = 0.25, 0.42
"""A Structure hit costs this share of what the next one would. A transport has more fire still to face."""
_PASSING, _WOUND = 0.4, 4.0
"""What a hit that lasts a turn costs, and one that sends the pilot home."""
_KILLS_BY_A_FRIEND = 0.6
_SOLDIER_SPARED = 1.5
"""What it gains to draw a shot that would have been aimed at a soldier."""
NONE_DESTROYED: Mapping[str, float] = MappingProxyType({})


class Harm(NamedTuple):
    """What each of these would cost one aircraft."""

    light: float
    heavy: float
    crash: float
    stress: float

    def by(self, unit: EnemyType) -> float:
        return self.light * unit.light + self.heavy * unit.heavy


def days_left(state: AirAssaultState) -> int:
    """After today."""
    return state.setting.situation.days - state.day if state.setting.situation else 0


def assault_stake(state: AirAssaultState) -> float:
    """Success wins the card's VP, and failure loses them. In a single mission nothing else counts."""
    return POINTS_PER_VP * (2 * state.card.vp + 1 if state.card and state.setting.situation else 12)


@lru_cache(maxsize=256)
def _cup(setting: Setting, side: str, negates_as: str | None) -> dict[str, float]:
    """How much of each effect one hit brings, on average."""
    faces = [face for face in setting.values.hits.values() if face.side == side]
    found = dict.fromkeys(("stress", "killed", "wounded", "structure", "part", "passing", "nothing"), 0.0)
    for face in faces:
        if not (face.ignored_by and face.ignored_by == negates_as):
            effect = face.effect if face.effect in found else "part" if face.effect in DAMAGE else "passing"
            found[effect] += face.copies * (face.amount if effect == "stress" else 1)
    copies = sum(face.copies for face in faces)
    return {effect: amount / copies for effect, amount in found.items()}


def harm(state: AirAssaultState, aircraft: Aircraft, weights: Weights) -> Harm:
    kind, pilot = aircraft.type, state.pilots.get(aircraft.pilot)
    # On the last day harm no longer lasts, and in a single mission a crash costs no VP that matter.
    lasting = 1 if days_left(state) else 0.5 if state.setting.situation else 0.3
    crash = weights.crash * lasting * (0.7 + kind.cost / 12)
    lift = aircraft.status == "airborne" and is_lift(state, aircraft)
    crash, nearer = (crash + assault_stake(state), _NEARER_FOR_A_LIFT) if lift else (crash, _NEARER_A_CRASH)
    spare = max(0, state.skills(aircraft.pilot).okay - pilot.stress) if pilot else 0
    stress = weights.stress * (lasting + 2 / (1 + spare)) if pilot else 0
    prices = {
        "stress": stress,
        "killed": 1.3 * crash,
        "wounded": (crash if pilot.wounded else _WOUND) if pilot else 0,
        "structure": crash * nearer ** (kind.structure - aircraft.damaged("structure")) + weights.repair * lasting,
        "part": weights.repair * (0.3 + 0.7 * lasting),
        "passing": _PASSING,
    }
    cups = (_cup(state.setting, side, kind.negates_as) for side in ("light", "heavy"))
    light, heavy = (sum([cup[effect] * price for effect, price in prices.items()]) for cup in cups)
    for id_ in aircraft.load:
        if (pod := state.values.weapons[id_]).kind == "ecm-pod":
            unjammed = min(1, max(0, pod.hit - 1) / 10)
            light, heavy = light * unjammed, heavy * unjammed
    return Harm(light, heavy, crash, stress)


@lru_cache(maxsize=256)
def _ridge_stress(setting: Setting, modifier: int) -> list[int]:
    return [look_up(setting.values.ridge_evasion, face + modifier).stress for face in range(1, 11)]


def ridge_toll(state: AirAssaultState, aircraft: Aircraft, costs: Harm, ridges: int) -> float:
    """What crossing so many ridges at Low costs, in stress and in the chance of a crash."""
    if not (ridges and aircraft.pilot):
        return 0
    rolls = _ridge_stress(state.setting, flying.ridge_modifier(state, aircraft))
    spare = pilots.stress_to_spare(state, aircraft.pilot) - (ridges - 1) * max(rolls)
    return sum([ridges * costs.stress * stress + costs.crash * (stress > spare) for stress in rolls]) / len(rolls)


def _moves_first(state: AirAssaultState, other: Aircraft, fast: bool) -> bool:
    """Whether `other` acts again between this step of the pilots and the enemy's."""
    if flying.is_fast(state, other):
        return not fast or other.acted < state.mission.turn
    return not fast and other.acted < state.mission.turn


class _Gun(NamedTuple):
    unit: Enemy
    covered: frozenset[Stance]
    lasting: float
    """The chance that no friend destroys it before it fires."""
    nearest: int
    """The range to the friends at whom it would fire."""
    friends: int
    harm_to_them: float


class Fire:
    """The cost to the whole mission of one aircraft's being somewhere at the next enemy step.

    Each unit fires at the nearest aircraft that it sees. So fire that a friend would draw anyway costs nothing more,
    and drawing it off a transport is a gain.
    """

    def __init__(self, state: AirAssaultState, aircraft: Aircraft, weights: Weights, fast: bool) -> None:
        self.state, self.aircraft, self.harm = state, aircraft, harm(state, aircraft, weights)
        self.evasive = state.skills(aircraft.pilot).evasive
        self.pop_up = weights.pop_up * aircraft.type.draws_pop_ups
        others = [each for each in state.on_map if each.id != aircraft.id]
        placed = [each for each in others if not _moves_first(state, each, fast)]
        placed += [self._landed(each) for each in others if each not in placed and self._is_about_to_land(each)]
        self.friends = [(stance_of(each), harm(state, each, weights)) for each in placed]
        self.soldiers = Counter(each.hex for each in state.deployed)
        sight = lines(state)
        guns = [(gun, sight.covered(state, gun)) for gun in state.active if gun.type.armed]
        menace = {gun.id: self.harm.by(gun.type) * len(covered) for gun, covered in guns}
        # The friends who have yet to act will go for the worst guns.
        kills, all_menace = _KILLS_BY_A_FRIEND * (len(others) - len(placed)), sum(menace.values()) or 1
        self.guns = [
            self._gun(gun, covered, 1 if gun.guard else exp(-kills * min(0.5, menace[gun.id] / all_menace)))
            for gun, covered in guns
        ]
        self._shooters: dict[Stance, list[tuple[str, float, float, float]]] = {}

    def _gun(self, unit: Enemy, covered: frozenset[Stance], lasting: float) -> _Gun:
        seen = [(field.distance(unit.hex, at[0]), costs) for at, costs in self.friends if at in covered]
        nearest = min([gap for gap, _ in seen], default=len(field.HEXES))
        rivals = [costs.by(unit.type) for gap, costs in seen if gap == nearest]
        return _Gun(unit, covered, lasting, nearest, len(rivals), sum(rivals) / max(1, len(rivals)))

    def _is_about_to_land(self, other: Aircraft) -> bool:
        goal = self.state.mission.objective_hex
        return bool(goal) and field.distance(other.hex, goal) <= 1 and is_lift(self.state, other)

    def _landed(self, lift: Aircraft) -> Aircraft:
        return lift.but(hex=self.state.mission.objective_hex, place=field.HOVER, high=False)

    def at(self, stance: Stance, destroyed: Mapping[str, float] = NONE_DESTROYED) -> float:
        """`destroyed` is the chance that the aircraft's own attack has removed each unit."""
        if stance not in self._shooters:
            self._shooters[stance] = self._shooters_at(stance)
        light = heavy = spared = 0.0
        for id_, lights, heavies, relief in self._shooters[stance]:
            alive = 1 - destroyed.get(id_, 0)
            light, heavy, spared = light + alive * lights, heavy + alive * heavies, spared + alive * relief
        if evasive := self.evasive:
            light, heavy = max(0, light - evasive), max(0, heavy - max(0, evasive - light))
        return light * self.harm.light + heavy * self.harm.heavy - spared + self.pop_up * stance[2]

    def _shooters_at(self, stance: Stance) -> list[tuple[str, float, float, float]]:
        """Each unit that would fire: its Light and Heavy hits, and the harm that friends are spared."""
        found, hex_ = [], stance[0]
        landing = stance == (self.state.mission.objective_hex, True, False)
        for gun, covered, lasting, nearest, friends, harm_to_them in self.guns:
            if stance not in covered:
                continue
            troops = self.soldiers.get(gun.hex, 0)
            if landing and gun.hex == hex_:
                troops += len(self.state.passengers(self.aircraft))
            far = field.distance(gun.hex, hex_)
            if nearest < far or (troops and far):
                continue
            share = lasting / (1 + troops + friends * (nearest == far))
            # Somebody has to be rid of it in the end, so a place in its fire is never quite free.
            relief = 0.7 * share * harm_to_them
            relief += _SOLDIER_SPARED * share * bool(troops)
            found.append((gun.id, share * gun.type.light, share * gun.type.heavy, relief))
        return found
