"""What has been worked out from a battle's teams. It is no part of the position, and a copy starts without it."""

from typing import Any, Self

from counterfire.gamebase.state import GameState


class StateWithCaches(GameState):
    __slots__ = ("sights", "team_lists")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._empty_caches()

    def copy(self) -> Self:
        twin = super().copy()
        twin._empty_caches()
        return twin

    def _empty_caches(self) -> None:
        self.team_lists: dict[object, list[Any]] = {}
        """Lists such as one side's teams on the table, or the guns laid on a target, until any team changes."""
        self.sights: dict[object, int] = {}
        """How well one team sees another, until any team moves."""
