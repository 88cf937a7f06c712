"""Bringing a ready-made force to the points that are agreed for the finale (TA-F1), or that a scenario gives."""

from collections.abc import Callable, Iterator

from counterfire.files.schema import Problems
from counterfire.games.tank_aces import buying
from counterfire.games.tank_aces.forces import check_force, cost
from counterfire.games.tank_aces.scenario import MOST_PLATOONS, ForceFile, PlatoonEntry
from counterfire.games.tank_aces.values import Values

Platoons = tuple[PlatoonEntry, ...]

_USEFUL_GUN = 7
"""A new platoon has at least this Anti-tank rating, which leaves out most anti-aircraft guns and armoured cars."""


def sized_to(points: int, force: ForceFile, values: Values, support: bool = True) -> ForceFile:
    """Tanks and then platoons are dropped from its end until it fits. What is left over buys platoons, then tanks.

    Without `support`, it buys no Support platoon (TA-C18).
    """

    def of(platoons: Platoons) -> ForceFile:
        return force.model_copy(update={"platoons": platoons})

    def first_legal(changed: Callable[[Platoons], Iterator[Platoons]], most: int) -> Platoons | None:
        affordable = (own for own in changed(platoons) if _is_legal(of(own), values) and cost(of(own), values) <= most)
        return next(affordable, None)

    platoons = force.platoons
    while (price := cost(of(platoons), values)) > points and (smaller := first_legal(_smaller, price)):
        platoons = smaller
    while larger := first_legal(lambda own: _larger(own, force.company, values, support), points):
        platoons = larger
    return of(platoons)


def _is_legal(force: ForceFile, values: Values) -> bool:
    problems = Problems()
    check_force(force, values, problems, "", by_the_book=True)
    return not problems.found and len(force.platoons) <= MOST_PLATOONS


def _with_tanks(platoons: Platoons, index: int, tanks: tuple[str, ...]) -> Platoons:
    return (*platoons[:index], platoons[index].model_copy(update={"tanks": tanks}), *platoons[index + 1 :])


def _smaller(platoons: Platoons) -> Iterator[Platoons]:
    for index, platoon in reversed(list(enumerate(platoons))):
        if platoon.tanks[1:]:
            yield _with_tanks(platoons, index, platoon.tanks[:-1])
        yield platoons[:index] + platoons[index + 1 :]


def _larger(platoons: Platoons, company: str, values: Values, support: bool) -> Iterator[Platoons]:
    """More of what it has, and then what else its diagram offers (F-94)."""
    offered = [(box, values.platoons[name]) for box, name in buying.offers(values, company) if name in values.platoons]
    for platoon in sorted(platoons, key=platoons.count):
        if platoon.role == "combat":
            yield (*platoons, platoon.model_copy(update={"ace": False}))
    for index, platoon in enumerate(platoons):
        kin = [tank for _, plan in offered if set(plan.tanks) & set(platoon.tanks) for tank in plan.tanks]
        for tank in dict.fromkeys((*platoon.tanks[-1:], *kin)):
            yield _with_tanks(platoons, index, (*platoon.tanks, tank))
    for box, plan in offered:
        useful = values.best_weapon(values.vehicles[plan.tanks[0]]).anti_tank >= _USEFUL_GUN
        if useful and (support or box.role != "support"):
            least = plan.sizes[0]
            yield (*platoons, PlatoonEntry(role=box.role, tanks=plan.tanks[:1] * least.count + least.free))
