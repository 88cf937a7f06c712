"""From the battlefield to the debriefing: rescue, the result, stress and experience (T-48 to T-53, AA-11, AA-25)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from counterfire.engine import Action, Odds, Result, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import events, hits, pilots
from counterfire.games.air_assault.rules.question import Die, Question
from counterfire.games.air_assault.state import SEAT, Aircraft, Mission, Sortie, Tour, without
from counterfire.games.air_assault.values import AssaultCard, look_up

WON = ("destroyed", "success")


def begin(tour: Tour) -> None:
    tour.log("home-bound", "T-14")
    tour.push(*[events.DrawEvent()] * bool(tour.airborne), SearchAndRescue(), Reckon())


@immutable
class SearchAndRescue(Action[Tour]):
    def run(self, tour: Tour) -> None:
        tour.push(*(CoverRescue(pilot, bonus) for pilot, bonus in tour.mission.downed))


@immutable
class CoverRescue(Question):
    pilot: str
    bonus: int
    rule = "T-48"

    def ask(self, tour: Tour) -> str:
        return f"{tour.values.pilots[self.pilot].name} is down. Each WP of weapons that you spend adds 1 to the rescue."

    def candidates(self, tour: Tour) -> Iterator[str]:
        for aircraft in tour.airborne:
            yield from (
                f"spend {aircraft.id} {id_}" for id_ in aircraft.load if tour.weapon(aircraft, id_).kind == "weapon"
            )
        yield "search"

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "search":
            tour.push(RescueRoll(self.pilot, self.bonus))
            return
        aircraft = tour.aircraft[words[0]]
        tour.put(aircraft.but(load=without(aircraft.load, words[1])))
        tour.push(self.but(bonus=self.bonus + tour.values.weapons[words[1]].weight))

    def odds(self, tour: Tour) -> list[Odds]:
        lost = Fraction(sum(look_up(tour.values.rescue, face + self.bonus).lost for face in range(1, 11)), 10)
        return [Odds(f"Search and rescue at {self.bonus:+}", {"killed": lost, "rescued": 1 - lost})]


@immutable
class RescueRoll(Die):
    pilot: str
    bonus: int

    def read(self, tour: Tour, face: int) -> None:
        row = look_up(tour.values.rescue, face + self.bonus)
        tour.log("not-found" if row.lost else "rescued", "T-48", (face,), pilot=self.pilot, modifier=self.bonus)
        if row.lost:
            pilots.kill(tour, self.pilot)
        else:
            pilots.add_stress(tour, self.pilot, row.stress, "T-48")


def strength(tour: Tour) -> int:
    """The points of the battalion's own units that are still active."""
    return sum(tour.unit(enemy).points for enemy in tour.active if enemy.origin == "card")


@immutable
class Reckon(Action[Tour]):
    """Soldiers left behind on an ordinary mission are only lost (AA-38)."""

    def run(self, tour: Tour) -> None:
        for soldier in tour.deployed:
            tour.log("left-behind", "AA-25" if tour.card else "AA-38", soldier=soldier.id)
        if card := tour.card:
            _settle_assault(tour, card)
        else:
            _settle_battalion(tour)
        _record_pilots(tour)
        mission = tour.mission
        tour.diary += (Sortie(tour.day, mission.target, mission.outcome, tour.vp - mission.vp_before),)
        tour.stage = "debriefing"
        if not tour.setting.situation:
            tour.finish(Result((SEAT,) if mission.outcome in WON else (), verdict(tour)))


def verdict(tour: Tour) -> str:
    mission = tour.mission
    why = f" {names.FAILURES[mission.failure]}" if mission.outcome == "failure" else ""
    return f"{names.target(tour.values, mission.target)}: {names.OUTCOMES[mission.outcome]}.{why}"


def _settle_battalion(tour: Tour) -> None:
    """T-50."""
    battalion, points = tour.battalions[tour.mission.target], strength(tour)
    card = tour.values.battalions[battalion.id]
    if points <= card.destroyed:
        del tour.battalions[battalion.id]
        tour.vp += card.vp
        tour.mission = tour.mission.but(outcome="destroyed")
    elif points <= card.half and not battalion.half:
        tour.put(battalion.but(half=True))
        tour.mission = tour.mission.but(outcome="half")
    else:
        tour.mission = tour.mission.but(outcome="unchanged")
    tour.log("battalion-status", "T-50", target=battalion.id, points=points, outcome=tour.mission.outcome)


def _settle_assault(tour: Tour, card: AssaultCard) -> None:
    """Soldiers must have completed it (AA-13) and come home (AA-25). The card is then gone (AA-11, AA-20)."""
    if not tour.mission.secured:
        hits.fail_assault(tour, "AA-13")
    elif not tour.mission.carrier or tour.deployed:
        hits.fail_assault(tour, "AA-25")
    failed = bool(tour.mission.failure)
    tour.assault = ""
    tour.vp += -card.vp if failed else card.vp
    tour.mission = tour.mission.but(outcome="failure" if failed else "success")
    tour.log("assault-lost" if failed else "assault-won", "AA-11", target=tour.mission.target, vp=card.vp)
    if not failed:
        events.mission_effect(tour, card.success.kind, card.success.amount)


def _record_pilots(tour: Tour) -> None:
    """T-51, T-53, AA-37."""
    mission = tour.mission
    flawless = mission.outcome in WON and all(aircraft.status != "lost" for aircraft in tour.sent)
    for pilot in pilots.crews(tour, tour.sent):
        stress = tour.values.bands[mission.band].stress + mission.stress - tour.skills(pilot).cool
        pilots.add_stress(tour, pilot, stress, "T-51")
        pilots.add_xp(tour, pilot, 1 + flawless + mission.xp, "AA-37" if tour.card else "T-53")


@immutable
class Debrief(Question):
    # There is one answer, but the player must have time to read: a draft is never answered for him.
    drafting = True
    rule = "T-50"

    def ask(self, tour: Tour) -> str:
        return verdict(tour)

    def candidates(self, tour: Tour) -> tuple[str, ...]:
        return ("continue",)

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        for each in tour.sent:
            status: Literal["lost", "flown"] = "lost" if each.status == "lost" else "flown"
            tour.put(Aircraft(each.id, each.damage, each.last_load, each.task, each.pilot).but(status=status))
        tour.mission, tour.enemies, tour.soldiers, tour.stage = Mission(), {}, {}, "arming"
