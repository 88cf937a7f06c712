"""Two browser profiles, one 360 px wide, finish games by links alone. Each has a Counterfire of its own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import typer
from playwright.sync_api import BrowserContext, FrameLocator, Page, expect, sync_playwright

from counterfire.api import catalogue
from counterfire.api.autoplay import next_order
from counterfire.api.session import read_record, verify
from counterfire.service import seat_actions
from counterfire.service.by_link import legs
from counterfire.service.seat_actions import Order
from tests.service.devices import Device
from tests.web.chromium import launch
from tests.web.player import scenario_card
from tests.web.site import FAST_MOVES, FOLDER, PATIENCE, SHOWN, hosted
from tools.site.build import build
from tools.trials.scripts import as_suggested, ending, own_server
from tools.trials.watching import pictured_on_failure, say

GAMES = ("airstrike/first-strike", "tank-aces/scrapyard-500")
MOST_LINKS = 200
WATCHED = 6
"""After so many links, the players skip the acting out of each other's turns."""

_SKIP = "setInterval(() => document.querySelector('[data-key=Skip]')?.click(), 50)"

# A turn's first order is handed to the page as its suggestion, and the page then gives it.
_SUGGEST = """(_, suggestion) => {
    const usual = (window.usualFetch ??= window.fetch);
    const answer = async () => Response.json(suggestion);
    window.fetch = (address, ...more) => (`${address}`.endsWith("/suggestion") ? answer() : usual(address, ...more));
}"""

# The rest of a turn goes straight to the page's route, as other trials click through whole games.
_GIVE = """async (table, orders) => {
    const game = `/api/games/${table.dataset.game}`;
    let { seat, revision } = await (await fetch(game)).json();
    for (const choices of orders) {
        const post = { method: "POST", headers: { "Content-Type": "application/json" } };
        const answer = await fetch(`${game}/orders`, { ...post, body: JSON.stringify({ seat, revision, choices }) });
        if (!answer.ok) throw new Error(await answer.text());
        ({ revision } = await answer.json());
    }
}"""


class Player:
    """The orders are `regular`'s, worked out on a copy of the game that opens the same links."""

    def __init__(self, context: BrowserContext, name: str, entrance: str, pictures: Path | None) -> None:
        self.name, self.lobby, self.pictures = name, entrance.partition("?")[0], pictures
        self.copy: Any = Device()
        self.faults = list[object]()
        context.add_init_script(FAST_MOVES)
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.goto(entrance)
        self.shown: Page | FrameLocator = self.page.frame_locator(SHOWN) if entrance.endswith(FOLDER) else self.page

    def press(self, name: str, within: str = "body") -> None:
        self.shown.locator(within).get_by_role("button", name=name).click()

    def picture(self, what: str) -> None:
        if self.pictures and not (path := self.pictures / f"{self.name}-{what}.png").exists():
            self.page.screenshot(path=path)

    def invite(self, scenario: str) -> str:
        briefing = catalogue.built_in(scenario).briefing
        form = scenario_card(self.shown, scenario)
        form.get_by_label("Against").select_option("friend-by-link")
        form.get_by_label("Your name").fill(self.name)
        form.locator(f"[name=seat][value={briefing.seats[1].id}]").check()
        self.picture("lobby")
        form.get_by_role("button", name="Play").click()
        return self._copied("invitation")

    def open(self, message: str, number: int, file: Path | None) -> None:
        """A link that leads to this player's lobby is clicked, and any other is pasted there."""
        link = message.split()[-1]
        self.copy.open(message)
        if number > WATCHED >= number - 2:
            self.page.add_init_script(_SKIP)
        self.page.goto("about:blank")
        self.page.goto(link if link.startswith(self.lobby) and not file else self.lobby)
        if file:
            self.shown.locator("#link-file").set_input_files(file)
        elif not link.startswith(self.lobby):
            self.shown.locator("#link-pasted").fill(message)
            self.press("Open the link")
        if number == 1:
            self.shown.get_by_role("button", name="Join").wait_for()
            self.shown.get_by_label("Your name").fill(self.name)
            self.picture("arrival")
            self.press("Join")
        if not (self.copy.game.over or any(row.seat == self.copy.seat for row in self.copy.game.rows)):
            self.press("To the table", "#briefing")

    def play_turn(self, file: Path | None) -> str:
        orders, first = [], None
        while not legs.to_send(self.copy.game):
            orders.append(next_order(self.copy.game.session, self.copy.seat))
            first = first or as_suggested(self.copy.game.session, self.copy.seat, orders[0])
            self.copy.do(seat_actions.give_order, Order, choices=orders[-1])
        if orders:
            table = self.shown.locator("#game[aria-busy=false]")
            table.evaluate(_SUGGEST, first)
            self.press("Suggest")
            self.press("Play it")
            self.shown.get_by_role("button", name="Play it").wait_for(state="hidden")
            table.evaluate(_GIVE, orders[1:])
        send = self.shown.locator("#ending" if self.copy.game.over else "#game[aria-busy=false]")
        (button := send.get_by_role("button", name="Send ")).wait_for()
        self.picture("last-turn" if self.copy.game.over else "turn-done")
        button.click()
        message = self._copied("send")
        if file:
            self.download("Save as a file").save_as(file)
        self.press("To the table", "#send")
        self.picture("waiting")
        return message

    def download(self, name: str) -> Any:
        with self.page.expect_download() as download:
            self.shown.get_by_role("link", name=name).click()
        return download.value

    def record(self) -> bytes:
        self.press("See the board", "#ending")
        expect(self.shown.locator("#prompt")).to_have_text(ending(self.copy.game.session), timeout=PATIENCE)
        self.press("Menu")
        self.picture("menu")
        self.shown.get_by_role("link", name="Dice and luck").click()
        record = Path(self.download("download the record").path()).read_bytes()
        self.picture("dice")
        return record

    def _copied(self, picture: str) -> str:
        expect(field := self.shown.get_by_label("The message to send")).not_to_have_value("", timeout=PATIENCE)
        self.press("Copy", "#sending")
        self.picture(picture)
        return field.input_value()


def play(anna: Player, boris: Player, scenario: str, folder: Path) -> list[int]:
    """Gives the length of each link. Every seventh goes as a file."""
    message, lengths, file = anna.invite(scenario), list[int](), None
    for number in count(1):
        assert number < MOST_LINKS, "the game did not end"
        lengths.append(len(message.split()[-1]))
        player = boris if number % 2 else anna
        say(f"{player.name} opens link {number}, of {lengths[-1]} characters{', as a file' if file else ''}.")
        player.open(message, number, file)
        if player.copy.game.over:
            break
        file = folder / "turn.txt" if (number + 1) % 7 == 0 else None
        message = player.play_turn(file)
    record = anna.record()
    assert record == boris.record(), "the two records differ"
    assert verify(*read_record(record)).match.state.result
    assert not anna.faults + boris.faults, anna.faults + boris.faults
    return lengths


@contextmanager
def edition(site: Path | None) -> Iterator[str]:
    """The address of the browser edition in that folder, or else of an installed one."""
    with hosted(site) if site else own_server() as host:
        yield host.url if site else host.entrance


def main(
    scenario: list[str] | None = None, site: Path | None = None, across: bool = True, pictures: Path | None = None
) -> None:
    """In the first game the phone has the browser edition, which is built unless --site gives its folder."""
    for number, name in enumerate(scenario or GAMES):
        with ExitStack() as stack:
            browser, folder = launch(stack.enter_context(sync_playwright())), stack.enter_context(TemporaryDirectory())
            on_phone = (site or Path(folder, "site")) if across and not number else None
            if on_phone and not site:
                build(on_phone)
            players = []
            for who, width, own_site in (("Anna", 1280, None), ("Boris", 360, on_phone)):
                entrance = stack.enter_context(edition(own_site))
                profile = browser.new_context(viewport={"width": width, "height": 740}, reduced_motion="reduce")
                players.append(Player(stack.enter_context(pictured_on_failure(profile)), who, entrance, pictures))
            anna, boris = players
            lengths = play(anna, boris, name, Path(folder))
            turns = sum(bool(row.snapshot) for row in anna.copy.game.rows) - 1
            say(
                f"{name}: {len(lengths)} links for {turns} turns, set-up included. The invitation had {lengths[0]} "
                f"characters, the median {median(lengths):.0f} and the longest {max(lengths)}."
            )


if __name__ == "__main__":
    typer.run(main)
