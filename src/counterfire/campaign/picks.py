"""Spending medals on abilities."""

from collections.abc import Mapping, Sequence

from counterfire.engine import Refusal
from counterfire.games.tank_aces.abilities import ACE_OF_ACES, AbilityEntry

MOST_REGULAR = 4

Abilities = Mapping[str, AbilityEntry]
"""By id, with the requirements that the campaign plays by."""


def regular(abilities: Abilities, held: Sequence[str]) -> int:
    return sum(abilities[key].level < ACE_OF_ACES for key in held)


def refusal(
    abilities: Abilities, ability: AbilityEntry, held: Sequence[str], medals: int, stage: int
) -> Refusal | None:
    """`stage` is the current turn, or ACE_OF_ACES once turn 3 is closed."""
    if ability.id in held:
        return Refusal("The ace has it already.", "TA-C14")
    if ability.level > stage:
        if ability.level == ACE_OF_ACES:
            return Refusal("For the finale, once turn 3 is closed.", "TA-C16")
        return Refusal(f"Not before turn {ability.level}.", "TA-C15")
    if ability.needs and ability.needs not in held:
        return Refusal(f"Needs {abilities[ability.needs].name} first.", "TA-C15")
    if ability.level == ACE_OF_ACES:
        has_one = len(held) > regular(abilities, held)
        return Refusal("An ace has only one Ace of Aces ability.", "TA-C16") if has_one else None
    if regular(abilities, held) >= MOST_REGULAR:
        return Refusal("An ace has at most four regular abilities.", "TA-C16")
    return Refusal("No medal to spend.", "TA-C14") if regular(abilities, held) >= medals else None


def joined(abilities: Abilities, held: Sequence[str], more: Sequence[str]) -> tuple[str, ...]:
    """The abilities in `held`, and as many of `more` as an ace may add to them. Merging two players uses this."""
    kept = list(held)
    for key in more:
        if not refusal(abilities, abilities[key], kept, MOST_REGULAR, ACE_OF_ACES):
            kept.append(key)
    return tuple(kept)
