"""Checks on every request, so that another site open in the same browser can neither read nor play."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from counterfire.files import disk, records
from counterfire.web.errors import refuse

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
MAX_BODY = 256 * 1024
MAX_UPLOAD = records.MAX_BYTES + MAX_BODY

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, loopback: bool) -> None:
        self.app = app
        self.loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = self._fault(scope) if scope["type"] == "http" else None
        await (refuse(Request(scope), *fault) if fault else self.app)(scope, receive, send_with_headers)

    def _fault(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = host if host.endswith("]") else host.rsplit(":", 1)[0]
        if self.loopback and name not in LOOPBACK_NAMES:
            return 403, "This server answers only at 127.0.0.1 or localhost."
        if scope["method"] in ("GET", "HEAD"):
            return None
        if "origin" in headers and headers["origin"].lower().partition("://")[2] != host:
            return 403, "This request came from another site, so it was refused."
        return _size_fault(headers, uploading=scope["path"].endswith("/upload"))


def _size_fault(headers: Headers, uploading: bool) -> tuple[int, str] | None:
    if "transfer-encoding" in headers:
        return 411, "A request must state its length."
    if int(headers.get("content-length", 0)) <= (MAX_UPLOAD if uploading else MAX_BODY):
        return None
    limit = f"{records.MAX_BYTES // disk.MEGABYTE} MB" if uploading else f"{MAX_BODY // 1024} kB"
    return 413, f"That is larger than the limit of {limit}."
