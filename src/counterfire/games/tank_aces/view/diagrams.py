"""The company diagrams and prices, as the rule reference and the force lists word them."""

from collections import Counter
from collections.abc import Iterable

from counterfire.gamebase.scene import Fact
from counterfire.gamebase.title import Table
from counterfire.games.tank_aces import buying
from counterfire.games.tank_aces.companies import ROLES, Arsenal, Box, TankPlatoon, VehicleOption
from counterfire.games.tank_aces.vehicles import Entry


def price_list(arsenal: Arsenal, platoon: TankPlatoon) -> str:
    return ", ".join(f"{count} for {points}" for count, points in buying.list_prices(arsenal, platoon).items())


def option_prices(option: VehicleOption, platoon: TankPlatoon) -> str:
    prices = dict.fromkeys(str(buying.option_price(option, size.count)) for size in platoon.sizes)
    return f"+{' or '.join(prices)} {'in all' if option.platoon_points else 'each'}"


def with_counts(names: Iterable[str]) -> str:
    """As in "2 × Sherman, 1 × Firefly". A force list gives every count, even of one."""
    return ", ".join(f"{count} × {name}" for name, count in Counter(names).items())


def with_doubt(entry: Entry) -> str:
    return f"{entry.name} (see Doubts)" if entry.doubt else entry.name


def tables(arsenal: Arsenal) -> list[Table]:
    diagrams = [
        Table(company.name, [_row(arsenal, company, box, name) for box, name in buying.offers(arsenal, id_)])
        for id_, company in arsenal.companies.items()
    ]
    ratings = [
        (Fact("Rating", own.name), Fact("Price", f"{own.percent}%", own.source)) for own in arsenal.ratings.values()
    ]
    entries: list[Entry] = [entry for _, table in arsenal for entry in table.values() if entry.doubt]
    doubts = [(Fact("Entry", entry.name), Fact("Doubt", entry.doubt)) for entry in entries]
    every = [*diagrams, Table("Prices by rating", ratings), Table("Doubts about the catalogue", doubts)]
    return [table for table in every if table.rows]


def _row(arsenal: Arsenal, company: Entry, box: Box, name: str) -> tuple[Fact, ...]:
    entry: Entry
    if platoon := arsenal.platoons.get(name):
        entry, made_of, price = platoon, _made_of(arsenal, platoon), price_list(arsenal, platoon)
    else:
        entry = troops = arsenal.support[name]
        made_of = f"{name}: {with_counts(arsenal.troops[team].name for team in troops.teams)}"
        price = str(troops.points)
    return (
        Fact("Box", f"{box.name}: {ROLES[box.role]}, up to {box.most}", company.source),
        Fact("Platoon", with_doubt(entry)),
        Fact("Made of", made_of),
        Fact("Points", price, entry.source),
        Fact("Rating", arsenal.ratings[buying.usual_rating(arsenal, platoon.tanks[0] if platoon else name)].name),
    )


def _made_of(arsenal: Arsenal, platoon: TankPlatoon) -> str:
    """By the ids that a force file uses."""
    usual = arsenal.vehicles[platoon.tanks[0]].points
    kinds = []
    for tank in platoon.tanks:
        notes = [f"{more:+} each"] if (more := arsenal.vehicles[tank].points - usual) else []
        notes += [f"at least {platoon.at_least[tank]}"] if tank in platoon.at_least else []
        notes += [f"at most {platoon.at_most[tank]}"] if tank in platoon.at_most else []
        kinds.append(f"{tank} ({', '.join(notes)})" if notes else tank)
    parts = [" or ".join(kinds)]
    parts += [f"up to {n} × {tank} (+{arsenal.vehicles[tank].points} each)" for tank, n in platoon.attached.items()]
    parts += [f"{size.count} come with {with_counts(size.free)}" for size in platoon.sizes if size.free]
    options = buying.options_for(arsenal, platoon)
    parts += [f"option {name} ({option_prices(option, platoon)})" for name, option in options.items()]
    return "; ".join(parts)
