"""Measurements that are kept until the units that they depend on change. They are no part of the position."""

from typing import Any, Self

from counterfire.gamebase.state import GameState

Memo = dict[object, Any]


class StateWithCaches(GameState):
    """A copy shares these memos. When its units change it takes new ones, so they are never wrong for either."""

    __slots__ = ("memo", "side_memos")

    memo: Memo
    """What has been worked out since any unit changed."""
    side_memos: dict[str, Memo]
    """For each side, what has been worked out from its units alone since one of them changed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.memo, self.side_memos = {}, {side: {} for side in self.seats}

    def forget(self, side: str) -> None:
        self.memo, self.side_memos[side] = {}, {}

    def copy(self) -> Self:
        twin = super().copy()
        twin.memo, twin.side_memos = self.memo, self.side_memos.copy()
        return twin
