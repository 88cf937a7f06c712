"""Checks on every request: another site in the same browser gets nothing, and another device only what it is given."""

import re
from contextlib import suppress
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from counterfire.files import disk, records
from counterfire.web.errors import refuse
from counterfire.web.sharing import Sharing

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
MAX_BODY = 256 * 1024
MAX_UPLOAD = records.MAX_BYTES + MAX_BODY

# All that other devices may reach, so a new route is the host's alone. A campaign's link and a game's id are secrets.
_WITH_A_LINK = re.compile(r"/c/.*|/api/games/[^/]+(/.*)?")
_TO_READ = re.compile(r"/(static|art|rules|aid)/.*|(/api)?/odds(/.*)?|/games/[^/]+(/record)?")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def is_host(scope: Scope) -> bool:
    """The host connects by loopback. The name counts too, or another site could point its own at this computer."""
    host = Headers(scope=scope).get("host", "").lower()
    name = host if host.endswith("]") else host.rsplit(":", 1)[0]
    with suppress(ValueError):
        return name in LOOPBACK_NAMES and ip_address((scope.get("client") or ("",))[0]).is_loopback
    return False


class Guard:
    def __init__(self, app: ASGIApp, sharing: Sharing) -> None:
        self.app = app
        self.sharing = sharing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._answerer(scope) if scope["type"] == "http" else self.app)(scope, receive, send_with_headers)

    def _answerer(self, scope: Scope) -> ASGIApp:
        if scope["path"] == "/" and self.sharing.on and not is_host(scope):
            return RedirectResponse("/c/", 303)
        fault = self._guest_fault(scope) or _request_fault(scope)
        return refuse(Request(scope), *fault) if fault else self.app

    def _guest_fault(self, scope: Scope) -> tuple[int, str] | None:
        if is_host(scope):
            return None
        if not self.sharing.on:
            return 403, "This server answers only at 127.0.0.1 or localhost."
        if _WITH_A_LINK.fullmatch(scope["path"]) or (_is_reading(scope) and _TO_READ.fullmatch(scope["path"])):
            return None
        return 403, "Only the computer that runs Counterfire can do that."


def _is_reading(scope: Scope) -> bool:
    return scope["method"] in ("GET", "HEAD")


def _request_fault(scope: Scope) -> tuple[int, str] | None:
    if _is_reading(scope):
        return None
    headers = Headers(scope=scope)
    if "origin" in headers and headers["origin"].lower().partition("://")[2] != headers.get("host", "").lower():
        return 403, "This request came from another site, so it was refused."
    return _size_fault(headers, uploading=scope["path"].endswith("/upload"))


def _size_fault(headers: Headers, uploading: bool) -> tuple[int, str] | None:
    if "transfer-encoding" in headers:
        return 411, "A request must state its length."
    if int(headers.get("content-length", 0)) <= (MAX_UPLOAD if uploading else MAX_BODY):
        return None
    limit = f"{records.MAX_BYTES // disk.MEGABYTE} MB" if uploading else f"{MAX_BODY // 1024} kB"
    return 413, f"That is larger than the limit of {limit}."
