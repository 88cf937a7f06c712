"""Air Assault for the `veteran` bot: a few ways to fly each turn, played out against the same dice."""

from random import Random

from counterfire.bots.adviser import SAFETY, SCORE, Adviser, Idea, Prospects
from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.games.air_assault import field
from counterfire.games.air_assault.bot import flying, regular
from counterfire.games.air_assault.research import escort
from counterfire.games.air_assault.research.escort import Escort
from counterfire.games.air_assault.research.loading import with_spare_sappers
from counterfire.games.air_assault.rules import home_bound
from counterfire.games.air_assault.rules.arming import Arm
from counterfire.games.air_assault.rules.flying import Fly, Move
from counterfire.games.air_assault.rules.target_bound import Enter
from counterfire.games.air_assault.tour import Tour

WORK = 0
STARTS = 3


class AirAssaultAdviser(Adviser[Tour]):
    victory = 30.0

    def ideas(self, view: View[Tour], luck: Random) -> list[Idea]:
        tour, question = view.state, flow.decision(view.state)
        usual = self.regular.choose(view, luck)
        if isinstance(question, Arm):
            return [Idea(with_spare_sappers(view, usual))]
        if not isinstance(question, Fly | Enter) or usual[0].startswith("deploy"):
            return [Idea(usual)]
        aircraft = tour.aircraft[question.aircraft]
        lift = next((each for each in tour.airborne if flying.is_lift(tour, each)), None)
        careful = lift and not flying.is_hopeless(tour)
        planner = Escort(tour, aircraft, lift) if lift and careful else flying.Planner(tour, aircraft)
        if isinstance(question, Enter):
            orders = _starts(planner, view.choices)[:STARTS]
        else:
            orders = [regular.as_far_as_it_holds(tour, planner.best(question))]
        return [Idea(list(order)) for order in dict.fromkeys(map(tuple, [*orders, usual]))][: 9 if WORK else 1]

    def work(self, tour: Tour) -> int:
        return WORK

    def settled(self, start: Tour, tour: Tour) -> bool:
        return tour.stage not in ("arming", "loiter") or tour.mission.target != start.mission.target

    def estimate(self, tour: Tour, seat: str) -> Prospects:
        """A crash is rare, so the hits that the lift drew tell more than whether this one came."""
        lifts = {each.id for each in tour.sent if tour.card and tour.kind(each).transport}
        drawn = [
            e.facts["hit"]
            for e in tour.events
            if e.kind in ("hit", "harmless", "negated") and e.facts["aircraft"] in lifts
        ]
        hits = sum(escort.HEAVY if tour.values.hits[hit].side == "heavy" else escort.LIGHT for hit in drawn)
        mission = tour.mission
        if tour.card:
            won = mission.outcome == "success" or (mission.carrier and not (mission.failure or tour.deployed))
            return {SAFETY: -0.7 * hits, SCORE: 0 if tour.result else self.victory * (bool(won) - 0.5)}
        return {SCORE: 5 * tour.vp - home_bound.strength(tour)}


def _starts(planner: flying.Planner, choices: list[str]) -> list[list[str]]:
    """The best first."""
    tour, options = planner.tour, []
    for choice in choices:
        _, hex_, place = choice.split()
        move = Move(int(hex_), field.PLACES.index(place))
        high = bool(tour.kind(planner.aircraft).high_only or move in tour.ridges)
        options += [(planner.start(move, up), [choice, "high" if up else "low"]) for up in {high, True}]
    return [order for _, order in sorted(options, key=lambda option: -option[0])]
