"""Pushing each change to the pages that have a game open."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event, Lock, Thread

from pydantic_core import to_json

from counterfire.engine import BadInput, Json
from counterfire.hosts.sqlite.chat import Chat
from counterfire.hosts.sqlite.database import StorageError
from counterfire.hosts.sqlite.games import Games
from counterfire.hosts.sqlite.stored_game import StoredGame
from counterfire.hosts.web.games import news
from counterfire.hosts.web.games.viewer import Viewer

MOST_PAGES_A_SEAT = 10
MOST_SPECTATORS = 100
GONE = b'{"gone":true}'
_MOST_UNSENT = 100
_LOOK_SECONDS = 1
_LOOKS_A_HEARTBEAT = 20

log = logging.getLogger("counterfire")


@dataclass(eq=False, slots=True)
class Page:
    """One open socket. Any thread may tell it things."""

    link: str
    seats: tuple[str, ...]
    revision: int
    loop: asyncio.AbstractEventLoop
    outbox: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)

    def tell(self, message: bytes) -> None:
        # A page that has missed something sees it at the next message, and fetches the whole.
        if self.outbox.qsize() < _MOST_UNSENT:
            with suppress(RuntimeError):
                self.loop.call_soon_threadsafe(self.outbox.put_nowait, message)


class Live:
    def __init__(self, games: Games, chat: Chat) -> None:
        self._games, self._chat = games, chat
        self._pages: dict[str, tuple[Page, ...]] = {}
        self._lock = Lock()
        self._stopped = Event()
        self._looked: dict[str, int] = {}

    def start(self) -> None:
        Thread(target=self._keep_looking, daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def join(self, game_id: str, page: Page) -> None:
        with self._lock:
            pages = self._pages.get(game_id, ())
            if sum(other.seats == page.seats for other in pages) >= (
                MOST_PAGES_A_SEAT if page.seats else MOST_SPECTATORS
            ):
                raise BadInput("This link is open in too many places.")
            self._pages[game_id] = (*pages, page)
        # Only now is the revision read, so that no change can fall between it and the first push.
        page.revision = self._games.revisions([game_id]).get(game_id, 0)
        page.tell(to_json({"latest": page.revision} | ({"chat": self._chat.latest(game_id)} if page.seats else {})))
        self._tell_who_is_here(game_id)

    def leave(self, game_id: str, page: Page) -> None:
        with self._lock:
            if others := tuple(other for other in self._pages.pop(game_id, ()) if other is not page):
                self._pages[game_id] = others
        self._tell_who_is_here(game_id)

    def present(self, game_id: str) -> set[str]:
        return {seat for page in self._pages.get(game_id, ()) for seat in page.seats}

    def tell(self, game_id: str, message: Json) -> None:
        """Something public."""
        for page in self._pages.get(game_id, ()):
            page.tell(to_json(message))

    def chat_changed(self, game_id: str) -> None:
        if seated := [page for page in self._pages.get(game_id, ()) if page.seats]:
            message = to_json({"chat": self._chat.latest(game_id)})
            for page in seated:
                page.tell(message)

    def changed(self, before: StoredGame | None, game: StoredGame) -> None:
        if not before:
            return
        reseated, mover = game.company is not before.company, game.rows[-1].seat
        # Whoever moved has the answer to their order, so the others come first.
        for page in sorted(self._pages.get(game.id, ()), key=lambda page: mover in page.seats):
            if reseated and not game.company.admits(page.link):
                self._dismiss(game.id, page)
            else:
                page.revision = game.revision
                page.tell(news.since(before, Viewer(game, page.seats)))
        if reseated:
            self.chat_changed(game.id)

    def _dismiss(self, game_id: str, page: Page) -> None:
        self.leave(game_id, page)
        page.tell(GONE)

    def _tell_who_is_here(self, game_id: str) -> None:
        watching = sum(not page.seats for page in self._pages.get(game_id, ()))
        self.tell(game_id, {"present": sorted(self.present(game_id)), "watching": watching})

    def _keep_looking(self) -> None:
        looks = 0
        while not self._stopped.wait(_LOOK_SECONDS):
            looks += 1
            try:
                self._look(heartbeat=looks % _LOOKS_A_HEARTBEAT == 0)
            except (StorageError, BadInput) as error:
                log.error("Open games could not be checked: %s", error)

    def _look(self, heartbeat: bool) -> None:
        """Find what was deleted, restored, or played on another server that shares the folder."""
        watched = dict(self._pages)
        revisions = self._games.revisions(list(watched)) if watched else {}
        earlier, self._looked = self._looked, revisions
        for game_id, pages in watched.items():
            for page in pages:
                latest = revisions.get(game_id, 0)
                # A change that was made only just now is still on its way to the page.
                missed = earlier.get(game_id, 0) > page.revision
                if not latest or (missed and not self._games.get(game_id).company.admits(page.link)):
                    self._dismiss(game_id, page)
                elif missed or heartbeat:
                    page.revision = latest if missed else page.revision
                    page.tell(to_json({"latest": page.revision}))
