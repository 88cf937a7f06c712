"""An air assault's transport and soldiers: when to land, by which way, and who shoots at whom."""

from functools import cache
from math import exp, inf

from counterfire.games.air_assault import field
from counterfire.games.air_assault.bots.veteran import danger
from counterfire.games.air_assault.bots.veteran.aims import Aims
from counterfire.games.air_assault.bots.veteran.lookups import GONE, ways
from counterfire.games.air_assault.bots.veteran.planner import Planner
from counterfire.games.air_assault.bots.veteran.salvoes import HOLD_FIRE, Salvo
from counterfire.games.air_assault.rules import soldiers
from counterfire.games.air_assault.rules.flying import Move
from counterfire.games.air_assault.state import OBJECTIVE, AirAssaultState, Aircraft, Soldier

_KILLS_A_TURN = 0.5
"""By one escort, among the guns that matter."""
_GUARDS_LEFT = 0.5
"""The share of the guards who outlast a turn of the soldiers' fire."""
_TURNS_AHEAD = 4
_NEVER = 1.5
"""What not landing at all costs, in stakes. Risks are simply added up, so even a fair chance may cost more than 1."""
_DELAY = 0.3
"""What a turn costs even when there is fuel to spare."""


def _chance(state: AirAssaultState, soldier: Soldier, victim: str) -> float:
    return float(soldiers.soldier_shot(state, soldier, victim).chance)


def volleys_needed(state: AirAssaultState, troops: list[Soldier]) -> float:
    """How many turns of these soldiers' fire should finish the job."""
    if state.mission.secured or not state.card:
        return 0
    victims = [each.id for each in state.active if each.hex == state.mission.objective_hex]
    victims += [OBJECTIVE] * (state.card.goal == "eliminate")
    volleys = (state.card.goal == "capture") / max(1, len(troops))
    for victim in victims:
        chances = [_chance(state, each, victim) for each in troops] or [0]
        # Each is attacked by those who suit it, as far as they go round.
        volleys += 1 / max(0.1, (sum(chances) + max(chances) * len(chances) / 2) / 1.5)
    return volleys


class Lift(Planner):
    """It must end a turn landed at the objective, in time, and with the least fire on the way and there."""

    def __init__(self, aims: Aims, aircraft: Aircraft) -> None:
        super().__init__(aims, aircraft)
        state = self.state
        self.goal, self.stake = Move(state.mission.objective_hex, field.HOVER), danger.assault_stake(state)
        self.landing = bool(state.passengers(aircraft)) and not state.mission.secured
        troops = [each for each in state.soldiers.values() if each.aboard == aircraft.id or each.hex == self.goal.hex]
        # A Fast pilot lands his soldiers just before the guards fire, so fewer are left to attack.
        self.volleys = volleys_needed(state, troops) * (1.25 if self.fast and self.landing else 1)
        self.cleared = [self._cleared(later) for later in range(_TURNS_AHEAD + 1)]
        self.to_go = cache(self._to_go)

    def _cleared(self, later: int) -> Salvo:
        """What the escorts and the soldiers should have destroyed, so many turns from now."""
        kills = sum(min(kills, _KILLS_A_TURN * later) for kills in self.aims.kills.values())
        guns, guards = 1 - exp(-kills / max(1, self.aims.prey.total())), 1 - _GUARDS_LEFT**later
        fought = {each.hex for each in self.state.deployed}
        destroyed = {each.id: guards if each.hex in fought else guns * (not each.guard) for each in self.aims.enemies}
        return Salvo(destroyed=destroyed)

    def ending(self, at: Move, high: bool, salvo: Salvo = HOLD_FIRE) -> float:
        if at == GONE:
            return -inf
        return -self._cost(at, high, 0, self.fire_at((at.hex, at.place == field.HOVER, high), salvo))

    def start(self, at: Move, high: bool) -> float:
        fire = self.fire.pop_up * high if self.fast else self.fire.at((at.hex, at.place == field.HOVER, high))
        return -fire - self.to_go(at, 1)

    def _cost(self, at: Move, high: bool, later: int, fire: float) -> float:
        """Of being there so many turns from now, and of all that follows."""
        if at != self.goal or high:
            return fire + self.to_go(at, later + 1)
        turns = self.turns_left - later
        if self.landing:
            return fire * (1 + 0.4 * self.volleys) + self.stake * self._unfinished(turns)
        if turns <= 0:
            return fire + _NEVER * self.stake
        unready = self._unfinished(later + 1)
        return fire + unready * (self.to_go(at, later + 1) if turns > 1 else 0)

    def _unfinished(self, turns: int) -> float:
        """The chance that the soldiers need more than so many turns."""
        return exp(-0.8 * (max(0, turns) / (self.volleys + 0.3)) ** 2) if self.volleys or turns <= 0 else 0

    def _to_go(self, at: Move, later: int) -> float:
        if later > _TURNS_AHEAD or later >= self.turns_left:
            return _NEVER * self.stake + field.distance(at.hex, self.goal.hex)
        costs = [
            self._cost(end, high, later, self.fire_at((end.hex, end.place == field.HOVER, high), self.cleared[later]))
            + (0 if high else self.toll(hexes))
            for _, _, end, hexes in ways(self.state, self.aircraft, at).flights
            if end != GONE and field.distance(end.hex, self.goal.hex) <= max(1, field.distance(at.hex, self.goal.hex))
            for high in self.altitudes
        ]
        return _DELAY + min(costs, default=_NEVER * self.stake)


def best_shot(state: AirAssaultState, choices: list[str]) -> str:
    """Every guard fires alike, so each soldier takes his likeliest target, or else the one that the others find hard.

    The worst shots go first, and leave the best to mop up. One who is needed for a capture goes last.
    """
    shots = {choice: choice.split()[1:] for choice in choices if choice != "end"}
    chances = {choice: _chance(state, state.soldiers[id_], victim) for choice, (id_, victim) in shots.items()}

    def merit(choice: str) -> tuple[bool, float, float, float]:
        soldier, victim = shots[choice]
        best = max(chances[other] for other in shots if shots[other][0] == soldier)
        captor = bool(state.card and state.card.goal == state.soldiers[soldier].type.completes == "capture")
        ease = sum(chances[other] for other in shots if shots[other][1] == victim)
        return not captor, best if captor else -best, chances[choice], -ease

    return max((choice for choice in shots if chances[choice]), key=merit, default="end")
