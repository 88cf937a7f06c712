"""Measures the server's CPU for a move beside another release's, and fails unless it is half or less in each game.

Give it the Python of that release's checkout: `python -m tools.bench_server ../other/.venv/bin/python`.
"""

import asyncio
import json
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
import typer
from websockets.asyncio.client import ClientConnection

from tests.web.server import Server
from tools.bench_beside import keep_to_one_core
from tools.trials.guests import PROXIED, Guests, cpu_seconds, seated

SCENARIOS = ("airstrike/first-strike", "air-assault/allied-vip", "air-power/village", "tank-aces/scrapyard-500")
MOST_SHARE = 0.5
_ORDERS_SO_FAR = re.compile(rb'"orders":(\d+)')
_SCRIPTS = """
import json, sys, pathlib, counterfire
sys.path.insert(0, str(pathlib.Path(counterfire.__file__).parents[2]))
from tools.trials.scripts import script
for seed in sys.argv[2:]:
    game = script(sys.argv[1], int(seed))
    orders = [(sum(not row.draft for row in game.rows[: o.rows_before]), o.seat, o.choices) for o in game.orders]
    print(json.dumps([game.record(0).decode(), orders]))
"""
"""Each release plays its own bot's games, since the rules and the notation may differ."""


@dataclass
class Table:
    guests: Guests
    orders: dict[int, tuple[str, list[str]]]
    """By the number of orders before each, since the server answers some questions for a lone player."""
    sockets: list[ClientConnection]
    played: int

    async def draft(self) -> None:
        await self.guests.draft(*self.orders[self.played])

    async def move(self) -> None:
        self.played = int(_ORDERS_SO_FAR.findall(await self.guests.give(*self.orders[self.played]))[-1])
        for socket in self.sockets:
            while f'"revision":{self.guests.revision}'.encode() not in await socket.recv(decode=False):
                pass


@dataclass
class Release:
    server: Any
    tables: list[Table] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    moves: int = 0

    async def set_up(self, scenario: str, seeds: range) -> None:
        command = [self.server.python, "-P", "-c", _SCRIPTS, scenario, *map(str, seeds)]
        with self.server.guest(headers={"Authorization": f"Bearer {self.server.key}"}) as client:
            for seed, line in zip(seeds, subprocess.check_output(command).splitlines(), strict=True):
                record, orders = json.loads(line)
                guests = seated(client, self.server.port, seed, record.encode())
                sockets = [await guests.listen(seat) for seat in guests.links]
                script = {before: (seat, choices) for before, seat, choices in orders}
                self.tables.append(Table(guests, script, sockets, min(script)))

    async def play_a_round(self) -> None:
        """Each game that goes on makes one move. No two requests overlap, so no two moves share a commit."""
        playing = [table for table in self.tables if table.played in table.orders]
        process = psutil.Process(self.server.process.pid)
        for part in (Table.draft, Table.move):
            before = cpu_seconds(process)
            for table in playing:
                await part(table)
            self.seconds[part.__name__] += cpu_seconds(process) - before
        self.moves += len(playing)

    @property
    def finished(self) -> bool:
        return not any(table.played in table.orders for table in self.tables)

    def milliseconds(self, *parts: str) -> float:
        return 1000 * sum(self.seconds[part] for part in parts) / self.moves


async def measure(servers: list[Any], scenario: str, seeds: range) -> list[Release]:
    """The releases take turns, so that a busy machine slows both alike."""
    releases = [Release(server) for server in servers]
    for release in releases:
        await release.set_up(scenario, seeds)
    while not all(release.finished for release in releases):
        for release in releases:
            await release.play_a_round()
    for table in (table for release in releases for table in release.tables):
        await table.guests.leave(table.sockets)
    return releases


def main(python: str, games: int = 8, seed: int = 100, scenario: list[str] | None = None) -> None:
    keep_to_one_core()
    missed = False
    with ExitStack() as opened:
        folders = {own: Path(opened.enter_context(TemporaryDirectory())) for own in (python, sys.executable)}
        servers = [opened.enter_context(Server(folder, more=PROXIED, python=own)) for own, folder in folders.items()]
        for name in scenario or SCENARIOS:
            theirs, ours = asyncio.run(measure(servers, name, range(seed, seed + games)))
            print(f"{name}, {ours.moves} moves against {theirs.moves}:")
            for what, parts in (("a move", ["move"]), ("with its previews", ["move", "draft"])):
                new, old = ours.milliseconds(*parts), theirs.milliseconds(*parts)
                missed |= new > MOST_SHARE * old
                print(f"  {what}: {new:.2f} ms against {old:.2f}, which is {new / old:.2f} ×", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    typer.run(main)
