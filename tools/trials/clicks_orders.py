"""Blue's orders in the `clicks` trial: `regular`'s, but it storms buildings, overruns and stacks whenever it can."""

from collections.abc import Iterator
from random import Random

from counterfire.api.session import GameSession
from counterfire.engine.view import preview
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import distance

SEAT = "blue"


def wanted_order(session: GameSession, draft: list[str]) -> list[str]:
    """A whole order that begins with the draft."""
    choices = draft or next(_bold_orders(session), [])
    seen = preview(session.match, SEAT, choices)
    while not choices or seen.drafting:
        for choice in session.title.regular_bot().choose(seen, Random(0)):
            if not (seen := preview(session.match, SEAT, choices := [*choices, choice])).drafting:
                break
    return choices if draft else _sparing_buildings(session, choices)


def _sparing_buildings(session: GameSession, order: list[str]) -> list[str]:
    """A building that is shot to pieces cannot be stormed."""
    spared = [f"target {unit.id}" for unit in session.match.state.enemies(SEAT) if unit.type.building]
    if order[0] not in spared:
        return order
    other = next((own for own in session.match.choices(SEAT) if own not in spared), None)
    return wanted_order(session, [other]) if other else order


def deeds(session: GameSession, order: list[str]) -> Iterator[str]:
    """What the trial counts in an order."""
    battle, (verb, *words) = session.match.state, order[-1].split()
    events = preview(session.match, SEAT, order).events
    if any(event.kind == "overrun-begins" for event in events):
        yield "overruns"
        if verb == "to" and any(unit.type.building and unit.load for unit in battle.at(int(words[0]))):
            yield "buildings stormed"
    if any(event.kind == "capture" for event in events):
        yield "buildings taken"
    if verb == "to" and any(unit.side == SEAT and unit.id not in " ".join(order) for unit in battle.at(int(words[0]))):
        yield "stacked moves"


def _bold_orders(session: GameSession) -> Iterator[list[str]]:
    battle, choices = session.match.state, session.match.choices(SEAT)
    buildings = [unit for unit in battle.enemies(SEAT) if unit.type.building]
    yield from ([own] for own in choices for each in buildings if own.startswith("enter") and own.endswith(each.id))
    for unit in (unit for unit in battle.force(SEAT) if not unit.flying):
        near = min((distance(unit.hex, each.hex) for each in buildings), default=None)
        if near is not None and near <= 1 and f"dismount {unit.id}" in choices:
            yield [f"dismount {unit.id}"]
        if (move := f"move {unit.id}") in choices and not unit.spent:
            reach = [int(own[3:]) for own in preview(session.match, SEAT, [move]).choices if own.startswith("to ")]
            yield from ([move, f"to {hex_:04d}"] for hex_ in _bold_hexes(battle, unit, reach, buildings))


def _bold_hexes(battle: Battle, unit: Unit, reach: list[int], buildings: list[Unit]) -> list[int]:
    def gap(hex_: int) -> int:
        return min(distance(hex_, building.hex) for building in buildings)

    if storms := [each.hex for each in buildings if each.load and each.hex in reach]:
        return storms
    if buildings and (unit.type.infantry or unit.load):
        nearer = (hex_ for hex_ in reach if gap(hex_) < gap(unit.hex) and not contested(battle, unit, hex_))
        return sorted(nearer, key=gap)
    if unit.type.mode == "gev":
        return []
    stacks = [hex_ for hex_ in reach if battle.turn == 1 and any(other.side == SEAT for other in battle.at(hex_))]
    return [hex_ for hex_ in reach if contested(battle, unit, hex_)] + stacks
