"""Finding a port and running the server."""

import errno
import socket
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

import uvicorn

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.store.database import Database, default_folder
from counterfire.web.app import create_app

PORTS_TRIED = 20
_TAKEN = {errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE)}


def serve(host: str, port: int, folder: Path | None, open_browser: bool, say: Callable[[str], None]) -> None:
    with listen(host, port) as listener:
        # Connections inherit this. Without it, each answer waits 40 ms for the one before to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        database = Database(folder or default_folder())
        address, bound = listener.getsockname()[:2]
        if port and bound != port:
            say(f"Port {port} is taken, so Counterfire uses port {bound} this time.")
        if not ip_address(address).is_loopback:
            say("Anyone who can reach this address can open, play and delete every game.")
        url = f"http://{_as_host(address)}:{bound}/"
        say(f"Games are kept in {database.path}")
        say(f"Counterfire is at {url} (Ctrl+C stops it)")
        if open_browser:
            # The socket already listens, so the browser's request waits for the server.
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        app = create_app(database, loopback=address in ("127.0.0.1", "::1"))
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])


def listen(host: str, port: int) -> socket.socket:
    """On that port or, if it is taken, the next free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    candidates = range(port, min(port + PORTS_TRIED, 65536))
    for candidate in candidates:
        try:
            return socket.create_server((host, candidate), family=family)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) not in _TAKEN:
                raise BadInput(f"cannot listen on {quoted(host)}, port {candidate}: {error}") from None
    raise BadInput(f"ports {port} to {candidates[-1]} are all taken; choose another with --port")


def _as_host(address: str) -> str:
    return "localhost" if ip_address(address).is_unspecified else f"[{address}]" if ":" in address else address
