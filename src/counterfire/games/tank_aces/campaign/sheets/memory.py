"""What a campaign remembers of the sheets that were imported."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class SheetMemory:
    """An import replaces it whole, so copies of a campaign can share it."""

    rows: dict[str, int | None] = field(default_factory=dict)
    """The fingerprint of each row that was imported, and the game that it became, if any."""
    columns: dict[str, str] = field(default_factory=dict)
    """Headers that the organiser matched, and what they hold."""
