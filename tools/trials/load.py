"""Many live games at once: the time from a move to the opponent's page, and the server's memory."""

import asyncio
import json
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles
from typing import Any

import psutil
import typer
from websockets.asyncio.client import ClientConnection, connect

from tests.web.server import Seated
from tools.trials.scripts import TWO_SIDED, Order, Script, own_server, script

MOST_MILLISECONDS = 100
MOST_MEGABYTES = 500
SEEDS = 12
_PATIENCE_SECONDS = 30
_REVISION = re.compile(r'"revision":(\d+)')


@dataclass
class Table:
    """Two guests behind a proxy, each with a link and a socket."""

    address: str
    links: dict[str, str]
    orders: list[Order]
    revision: int
    sent: dict[tuple[str, int], float] = field(default_factory=dict)
    """When each move went, by the seat that has yet to hear of it and the revision that it makes."""
    delays: list[float] = field(default_factory=list)

    async def listen(self, seat: str, socket: ClientConnection) -> None:
        async for message in socket:
            if (found := _REVISION.search(str(message))) and (sent := self.sent.pop((seat, int(found[1])), None)):
                self.delays.append(1000 * (time.perf_counter() - sent))

    async def play(self, port: int, start: float) -> None:
        """A move that is late is timed from when it was due, so that a slow server cannot slow its own clock."""
        await asyncio.sleep(start - time.perf_counter() - 0.5)
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for number, order in enumerate(self.orders):
            await asyncio.sleep(start + number - time.perf_counter())
            body = json.dumps({"seat": order.seat, "revision": self.revision, "choices": order.choices})
            self.revision += 1
            self.sent |= {(seat, self.revision): start + number for seat in self.links if seat != order.seat}
            head = f"POST /api{self.links[order.seat]}/orders HTTP/1.1\r\nHost: localhost\r\n"
            head += f"X-Forwarded-For: {self.address}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
            writer.write(f"{head}\r\n\r\n{body}".encode())
            answer = (await reader.readuntil(b"\r\n\r\n")).decode()
            told = await reader.readexactly(int(re.findall(r"content-length: (\d+)", answer)[0]))
            assert answer.startswith("HTTP/1.1 200"), told
        writer.close()


def stretches(scenarios: tuple[str, ...], moves: int) -> Iterator[tuple[Script, int]]:
    """Each kind of game in turn, from a point picked at random among those that leave enough moves."""
    luck = Random(0)
    for name in cycle(scenarios):
        game = luck.choice([own for seed in range(SEEDS) if len((own := script(name, seed)).orders) > moves])
        yield game, luck.randrange(len(game.orders) - moves)


def seat_players(client: Any, number: int, game: Script, played: int, moves: int) -> Table:
    first = Seated.upload(client, game.record(played), "friend")
    pages = [first, first.joined_by(client)]
    positions = [page.position() for page in pages]
    client.cookies.clear()
    links = {position["seat"]: page.page for page, position in zip(pages, positions, strict=True)}
    return Table(f"10.0.{number // 256}.{number % 256}", links, game.orders[played:][:moves], positions[1]["revision"])


async def play_all(tables: list[Table], port: int) -> None:
    listening = []
    for table in tables:
        for seat, link in table.links.items():
            headers = {"X-Forwarded-For": table.address}
            socket = await connect(f"ws://127.0.0.1:{port}/api{link}/live", additional_headers=headers, proxy=None)
            listening.append((socket, asyncio.create_task(table.listen(seat, socket))))
    start = time.perf_counter() + 2
    async with asyncio.timeout(len(tables[0].orders) + _PATIENCE_SECONDS):
        await asyncio.gather(*(own.play(port, start + number / len(tables)) for number, own in enumerate(tables)))
        while any(table.sent for table in tables):
            await asyncio.sleep(0.05)
    await asyncio.gather(*(socket.close() for socket, _ in listening))


def run(games: int, moves: int, scenarios: tuple[str, ...]) -> tuple[float, float]:
    with own_server("--public-url", "http://localhost") as server:
        with server.client(headers={"Authorization": f"Bearer {server.key}"}) as client:
            chosen = enumerate(islice(stretches(scenarios, moves), games))
            tables = [seat_players(client, number, *stretch, moves) for number, stretch in chosen]
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        asyncio.run(play_all(tables, server.port))
        work = 1000 * (sum(process.cpu_times()[:2]) - before) / (games * moves)
        megabytes = sum(own.memory_info().rss for own in (process, *process.children(True))) / 2**20
    cuts = quantiles([delay for table in tables for delay in table.delays], n=100)
    delays = f"median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms, 99th {cuts[98]:.0f} ms"
    print(f"{games * moves} moves: {delays}; {work:.1f} ms of the server's CPU a move; {megabytes:.0f} MB", flush=True)
    return cuts[94], megabytes


def main(games: int = 200, moves: int = 45, runs: int = 3, scenario: list[str] | None = None) -> None:
    results = [run(games, moves, tuple(scenario or TWO_SIDED)) for _ in range(runs)]
    slow, large = median(delay for delay, _ in results), max(megabytes for _, megabytes in results)
    print(f"95th percentile {slow:.0f} ms (limit {MOST_MILLISECONDS}); {large:.0f} MB (limit {MOST_MEGABYTES})")
    sys.exit(slow >= MOST_MILLISECONDS or large >= MOST_MEGABYTES)


if __name__ == "__main__":
    typer.run(main)
