"""Air Assault for the `veteran` bot. In an assault it protects the transport; in a strike it plays out ways to fly."""

from random import Random

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.bots.adviser import SAFETY, SCORE, Adviser, Idea, Prospects
from counterfire.games.air_assault.bots import flying, gunnery, regular
from counterfire.games.air_assault.bots.escort import Escort
from counterfire.games.air_assault.bots.loading import with_spare_sappers
from counterfire.games.air_assault.rules import home_bound
from counterfire.games.air_assault.rules.arming import Arm
from counterfire.games.air_assault.rules.flying import Fly
from counterfire.games.air_assault.rules.target_bound import Enter
from counterfire.games.air_assault.state import AirAssaultState, Aircraft

WORK = 150
_TEMPERS = (0.25, 3.0)
"""Multiples of `regular`'s fear of enemy fire: one bolder and one more timid."""
_PER_HIT, _PER_CRASH, _PER_COUNTER = 0.3, 6.0, 0.3
"""What each of these costs, counted in the enemy's points."""
_LOADS = "These loads do most against the enemy that is expected, for their weight."
_FOR_THE_LIFT = "This has the best balance between keeping the transport safe and finishing before the fuel runs out."


class AirAssaultAdviser(Adviser[AirAssaultState]):
    victory = 6.0

    def ideas(self, view: View[AirAssaultState], luck: Random) -> list[Idea]:
        state, question = view.state, flow.decision(view.state)
        usual = self.regular.choose(view, luck)
        if isinstance(question, Arm):
            return [Idea(with_spare_sappers(view, usual), reason=_LOADS)]
        if not isinstance(question, Fly | Enter) or usual[0].startswith("deploy") or flying.is_hopeless(state):
            return [Idea(usual)]
        aircraft = state.aircraft[question.aircraft]
        if lift := next((each for each in state.airborne if flying.is_lift(state, each)), None):
            return [Idea(_order(Escort(state, aircraft, lift), view), reason=_FOR_THE_LIFT)]
        others = [_order(_Tempered(state, aircraft, temper), view) for temper in _TEMPERS]
        return [Idea(list(order)) for order in dict.fromkeys(map(tuple, [usual, *others]))]

    def work(self, state: AirAssaultState) -> int:
        return WORK

    def settled(self, start: AirAssaultState, state: AirAssaultState) -> bool:
        """A roll-out stops at the end of the next loiter turn, so that the enemy has answered."""
        return state.stage not in ("arming", "loiter") or state.mission.turn > start.mission.turn + 1

    def estimate(self, state: AirAssaultState, seat: str) -> Prospects:
        """Every hit that was drawn counts, even a harmless one, so that luck matters less."""
        drawn = (event.facts["hit"] for event in state.events if event.kind in ("hit", "harmless", "negated"))
        hits = sum(gunnery.HEAVY if state.values.hits[hit].side == "heavy" else 1 for hit in drawn)
        crashes = sum(aircraft.status == "lost" for aircraft in state.sent)
        spent = sum(event.kind == "attack" for event in state.events)
        return {
            SCORE: -home_bound.strength(state) - _PER_COUNTER * spent,
            SAFETY: -_PER_HIT * hits - _PER_CRASH * crashes,
        }


class _Tempered(flying.Planner):
    def __init__(self, state: AirAssaultState, aircraft: Aircraft, fear: float) -> None:
        super().__init__(state, aircraft)
        self.fear = fear

    def _danger(self, hex_: int, hovering: bool, high: bool) -> float:
        return self.fear * super()._danger(hex_, hovering, high)


def _order(planner: flying.Planner, view: View[AirAssaultState]) -> list[str]:
    if isinstance(question := flow.decision(view.state), Fly):
        return regular.playable_part(view.state, planner.best(question))
    return planner.best_start(view.choices)
