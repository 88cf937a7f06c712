"""A scenario's house limit on heavy tanks (F-94), which are too cheap at the catalogues' prices.

It goes by the catalogues' figures, so a player's own vehicles and corrections never fall foul of it.
"""

from counterfire.games.tank_aces.scenario import ForceFile, PlatoonEntry
from counterfire.games.tank_aces.values import standard_values

LABEL = "House limit on heavy tanks"


def in_words(most_armour: int) -> str:
    return (
        f"A tank with Front armour over {most_armour} is exchanged for as many of its company's usual tanks as its "
        "price buys"
    )


def _is_heavy(name: str, most_armour: int | None) -> bool:
    tank = standard_values().vehicles.get(name)
    return bool(tank and most_armour and tank.front > most_armour)


def is_broken(most_armour: int | None, force: ForceFile) -> bool:
    return any(_is_heavy(name, most_armour) for platoon in force.platoons for name in platoon.tanks)


def within(most_armour: int | None, force: ForceFile) -> ForceFile:
    """A company's usual tank is the first on its Combat list."""
    values = standard_values()
    if not is_broken(most_armour, force) or force.company not in values.companies:
        return force
    usual = values.companies[force.company].combat[0]

    def exchanged(name: str) -> list[str]:
        if not _is_heavy(name, most_armour):
            return [name]
        return [usual] * max(1, values.vehicles[name].points // values.vehicles[usual].points)

    def lightened(platoon: PlatoonEntry) -> PlatoonEntry:
        return platoon.model_copy(update={"tanks": tuple(own for name in platoon.tanks for own in exchanged(name))})

    return force.model_copy(update={"platoons": tuple(map(lightened, force.platoons))})
