"""Many live games at once: the time from a move to the opponent's page, the server's memory, and its capacity."""

import asyncio
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

import psutil
import typer
from websockets.asyncio.client import ClientConnection

from counterfire.hosts.web.overload import MOST_OF_A_CORE
from tools.trials.guests import PROXIED, Guests, cpu_seconds, seated
from tools.trials.scripts import TWO_SIDED, Order, Script, own_server, script

MOST_MILLISECONDS = 100
MOST_MEGABYTES = 500
SEEDS = 12
DRAFTED_MOVES = 5
"""After its timed moves, each game makes so many with their previews, for the capacity."""
_SECONDS_A_DRAFTED_MOVE = 4
_PATIENCE_SECONDS = 30
_REVISION = re.compile(rb'"revision":(\d+)')


class Figures(NamedTuple):
    delay: float
    """The 95th percentile, in milliseconds."""
    megabytes: float
    capacity: float


@dataclass
class Table:
    guests: Guests
    orders: list[Order]
    sent: dict[tuple[str, int], float] = field(default_factory=dict)
    """When each move went, by the seat that has yet to hear of it and the revision that it makes."""
    delays: list[float] = field(default_factory=list)

    async def listen(self, seat: str, socket: ClientConnection) -> None:
        while True:
            found = _REVISION.search(await socket.recv(decode=False))
            if found and (sent := self.sent.pop((seat, int(found[1])), None)):
                self.delays.append(1000 * (time.perf_counter() - sent))

    async def play(self, start: float) -> None:
        """A move that is late is timed from when it was due, so that a slow server cannot slow its own clock."""
        guests = self.guests
        for number, order in enumerate(self.orders[:-DRAFTED_MOVES]):
            await asyncio.sleep(start + number - time.perf_counter())
            self.sent |= {(seat, guests.revision + 1): start + number for seat in guests.links if seat != order.seat}
            await guests.give(order.seat, order.choices)
        while self.sent:
            await asyncio.sleep(0.05)

    async def draft_and_play(self, start: float) -> None:
        for number, order in enumerate(self.orders[-DRAFTED_MOVES:]):
            await asyncio.sleep(start + number * _SECONDS_A_DRAFTED_MOVE - time.perf_counter())
            await self.guests.draft(order.seat, order.choices)
            await self.guests.give(order.seat, order.choices)


def stretches(scenarios: tuple[str, ...], moves: int) -> Iterator[tuple[Script, int]]:
    """Each kind of game in turn, from a point picked at random among those that leave enough moves."""
    luck = Random(0)
    for name in cycle(scenarios):
        game = luck.choice([own for seed in range(SEEDS) if len((own := script(name, seed)).orders) > moves])
        yield game, luck.randrange(len(game.orders) - moves)


async def play_all(tables: list[Table], server: psutil.Process) -> tuple[float, float]:
    """The server's CPU seconds for the timed moves, and for the drafted ones."""
    sockets = [(own, seat, await own.guests.listen(seat)) for own in tables for seat in own.guests.links]
    listening = [asyncio.create_task(table.listen(seat, socket)) for table, seat, socket in sockets]
    spent = []
    for play, pace in ((Table.play, 1), (Table.draft_and_play, _SECONDS_A_DRAFTED_MOVE)):
        start, before = time.perf_counter() + 1, cpu_seconds(server)
        async with asyncio.timeout(pace * len(tables[0].orders) + _PATIENCE_SECONDS):
            await asyncio.gather(*(play(own, start + pace * n / len(tables)) for n, own in enumerate(tables)))
        spent.append(cpu_seconds(server) - before)
    for task in listening:
        task.cancel()
    await asyncio.gather(*(table.guests.leave([socket]) for table, _, socket in sockets))
    return spent[0], spent[1]


def run(games: int, moves: int, scenarios: tuple[str, ...]) -> Figures:
    length = moves + DRAFTED_MOVES
    with own_server(*PROXIED) as server:
        with server.client(headers={"Authorization": f"Bearer {server.key}"}) as client:
            tables = [
                Table(seated(client, server.port, number, game.record(played)), game.orders[played:][:length])
                for number, (game, played) in enumerate(islice(stretches(scenarios, length), games))
            ]
        process = psutil.Process(server.process.pid)
        timed, drafted = asyncio.run(play_all(tables, process))
        megabytes = sum(own.memory_info().rss for own in (process, *process.children(True))) / 2**20
    cuts = quantiles([delay for table in tables for delay in table.delays], n=100)
    bare, whole = 1000 * timed / (games * moves), 1000 * drafted / (games * DRAFTED_MOVES)
    print(f"{games * moves} moves: median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms, 99th {cuts[98]:.0f} ms")
    print(f"  the server's CPU: {bare:.1f} ms a move, {whole:.1f} ms with its previews; {megabytes:.0f} MB", flush=True)
    return Figures(cuts[94], megabytes, 1000 * MOST_OF_A_CORE / whole)


def main(games: int = 400, moves: int = 45, runs: int = 3, scenario: list[str] | None = None) -> None:
    try:
        results = [run(games, moves, tuple(scenario or TWO_SIDED)) for _ in range(runs)]
    except TimeoutError:
        sys.exit(f"The server fell over {_PATIENCE_SECONDS} s behind. Is the machine idle? Try fewer --games.")
    slow, large = median(own.delay for own in results), max(own.megabytes for own in results)
    capacity = median(own.capacity for own in results)
    print(f"95th percentile {slow:.0f} ms (limit {MOST_MILLISECONDS}); {large:.0f} MB (limit {MOST_MEGABYTES})")
    print(f"Capacity: {capacity:.0f} moves a second with their previews, leaving {1 - MOST_OF_A_CORE:.0%} of a core")
    sys.exit(slow >= MOST_MILLISECONDS or large >= MOST_MEGABYTES)


if __name__ == "__main__":
    typer.run(main)
