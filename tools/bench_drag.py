"""Times the frames of drags in Chromium, in the thick of each game: `python -m tools.bench_drag`.

The board is dragged about in every game, and on an open table a piece is too. It exits with 1 if frames are slow.
"""

import sys
from math import cos, dist, sin, tau
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from httpx import Client
from playwright.sync_api import Page, sync_playwright

from tests.web.chromium import launch
from tests.web.player import Player
from tests.web.server import Seated
from tools.trials.access_hands import middle
from tools.trials.access_play import STRETCHES, record_after
from tools.trials.scripts import own_server

STUTTER = 50
"""Milliseconds between frames: three at 60 a second."""
STEPS = 240
REST = 2000
"""Milliseconds for the board to be painted, and for the turn's banner to pass."""
OPEN_TABLES = ("air-power/", "tank-aces/")

TIME_FRAMES = """() => {
  const times = (window.times = []);
  const tick = (now) => window.times === times && times.push(now) && requestAnimationFrame(tick);
  requestAnimationFrame(tick);
}"""
FRAMES = "() => { const all = times; times = null; return all.slice(1).map((now, index) => now - all[index]); }"
BARE_GROUND = """() => [...Array(20).keys()].map((step) => [400 + 30 * step, 400])
  .find((place) => !document.elementFromPoint(...place).closest(".draggable"))"""


def dragged(page: Page, x: float, y: float, in_hand: str = "#board") -> list[float]:
    """The frames of a drag from this point, nearly three times round a circle."""
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(TIME_FRAMES)
    for step in range(STEPS - 10):
        angle = 3 * tau * step / STEPS
        page.mouse.move(x + 70 * sin(angle), y + 70 * (cos(angle) - 1))
    frames: list[float] = page.evaluate(FRAMES)
    assert page.locator(in_hand).count(), "nothing was picked up"
    page.mouse.up()
    return frames


def sit_down(page: Page, address: str) -> None:
    page.goto(address)
    Player(page).wait()
    if page.locator("#game.covered").count():
        page.locator("#sheets-aside").click()


def board_dragged(page: Page) -> list[float]:
    """Close in, since a board that is all in view has nowhere to go."""
    for _ in range(2):
        page.locator("#zoom-in").click()
    page.wait_for_timeout(REST)
    before = page.get_attribute("#board", "viewBox")
    frames = dragged(page, *page.evaluate(BARE_GROUND))
    assert page.get_attribute("#board", "viewBox") != before, "the board did not move"
    return frames


def piece_dragged(page: Page) -> list[float]:
    page.wait_for_timeout(REST)
    centre = middle(page.locator("#board"))
    places = map(middle, page.locator(".piece.draggable:is(.ready, .selected)").all())
    return dragged(page, *min(places, key=lambda place: dist(place, centre)), "[data-layer=in-hand] .piece")


def with_a_piece_to_drag(client: Client, scenario: str, orders: int, spare: Path) -> Seated:
    """The first such position after so many orders."""
    for later in range(orders, 2 * orders):
        game = Seated.upload(client, record_after(scenario, later, spare).read_bytes())
        if any(piece["drag"] and "ready" in piece["styles"] for piece in game.position()["scene"]["pieces"]):
            return game
    raise LookupError(f"{scenario} has no piece to drag")


def is_slow(what: str, frames: list[float]) -> bool:
    most, longest = quantiles(frames, n=100, method="inclusive")[-1], max(frames)
    print(f"{what}: {len(frames)} frames, 99% within {most:.0f} ms, longest {longest:.0f} ms")
    return round(most) >= STUTTER


def main() -> int:
    slow = 0
    with own_server() as server, server.client() as client, sync_playwright() as driver, TemporaryDirectory() as spare:
        page = launch(driver).new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.entrance)
        for scenario, (_, orders) in STRETCHES.items():
            game = Seated.upload(client, record_after(scenario, orders, Path(spare)).read_bytes())
            sit_down(page, server.url.rstrip("/") + game.page)
            slow += is_slow(f"{scenario}, the board", board_dragged(page))
            if scenario.startswith(OPEN_TABLES):
                game = with_a_piece_to_drag(client, scenario, orders, Path(spare))
                sit_down(page, server.url.rstrip("/") + game.page)
                slow += is_slow(f"{scenario}, a piece", piece_dragged(page))
    return int(slow > 0)


if __name__ == "__main__":
    sys.exit(main())
