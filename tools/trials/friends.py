"""Two browsers play each two-sided game to its end, with a reload and a server restart on the way."""

import re
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import typer
from playwright.sync_api import Browser, expect, sync_playwright

from counterfire.api.autoplay import next_order
from counterfire.api.session import read_record, verify
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from tests.web.chromium import launch
from tests.web.player import invite
from tools.trials.scripts import TWO_SIDED, as_suggested, ending, own_server

RELOAD_AT, RESTART_AT = 8, 16
MOST_SECONDS = 1800


class Friend:
    """Each order is the `regular` bot's. It is handed to the page as a suggestion, and the page then gives it."""

    def __init__(self, browser: Browser, games: GameStore, width: int, **settings: Any) -> None:
        self.games, self.faults = games, list[object]()
        context = browser.new_context(viewport={"width": width, "height": 800}, reduced_motion="reduce", **settings)
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.route("**/suggestion", lambda route: route.fulfill(json=self._suggestion()))

    @property
    def link(self) -> str:
        return self.page.url.rpartition("/")[2]

    def give_order(self) -> None:
        page = self.page
        page.locator("#game[aria-busy=false]").get_by_role("button", name="Suggest").click()
        with page.expect_response("**/orders") as answer:
            page.get_by_role("button", name="Play it").click()
        assert answer.value.ok

    def _suggestion(self) -> Any:
        game = self.games.find(self.link)
        seat = game.seating.seats_of(self.link)[0]
        return as_suggested(game.session, seat, next_order(game.session, seat))


def play(server: Any, games: GameStore, anna: Friend, boris: Friend, scenario: str) -> int:
    anna.page.goto(server.entrance)
    invite(anna.page, boris.page, scenario)
    given, deadline = 0, time.monotonic() + MOST_SECONDS
    while not (game := games.find(anna.link)).over:
        assert time.monotonic() < deadline, "the game did not end"
        mover = anna if game.session.match.waiting[0] in game.seating.seats_of(anna.link) else boris
        if given == RELOAD_AT:
            mover.page.reload()
            if not any(row.seat in game.seating.seats_of(mover.link) for row in game.rows):
                mover.page.locator("dialog[open]").get_by_role("button", name="To the table").click()
        if given == RESTART_AT:
            server.kill()
            expect(mover.page.locator("#notices")).to_contain_text("connection is lost", timeout=60_000)
            server.restart()
            expect(mover.page.locator("#notices")).not_to_contain_text("connection is lost", timeout=60_000)
        expect(mover.page).to_have_title(re.compile("Your turn"), timeout=60_000)
        mover.give_order()
        assert not mover.faults, mover.faults
        given += 1
    assert given > RESTART_AT
    for friend in (anna, boris):
        expect(friend.page.locator("#ending-why")).to_have_text(ending(game.session), timeout=60_000)
        seat = game.seating.seats_of(friend.link)[0]
        seen = sum(event.shown_to(seat) for row in game.rows for event in row.events)
        expect(friend.page.locator("#log .line")).to_have_count(seen)
        assert verify(*read_record(friend.page.request.get(f"{friend.page.url}/record").body())).match.state.result
        assert not friend.faults, friend.faults
    return given


def main(scenario: list[str] | None = None, pictures: Path | None = None) -> None:
    with own_server() as server, sync_playwright() as playwright, closing(Database(server.folder)) as database:
        games, browsers = GameStore(database), [launch(playwright), launch(playwright)]
        for name in scenario or TWO_SIDED:
            friends = [Friend(browser, games, width) for browser, width in zip(browsers, (1280, 360), strict=True)]
            print(f"{name}: ended after {play(server, games, friends[0], friends[1], name)} orders.", flush=True)
            for number, friend in enumerate(friends):
                if pictures:
                    friend.page.screenshot(path=pictures / f"{name.partition('/')[0]}-{number}.png")
                friend.page.context.close()


if __name__ == "__main__":
    typer.run(main)
