"""From the battlefield to the debriefing: rescue, the result, stress and experience (T-48 to T-53, AA-11, AA-25)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from counterfire.engine import Action, Odds, Result, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import events, hits, pilots, special_notes
from counterfire.games.air_assault.rules.question import Die, SquadronQuestion
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft, Mission, Sortie, without
from counterfire.games.air_assault.values import AssaultCard, look_up

WON = ("destroyed", "success")


def begin(state: AirAssaultState) -> None:
    state.log("home-bound", "T-14")
    state.push(*[events.DrawEvent()] * bool(state.airborne), SearchAndRescue(), Reckon())


@immutable
class SearchAndRescue(Action[AirAssaultState]):
    def run(self, state: AirAssaultState) -> None:
        state.push(*(CoverRescue(pilot, bonus) for pilot, bonus in state.mission.downed))


@immutable
class CoverRescue(SquadronQuestion):
    pilot: str
    bonus: int
    rule = "T-48"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        name = state.values.pilots[self.pilot].name
        return f"{name} is down. Each weight point of weapons that you spend adds 1 to the rescue roll."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        for aircraft in state.airborne:
            yield from (
                f"spend {aircraft.id} {id_}" for id_ in aircraft.load if state.weapon(aircraft, id_).kind == "weapon"
            )
        yield "search"

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        if words[0] == "search":
            state.push(RescueRoll(self.pilot, self.bonus))
            return
        aircraft = state.aircraft[words[1]]
        state.put(aircraft.but(load=without(aircraft.load, words[2])))
        state.log("covering", "T-48", aircraft=aircraft.id, weapon=words[2], remark=True)
        state.push(self.but(bonus=self.bonus + state.values.weapons[words[2]].weight))

    def odds(self, state: AirAssaultState) -> list[Odds]:
        lost = Fraction(sum(look_up(state.values.rescue, face + self.bonus).lost for face in range(1, 11)), 10)
        return [Odds(f"Search and rescue at {self.bonus:+}", {"killed": lost, "rescued": 1 - lost})]


@immutable
class RescueRoll(Die):
    pilot: str
    bonus: int

    def read(self, state: AirAssaultState, face: int) -> None:
        row = look_up(state.values.rescue, face + self.bonus)
        state.log("not-found" if row.lost else "rescued", "T-48", (face,), pilot=self.pilot, modifier=self.bonus)
        if row.lost:
            pilots.kill(state, self.pilot)
        else:
            pilots.add_stress(state, self.pilot, row.stress, "T-48")


def strength(state: AirAssaultState) -> int:
    """The points of the battalion's own units that are still active."""
    return sum(enemy.type.points for enemy in state.active if enemy.origin == "card")


def full_strength(state: AirAssaultState) -> int:
    return sum(enemy.type.points for enemy in state.enemies.values() if enemy.origin == "card")


def battalion_destroyed(state: AirAssaultState) -> bool:
    """T-50. An air assault has no battalion."""
    return not state.card and strength(state) <= state.values.battalions[state.mission.target].destroyed


@immutable
class Reckon(Action[AirAssaultState]):
    """Soldiers left behind on an ordinary mission are lost, but do not fail it (AA-38)."""

    def run(self, state: AirAssaultState) -> None:
        for soldier in state.deployed:
            state.log("left-behind", "AA-25" if state.card else "AA-38", soldier=soldier.id)
        if card := state.card:
            _settle_assault(state, card)
        else:
            _settle_battalion(state)
        _record_pilots(state)
        mission = state.mission
        state.diary += (Sortie(state.day, mission.target, mission.outcome, state.vp - mission.vp_before),)
        state.stage = "debriefing"
        if not state.setting.situation:
            state.finish(Result((SEAT,) if mission.outcome in WON else (), verdict(state)))


def verdict(state: AirAssaultState) -> str:
    mission = state.mission
    why = f" {names.FAILURES[mission.failure]}" if mission.outcome == "failure" else ""
    return f"{names.target(state.values, mission.target)}: {names.OUTCOMES[mission.outcome]}.{why}"


def _settle_battalion(state: AirAssaultState) -> None:
    """T-50."""
    battalion, points = state.battalions[state.mission.target], strength(state)
    card = state.values.battalions[battalion.id]
    if battalion_destroyed(state):
        del state.battalions[battalion.id]
        state.vp += card.vp
        state.mission = state.mission.but(outcome="destroyed")
    elif points <= card.half and not battalion.half:
        state.put(battalion.but(half=True))
        state.mission = state.mission.but(outcome="half")
    else:
        state.mission = state.mission.but(outcome="unchanged")
    state.log("battalion-status", "T-50", target=battalion.id, points=points, outcome=state.mission.outcome)
    if state.mission.outcome == "destroyed" and (spoils := special_notes.in_mission(state, "spoils")):
        state.log("spoils", "T-68", target=battalion.id, amount=spoils)
        events.mission_effect(state, "so", spoils, "T-68")


def _settle_assault(state: AirAssaultState, card: AssaultCard) -> None:
    """Soldiers must have completed it (AA-13) and come home (AA-25). The card is then gone (AA-11, AA-20)."""
    if not state.mission.secured:
        hits.fail_assault(state, "AA-13")
    elif not state.mission.carrier or state.deployed:
        hits.fail_assault(state, "AA-25")
    failed = bool(state.mission.failure)
    state.assault = ""
    state.vp += -card.vp if failed else card.vp
    state.mission = state.mission.but(outcome="failure" if failed else "success")
    state.log("assault-lost" if failed else "assault-won", "AA-11", target=state.mission.target, vp=card.vp)
    if not failed:
        events.mission_effect(state, card.success.kind, card.success.amount, "AA-11")


def _record_pilots(state: AirAssaultState) -> None:
    """T-51, T-53, AA-37."""
    mission = state.mission
    flawless = mission.outcome in WON and all(aircraft.status != "lost" for aircraft in state.sent)
    stress = state.values.bands[mission.band].stress + mission.stress + special_notes.in_mission(state, "stress")
    for pilot in pilots.crews(state, state.sent):
        pilots.add_stress(state, pilot, stress - state.skills(pilot).cool, "T-51")
        pilots.add_xp(state, pilot, 1 + flawless + mission.xp, "AA-37" if state.card else "T-53")


@immutable
class Debrief(SquadronQuestion):
    # There is one answer, but the player must have time to read: a drafting question always waits for him.
    drafting = True
    rule = "T-50"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return verdict(state)

    def candidates(self, state: AirAssaultState) -> tuple[str, ...]:
        return ("continue",)

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        for each in state.sent:
            status: Literal["lost", "flown"] = "lost" if each.status == "lost" else "flown"
            state.put(Aircraft(each.id, each.type, each.damage, each.last_load, each.task, each.pilot, status=status))
        state.mission, state.enemies, state.soldiers, state.stage = Mission(), {}, {}, "arming"
