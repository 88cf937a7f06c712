"""Finding a port and running the server."""

import errno
import gc
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.hosts.sqlite.database import Database, default_folder
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.web.app import create_app
from counterfire.hosts.web.overload import Load
from counterfire.hosts.web.sharing import Sharing, read_public_url, server_for, url_of

PORTS_TRIED = 20
_OWN_ADDRESSES = ("127.0.0.1", "::1")
_TAKEN = {errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE)}


def serve(
    host: str, port: int, folder: Path | None, public_url: str | None, open_browser: bool, say: Callable[[str], None]
) -> None:
    public = read_public_url(public_url) if public_url else None
    with ExitStack() as opened:
        listeners = [opened.enter_context(listen(host, port))]
        address, bound = listeners[0].getsockname()[:2]
        if port and bound != port:
            say(f"Port {port} is taken, so Counterfire uses port {bound} this time.")
        shared = address not in _OWN_ADDRESSES
        if shared and not ip_address(address).is_unspecified:
            # The host's token works only over loopback, so the server always listens there too.
            listeners.append(opened.enter_context(listen("127.0.0.1", bound)))
        database = Database(folder or default_folder())
        sharing = Sharing(HostNotes(database), bound, address if shared else None, public)
        app = create_app(database, sharing, Load())
        sharing.follow(app)
        _say_sharing(sharing, str(app.state.key), say)
        url = _own_url(listeners[-1])
        if database.backup:
            say(f"The games were upgraded for this release. A backup of them as they were is at {database.backup}")
        say(f"Games are kept in {database.path}")
        say(f"Counterfire is at {url}?token={app.state.key.token} (Ctrl+C stops it)")
        if open_browser:
            entrance = f"{url}?token={app.state.key.single_token()}"
            # The socket already listens, so the browser's request waits for the server.
            Thread(target=webbrowser.open, args=(entrance,), daemon=True).start()
        for listener in listeners:
            # Connections inherit this. Without it, each answer waits 40 ms for the one before to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _keep_pauses_short()
        # A service manager's stop then tidies up the workers, as Ctrl+C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            server_for(app).run(listeners)


def _keep_pauses_short() -> None:
    # Games make many objects and few cycles, and a full collection stops every game for a third of a second.
    gc.freeze()
    gc.set_threshold(20_000, 10, 500)
    # By default, a thread that has finished with the disk waits 5 ms for the GIL, several times a move.
    sys.setswitchinterval(0.001)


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


def _own_url(listener: socket.socket) -> str:
    return url_of("::1" if listener.family == socket.AF_INET6 else "127.0.0.1", listener.getsockname()[1]) + "/"


def _say_sharing(sharing: Sharing, key: str, say: Callable[[str], None]) -> None:
    if sharing.on:
        say(f"Shared at {sharing.url or 'every address of this computer'}: other devices need a link to get in.")
        say(f"The host's key is {key}")
        say("Enter it on the front page, to make games and campaigns at that address.")
    if sharing.moved_from:
        say(f"The address has changed: it was {sharing.moved_from}, so older links and QR codes lead nowhere.")
