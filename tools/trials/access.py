"""Every game by touch at 360 px and by keyboard alone, and axe-core on every page in both themes.

make trial ARGS="access"            all of it
make trial ARGS="access pages"      one part: pages, touch or keys
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize

from tools.trials import access_play, access_site
from tools.trials.access_furnishing import furnish
from tools.trials.access_hands import Finger, Hand, Keys, Stuck

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE: ViewportSize = {"width": 360, "height": 740}
LAPTOP: ViewportSize = {"width": 1280, "height": 720}
_RUN_AXE = """async (part) => {
    const { violations } = await axe.run(part || document, { resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id} × ${nodes.length}: ${nodes[0].target} ${nodes[0].any[0]?.message ?? ""}`);
}"""


def serious(page: Page, part: str = "") -> list[str]:
    """The page's security policy does not bind the debugger, by which axe is put in."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return list(page.evaluate(_RUN_AXE, part))


def pages(server: Any, browser: Browser, folder: Path, pictures: Path | None) -> Iterator[str]:
    numbers, routes = count(1), access_site.get_routes(folder)
    found = access_site.crawl(server, furnish(server, lambda: f"Name {next(numbers)}"), routes)
    yield from access_site.missed(found, routes)
    page, chosen, runs = browser.new_page(reduced_motion="reduce"), access_site.pages_to_open(found), 0
    for number, each in enumerate(chosen):
        access_site.open_in(page, server, each.visit)
        for part in access_site.states(page):
            for dark in (False, True):
                runs += 1
                yield from (f"{each.kind} {part} {_theme(dark)}: {f}" for f in _faults(page, part, dark))
                if pictures:
                    page.screenshot(path=pictures / f"{number:02}-{Path(each.kind).stem}{part}-{dark:d}.png")
    page.close()
    print(f"pages: {len(found)} addresses fetched; axe-core ran {runs} times on {len(chosen)} pages and their dialogs")


def _faults(page: Page, part: str, dark: bool) -> list[str]:
    """Light on a phone and dark on a laptop, which covers both layouts too."""
    page.set_viewport_size(LAPTOP if dark else PHONE)
    page.emulate_media(color_scheme="dark" if dark else "light")
    page.wait_for_function("dark => (document.documentElement.dataset.theme ?? dark) === dark", arg=_theme(dark))
    wide = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    return serious(page, part) + [f"it is {wide} pixels too wide"] * (wide > 0)


def _theme(dark: bool) -> str:
    return "dark" if dark else "light"


def games(server: Any, browser: Browser, folder: Path, pictures: Path | None, kind: type[Hand]) -> Iterator[str]:
    touch = kind is Finger
    for scenario, starts in access_play.STRETCHES.items():
        used, game = Counter[str](), scenario.partition("/")[0]
        for start in starts:
            page = browser.new_page(
                viewport=PHONE if touch else LAPTOP,
                has_touch=touch,
                is_mobile=touch,
                reduced_motion="reduce",
                color_scheme="dark" if start else "light",
            )
            page.goto(server.entrance)
            access_play.sit_down(page, access_play.record_after(scenario, start, folder))
            hand = Finger(page) if touch else Keys(page)
            yield from (f"{game}, {kind.__name__}, from order {start}: {fault}" for fault in _stretch(hand))
            if pictures:
                page.screenshot(path=pictures / f"{kind.__name__}-{game}-{start}.png")
            used += hand.used
            page.close()
        if game in access_play.OPEN_TABLES and not (used["moves"] and used["turns"]):
            yield f"{game}, {kind.__name__}: no piece was both moved and turned"
        print(f"{game}, {kind.__name__}: {', '.join(f'{n} {what}' for what, n in sorted(used.items()))}", flush=True)


def _stretch(hand: Hand) -> list[str]:
    faults: list[str] = []
    hand.page.on("pageerror", lambda error: faults.append(str(error)))
    try:
        access_play.play(hand, Random(1))
        faults += serious(hand.page)
        access_play.look_around(hand)
    except Stuck as stuck:
        faults.append(str(stuck))
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=("pages", "touch", "keys"))
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    given, faults = parser.parse_args(), 0
    with access_site.served() as (server, browser, folder):
        setting = server, browser, folder, given.pictures
        parts = {"pages": pages(*setting), "touch": games(*setting, Finger), "keys": games(*setting, Keys)}
        for fault in (fault for name, part in parts.items() if given.part in (None, name) for fault in part):
            print(f"FAILED {fault}", flush=True)
            faults += 1
    print(f"{faults} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
