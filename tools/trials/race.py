"""Two clients send a move for the same revision at once, to one server or to two that share a folder."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from typing import Any

import typer

from tests.web.server import Seated, Server
from tools.trials.scripts import own_server, script

HEXES, WAYS = ("0910", "0912"), ("1 hex north", "1 hex south")


def race(clients: list[Any], races: int) -> list[int]:
    """How many each client won."""
    wins, gun = [0, 0], Barrier(2, timeout=60)

    def send(client: Any, page: str, hex_: str) -> Any:
        order = {"seat": "blue", "revision": 1, "choices": ["move heavy-tank-6", f"to {hex_}"]}
        client.get(f"/api{page}")
        gun.wait()
        return client.post(f"/api{page}/orders", json=order)

    with ThreadPoolExecutor(2) as pool:
        for _ in range(races):
            game = Seated.upload(clients[0], script("airstrike/first-strike", 0).record(0))
            answers = list(pool.map(send, clients, [game.page] * 2, HEXES))
            winner = [answer.status_code for answer in answers].index(200)
            assert answers[1 - winner].status_code == 409
            assert "moved on" in answers[1 - winner].json()["reason"]
            for client in clients:
                log = [entry["line"]["text"] for entry in Seated(client, game.page).position()["log"]]
                assert [line for line in log if "moves" in line] == [f"Heavy Tank 6 moves {WAYS[winner]}."]
            wins[winner] += 1
    return wins


def main(races: int = 200) -> None:
    with own_server() as server, Server(server.folder) as second:
        for where, servers in (("one server", (server, server)), ("two servers", (server, second))):
            with servers[0].client() as one, servers[1].client() as other:
                wins = race([one, other], races)
            print(f"{races} races on {where}: won {wins[0]} and {wins[1]}; every loser was told.")


if __name__ == "__main__":
    typer.run(main)
