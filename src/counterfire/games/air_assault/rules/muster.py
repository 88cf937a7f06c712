"""Setting up a campaign: battalions, aircraft, scouts and pilots (T-3 to T-6)."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, draw, immutable
from counterfire.games.air_assault.rules.question import Question, why_too_dear
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import Aircraft, Battalion, Pilot, Tour
from counterfire.games.air_assault.values import AVERAGE, BANDS, LEVELS, BandId, Values

_DRAW_ORDER = ("assault", "assault", "support", "command")


def begin(tour: Tour) -> None:
    tour.log("campaign", "T-1", name=tour.setting.campaign.name)
    tour.push(DrawBattalions(), Buy())


def home_band(values: Values, battalion: str) -> BandId:
    card = values.battalions[battalion]
    return card.band or values.advances[card.role].start


def battalion_deck(tour: Tour, role: str = "") -> tuple[str, ...]:
    cards = tour.values.battalions.items()
    return tuple(id_ for id_, card in cards if id_ not in tour.drawn and role in ("", card.role))


@immutable
class DrawBattalions(Action[Tour]):
    """T-3, up to the campaign card's total (T-1)."""

    draws: int = 0

    def run(self, tour: Tour) -> None:
        total = sum(tour.values.battalions[id_].vp for id_ in tour.battalions)
        if total < tour.setting.campaign.battalion_vp and battalion_deck(tour):
            role = _DRAW_ORDER[self.draws % len(_DRAW_ORDER)]
            tour.push(*[DrawBattalion(role)] * bool(battalion_deck(tour, role)), DrawBattalions(self.draws + 1))


@immutable
class DrawBattalion(Chance[Tour]):
    """With no role, a reinforcement from any deck, which starts in the Enemy Rear."""

    role: str = ""

    def roll(self, tour: Tour) -> Roll:
        return draw(battalion_deck(tour, self.role))

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        band = BANDS.index(home_band(tour.values, rolled.only)) if self.role else 0
        tour.drawn += (rolled.only,)
        tour.put(Battalion(rolled.only, band))
        tour.log("battalion", "T-3" if self.role else "T-9", target=rolled.only, band=band)


def new_aircraft(tour: Tour, type_id: str) -> Aircraft:
    taken = {id_.rpartition("-")[2] for id_ in tour.aircraft}
    return Aircraft(f"{type_id}-{next(number for number in count(1) if str(number) not in taken)}")


def reserves(tour: Tour, crew: str) -> list[str]:
    """Pilots of this type who are not in the squadron."""
    return [id_ for id_, card in tour.values.pilots.items() if card.crew == crew and id_ not in tour.pilots]


@immutable
class Buy(Question):
    """T-4, of the cards in the box (T-61, T-63)."""

    rule = "T-4"

    def ask(self, tour: Tour) -> str:
        return f"Buy aircraft and scouts. You have {tour.so} SO."

    def candidates(self, tour: Tour) -> Iterator[str]:
        yield from (f"buy {id_}" for id_ in tour.values.aircraft)
        yield from (f"sell {id_}" for id_ in tour.aircraft)
        yield from ("buy-scout", *["sell-scout"] * bool(tour.scouts), "done")

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "buy":
            kind, year = tour.values.aircraft[words[0]], tour.setting.campaign.year
            if kind.year > year:
                return Refusal(f"Not in service until {kind.year}.", "T-4")
            if sum(type_of(id_) == words[0] for id_ in tour.aircraft) >= kind.copies:
                return Refusal(f"The box has only {kind.copies}.", "T-61")
            return why_too_dear(tour, kind.cost)
        if verb == "buy-scout":
            return why_too_dear(tour, tour.figures.scout_cost.value)
        return Refusal("Buy an aircraft first.", "T-4") if verb == "done" and not tour.aircraft else None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "done":
            _recruit(tour)
            return
        if verb == "buy":
            tour.put(new_aircraft(tour, words[0]))
            tour.so -= tour.values.aircraft[words[0]].cost
        elif verb == "sell":
            tour.so += tour.kind(tour.aircraft.pop(words[0])).cost
        else:
            change = 1 if verb == "buy-scout" else -1
            tour.scouts += change
            tour.so -= change * tour.figures.scout_cost.value
        tour.push(self)


def _recruit(tour: Tour) -> None:
    """T-5: the first pilots of each type report, and may then be swapped for others."""
    tour.log("bought", "T-4", fleet=list(tour.aircraft), scouts=tour.scouts)
    for crew, seats in Counter(tour.kind(aircraft).crew for aircraft in tour.aircraft.values()).items():
        for id_ in reserves(tour, crew or "")[: seats + 1]:
            tour.put(Pilot(id_))
    tour.push(PickPilots())


def training_cost(tour: Tour, more: int = 0) -> int:
    """T-6: levels lowered pay for levels raised, and SO pay for the rest."""
    net = more + sum(pilot.level - AVERAGE for pilot in tour.pilots.values())
    return max(0, net) * tour.figures.level_cost.value


@immutable
class PickPilots(Question):
    rule = "T-5"

    def ask(self, tour: Tour) -> str:
        return "Pick your pilots, and adjust their levels."

    def candidates(self, tour: Tour) -> Iterator[str]:
        for id_ in tour.pilots:
            yield from (f"promote {id_}", f"demote {id_}")
            yield from (f"swap {id_} {other}" for other in reserves(tour, tour.values.pilots[id_].crew))
        yield "done"

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb in ("promote", "demote") and tour.pilots[words[0]].level == (len(LEVELS) - 1) * (verb == "promote"):
            return Refusal("There is no such level.", "T-6")
        return why_too_dear(tour, training_cost(tour, 1)) if verb == "promote" else None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "done":
            tour.so -= training_cost(tour)
            tour.log("roster", "T-5", roster=[[pilot.id, pilot.level] for pilot in tour.pilots.values()])
            tour.stage = "morning"
            return
        pilot = tour.pilots[words[0]]
        if verb == "swap":
            swapped = (each.but(id=words[1]) if each is pilot else each for each in tour.pilots.values())
            tour.pilots = {each.id: each for each in swapped}
        else:
            tour.put(pilot.but(level=pilot.level + (1 if verb == "promote" else -1)))
        tour.push(self)
