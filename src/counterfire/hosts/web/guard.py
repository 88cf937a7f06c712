"""Checks on every request: another site gets nothing, a guest only what a link gives, and a member their own too."""

import re

from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from counterfire.files import disk, records
from counterfire.hosts.web.caller import Caller, identify
from counterfire.hosts.web.caller import is_host as is_host
from counterfire.hosts.web.club.membership import member_of
from counterfire.hosts.web.errors import refuse
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.limits import Limits, TooOften
from counterfire.hosts.web.sharing import Sharing
from counterfire.service.errors import StorageError

MAX_BODY = 256 * 1024
MAX_UPLOAD = records.MAX_BYTES + MAX_BODY
_BYTES_A_REQUEST = 32 * 1024
"""For the rate limit, each further 32 kB of a body counts as one more request."""

# All that guests may reach, so a new route is the host's alone. The links in these paths are secrets.
_WITH_A_LINK = re.compile(
    r"/c/.*|/api/games/[^/]+(/.*)?|/games/[^/]+/(join|rematch)|/key|/club/(join/[^/]+|in(/[^/]+)?)"
)
_TO_READ = re.compile(r"/|/(static|art|rules|aid)/.*|(/api)?/odds(/.*)?|/games/[^/]+(/(record|dice|code))?")
# All that members may reach besides. Each of these routes works with the caller's own games and content.
_FOR_MEMBERS = re.compile(r"/games(/lesson)?|/print|/api/(boards|drafts)/.*|/content(/.*)?|/club/(me(/.*)?|games/.*)")

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cache-control": b"private, no-cache",
    b"x-robots-tag": b"noindex",
}
_KEPT_A_MINUTE = {b"cache-control": b"max-age=60"}

Fault = tuple[int, str]


class Guard:
    def __init__(self, app: ASGIApp, sharing: Sharing, key: HostKey, limits: Limits) -> None:
        self.app, self.sharing, self.key, self.limits = app, sharing, key, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # A page may bring a policy of its own, as a self-contained report does.
                ours = _HEADERS | _KEPT_A_MINUTE if scope["path"].startswith("/static/") else _HEADERS
                given = {name for name, _ in message["headers"]}
                message["headers"] = [*message["headers"], *(own for own in ours.items() if own[0] not in given)]
            await send(message)

        app = self.app if scope["type"] == "lifespan" else self._app_or_refusal(scope)
        await app(scope, receive, send_with_headers)

    def _app_or_refusal(self, scope: Scope) -> ASGIApp:
        call = HTTPConnection(scope)
        caller = identify(call, self.sharing, self.key)
        if self.sharing.address_check.awaits(scope["path"]):
            return self.app
        fault = self._name_fault(caller) or _guest_fault(call, caller) or self._site_fault(call) or _size_fault(call)
        headers = None
        if not (fault or caller.is_host):
            try:
                self.limits.requests.spend(caller.address, 1 + _length(call) / _BYTES_A_REQUEST)
            except TooOften as error:
                fault, headers = (429, str(error)), {"Retry-After": str(error.seconds)}
        if not fault:
            return self.app
        return refuse(Request(scope), *fault, headers=headers) if scope["type"] == "http" else WebSocketClose(1008)

    def _name_fault(self, caller: Caller) -> Fault | None:
        if caller.by_known_name:
            return None
        where = self.sharing.url or "127.0.0.1 or localhost"
        remedy = "Behind a tunnel or a proxy, give its address on the Hosting page, or with --public-url."
        return 403, f"This server answers only at {where}. {remedy}"

    def _site_fault(self, call: HTTPConnection) -> Fault | None:
        site = call.headers.get("origin", "").lower()
        if _is_reading(call.scope) or not site or site == self.sharing.public_url:
            return None
        if site.partition("://")[2] == call.headers.get("host", "").lower():
            return None
        return 403, "This request came from another site, so it was refused."


def _guest_fault(call: HTTPConnection, caller: Caller) -> Fault | None:
    scope, path = call.scope, call.scope["path"]
    if caller.is_host or _WITH_A_LINK.fullmatch(path) or (_is_reading(scope) and _TO_READ.fullmatch(path)):
        return None
    if not _FOR_MEMBERS.fullmatch(path):
        return 403, "Only the host can do that. If you are the host, the front page says how to get in."
    try:
        member = member_of(call)
    except StorageError as error:
        return 503, str(error)
    return None if member else (403, "Only the host or a member can do that. The front page says how to get in.")


def _is_reading(scope: Scope) -> bool:
    return scope.get("method") in ("GET", "HEAD")


def _length(call: HTTPConnection) -> int:
    stated = call.headers.get("content-length", "")
    return int(stated[:20]) if stated.isdecimal() else 0


def _size_fault(call: HTTPConnection) -> Fault | None:
    uploading = call.scope["path"].endswith("/upload") and not call.scope["path"].startswith("/api/")
    if "transfer-encoding" in call.headers:
        return 411, "A request must state its length."
    # Only the host gets this far with a backup, whose limit is the disk.
    if call.scope["path"] == "/hosting/restore" or _length(call) <= (MAX_UPLOAD if uploading else MAX_BODY):
        return None
    limit = f"{records.MAX_BYTES // disk.MEGABYTE} MB" if uploading else f"{MAX_BODY // 1024} kB"
    return 413, f"That is larger than the limit of {limit}."
