"""The service's own refusals. Each host says them in its own way."""

from counterfire.engine import BadInput


class NoSuchGame(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such game here. It may have been deleted, or this link replaced.")


class Stale(BadInput):
    def __init__(self) -> None:
        super().__init__("The game has moved on since that order was made, so it was not played.")


class NotYourSeat(BadInput):
    """The link leads to the game, but does not open that seat."""


class StorageError(Exception):
    """The store could not be read or written. Nothing was half-stored."""
