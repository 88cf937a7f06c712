"""One tab's Counterfire: it answers the requests of the pages in that tab, and feeds their sockets."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from starlette.requests import Request
from starlette.types import ASGIApp, Scope

from counterfire.engine import BadInput
from counterfire.hosts.browser import asgi, routes
from counterfire.hosts.browser.bots import BotWorker
from counterfire.hosts.browser.cookie_jar import CookieJar
from counterfire.hosts.browser.ports import Browser
from counterfire.hosts.browser.storage import Storage
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.web import assembly
from counterfire.hosts.web.errors import refuse
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.limits import Limits
from counterfire.hosts.web.services import AllServices
from counterfire.hosts.web.sharing import Sharing
from counterfire.service.bots import SECONDS_BETWEEN_WRITES
from counterfire.service.errors import StorageError
from counterfire.service.live import CHECK_SECONDS, CHECKS_A_HEARTBEAT

_FAILED = "Counterfire failed at that. Your games are safe."

log = logging.getLogger("counterfire")


class NoSharing(Sharing):
    """No other device can reach a browser. A link leads to the site, and so to whatever its opener has stored."""

    def __init__(self, notes: HostNotes, site: str) -> None:
        super().__init__(notes)
        self._site = site

    @property
    def url(self) -> str:
        return self._site

    @property
    def moved_from(self) -> None:
        return None

    def follow(self, app: ASGIApp) -> None:
        pass

    def start(self, app: ASGIApp) -> None:
        raise BadInput("Sharing on a network needs the installed edition.")


class Host:
    _services: AllServices

    def __init__(self, browser: Browser, folder: Path) -> None:
        self._browser, self._cookies = browser, CookieJar(folder)
        self._storage = Storage(browser, folder, self._forget)
        self._sockets: dict[int, asyncio.Event] = {}
        # Whoever uses this browser is the host, so every request shows the key, and it need not last.
        self._key, self._limits = HostKey(Path(mkdtemp())), Limits()

    async def start(self, site: str) -> None:
        """`site` followed by a page's path is that page's address."""
        await self._storage.open()
        self._sharing = NoSharing(HostNotes(self._storage.database), site)
        self._app = assembly.application(assembly.all_routes(routes.router), self._sharing, self._key, self._limits)
        self._app.add_exception_handler(ModuleNotFoundError, routes.missing_library)
        self._start_services()
        self._checking = asyncio.ensure_future(self._keep_checking())

    async def request(self, method: str, address: str, content_type: str, body: bytes) -> asgi.Answer:
        headers, answer = {"content-type": content_type, "content-length": str(len(body))}, None
        try:
            async with self._storage.held():
                answer = await asgi.request(self._app, self._scope(method, address, headers), body)
                self._cookies.keep(value for name, value in answer.headers if name == "set-cookie")
        except StorageError as error:
            # Even with the storage full, a game can be looked at and downloaded.
            if not (answer and method == "GET"):
                return await self._refusal(address, 503, str(error))
        except Exception:
            log.exception("%s %s failed", method, address)
            return await self._refusal(address, 500, _FAILED)
        return answer

    async def listen(self, socket: int, address: str) -> None:
        closed = self._sockets[socket] = asyncio.Event()

        async def hear(message: str) -> None:
            await self._storage.settled()
            if self._sockets.get(socket) is closed:
                self._browser.push(socket, message)

        try:
            await asgi.listen(self._app, self._scope(None, address, {}), hear, closed)
        finally:
            self.close(socket)

    def close(self, socket: int) -> None:
        if closed := self._sockets.pop(socket, None):
            closed.set()
            self._browser.push(socket, None)

    def _scope(self, method: str | None, address: str, headers: Mapping[str, str]) -> Scope:
        own = {"authorization": f"Bearer {self._key}", "cookie": self._cookies.header()}
        return asgi.scope_of(method, address, {**headers, **own})

    async def _refusal(self, address: str, status: int, reason: str) -> asgi.Answer:
        scope = {**asgi.scope_of("GET", address, {}), "app": self._app}
        return await asgi.request(refuse(Request(scope), status, reason), scope, b"")

    def _start_services(self) -> None:
        bots, database = BotWorker(self._browser, self._storage), self._storage.database
        self._services = assembly.services(database, bots, self._sharing, self._key, self._limits)
        self._app.state.services = self._services

    def _forget(self) -> None:
        """After a change could not be stored, the services start afresh, as they still hold it and would show it."""
        for socket in [*self._sockets]:
            self.close(socket)
        self._services.bot_pool.stop()
        self._start_services()
        self._services.bot_pool.call_later(SECONDS_BETWEEN_WRITES, self._services.games.bots.resume_all)

    async def _keep_checking(self) -> None:
        """This is how an open game hears of a move in another tab."""
        for number in count(1):
            await asyncio.sleep(CHECK_SECONDS)
            if self._sockets:
                with suppress(StorageError, BadInput):
                    async with self._storage.held():
                        self._services.games.live.check(heartbeat=number % CHECKS_A_HEARTBEAT == 0)
