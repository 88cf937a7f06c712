"""Two members, behind the manual's nginx, find each other and finish a game of Air Power."""

import os
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from playwright.sync_api import Page, expect, sync_playwright

from counterfire.api import catalogue
from counterfire.api.autoplay import next_order
from counterfire.api.session import read_record, verify
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from tests.web.chromium import launch
from tools.trials.friends import Friend
from tools.trials.nginx import free_port, make_certificate, manuals_server, nginx
from tools.trials.scripts import ending, own_server

SCENARIO = "air-power/village"


class Trial:
    def __init__(self, pictures: Path | None) -> None:
        self.pictures = pictures

    def look(self, page: Page, name: str) -> None:
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} is too wide"
        if self.pictures:
            page.screenshot(path=self.pictures / f"{name}-{page.evaluate('innerWidth')}.png", full_page=True)

    def open_the_club(self, host: Page, url: str) -> str:
        """Gives the members' link."""
        host.get_by_role("link", name="Hosting").click()
        host.get_by_label("The public address").fill(url)
        host.get_by_role("button", name="Check and save").click()
        expect(host.get_by_role("status")).to_contain_text(f"{url} leads here")
        for steps in host.locator(".steps summary").all():
            steps.click()
        self.look(host, "hosting")
        host.get_by_role("link", name="Members and their link").click()
        host.get_by_role("button", name="Make a members' link").click()
        return host.get_by_role("textbox", name="The members' link").input_value()

    def join(self, page: Page, link: str, name: str) -> str:
        """Gives their own link."""
        page.goto(link)
        self.look(page, "join")
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join").click()
        own = page.get_by_role("textbox", name="Your own link").input_value()
        self.look(page, "me")
        page.get_by_role("link", name="To your lobby").click()
        return own

    def find_each_other(self, anna: Page, boris: Page) -> None:
        title = catalogue.built_in(SCENARIO).briefing.title
        anna.goto(f"{anna.url}?#{SCENARIO}")
        form = anna.get_by_role("form", name=title, exact=True)
        form.get_by_label("Against").select_option(label="Any member, now")
        self.look(anna, "lobby")
        form.get_by_role("button", name="Play").click()
        expect(anna.locator("#places")).to_contain_text("Every member sees your challenge")
        self.look(anna, "waiting")
        boris.reload()
        expect(boris.locator("#challenges")).to_contain_text("Anna wants an opponent")
        self.look(boris, "lobby")
        boris.get_by_role("link", name="Take it up").click()
        self.look(boris, "challenge")
        boris.get_by_role("button", name="Join").click()
        expect(anna.locator("#places")).to_contain_text("Boris, here")
        for page in (anna, boris):
            page.locator("dialog[open]").get_by_role("button", name="To the table").click()


def play(games: GameStore, friends: list[Friend], on_the_page: int) -> int:
    """After so many orders, the rest are sent as the page would send them, which spares the drawing of each."""
    given, tables = 0, {friend: friend.page.url for friend in friends}
    links = {friend: friend.link for friend in friends}
    while not (game := games.find(links[friends[0]])).over:
        seat = game.session.match.waiting[0]
        mover = next(friend for friend in friends if seat in game.seating.seats_of(links[friend]))
        if given == on_the_page:
            for friend in friends:
                friend.page.goto("about:blank")
        if given < on_the_page:
            expect(mover.page).to_have_title(re.compile("Your turn"))
            mover.give_order()
        else:
            order = {"seat": seat, "revision": game.revision, "choices": next_order(game.session, seat)}
            assert mover.page.request.post(f"{tables[mover].replace('/games/', '/api/games/')}/orders", data=order).ok
        given += 1
        if given % 20 == 0:
            print(f"{given} orders: {game.session.status}", flush=True)
    for friend in friends:
        if given > on_the_page:
            friend.page.goto(tables[friend])
        expect(friend.page.locator("#ending-why")).to_have_text(ending(game.session))
        assert verify(*read_record(friend.page.request.get(f"{friend.page.url}/record").body())).match.state.result
        assert not friend.faults, friend.faults
    return given


def main(pictures: Path | None = None, on_the_page: int = 6) -> None:
    expect.set_options(timeout=60_000)
    trial, port = Trial(pictures), free_port()
    url = f"https://localhost:{port}"
    with TemporaryDirectory() as name:
        make_certificate(folder := Path(name))
        # The server's check of its address must trust the trial's certificate.
        os.environ["SSL_CERT_FILE"] = str(folder / "fullchain.pem")
        with (
            own_server() as server,
            nginx(folder, manuals_server(folder, port, server.port), port),
            closing(Database(server.folder)) as database,
            sync_playwright() as playwright,
        ):
            games, browser = GameStore(database), launch(playwright)
            host, anna, boris, tablet = (
                Friend(browser, games, width, ignore_https_errors=True) for width in (360, 1366, 360, 1366)
            )
            host.page.goto(server.entrance)
            link = trial.open_the_club(host.page, url)
            assert link.startswith(f"{url}/club/join/")
            trial.join(anna.page, link, "Anna")
            own = trial.join(boris.page, link, "Boris")
            trial.find_each_other(anna.page, boris.page)
            host.page.reload()
            trial.look(host.page, "members")
            given = play(games, [anna, boris], on_the_page)
            tablet.page.goto(own)
            tablet.page.get_by_role("button", name="Open my lobby").click()
            expect(tablet.page.get_by_role("link", name="Review")).to_have_attribute("href", f"/games/{boris.link}")
    print(f"Behind nginx, two members met by an open challenge and finished {SCENARIO} in {given} orders.")
    print("The address was set on the Hosting page, and one member then found the game on another device.")


if __name__ == "__main__":
    typer.run(main)
