"""Who is calling: the host or a guest, from where, and by what name."""

import socket
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import Scope

from counterfire.hosts.web import host_key
from counterfire.hosts.web.host_key import HostKey
from counterfire.hosts.web.sharing import Sharing

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
_LEFT_BY_PROXIES = ("forwarded", "via", "x-real-ip", "cf-connecting-ip")
_IN_SCOPE = "counterfire.caller"


class Caller(NamedTuple):
    address: str
    is_host: bool
    seems_local: bool
    """The request seems to come from this computer. That is no proof, as a tunnel or a bare proxy seems local too."""
    by_known_name: bool
    """The Host header is one of our own names. Otherwise another site could point its name at this computer."""


def identify(connection: HTTPConnection, sharing: Sharing, key: HostKey) -> Caller:
    name, peer = _name(connection.headers.get("host", "")), connection.client.host if connection.client else ""
    local = name in _LOOPBACK_NAMES and _is_loopback(peer) and not _is_proxied(connection, sharing)
    known = local or (sharing.on and _is_ours(name, sharing))
    caller = Caller(_address(connection, peer, sharing), any(map(key.fits, _keys_shown(connection))), local, known)
    connection.scope[_IN_SCOPE] = caller
    return caller


def caller_of(scope: Scope) -> Caller:
    caller: Caller = scope[_IN_SCOPE]
    return caller


def is_host(scope: Scope) -> bool:
    return caller_of(scope).is_host


def origin(connection: HTTPConnection, sharing: Sharing) -> str:
    """Where other devices find this server."""
    shared = sharing.url if sharing.public_url or is_host(connection.scope) else None
    return shared or f"http://{connection.headers['host']}"


def _keys_shown(connection: HTTPConnection) -> list[str]:
    kept = [value for name, value in connection.cookies.items() if name.startswith(host_key.COOKIE)]
    return [*kept, *(value.partition(" ")[2] for value in connection.headers.getlist("authorization"))]


def _name(host: str) -> str:
    return (host if host.endswith("]") else host.rsplit(":", 1)[0]).lower()


def _is_ours(name: str, sharing: Sharing) -> bool:
    public = _name(urlsplit(sharing.public_url).netloc) if sharing.public_url else None
    return name in (*_LOOPBACK_NAMES, public, *_own_names()) or _ip(name.strip("[]")) is not None


@cache
def _own_names() -> tuple[str, str]:
    name = socket.gethostname().lower()
    return name, f"{name}.local"


def _is_proxied(connection: HTTPConnection, sharing: Sharing) -> bool:
    marked = any(name in _LEFT_BY_PROXIES or name.startswith("x-forwarded-") for name in connection.headers)
    return marked or connection.headers.get("origin", "").lower() == sharing.public_url


def _address(connection: HTTPConnection, peer: str, sharing: Sharing) -> str:
    """The caller's address. Only the last in X-Forwarded-For is trusted, as the proxy itself added that one."""
    forwarded = ",".join(connection.headers.getlist("x-forwarded-for")) if sharing.public_url else ""
    return forwarded.rpartition(",")[2].strip()[:60] if forwarded and _is_loopback(peer) else peer


def _is_loopback(address: str) -> bool:
    found = _ip(address)
    return bool(found and found.is_loopback)


@lru_cache(maxsize=256)
def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None
