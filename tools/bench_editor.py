"""Times the editor in Chromium on a map ten times the usual size: `python -m tools.bench_editor`.

It exits with 1 if a gesture's frames are slow, or if an edit takes long to show.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from counterfire.api.user_content import UserContent
from counterfire.space.hexes import label
from counterfire.workshop import starting
from counterfire.workshop.bench import Bench
from counterfire.workshop.edits import Edit, carry_out
from tests.web.chromium import launch
from tools.bench_drag import STUTTER, dragged
from tools.trials.access_hands import middle
from tools.trials.scripts import own_server

COLUMNS, ROWS, UNITS_A_SIDE = 75, 68, 205
"""Breakthrough has 506 hexes and 41 counters."""
LONGEST_WAIT = 1000
"""Milliseconds from letting go until the map shows the edit."""
EDITS = 7
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
BARE_GROUND = """() => [...Array(50).keys()].map((n) => [600 + 9 * n, 320])
  .find(([x, y]) => document.elementFromPoint(x, y).id === "board")"""


def large_draft(folder: Path) -> str:
    own = UserContent(folder)
    draft_id = starting.afresh(own, "airstrike", "blank")

    def do(edit: Edit) -> Bench:
        own.drafts.write(draft_id, draft := carry_out(Bench(own.drafts.read(draft_id), own), edit)[0])
        return Bench(draft, own)

    do(Edit(do="fill-in", path="ground.columns", value=COLUMNS))
    do(Edit(do="fill-in", path="ground.rows", value=ROWS))
    work = do(Edit(do="use", tool="generate farmland", seed=1)).work
    rows = enumerate(work.ground["terrain"].splitlines(), 1)
    clear = [100 * x + y for y, row in rows for x, letter in enumerate(row.split(), 1) if letter == "."]
    for number, side in enumerate(work.scenario["sides"]):
        side["units"] = [{"type": "heavy-tank", "at": label(at)} for at in clear[4 * number :: 8][:UNITS_A_SIDE]]
    do(Edit(do="take", value=work.scenario))
    return draft_id


def shown(page: Page) -> None:
    page.wait_for_function("() => document.querySelector('#game[aria-busy=false] .thing')", timeout=120_000)
    page.evaluate(PAINTED)


def waits(page: Page, edit: Callable[[int], None]) -> float:
    taken = []
    for number in range(EDITS):
        began = perf_counter()
        edit(number)
        shown(page)
        taken.append(1000 * (perf_counter() - began))
    return median(taken)


def main() -> int:
    with own_server() as server, sync_playwright() as driver:
        page = launch(driver).new_page(viewport={"width": 1366, "height": 768})
        page.goto(server.entrance)
        page.goto(f"{server.url.rstrip('/')}/content/drafts/{large_draft(server.folder)}")
        shown(page)
        frames, edits = {}, {}
        for zoom in ("the whole map", "close in"):
            for _ in range(5 * (zoom == "close in")):
                page.locator("#zoom-in").click()
            page.wait_for_timeout(1000)
            page.get_by_role("button", name="Forest").click()
            frames[f"a brush, {zoom}"] = dragged(page, 850, 420)
            shown(page)
            edits[f"a painted hex, {zoom}"] = waits(page, lambda n: page.mouse.click(700 + 50 * n, 200))
            page.get_by_role("button", name="Blue").click()
            page.get_by_role("button", name="GEV", exact=True).click()
            edits[f"a new unit, {zoom}"] = waits(page, lambda n: page.mouse.click(700 + 50 * n, 550))
            frames[f"a unit, {zoom}"] = dragged(page, *middle(page.locator(".seat-0.piece").last))
            shown(page)
            page.get_by_role("button", name="Map", exact=True).click()
        frames["panning, close in"] = dragged(page, *page.evaluate(BARE_GROUND))
    slowest = {what: quantiles(each, n=100, method="inclusive")[-1] for what, each in frames.items()}
    for what, most in slowest.items():
        print(f"{what}: 99% of {len(frames[what])} frames within {most:.0f} ms")
    for what, wait in edits.items():
        print(f"{what}: shown after {wait:.0f} ms")
    return int(max(slowest.values()) >= STUTTER or max(edits.values()) >= LONGEST_WAIT)


if __name__ == "__main__":
    sys.exit(main())
