"""Pushing each change to the pages that have a game open."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass

from pydantic_core import to_json

from counterfire.engine import BadInput, Json
from counterfire.service import updates
from counterfire.service.ports import Store
from counterfire.service.stored_game import StoredGame
from counterfire.service.viewer import Viewer

MOST_PAGES_A_SEAT = 10
MOST_SPECTATORS = 100
CHECK_SECONDS = 1
"""How often a host calls `Live.check`."""
CHECKS_A_HEARTBEAT = 20
GONE = b'{"gone":true}'
_MESSAGES_SHOWN = 200


@dataclass(eq=False, slots=True)
class Page:
    link: str
    seats: tuple[str, ...]
    revision: int
    tell: Callable[[bytes], None]
    """Sends it a message, and does not wait."""


class Live:
    def __init__(self, store: Store, lock: AbstractContextManager[object]) -> None:
        self._store, self._lock = store, lock
        self._pages: dict[str, tuple[Page, ...]] = {}
        self._checked: dict[str, int] = {}

    def join(self, game_id: str, page: Page) -> None:
        with self._lock:
            pages = self._pages.get(game_id, ())
            if sum(other.seats == page.seats for other in pages) >= (
                MOST_PAGES_A_SEAT if page.seats else MOST_SPECTATORS
            ):
                raise BadInput("This link is open in too many places.")
            self._pages[game_id] = (*pages, page)
        # Only now is the revision read, so that no change can fall between it and the first push.
        page.revision = self._store.revisions([game_id]).get(game_id, 0)
        chat = {"chat": self._store.chat(game_id, _MESSAGES_SHOWN)} if page.seats else {}
        page.tell(to_json({"latest": page.revision} | chat))
        self._tell_who_is_here(game_id)

    def leave(self, game_id: str, page: Page) -> None:
        with self._lock:
            if others := tuple(other for other in self._pages.pop(game_id, ()) if other is not page):
                self._pages[game_id] = others
        self._tell_who_is_here(game_id)

    def present(self, game_id: str) -> set[str]:
        return {seat for page in self._pages.get(game_id, ()) for seat in page.seats}

    def tell(self, game_id: str, message: Json) -> None:
        """Every page gets the message, so it must hold no secret."""
        for page in self._pages.get(game_id, ()):
            page.tell(to_json(message))

    def chat_changed(self, game_id: str) -> None:
        if seated := [page for page in self._pages.get(game_id, ()) if page.seats]:
            message = to_json({"chat": self._store.chat(game_id, _MESSAGES_SHOWN)})
            for page in seated:
                page.tell(message)

    def changed(self, before: StoredGame, game: StoredGame) -> None:
        reseated, mover = game.seating is not before.seating, game.rows[-1].seat
        # Whoever moved has the answer to their order, so the others come first.
        for page in sorted(self._pages.get(game.id, ()), key=lambda page: mover in page.seats):
            if reseated and not game.seating.admits(page.link):
                self._dismiss(game.id, page)
            else:
                page.revision = game.revision
                page.tell(updates.since(before, Viewer(game, page.seats)))
        if reseated:
            self.chat_changed(game.id)

    def _dismiss(self, game_id: str, page: Page) -> None:
        self.leave(game_id, page)
        page.tell(GONE)

    def _tell_who_is_here(self, game_id: str) -> None:
        watching = sum(not page.seats for page in self._pages.get(game_id, ()))
        self.tell(game_id, {"present": sorted(self.present(game_id)), "watching": watching})

    def check(self, heartbeat: bool) -> None:
        """Called often, to find what was deleted, restored, or played by another host of the store."""
        watched = dict(self._pages)
        revisions = self._store.revisions(list(watched)) if watched else {}
        earlier, self._checked = self._checked, revisions
        for game_id, pages in watched.items():
            for page in pages:
                latest = revisions.get(game_id, 0)
                # A change that was made only just now is still on its way to the page.
                missed = earlier.get(game_id, 0) > page.revision
                if not latest or (missed and not self._store.get(game_id).seating.admits(page.link)):
                    self._dismiss(game_id, page)
                elif missed or heartbeat:
                    page.revision = latest if missed else page.revision
                    page.tell(to_json({"latest": page.revision}))
