"""What the 36 abilities do in battle. Importing these modules enters each `Ability` under its rule's id."""

from counterfire.games.tank_aces.abilities import find_ability
from counterfire.games.tank_aces.rules.abilities import ambushes, engineers, gunnery, leadership, luck, night, speed
from counterfire.games.tank_aces.rules.ability import BY_RULE, Ability

__all__ = ["ability_called", "ambushes", "engineers", "gunnery", "leadership", "luck", "night", "speed"]


def ability_called(name: str) -> Ability:
    return BY_RULE[find_ability(name).rule]
