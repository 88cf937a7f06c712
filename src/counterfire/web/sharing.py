"""Sharing the server on the club's network."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from threading import Lock, Thread

import uvicorn
from starlette.types import ASGIApp

from counterfire.engine import BadInput
from counterfire.store.host_notes import HostNotes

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


def server_for(app: ASGIApp, first: bool = True) -> uvicorn.Server:
    """With no access log, since a campaign's links are secrets."""
    lifespan: uvicorn.config.LifespanType = "auto" if first else "off"
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, lifespan=lifespan))


class Sharing:
    """Either `--host` gave an address for the whole run, or the host's button opens a second listener."""

    def __init__(self, notes: HostNotes, port: int = 0, given: str | None = None) -> None:
        self.given, self.address = given, given
        self._notes, self._port = notes, port
        self._running: tuple[uvicorn.Server, Thread] | None = None
        self._lock = Lock()

    @property
    def on(self) -> bool:
        return self.address is not None

    @property
    def url(self) -> str | None:
        known = self.address and not ip_address(self.address).is_unspecified
        return url_of(self.address, self._port) if self.address and known else None

    @property
    def moved_from(self) -> str | None:
        """The address that the club was last given, if it is no longer this one."""
        last = self._notes.get(_LAST_SHARED)
        return last if self.url and last != self.url else None

    def accept_move(self) -> None:
        if self.url:
            self._notes.put(_LAST_SHARED, self.url)

    def start(self, app: ASGIApp) -> None:
        if not self.given:
            address = find_address()
            if not address:
                raise BadInput("This computer is on no network. Join the club's Wi-Fi or a phone's hotspot first.")
            self._listen(app, address)
        self.follow(app)

    def follow(self, app: ASGIApp) -> None:
        """Keep up with a laptop that has moved to another network."""
        pinned = self.given not in (None, "0.0.0.0")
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
