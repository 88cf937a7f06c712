"""What the 36 abilities do in battle. Each is a `Talent`, found by its rule's id."""

from counterfire.games.tank_aces.abilities import find_ability
from counterfire.games.tank_aces.rules.abilities import ambushes, engineers, gunnery, leadership, luck, night, speed
from counterfire.games.tank_aces.talent import Talent

TALENTS: dict[str, Talent] = {
    talent.rule: talent
    for chains in (leadership, speed, night, ambushes, engineers, luck, gunnery)
    for talent in chains.TALENTS
}


def find_talent(name: str) -> Talent:
    return TALENTS[find_ability(name).rule]
