"""Taking units off the map, and scoring them (O-100)."""

from counterfire.games.airstrike.state import CARGO, Battle, Unit, type_of


def lose(battle: Battle, unit: Unit, squads: int) -> int:
    """O-100: take squads off a counter, or the whole unit. Returns the points that the enemy scores."""
    points = unit.points * squads
    if unit.captured:
        battle.score[unit.side] -= unit.prize
    battle.score[battle.opponent(unit.owner or unit.side)] += points
    battle.lost += ((unit.owner or unit.side, type_of(unit.id)),) * squads
    if squads < unit.squads:
        battle.update(unit, squads=unit.squads - squads)
        return points
    points += sum(_left_behind(battle, unit, passenger) for passenger in battle.survivors(unit.load))
    battle.remove(unit.but(load=()))
    return points


def destroy(battle: Battle, unit: Unit, rule: str) -> None:
    """The whole counter is lost by this rule, with no attack."""
    points = lose(battle, unit, unit.squads)
    battle.log("destroyed", rule, side=unit.side, unit=unit.id, hex=unit.hex, points=points)


def destroy_with_passengers(battle: Battle, unit: Unit, rule: str) -> None:
    for lost in (*battle.survivors(unit.load), unit.but(load=())):
        destroy(battle, lost, rule)


def _left_behind(battle: Battle, carrier: Unit, passenger: Unit) -> int:
    """Jumpers bail out (AS-4.037), cargo is lost (AS-4.024, O-73), and the rest stand in the hex (O-72, AS-7.08)."""
    if carrier.plane:
        battle.falling += (passenger.id,)
    elif passenger.berth == CARGO:
        return lose(battle, passenger, passenger.squads)
    else:
        battle.disembark(passenger)
    return 0
