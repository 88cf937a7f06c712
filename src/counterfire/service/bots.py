"""When a game's bots are woken, what they work out, and how their orders are stored."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial

from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession
from counterfire.engine import BadInput, Json, flow
from counterfire.engine.history import Row
from counterfire.engine.own_dice import ROLL_FOR_ME, TypeDice
from counterfire.files.records import Header
from counterfire.service.club.bot_time import BotTime, timed
from counterfire.service.errors import NoSuchGame, Stale, StorageError
from counterfire.service.ports import BotRunner, Store
from counterfire.service.stored_game import Change, StoredGame

MOST_TRIES = 3
QUICK_LEVELS = {"regular", "recruit", "random"}
STALLED = "The computer could not make its move. Start Counterfire again; the game is saved."
SECONDS_A_JOB = 0.5
"""A bot begins no further order after this, so that other games get the runner, and its own page shows progress."""
SECONDS_BETWEEN_WRITES = 5
"""How long a bot waits to try again, if its order could not be stored."""

Orders = list[tuple[str, list[str]]]

log = logging.getLogger("counterfire")


class Bots:
    def __init__(
        self,
        store: Store,
        runner: BotRunner,
        commit: Callable[[Change], StoredGame],
        tell: Callable[[str, Json], None],
        lock: AbstractContextManager[object],
    ) -> None:
        self._store, self._runner, self._commit, self._tell, self._lock = store, runner, commit, tell, lock
        self._thinking: set[str] = set()
        self._failures: dict[str, int] = {}
        self.allowance: BotTime | None = None
        """A club limits the thinking in its members' games."""

    def resume_all(self) -> None:
        for game in self._store.running():
            if any(game.seating.places[seat].is_bot for seat in game.waiting):
                self._wake_latest(game.id)

    def wake(self, game: StoredGame) -> None:
        """Set the game's bots to work, if one of them is asked and they are not at work already."""
        if not (bots := game.bots) or game.over:
            return
        slow = not QUICK_LEVELS.issuperset(bots.values())
        if not game.waits_for_bot:
            self._runner.warm_up(slow)
        elif self._failures.get(game.id, 0) >= MOST_TRIES:
            self._tell(game.id, {"trouble": STALLED})
        elif self.allowance and (reason := self.allowance.why_not(game.seating.owner)):
            self._tell(game.id, {"trouble": reason})
        elif self._begin_thinking(game.id):
            try:
                job = partial(plan, game.session.header, game.rows, bots)
                self._runner.run(partial(timed, job), slow, partial(self._play, game))
            except Exception:
                self._thinking.discard(game.id)
                raise

    def _begin_thinking(self, game_id: str) -> bool:
        with self._lock:
            idle = game_id not in self._thinking
            self._thinking.add(game_id)
        return idle

    def _play(self, game: StoredGame, planned: Callable[[], Json]) -> None:
        """A bot's orders are checked and stored like anyone's."""
        pause = 0
        try:
            later, done = game.session, planned()
            if self.allowance:
                self.allowance.spend(game.seating.owner, done["seconds"])
            for seat, choices in done["result"]:
                later = later.after(seat, choices)
            self._commit(game.played_on(later))
            self._failures.pop(game.id, None)
        except (Stale, NoSuchGame):
            pass
        except StorageError as error:
            self._tell(game.id, {"trouble": str(error)})
            pause = SECONDS_BETWEEN_WRITES
        except Exception as error:
            self._failures[game.id] = self._failures.get(game.id, 0) + 1
            log.error("A bot could not play: %r", error)
        self._thinking.discard(game.id)
        self._runner.call_later(pause, partial(self._wake_latest, game.id))

    def _wake_latest(self, game_id: str) -> None:
        # A game that cannot be opened says why when its player comes to it.
        with suppress(BadInput, StorageError):
            self.wake(self._store.get(game_id))


def plan(header: Header, rows: Sequence[Row], levels: Mapping[str, str]) -> Orders:
    """The runner's job: the next orders of these seats' bots."""
    session = GameSession.resume(header, rows)
    if wants_dice(session):
        return [(session.match.waiting[0], [ROLL_FOR_ME])]
    planned, enough = [], time.monotonic() + SECONDS_A_JOB
    for order in orders(session, levels):
        planned.append(order)
        if wants_dice(session) or time.monotonic() > enough:
            break
    return planned


def wants_dice(session: GameSession) -> bool:
    return isinstance(flow.decision(session.match.state), TypeDice)
