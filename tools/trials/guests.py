"""A game's players as the server sees them, at little cost to the cores that they share with it."""

import asyncio
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.web.server import Seated

PROXIED = ("--public-url", "http://localhost")
"""The server's flags. Each game then comes from an address of its own, with its own rate limit."""
_LENGTH = re.compile(rb"content-length: (\d+)")
_FROM_A_BROWSER = {
    "Host": "localhost",
    "Connection": "keep-alive",
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0",
    "Content-Type": "application/json",
    "Accept": "*/*",
    "Origin": "http://localhost",
    "Sec-Fetch-Site": "same-origin",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Dest": "empty",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
}
_HEAD = "".join(f"{name}: {value}\r\n" for name, value in _FROM_A_BROWSER.items())


@dataclass
class Guests:
    """They are behind a proxy, each with a link."""

    port: int
    address: str
    links: dict[str, str]
    revision: int
    _line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def listen(self, seat: str) -> ClientConnection:
        live, headers = f"ws://127.0.0.1:{self.port}/api{self.links[seat]}/live", {"X-Forwarded-For": self.address}
        return await connect(live, additional_headers=headers, proxy=None, ping_interval=None)

    async def post(self, route: str, seat: str, choices: list[str]) -> bytes:
        if not self._line or self._line[0].at_eof():
            self._line = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._line
        body = json.dumps({"seat": seat, "revision": self.revision, "choices": choices})
        head = f"POST /api{self.links[seat]}/{route} HTTP/1.1\r\n{_HEAD}X-Forwarded-For: {self.address}"
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await reader.readuntil(b"\r\n\r\n")
        told = await reader.readexactly(int(_LENGTH.findall(answer)[0]))
        assert answer.startswith(b"HTTP/1.1 200"), told
        return told

    async def draft(self, seat: str, choices: list[str]) -> None:
        """The page asks for a preview after each click. Here each choice takes one."""
        for count in range(1, len(choices) + 1):
            answer = await self.post("preview", seat, choices[:count])
            assert not answer.startswith(b'{"refusal"'), answer

    async def give(self, seat: str, choices: list[str]) -> bytes:
        told = await self.post("orders", seat, choices)
        self.revision += 1
        return told

    async def leave(self, sockets: Iterable[ClientConnection]) -> None:
        if self._line:
            self._line[1].close()
        await asyncio.gather(*(socket.close() for socket in sockets))


def cpu_seconds(server: psutil.Process) -> float:
    times = server.cpu_times()
    return times.user + times.system


def seated(client: Any, port: int, number: int, record: bytes) -> Guests:
    """The host's client opens the record, and a friend joins if there is a seat for one."""
    pages = [first := Seated.upload(client, record, "friend")]
    if any(place["invitation"] for place in first.position()["company"]["places"].values()):
        pages.append(first.joined_by(client))
    positions = [page.position() for page in pages]
    client.cookies.clear()
    links = {position["seat"]: page.page for page, position in zip(pages, positions, strict=True)}
    return Guests(port, f"10.0.{number // 256}.{number % 256}", links, positions[-1]["revision"])
