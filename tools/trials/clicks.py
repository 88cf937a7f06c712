"""Vertical Envelopment and Breakthrough in Chromium, each to its end by mouse clicks on the board and the buttons."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import typer
from playwright.sync_api import Locator, Page, sync_playwright

import counterfire
from counterfire.api.session import GameSession
from counterfire.engine.view import preview
from counterfire.gamebase.scene import Offer, Scene
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.service import screens
from tests.web.chromium import launch
from tests.web.player import Player
from tools.trials.access_hands import middle
from tools.trials.clicks_orders import SEAT, deeds, wanted_order
from tools.trials.scripts import own_server
from tools.trials.watching import pictured_on_failure

WINDOWS = {"vertical-envelopment": (360, 740), "breakthrough": (1366, 820)}
NEEDED = ("overruns", "buildings stormed", "stacked moves")
MOST_CLICKS = 40
_IN_VIEW = "([x, y]) => !!document.elementFromPoint(x, y)?.closest('#board')"


class Control(NamedTuple):
    offer: Offer
    thing: Locator
    lit: bool = False

    def leads_to(self, draft: list[str]) -> list[str]:
        return [*([] if self.offer.restart else draft), *self.offer.choices]


class Commander:
    """Reads the stored game to make up its mind, and gives each order with the mouse."""

    def __init__(self, page: Page, games: GameStore, pictures: Path | None, name: str) -> None:
        self.page, self.player, self.games, self.pictures, self.name = page, Player(page), games, pictures, name
        self.counts, self.pictured = Counter[str](), set[str]()

    @property
    def session(self) -> GameSession:
        return self.games.find(self.page.url.rpartition("/")[2]).session

    def play(self) -> None:
        while self.player.wait() or not (session := self.session).match.state.result:
            if SEAT in session.match.waiting:
                self.counts.update(["orders", *deeds(session, self._give_an_order(session))])
        self.page.wait_for_selector("#ending[open]")
        self._picture("result")

    def _give_an_order(self, session: GameSession) -> list[str]:
        draft, wanted = list[str](), wanted_order(session, [])
        for _ in range(MOST_CLICKS):
            scene = screens.screen(session, preview(session.match, SEAT, draft))["scene"]
            control = self._toward(scene, draft, wanted)
            if not control:
                wanted = wanted_order(session, draft)
                control = self._toward(scene, draft, wanted) or next(self._invited(scene))
            for deed in [*deeds(session, control.leads_to(draft)), control.offer.choices[0].split()[0]]:
                self._picture(deed.replace(" ", "-"))
            draft = control.leads_to(draft)
            if "complete" in self._click(control, draft):
                return draft
        raise AssertionError(f"{MOST_CLICKS} clicks did not give {wanted}")

    def _toward(self, scene: Scene, draft: list[str], wanted: list[str]) -> Control | None:
        """What gives most of the order. A unit's errands, and its move out of a stack, come once it is picked."""
        controls = list(self._controls(scene))
        onward = [each for each in controls if (made := each.leads_to(draft)) == wanted[: len(made)] and made != draft]
        if onward or draft:
            return max(onward, key=lambda each: len(each.leads_to(draft)), default=None)
        unit = "".join(wanted[0].split()[1:2])
        offer = next((piece.offer for piece in scene.pieces if piece.id == unit), None)
        return Control(offer, self.player.piece(unit)) if offer else None

    def _controls(self, scene: Scene) -> Iterator[Control]:
        for index, offer in enumerate(shape.offer for shape in (*scene.under, *scene.over) if shape.offer):
            yield Control(offer, self.page.locator("#board .control").nth(index), lit=True)
        for piece in scene.pieces:
            if piece.offer and {"ready", "target"} & set(piece.styles):
                yield Control(piece.offer, self.player.piece(piece.id))
        for button in scene.buttons:
            label = json.dumps(button.label, ensure_ascii=False)
            yield Control(button.offer, self.page.locator(f"#buttons [data-key={label}]"))

    def _invited(self, scene: Scene) -> Iterator[Control]:
        main = [button.offer for button in scene.buttons if button.primary]
        return (each for each in self._controls(scene) if each.lit or each.offer in main)

    def _click(self, control: Control, promised: list[str]) -> Any:
        """The middle of a lit hex is clicked whatever lies on it, and the page must then ask for what was promised."""
        page = self.page
        with page.expect_response("**/preview") as asked:
            self._press(control.thing)
            if page.locator(".fan").count() and not control.lit and not page.locator("[aria-busy=true]").count():
                self._picture("fan")
                page.wait_for_timeout(200)
                self._press(control.thing)
        answer, sent = asked.value.json(), asked.value.request.post_data_json
        assert sent, "a preview is asked for with its choices"
        assert sent["choices"] == promised, f"a click on {promised} chose {sent['choices']}"
        assert "refusal" not in answer, f"a click on {promised} was refused: {answer['refusal']}"
        self.counts["lit clicks"] += control.lit
        if control.offer.warning:
            page.wait_for_selector("#question[open]")
            self._picture(f"question-{promised[-1].split()[0]}")
            self.player.agree()
        self.player.wait()
        return answer

    def _press(self, thing: Locator) -> None:
        if not thing.count():
            self.counts["clicks"] += 1
            self.page.locator("#buttons [data-key=More]").click()
        self.counts["clicks"] += 1
        if not thing.evaluate("thing => thing instanceof SVGElement"):
            return thing.click()
        self.page.evaluate("scrollTo(0, 0)")
        self.page.wait_for_function("() => !document.getElementById('board').getAnimations({subtree: true}).length")
        for _ in range(30):
            if self.page.evaluate(_IN_VIEW, place := middle(thing)):
                break
            self._pan_toward(*place)
        self.page.mouse.move(*place)
        self.page.wait_for_function("() => !document.querySelector('#board [aria-disabled]:hover')")
        return self.page.mouse.click(*place)

    def _pan_toward(self, x: float, y: float) -> None:
        mouse, (from_x, from_y) = self.page.mouse, middle(self.page.locator("#board"))
        mouse.move(from_x, from_y)
        mouse.down()
        mouse.move(from_x - max(-150, min(150, x - from_x)), from_y - max(-150, min(150, y - from_y)), steps=2)
        mouse.up()

    def _picture(self, moment: str) -> None:
        """Of the first moment of each kind."""
        if self.pictures and moment not in self.pictured:
            self.pictured.add(moment)
            self.page.screenshot(path=self.pictures / f"{self.name}-{moment}.png")


def main(pictures: Path | None = None, seed: int = 2, only: str = "") -> None:
    missing = []
    with own_server() as server, sync_playwright() as playwright, closing(Database(server.folder)) as database:
        browser = launch(playwright)
        for name, (width, height) in WINDOWS.items():
            if only not in name:
                continue
            page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
            page.goto(server.entrance)
            counterfire.new_game(f"airstrike/{name}", seed=seed).save(record := server.folder / "game.json")
            commander = Commander(page, GameStore(database), pictures, name)
            commander.player.upload(record, "regular")
            with pictured_on_failure(page.context):
                commander.play()
            counts = ", ".join(f"{count} {what}" for what, count in sorted(commander.counts.items()))
            print(f"{name}, {width} px wide: {counts}. {commander.session.status}", flush=True)
            missing += [f"{name} had no {what}" for what in NEEDED if not commander.counts[what]]
            page.close()
    sys.exit("; ".join(missing) or None)


if __name__ == "__main__":
    typer.run(main)
