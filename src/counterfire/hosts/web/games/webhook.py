"""Posting to a club's chat when a game waits for someone who is not at it. Only the host can set the address."""

import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from sched import scheduler
from threading import Event, Thread

from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.web.games.hook import Hook, NotTaken
from counterfire.hosts.web.sharing import Sharing
from counterfire.service.ports import Store
from counterfire.service.stored_game import Change, StoredGame

GRACE = 5 * 60
"""Seconds for which an open page counts as its player being there, since a tab may be forgotten."""
MOST_TRIES = 5
FIRST_PAUSE = 5
"""Seconds. Each pause is four times the one before, or what the chat asks for if that is longer."""
LONGEST_PAUSE = 60 * 60
_SECONDS_BETWEEN_LOOKS = 60
_NOTE = "webhook"

log = logging.getLogger("counterfire")


@dataclass(frozen=True, slots=True)
class Notice:
    """It is put into words when it is sent, as the game may have moved on by then."""

    game_id: str
    words: Callable[[StoredGame], str]
    tries: int = 1


class Webhook:
    def __init__(self, store: Store, notes: HostNotes, sharing: Sharing, present: Callable[[str], set[str]]) -> None:
        self._store, self._notes, self._sharing, self._present = store, notes, sharing, present
        self._due, self._woken, self._stopped = scheduler(), Event(), False
        self._busy_until = 0.0
        self.last_fault = ""

    def start(self) -> None:
        """It has a thread of its own, so that a slow chat holds up no move."""
        Thread(target=self._keep_posting, daemon=True).start()

    @property
    def hook(self) -> Hook | None:
        stored = self._notes.get(_NOTE)
        return Hook.model_validate_json(stored) if stored else None

    def set(self, hook: Hook | None) -> None:
        self._notes.put(_NOTE, hook.model_dump_json() if hook else "")
        self.last_fault, self._busy_until = "", 0

    def changed(self, change: Change) -> None:
        before, game = change.before, change.after
        if game.seating.pace in ("screen", "link"):
            return
        if game.over and not before.over:
            self._send_in(0, Notice(game.id, _is_over))
        turn = [seat for seat in game.session.match.waiting if seat not in before.session.match.waiting]
        to_answer = [] if before.seating.taking_back else game.seating.yet_to_answer
        present = self._present(game.id)
        for asked, words in ((turn, partial(_whose_turn, len(game.rows))), (to_answer, _who_must_answer)):
            for here in (False, True):
                if seats := [seat for seat in asked if seat in game.people and (seat in present) == here]:
                    self._send_in(GRACE if here else 0, Notice(game.id, partial(words, seats)))

    def post(self, text: str) -> None:
        """The message leads to the front page, which knows each browser's games. It never holds a game's link."""
        if not (hook := self.hook):
            return
        try:
            hook.post(text, f"{self._sharing.url}/" if self._sharing.url else "")
        except NotTaken as error:
            self.last_fault = str(error)
            raise
        self.last_fault = ""

    def stop(self) -> None:
        self._stopped = True
        self._woken.set()

    def _send_in(self, seconds: float, notice: Notice) -> None:
        self._later(seconds, partial(self._send, notice))

    def _later(self, seconds: float, job: Callable[[], None]) -> None:
        self._due.enter(seconds, 0, job)
        # Most turns only start a grace period, and the thread will look again before that ends.
        if seconds < _SECONDS_BETWEEN_LOOKS:
            self._woken.set()

    def _keep_posting(self) -> None:
        while not self._stopped:
            try:
                self._woken.wait(min(self._due.run(blocking=False) or math.inf, _SECONDS_BETWEEN_LOOKS))
            except Exception as error:
                log.warning("A message for the club's chat was dropped: %s", error)
            self._woken.clear()

    def _send(self, notice: Notice) -> None:
        if self._stopped or not self.hook:
            return None
        if (left := self._busy_until - time.monotonic()) > 0:
            return self._send_in(left, notice)
        try:
            if text := notice.words(self._store.get(notice.game_id)):
                self.post(text)
        except NotTaken as error:
            if not error.may_pass or error.seconds_asked > LONGEST_PAUSE:
                raise
            # What the chat asks for holds for every game's messages.
            self._busy_until = time.monotonic() + error.seconds_asked
            if notice.tries == MOST_TRIES:
                raise
            self._send_in(FIRST_PAUSE * 4 ** (notice.tries - 1), replace(notice, tries=notice.tries + 1))


def _whose_turn(since: int, seats: list[str], game: StoredGame) -> str:
    begun = {row.seat for row in game.rows[since:]}
    names = _names(game, [seat for seat in seats if seat in game.session.match.waiting and seat not in begun])
    return names and f"It is the turn of {names} in {game.session.briefing.title}."


def _who_must_answer(seats: list[str], game: StoredGame) -> str:
    if not (names := _names(game, [seat for seat in seats if seat in game.seating.yet_to_answer])):
        return ""
    asker = game.name_of(game.seating.taking_back[0])
    return f"{asker} asks {names} to agree to taking back an order in {game.session.briefing.title}."


def _is_over(game: StoredGame) -> str:
    return f"{game.session.briefing.title} is over. {game.session.status}"


def _names(game: StoredGame, seats: list[str]) -> str:
    return " and ".join(game.name_of(seat) for seat in seats if seat in game.people)
