"""Where uploaded corrections disagree with the user's own: showing both, and taking those that are picked."""

from typing import Any, NamedTuple

from counterfire.api import catalogue
from counterfire.api.user_content import overrides_text
from counterfire.files.merging import Clash, override_of
from counterfire.files.schema import in_words
from counterfire.files.value_forms import PROVENANCE, text_of


class Shown(NamedTuple):
    place: str
    own: str
    uploaded: str
    override: str
    """An override file with the uploaded figure alone. The form sends it back."""


def shown(game: str, clash: Clash) -> Shown:
    table: Any = catalogue.find_title(game).values().in_full()
    names = []
    for key in clash.path:
        table = table.get(key) if isinstance(table, dict) else None
        name = table.get("name") if isinstance(table, dict) else None
        names.append(name if isinstance(name, str) else in_words(key))
    override = overrides_text(game, override_of(clash.path, clash.second))
    return Shown(" · ".join(names), _in_words(clash.first), _in_words(clash.second), override)


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        parts = (f"{in_words(key).lower()} {_in_words(part)}" for key, part in value.items() if key not in PROVENANCE)
        return f"({'; '.join(parts)})"
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    return text_of(value) or "left out"
