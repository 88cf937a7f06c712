"""Sharing the server on the club's network, or at a public address."""

import re
import socket
from contextlib import suppress
from ipaddress import ip_address
from threading import Lock, Thread
from typing import TYPE_CHECKING

from starlette.types import ASGIApp

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.hosts.sqlite.host_notes import PUBLIC_URL, HostNotes
from counterfire.hosts.web.address_check import AddressCheck

if TYPE_CHECKING:
    import uvicorn

_LAST_SHARED = "shared-at"
# An address that is reserved for examples. Nothing is sent: it only makes the system choose an interface.
_OUTWARD = ("192.0.2.1", 9)


def find_address() -> str | None:
    """This computer's address on its network, if it is on one."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_OUTWARD)
        return str(probe.getsockname()[0])
    return None


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def server_for(app: ASGIApp, first: bool = True) -> "uvicorn.Server":
    """The server keeps no access log, since links are secrets. It leaves proxy headers to the guard."""
    # The browser edition has no uvicorn.
    import uvicorn

    from counterfire.hosts.web.http_protocol import BoundedHeaders

    lifespan: uvicorn.config.LifespanType = "auto" if first else "off"
    config = uvicorn.Config(
        app,
        http=BoundedHeaders,
        log_level="warning",
        access_log=False,
        lifespan=lifespan,
        proxy_headers=False,
        server_header=False,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        # People think for longer than the default of 5 s, and each move would then need a new connection.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def read_public_url(given: str, what: str = "--public-url") -> str:
    """Check the address's form, and write it as a browser writes its Origin header."""
    found = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", given.strip().lower())
    if not found:
        raise BadInput(f"{what} is like https://games.example.org, with no path; not {quoted(given)}")
    scheme, name, port = found.groups("")
    return f"{scheme}://{name}{'' if (scheme, port) in (('http', ':80'), ('https', ':443')) else port}"


class Sharing:
    """Either a flag gave an address for the whole run, or the host's button opens a second listener."""

    def __init__(
        self, notes: HostNotes, port: int = 0, given: str | None = None, public_url: str | None = None
    ) -> None:
        self._flagged, self.address, self.public_url_is_fixed = given or public_url, given, bool(public_url)
        self.public_url = public_url or notes.get(PUBLIC_URL) or None
        self.address_check = AddressCheck()
        self._notes, self._port = notes, port
        self._running: tuple[uvicorn.Server, Thread] | None = None
        self._lock = Lock()

    @property
    def given(self) -> str | None:
        """An address that the buttons for the club's network have no say over."""
        return self._flagged or (None if self.address else self.public_url)

    @property
    def port(self) -> int:
        return self._port

    @property
    def on(self) -> bool:
        return bool(self.address or self.public_url)

    @property
    def url(self) -> str | None:
        known = self.address and not ip_address(self.address).is_unspecified
        return self.public_url or (url_of(self.address, self._port) if self.address and known else None)

    @property
    def moved_from(self) -> str | None:
        """The address that the club was last given, if it is no longer this one."""
        last = self._notes.get(_LAST_SHARED)
        return last if self.url and last != self.url else None

    def set_public_url(self, typed: str) -> None:
        """An address is taken only if it leads here. An empty one switches it off."""
        url = typed.strip() and read_public_url(typed if "://" in typed else f"https://{typed.strip()}", "An address")
        if self.public_url_is_fixed and url != self.public_url:
            raise BadInput("Counterfire was started with --public-url. Start it without that to set an address here.")
        if url:
            self.address_check.check(url)
        if not self.public_url_is_fixed:
            self._notes.put(PUBLIC_URL, url)
            self.public_url = url or None

    def accept_move(self) -> None:
        if self.url:
            self._notes.put(_LAST_SHARED, self.url)

    def act(self, action: str, app: ASGIApp) -> None:
        """Carry out one of the host's sharing buttons."""
        match action:
            case "start":
                self.start(app)
            case "stop":
                self.stop()
            case "noted":
                self.accept_move()

    def start(self, app: ASGIApp) -> None:
        if not self.given:
            address = find_address()
            if not address:
                raise BadInput("This computer is on no network. Join the club's Wi-Fi or a phone's hotspot first.")
            self._listen(app, address)
        self.follow(app)

    def follow(self, app: ASGIApp) -> None:
        """Keep up with a laptop that has moved to another network."""
        pinned = self.public_url or self.given not in (None, "0.0.0.0")
        if self.on and not pinned and (address := find_address()):
            if self.given:
                self.address = address
            else:
                self._listen(app, address)
        if self.url and not self._notes.get(_LAST_SHARED):
            self.accept_move()

    def stop(self) -> None:
        with self._lock:
            self._stop()

    def _listen(self, app: ASGIApp, address: str) -> None:
        with self._lock:
            if address == self.address:
                return
            self._stop()
            try:
                listener = socket.create_server((address, self._port))
            except OSError as error:
                raise BadInput(f"Cannot share at {address}, port {self._port}: {error.strerror}") from None
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.address, self._port = listener.getsockname()
            server = server_for(app, first=False)
            self._running = server, Thread(target=server.run, args=([listener],), daemon=True)
            self._running[1].start()

    def _stop(self) -> None:
        if self._running:
            server, thread = self._running
            self._running = self.address = None
            server.should_exit = True
            thread.join(5)
