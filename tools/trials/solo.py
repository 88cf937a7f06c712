"""A solo Tank Aces campaign in Chromium, from the lobby to the final report, with each frame of each drag timed."""

import sys
from contextlib import closing
from pathlib import Path
from statistics import quantiles

import typer
from playwright.sync_api import Page, expect, sync_playwright

from counterfire.api.autoplay import next_order
from counterfire.api.session import GameSession
from counterfire.gamebase.open_table.drawing import SCALE
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from tests.web.chromium import agree_to_questions, launch
from tests.web.player import Player
from tools.bench_drag import FRAMES, STUTTER, TIME_FRAMES
from tools.trials.scripts import as_suggested, own_server

SEAT = "player-1"
_ON_SCREEN = """([x, y]) => {
  const board = document.querySelector("[data-layer=in-hand]").ownerSVGElement;
  const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
  return [at.x, at.y];
}"""


class Ace:
    """Gives the `regular` bot's orders: moves by dragging, and the rest through Suggest."""

    def __init__(self, page: Page, games: GameStore, pictures: Path | None) -> None:
        self.page, self.player, self.games, self.pictures = page, Player(page), games, pictures
        self.frames, self.drags, self.order = list[float](), 0, list[str]()
        self.faults = list[object]()
        page.on("pageerror", lambda error: self.faults.append(error))
        agree_to_questions(page)
        page.route("**/suggestion", lambda route: route.fulfill(json=as_suggested(self.session, SEAT, self.order)))

    @property
    def session(self) -> GameSession:
        return self.games.find(self.page.url.rpartition("/")[2]).session

    def picture(self, name: str) -> None:
        if self.pictures:
            self.page.wait_for_load_state()
            self.page.screenshot(path=self.pictures / f"{name}.png")

    def spend_medals(self) -> None:
        page = self.page
        page.wait_for_load_state()
        while (pick := page.get_by_role("link", name="Choose an ability")).count():
            pick.click()
            page.get_by_role("button", name="Choose", exact=True).first.click()
            page.get_by_role("link", name="Company sheet").click()
            page.wait_for_load_state()

    def fight(self, name: str) -> None:
        self.page.locator("dialog[open]").get_by_role("button", name="To the table").click()
        orders, drags = 0, self.drags
        while self.player.wait() or not (session := self.session).match.state.result:
            if SEAT not in session.match.waiting:
                continue
            self.order, orders = next_order(session, SEAT), orders + 1
            if not self._dragged(f"{name}-drag" if self.drags == drags + 5 else ""):
                self._suggested()
            assert not self.faults, self.faults
        back = self.page.get_by_role("link", name="Back to the campaign")
        back.wait_for()
        self.picture(f"{name}-end")
        print(f"{name}: {orders} orders, {self.drags - drags} by dragging. {session.status}", flush=True)
        back.click()

    def _suggested(self) -> None:
        self.page.locator("#game[aria-busy=false]").get_by_role("button", name="Suggest").click()
        with self.page.expect_response("**/orders") as answer:
            self.page.get_by_role("button", name="Play it").click()
        assert answer.value.ok

    def _dragged(self, picture: str) -> bool:
        """A pixel is several hundredths of an inch, so a drop at the very limit may be refused."""
        verbs, words = zip(*(choice.partition(" ")[::2] for choice in self.order), strict=True)
        if verbs[:2] != ("move", "to") or not (box := self.player.piece(words[0]).locator(".token").bounding_box()):
            return False
        page, to = self.page, [float(inches) * SCALE for inches in words[1].split(",")]
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        page.evaluate(TIME_FRAMES)
        page.mouse.move(*page.evaluate(_ON_SCREEN, to), steps=20)
        self.frames += page.evaluate(FRAMES)
        if picture:
            self.picture(picture)
        page.mouse.up()
        expect(page.locator("[data-layer=in-hand] > *")).to_have_count(0)
        self.player.wait()
        if page.locator("#refusal").is_visible():
            page.keyboard.press("Escape")
            return False
        # Only a move that Undo could not take back waits to be confirmed.
        if page.locator(".piece.selected").count():
            with page.expect_response("**/orders"):
                page.locator("#buttons .main button").click()
        self.drags += 1
        return True


def main(pictures: Path | None = None) -> None:
    with own_server() as server, sync_playwright() as playwright, closing(Database(server.folder)) as database:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 820})
        page.set_default_timeout(120_000)
        ace = Ace(page, GameStore(database), pictures)
        page.goto(server.entrance)
        page.locator("[data-game=tank-aces]").click()
        page.get_by_role("button", name="Start as the Allies").click()
        for turn in (1, 2, 3):
            ace.spend_medals()
            ace.picture(f"turn-{turn}")
            page.get_by_role("button", name="Fight at").first.click()
            ace.fight(f"turn-{turn}")
            page.get_by_role("button", name=f"Close turn {turn}").click()
        ace.spend_medals()
        page.get_by_role("button", name="Fight the finale").click()
        ace.fight("finale")
        page.get_by_role("link", name="The final report").click()
        ace.picture("report")
    slow, late = quantiles(ace.frames, n=100)[-1], sum(frame > STUTTER + 1 for frame in ace.frames)
    print(f"{len(ace.frames)} frames of drags: 99th percentile {slow:.0f} ms, longest {max(ace.frames):.0f} ms.")
    sys.exit(f"{late} frames took over {STUTTER} ms" if late else None)


if __name__ == "__main__":
    typer.run(main)
