"""Buying the squadron for the battalions that were drawn, and picking and training its pilots."""

from collections import Counter
from itertools import product

from counterfire.games.air_assault.bots.veteran import punch, sector
from counterfire.games.air_assault.bots.veteran.loading import SCOUTED_TURNS, wanted
from counterfire.games.air_assault.bots.veteran.punch import Marksman
from counterfire.games.air_assault.bots.veteran.weights import Weights
from counterfire.games.air_assault.rules import evening, loiter, muster
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft, Pilot
from counterfire.games.air_assault.values import AVERAGE, LEVELS, Skills

_STRESS_A_DAY = 2.7
_FIGHTERS_FOR_A_SCOUT = 2.5
_FIGHTERS_FOR_A_FERRY = 3
_TROOPS = 10
"""The Transport that an assault can use."""
_LIFT_PILOT = 4.0
"""Turns the rating of the transport's pilot into kills a day."""
_LEAST_GAIN = 0.05
_Picks = dict[int, tuple[float, dict[str, int]]]
"""For each total of levels, the best rating and the pilots who have it, with their levels."""


class Ratings:
    """What an aircraft and a pilot are worth for the campaign, in units destroyed each day."""

    def __init__(self, state: AirAssaultState) -> None:
        assert state.setting.situation
        self.state, self.days = state.copy(), state.setting.situation.days
        self.prey = sum((wanted(state, target) for target in state.battalions), Counter[str]())
        self.crowd = punch.crowding(self.prey.total() / max(1, len(state.battalions)))
        self.turns = loiter.safe_turns(state) + SCOUTED_TURNS / 2
        self._kills: dict[tuple[str, int, int], float] = {}

    def of(self, type_id: str, pilot: str, level: int) -> float:
        state, kind = self.state, self.state.values.aircraft[type_id]
        if pilot:
            state.put(Pilot(pilot, level))
        skills = state.skills(pilot)
        if (key := (type_id, skills.strike, skills.stand_off)) not in self._kills:
            marksman = Marksman(state, Aircraft(f"{type_id}-0", kind, pilot=pilot))
            self._kills[key] = marksman.with_best_load(self.prey, self.turns, self.crowd, max(0, kind.weight - 0.5))
        return self._kills[key] * self._staying_power(type_id, skills)

    def _staying_power(self, type_id: str, skills: Skills) -> float:
        """A rough factor for how many of the days they fly, and how few hits they take."""
        nerve = (skills.okay + 2 + skills.cool * self.days) / (2 + _STRESS_A_DAY * self.days)
        sturdy = 1 - 0.35 / (1 + self.state.values.aircraft[type_id].structure)
        return float(min(1, nerve) ** 0.5 * sturdy * (1 + 0.1 * min(4, skills.evasive) + 0.12 * skills.fast))


def _in_a_lift(skills: Skills) -> float:
    """A Fast pilot lands his soldiers just before the guards fire, so a transport is better off with a Slow one."""
    return 0.3 * skills.evasive + 0.05 * min(12, skills.shaken) + 0.05 * skills.cool - 0.3 * skills.fast


def _pilots_for(state: AirAssaultState, crew: str | None) -> list[str]:
    return [id_ for id_, card in state.values.pilots.items() if card.crew == crew]


def purchases(state: AirAssaultState, weights: Weights) -> list[str]:
    """The sales and purchases that lead to the squadron that it would have bought."""
    wish = _wish(state, weights)
    owned = Counter(map(type_of, state.aircraft))
    desired = Counter(map(type_of, wish.aircraft))
    sold = [id_ for kind, count in (owned - desired).items() for id_ in _of_type(state, kind)[:count]]
    choices = [*(f"sell {id_}" for id_ in sold), *["sell-scout"] * (state.scouts - wish.scouts)]
    choices += [f"buy {kind}" for kind in (desired - owned).elements()]
    return [*choices, *["buy-scout"] * (wish.scouts - state.scouts), "done"]


def _of_type(state: AirAssaultState, kind: str) -> list[str]:
    return [id_ for id_ in state.aircraft if type_of(id_) == kind]


class _Shop:
    """A trial position in which nothing has been bought yet."""

    def __init__(self, state: AirAssaultState) -> None:
        self.state = state.copy()
        self.state.so += sum(each.type.cost for each in state.aircraft.values())
        self.state.so += state.scouts * state.figures.scout_cost.value
        self.state.aircraft, self.state.scouts = {}, 0

    def affords(self, cost: int) -> bool:
        """It keeps back the first day's ordnance."""
        return self.state.so - cost >= sector.days_ordnance(self.state)

    def on_sale(self) -> list[str]:
        state = self.state
        kinds = [id_ for id_ in state.values.aircraft if not muster.Buy().why_not(state, ["buy", id_])]
        return [id_ for id_ in kinds if not state.aircraft or self.affords(state.values.aircraft[id_].cost)]

    def buy(self, choice: str) -> None:
        muster.Buy().apply(self.state, SEAT, choice)


def _wish(state: AirAssaultState, weights: Weights) -> AirAssaultState:
    shop, ratings, kinds = _Shop(state), Ratings(state), state.values.aircraft
    fleet = shop.state.aircraft

    def bargain(id_: str) -> float:
        crew = kinds[id_].crew
        seated = sum(each.type.crew == crew for each in fleet.values())
        rated = sorted((ratings.of(id_, each, AVERAGE + 1) for each in _pilots_for(state, crew)), reverse=True)
        rating = (rated[seated:] or [0])[0] if crew else ratings.of(id_, "", 0)
        return rating / (kinds[id_].cost + weights.upkeep)

    def earnings(id_: str) -> float:
        return evening.cargo_so(state, Aircraft("", kinds[id_])) * (ratings.days - 1) / kinds[id_].cost

    lifts = [id_ for id_ in shop.on_sale() if kinds[id_].transport and 3 * kinds[id_].cost <= shop.state.so]
    if lifts and state.values.assaults:
        shop.buy(f"buy {max(lifts, key=lambda id_: (min(_TROOPS, kinds[id_].transport), -kinds[id_].cost))}")
    fighters = ferries = 0
    while offers := [id_ for id_ in shop.on_sale() if not fleet or (sector.is_fighter(kinds[id_]) and bargain(id_))]:
        shop.buy(f"buy {max(offers, key=bargain)}")
        fighters += 1
        if shop.state.scouts + 1 <= fighters / _FIGHTERS_FOR_A_SCOUT and shop.affords(state.figures.scout_cost.value):
            shop.buy("buy-scout")
        # A small transport repays its price in cargo, and its pilots have levels to give to others.
        cheap = [id_ for id_ in shop.on_sale() if earnings(id_) > 1 and kinds[id_].cost <= 2]
        if cheap and ferries < fighters // _FIGHTERS_FOR_A_FERRY:
            shop.buy(f"buy {max(cheap, key=earnings)}")
            ferries += 1
    return shop.state


def training(state: AirAssaultState) -> list[str]:
    """Swaps, then demotions, then promotions, which the demotions pay for."""
    levels, choices = _best_levels(state), []
    crews = {id_: card.crew for id_, card in state.values.pilots.items()}
    joining, now = [id_ for id_ in levels if id_ not in state.pilots], {}
    for id_, pilot in state.pilots.items():
        chosen = id_ if id_ in levels else next(other for other in joining if crews[other] == crews[id_])
        if chosen != id_:
            joining.remove(chosen)
            choices.append(f"swap {id_} {chosen}")
        now[chosen] = pilot.level
    choices += [f"demote {id_}" for id_ in now for _ in range(now[id_] - levels[id_])]
    return [*choices, *(f"promote {id_}" for id_ in now for _ in range(levels[id_] - now[id_])), "done"]


def _best_levels(state: AirAssaultState) -> dict[str, int]:
    """The best pilots and levels that the squadron can pay for. Each type's spare pilot gives up all his levels."""
    ratings, fleet = Ratings(state), sorted(state.aircraft.values(), key=lambda each: -each.type.transport)
    places = Counter(state.values.pilots[id_].crew for id_ in state.pilots)
    spare_so = max(0, state.so - sector.days_ordnance(state))
    budget = AVERAGE * len(state.pilots) + spare_so // max(1, state.figures.level_cost.value)
    squadron: _Picks = {0: (0, {})}
    for crew, count in places.items():
        own = [each for each in fleet if each.type.crew == crew]
        kind, lift = type_of(own[0].id), _LIFT_PILOT * (own[0] is fleet[0])
        by_seats: list[_Picks] = [{0: (0, {})}, *({} for _ in own[:count])]
        for id_ in _pilots_for(state, crew):
            offers: _Picks = {}
            for level in range(len(LEVELS)):
                fights = sector.is_fighter(own[0].type)
                rating = ratings.of(kind, id_, level) if fights else lift * _in_a_lift(state.setting.skills[id_][level])
                offers[level] = (rating - _LEAST_GAIN * level, {id_: level})
            for seats in reversed(range(1, len(by_seats))):
                by_seats[seats] = _joined(by_seats[seats - 1], offers, budget, by_seats[seats])
        squadron = _joined(squadron, by_seats[-1], budget, {})
    _, levels = max(squadron.values(), key=lambda pick: pick[0])
    for crew, count in places.items():
        kind = type_of(next(each.id for each in fleet if each.type.crew == crew))
        others = [id_ for id_ in _pilots_for(state, crew) if id_ not in levels]
        others.sort(key=lambda id_: -ratings.of(kind, id_, 0))
        levels |= dict.fromkeys(others[: count - sum(state.values.pilots[id_].crew == crew for id_ in levels)], 0)
    return levels


def _joined(some: _Picks, others: _Picks, budget: int, best: _Picks) -> _Picks:
    """One pick of each, wherever that beats the best that is known for so many levels."""
    best = dict(best)
    for (levels, (rating, pilots)), (more, (extra, joining)) in product(some.items(), others.items()):
        if (total := levels + more) <= budget and (total not in best or rating + extra > best[total][0]):
            best[total] = (rating + extra, pilots | joining)
    return best
