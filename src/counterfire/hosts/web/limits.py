"""How often one visitor may do a thing."""

import time
from math import ceil
from threading import Lock

from cachetools import LRUCache

from counterfire.engine import BadInput

_MOST_VISITORS = 10_000


class TooOften(BadInput):
    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(f"That is too many {what} in a short time. Try again in {seconds} s.")
        self.seconds = seconds


class TokenBucket:
    """A rate limit: a burst of requests is allowed at once, and the allowance refills at a steady rate."""

    def __init__(self, what: str, at_once: int, each_second: float) -> None:
        self._what, self._at_once, self._each_second = what, at_once, each_second
        self._left = LRUCache[str, tuple[float, float]](_MOST_VISITORS)
        self._lock = Lock()

    def spend(self, visitor: str, cost: float = 1) -> None:
        with self._lock:
            now = time.monotonic()
            left, then = self._left.get(visitor) or (self._at_once, now)
            left = min(self._at_once, left + (now - then) * self._each_second)
            if left < cost:
                raise TooOften(self._what, ceil((cost - left) / self._each_second))
            self._left[visitor] = left - cost, now


class Limits:
    def __init__(self) -> None:
        # Dragging a tank asks for up to 60 previews a second, and a whole club may come from one address.
        self.requests = TokenBucket("requests", 2000, 200)
        self.keys = TokenBucket("tries at the key", 10, 1 / 10)
        self.messages = TokenBucket("messages", 20, 1 / 2)
        self.suggestions = TokenBucket("suggestions", 30, 1)
        self.new_games = TokenBucket("new games", 30, 1 / 30)
