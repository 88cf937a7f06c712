"""The 36 abilities that an ace can earn: what they are called, and how they chain."""

from functools import cache
from pathlib import Path
from typing import Literal

from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.files.disk import read_toml
from counterfire.files.schema import Id, Label, Prose, Schema, validate

ACE_OF_ACES = 4


class AbilityEntry(Schema):
    id: Id
    rule: Label
    name: Label
    category: Literal["command", "support", "specialist"]
    level: int
    """The campaign turn from which it can be chosen, or ACE_OF_ACES."""
    needs: Id | None = None
    """The ability before it in its chain."""
    also_called: tuple[Label, ...] = ()
    effect: Prose


@cache
def abilities() -> dict[str, AbilityEntry]:
    """By id, chain after chain."""
    entries = read_toml(Path(__file__).parent / "data" / "abilities.toml")
    return {key: validate(AbilityEntry, {"id": key, **entry}) for key, entry in entries.items()}


def chains(known: dict[str, AbilityEntry] | None = None) -> list[list[AbilityEntry]]:
    listed = list((known or abilities()).values())
    return [listed[first : first + ACE_OF_ACES] for first in range(0, len(listed), ACE_OF_ACES)]


def find_ability(name: str) -> AbilityEntry:
    """By id or name, whatever its case or punctuation."""
    for ability in abilities().values():
        if _letters(name) in map(_letters, (ability.name, *ability.also_called)):
            return ability
    raise BadInput(unknown("ability", name, abilities()))


@cache
def ability_name(rule: str) -> str:
    return next(ability.name for ability in abilities().values() if ability.rule == rule)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
