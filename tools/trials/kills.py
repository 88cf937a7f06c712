"""Killing the server in mid-play, again and again. Nothing that it acknowledged may be lost, and nothing damaged."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import date, timedelta
from itertools import count
from random import Random
from typing import Any

import httpx
import typer

from counterfire.api.session import read_record, verify
from counterfire.campaign import archive
from counterfire.files import records
from counterfire.hosts.sqlite.database import FILE_NAME, Database
from counterfire.hosts.sqlite.games import GameStore
from tests.campaign.browsing import report_form
from tests.web.server import Seated
from tools.trials.scripts import TWO_SIDED, own_server, script


class Player:
    """Plays one game after another as fast as the server answers."""

    def __init__(self, scenario: str) -> None:
        self.scenario, self.seeds, self.script = scenario, count(), script(scenario, 0)
        self.page, self.played, self.acknowledged, self.unanswered = "", 0, 0, 0

    def check(self, client: Any, games: GameStore) -> None:
        """The order in flight at the kill may have been stored or not, but only whole."""
        if not self.page:
            return
        game = games.find(self.page.removeprefix("/games/"))
        stored = records.dump(game.session.header, game.rows)
        in_flight = stored != self.script.record(self.played)
        self.played, self.unanswered = self.played + in_flight, self.unanswered + in_flight
        assert stored == self.script.record(self.played), f"{self.scenario}: a move was lost or half-written"
        self.revision = Seated(client, self.page).position()["revision"]
        assert self.revision == 1 + self.played

    def act(self, client: Any) -> None:
        if not self.page or self.played == len(self.script.orders):
            following = script(self.scenario, next(self.seeds) % 2)
            page = Seated.upload(client, following.record(0)).page
            self.script, self.page, self.played, self.revision = following, page, 0, 1
        order = self.script.orders[self.played]
        body = {"seat": order.seat, "revision": self.revision, "choices": order.choices}
        client.post(f"/api{self.page}/orders", json=body).raise_for_status()
        self.played, self.revision, self.acknowledged = self.played + 1, self.revision + 1, self.acknowledged + 1


class Organiser:
    """Reports one result after another."""

    def __init__(self, client: Any) -> None:
        self.desk = client.post("/campaigns/solo").url.path.removesuffix("/players/1")
        self.stored = self.acknowledged = self.unanswered = 0

    def check(self, client: Any, _: GameStore) -> None:
        found = len(archive.parse(client.get(f"{self.desk}/export/campaign.json").content).campaign.results)
        assert self.stored <= found <= self.stored + 1, "a campaign lost a result"
        self.stored, self.unanswered = found, self.unanswered + found - self.stored

    def act(self, client: Any) -> None:
        # Dates that lie far apart keep the form from asking whether this is the same game again.
        form = report_form(2, date=date(1950, 1, 1) + timedelta(days=8 * self.stored))
        assert client.post(f"{self.desk}/players/1/report", data=form, follow_redirects=False).status_code == 303
        self.stored, self.acknowledged = self.stored + 1, self.acknowledged + 1
        time.sleep(0.02)


def until_it_dies(actor: Player | Organiser, client: Any) -> None:
    with suppress(httpx.TransportError):
        while True:
            actor.act(client)


def main(kills: int = 100) -> None:
    luck, scenarios = Random(0), (*TWO_SIDED, "air-assault/allied-vip")
    for scenario in scenarios:
        script(scenario, 0), script(scenario, 1)
    with own_server() as server, server.client() as client, ThreadPoolExecutor(len(scenarios) + 1) as pool:
        actors: list[Player | Organiser] = [*map(Player, scenarios), Organiser(client)]
        for _ in range(kills):
            before = sum(actor.acknowledged for actor in actors)
            playing = [pool.submit(until_it_dies, actor, client) for actor in actors]
            while sum(actor.acknowledged for actor in actors) < before + 5 and not any(own.done() for own in playing):
                time.sleep(0.01)
            time.sleep(luck.uniform(0, 0.4))
            server.kill()
            for own in playing:
                own.result(timeout=60)
            server.restart()
            with closing(Database(server.folder)) as database:
                for actor in actors:
                    actor.check(client, GameStore(database))
        with closing(Database(server.folder)) as database, closing(sqlite3.connect(server.folder / FILE_NAME)) as raw:
            assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            games = GameStore(database)
            replayed = [verify(*read_record(games.get(listed.id).session.record())) for listed in games.listings()]
    moves, unanswered = sum(own.acknowledged for own in actors[:-1]), sum(own.unanswered for own in actors)
    print(f"{kills} kills: all {moves} moves and {actors[-1].acknowledged} campaign results were kept.")
    print(f"{unanswered} more were stored whole but not yet answered. All {len(replayed)} games replay.")


if __name__ == "__main__":
    typer.run(main)
