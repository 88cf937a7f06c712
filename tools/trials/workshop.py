"""A new scenario of each game is made, tested and packed by mouse, and then installed, played and printed elsewhere.

make trial ARGS="workshop"
make trial ARGS="workshop --only air-power --pictures DIR"     one game, keeping its screenshots, pack and PDF
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser, Error, Locator, Page, expect, sync_playwright
from pypdf import PdfReader

import counterfire
from tests.web import looks
from tests.web.chromium import launch
from tests.web.designs import DESIGNS
from tests.web.server import Server
from tests.web.site import FAST_MOVES
from tools.trials import access_play
from tools.trials.access import LAPTOP
from tools.trials.access_hands import Mouse

_TESTED_GAMES = 4
_MOST_SUGGESTIONS = 500
_SUGGESTION = "#question[open] [value=yes], #game[aria-busy=false] :is([data-key='Play it'], [data-key=Suggest])"
_PATIENCE = 60_000


@dataclass(frozen=True, slots=True)
class Visit:
    """One game's part of the trial, on one of the two servers."""

    game: str
    page: Page
    kept: Path

    @property
    def design(self) -> Any:
        return DESIGNS[self.game]

    def file(self, suffix: str) -> Path:
        return self.kept / f"{self.game}{suffix}"

    def look(self, name: str) -> None:
        self.page.screenshot(path=self.file(f"-{name}.png"))
        assert not (faults := looks.faults(self.page)), f"{name}: {faults}"

    def download(self, link: Locator, suffix: str) -> Path:
        with self.page.expect_download() as download:
            link.click()
        download.value.save_as(self.file(suffix))
        return self.file(suffix)


def make(visit: Visit) -> str:
    page, design = visit.page, visit.design
    page.get_by_role("link", name="Workshop").first.click()
    page.get_by_role("group", name=f"A new {design.game} scenario").get_by_role("button", name=design.start).click()
    hand = design.make(page)
    visit.look("made")
    hand.press("Test")
    games = hand.test(_TESTED_GAMES)
    visit.look("tested")
    hand.press("Save, share or print")
    pack = visit.download(page.get_by_role("link", name="Download the pack"), ".zip")
    return f"made, tested in {games} games, and packed in {pack.stat().st_size} bytes"


def receive(visit: Visit) -> str:
    page = visit.page
    assert visit.design.title not in page.content(), "the second server already has it"
    _drop(page, visit.file(".zip"))
    expect(page.get_by_role("status")).to_contain_text("It is installed")
    visit.look("installed")
    page.get_by_role("link", name="Play it").click()
    card = page.get_by_role("form", name=visit.design.title)
    card.wait_for()
    lobby = page.url
    card.get_by_role("button", name="Play", exact=True).click()
    played = _play(visit)
    page.goto(lobby)
    page.locator("details", has=card).get_by_role("link", name="Print and play").click()
    return f"installed; {played}; printed on {_print(visit)} pages"


def _drop(page: Page, file: Path) -> None:
    """By the browser's own events, as when a file is dragged from the desktop."""
    browser, data = page.context.new_cdp_session(page), {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": data})


def _play(visit: Visit) -> str:
    """The first orders are whatever the page invites, and the rest are suggested."""
    page, hand = visit.page, Mouse(visit.page)
    page.wait_for_url("**/games/*")
    access_play.play(hand, Random(1), keen=4)
    by_hand, clicks, drags = hand.used["orders"], hand.used["taps on the board"], hand.used["moves"]
    assert clicks > 1, "no order was given on the board"
    assert drags or visit.game not in access_play.NEEDED, "no piece was dragged"
    visit.look("played")
    for _ in range(_MOST_SUGGESTIONS):
        hand.settle()
        if page.locator("#ending[open]").count():
            break
        hand.choose(page.locator(_SUGGESTION).last)
    visit.look("ended")
    page.get_by_role("button", name="See the board").click()
    page.get_by_role("button", name="Menu").click()
    record = visit.download(page.locator("#menu").get_by_role("link", name="Download"), ".json")
    assert counterfire.load(record).over, "its record does not replay to the end"
    ending = page.text_content("#ending-title")
    return f"{by_hand} orders with {clicks} clicks and {drags} drags on the board, {hand.used['orders']} to “{ending}”"


def _print(visit: Visit) -> int:
    download = visit.page.get_by_role("link", name="Download the PDF")
    pages = PdfReader(visit.download(download, ".pdf")).pages
    words = " ".join(" ".join(page.extract_text() for page in pages).lower().split())
    for name in (visit.design.title, visit.design.mark):
        assert name.lower() in words, f"the PDF lacks “{name}”"
    return len(pages)


def _passes(part: Callable[[Visit], str], game: str, browser: Browser, server: Any, kept: Path) -> bool:
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.add_init_script(FAST_MOVES)
        context.set_default_timeout(_PATIENCE)
        page, errors = context.new_page(), list[Error]()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.entrance)
        visit = Visit(game, page, kept)
        try:
            print(f"{game}: {part(visit)}", flush=True)
            assert not errors, errors
        except (AssertionError, Error) as fault:
            page.screenshot(path=visit.file("-failed.png"))
            print(f"FAILED {game}: {fault}", flush=True)
            return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", default=list(DESIGNS), choices=DESIGNS, help="the games to try")
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots, packs, records and PDFs")
    given = parser.parse_args()
    expect.set_options(timeout=_PATIENCE)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser, kept, games = launch(playwright), (given.pictures or Path(folder)).resolve(), given.only
        assert browser, "Chromium is needed: install it, or run `playwright install chromium`."
        kept.mkdir(parents=True, exist_ok=True)
        for part in (make, receive):
            with Server(Path(folder, part.__name__)) as server:
                games = [game for game in games if _passes(part, game, browser, server, kept)]
    print(f"{len(games)} of {len(given.only)} games passed")
    return len(games) < len(given.only)


if __name__ == "__main__":
    sys.exit(main())
