"""The end of a day, and of the campaign (T-54 to T-60, AA-4, AA-11)."""

from collections.abc import Iterator

from counterfire.engine import Action, Refusal, Result, immutable
from counterfire.games.air_assault.rules import muster, pilots
from counterfire.games.air_assault.rules.by_hand import Adjustable
from counterfire.games.air_assault.rules.home_bound import WON
from counterfire.games.air_assault.rules.question import Die, why_too_dear
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import CARGO, SEAT, Aircraft, Pilot, Sortie, Tour, without
from counterfire.games.air_assault.values import BANDS, CampaignCard

SALVAGE = ("hud", "display", "controls", "engine", "cannon", "pylon")


def begin(tour: Tour) -> None:
    """An unflown Air Assault card is lost (AA-11, AA-20). Then come rest (T-54) and supply (T-55)."""
    assert tour.setting.situation
    tour.log("evening", "T-54", day=tour.day)
    if tour.assault:
        vp = tour.values.assaults[tour.assault].vp
        tour.log("assault-unflown", "AA-11", target=tour.assault, vp=vp)
        tour.diary += (Sortie(tour.day, tour.assault, "unflown", -vp),)
        tour.vp, tour.assault = tour.vp - vp, ""
    for aircraft in tour.aircraft.values():
        if aircraft.task == CARGO:
            _fly_cargo(tour, aircraft)
    for pilot in pilots.living(tour):
        if not pilot.flew:
            pilots.add_stress(tour, pilot.id, -tour.skills(pilot.id).cool - tour.figures.rest.value, "T-54")
    tour.so += tour.setting.situation.daily_so
    tour.log("supply", "T-55", amount=tour.setting.situation.daily_so)
    _stand_down(tour)
    tour.push(Refit(), MoveBattalions(), EndDay())


def cargo_so(tour: Tour, aircraft: Aircraft) -> int:
    return -(-tour.kind(aircraft).transport // tour.figures.transport_per_so.value)


def _fly_cargo(tour: Tour, aircraft: Aircraft) -> None:
    """AA-4."""
    tour.so += cargo_so(tour, aircraft)
    tour.log("cargo", "AA-4", aircraft=aircraft.id, amount=cargo_so(tour, aircraft))
    if aircraft.pilot:
        tour.put(tour.pilots[aircraft.pilot].but(flew=True))
        pilots.add_stress(tour, aircraft.pilot, -tour.skills(aircraft.pilot).cool, "AA-4")


def _stand_down(tour: Tour) -> None:
    for each in list(tour.aircraft.values()):
        lost = each.status == "lost"
        tour.put(Aircraft(each.id, status="lost") if lost else Aircraft(each.id, each.damage, each.last_load))
    for pilot in list(tour.pilots.values()):
        tour.put(pilot.but(flew=False))
    tour.scouted = ()


@immutable
class Refit(Adjustable):
    """Replacements (T-56), repairs (T-57) and Priority R&R (T-58)."""

    rested: bool = False
    rule = "T-57"

    def ask(self, tour: Tour) -> str:
        return f"The evening of day {tour.day}: repair, rest and replace."

    def candidates(self, tour: Tour) -> Iterator[str]:
        for aircraft in tour.aircraft.values():
            yield from (f"repair {aircraft.id} {part}" for part in aircraft.damage)
            if aircraft.damage or aircraft.status == "lost":
                yield f"replace {aircraft.id}"
        for pilot in tour.pilots.values():
            if pilot.wounded and not pilot.killed:
                yield f"treat {pilot.id}"
            if pilot.killed or pilot.stress or pilot.wounded:
                yield f"relieve {pilot.id}"
        yield from ("rest", "done")

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "rest" and self.rested:
            return Refusal("Priority R&R is once a day.", "T-58")
        costs = {"repair": tour.figures.repair_cost, "treat": tour.figures.repair_cost, "rest": tour.figures.leave_cost}
        return why_too_dear(tour, costs[verb].value) if verb in costs else None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "done":
            return
        tour.push(Refit(self.rested or verb == "rest"))
        if verb == "rest":
            tour.so -= tour.figures.leave_cost.value
            tour.log("rest", "T-58", cost=tour.figures.leave_cost.value)
            for pilot in pilots.living(tour):
                pilots.add_stress(tour, pilot.id, -tour.figures.leave_stress.value, "T-58")
        elif verb == "repair":
            tour.so -= tour.figures.repair_cost.value
            _mend(tour, tour.aircraft[words[0]], words[1], "T-57")
        elif verb == "treat":
            tour.so -= tour.figures.repair_cost.value
            tour.put(tour.pilots[words[0]].but(wounded=False))
            tour.log("treated", "T-57", pilot=words[0])
        else:
            (_replace_aircraft if verb == "replace" else _replace_pilot)(tour, words[0])


def _mend(tour: Tour, aircraft: Aircraft, part: str, rule: str) -> None:
    tour.put(aircraft.but(damage=without(aircraft.damage, part)))
    tour.log("repair", rule, aircraft=aircraft.id, part=part)


def _replace_aircraft(tour: Tour, id_: str) -> None:
    """T-56."""
    old = tour.aircraft[id_]
    tour.vp -= tour.figures.aircraft_vp.value
    tour.put(Aircraft(id_, last_load=old.last_load))
    tour.log("new-aircraft", "T-56", aircraft=id_, vp=tour.figures.aircraft_vp.value)
    for part in SALVAGE if old.status != "lost" else ():
        needy = [each for each in tour.aircraft.values() if type_of(each.id) == type_of(id_) and part in each.damage]
        if needy and part not in old.damage:
            _mend(tour, needy[0], part, "T-56")


def _replace_pilot(tour: Tour, id_: str) -> None:
    """When a type's pilots have run out, the newcomer takes over the call sign."""
    new = next(iter(muster.reserves(tour, tour.values.pilots[id_].crew)), id_)
    del tour.pilots[id_]
    tour.put(Pilot(new))
    tour.vp -= tour.figures.pilot_vp.value
    tour.log("new-pilot", "T-56", pilot=id_, crew=new, vp=tour.figures.pilot_vp.value)


@immutable
class MoveBattalions(Action[Tour]):
    def run(self, tour: Tour) -> None:
        if tour.day > tour.setting.campaign.still_days:
            tour.push(*(MoveBattalion(id_) for id_ in tour.battalions if not tour.values.battalions[id_].fixed))


@immutable
class MoveBattalion(Die):
    """T-59."""

    battalion: str

    def read(self, tour: Tour, face: int) -> None:
        battalion = tour.battalions[self.battalion]
        table = tour.values.advances[tour.values.battalions[battalion.id].role]
        roll = face + tour.today.get("advance", 0) - tour.figures.half_advance.value * battalion.half
        band = max(0, battalion.band + (roll >= table.advance) - (roll <= table.retreat))
        tour.put(battalion.but(band=band))
        kind = "holds" if band == battalion.band else "advances" if band > battalion.band else "retreats"
        tour.log(kind, "T-59", (face,), target=battalion.id, band=band)


def so_lost(tour: Tour) -> int:
    """T-8."""
    return sum(
        tour.values.bands[BANDS[each.band]].so_lost for each in tour.battalions.values() if each.band < len(BANDS)
    )


def quota(tour: Tour) -> tuple[int, int]:
    """The battalion VP destroyed today, and those that the situation asks for (T-2)."""
    quotas, values = tour.setting.situation.quotas if tour.setting.situation else (), tour.values
    won = (sortie.target for sortie in tour.diary if sortie.day == tour.day and sortie.outcome in WON)
    destroyed = sum((values.assaults.get(id_) or values.battalions[id_]).vp for id_ in won)
    return destroyed, quotas[tour.day - 1] if 0 < tour.day <= len(quotas) else 0


def rating(campaign: CampaignCard, vp: int) -> str:
    """T-1, T-60."""
    bands = {"Great": campaign.great, "Good": campaign.good, "Adequate": campaign.adequate, "Poor": campaign.poor}
    return next((name for name, least in bands.items() if vp >= least), "Dismal")


@immutable
class EndDay(Action[Tour]):
    """The sector map's cost (T-8), the situation's quota and length (T-2), and the end (T-60)."""

    def run(self, tour: Tour) -> None:
        situation, cost = tour.setting.situation, so_lost(tour)
        assert situation
        if any(battalion.band == len(BANDS) for battalion in tour.battalions.values()):
            return _end(tour, False, "Dismal: the enemy has overrun the air base.")
        if cost > tour.so:
            return _end(tour, False, f"Dismal: the enemy's advance costs {cost} SO, and only {tour.so} are left.")
        if cost:
            tour.so -= cost
            tour.log("so-lost", "T-8", cost=cost)
        destroyed, asked = quota(tour)
        if destroyed < asked:
            tour.vp -= situation.quota_vp
            tour.log("quota", "T-2", destroyed=destroyed, asked=asked, vp=situation.quota_vp)
        if tour.day >= situation.days:
            return _rate(tour)
        tour.today, tour.stage = {}, "morning"
        return None


def _rate(tour: Tour) -> None:
    if halves := sum(tour.values.battalions[each.id].vp for each in tour.battalions.values() if each.half) // 2:
        tour.vp += halves
        tour.log("halves", "T-50", vp=halves)
    campaign = tour.setting.campaign
    _end(tour, tour.vp >= campaign.adequate, f"{rating(campaign, tour.vp)}: {tour.vp} VP in {campaign.name}.")


def _end(tour: Tour, won: bool, text: str) -> None:
    tour.log("rating", "T-60", text=text)
    tour.finish(Result((SEAT,) if won else (), text))
