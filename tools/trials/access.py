"""Every game by touch at 360 px and by keyboard alone, and the markup and looks of every page in both themes.

make trial ARGS="access"                                 all of it
make trial ARGS="access touch keys --only air-power"     some parts, for one game
make trial ARGS="access pages --only lobby club/"        some pages, by their templates
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from pathlib import Path
from random import Random
from typing import Any

from playwright.sync_api import Browser, Error, Page, ViewportSize, expect

from counterfire.api import catalogue
from tests.web import looks
from tools.trials import access_frame, access_play, access_site
from tools.trials.access_furnishing import furnish
from tools.trials.access_hands import Finger, Hand, Keys, Stuck

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE: ViewportSize = {"width": 360, "height": 740}
LAPTOP: ViewportSize = {"width": 1366, "height": 768}
_RUN_AXE = """async (part) => {
    const { violations } = await axe.run(part || document, { resultTypes: ["violations"], preload: false });
    return violations.map(({ id, impact, nodes: [first, ...more] }) =>
        `${impact} ${id} × ${more.length + 1}: ${first.target} ${first.any[0]?.message ?? ""}`);
}"""
# Links and fingerprints are compared letter by letter, and so have a typeface of fixed width. A printout has its own.
_OTHER_TYPEFACES = """() => {
    const hasWords = (part) => [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
    const field = "select, textarea, input:not([type=checkbox], [type=radio], [type=range])";
    const all = [...document.body.querySelectorAll(":not(.p-leaf *)")];
    const worded = all.filter((part) => part.checkVisibility() && (part.matches(field) || hasWords(part)));
    const faces = new Map(worded.map((part) => [getComputedStyle(part).fontFamily, part.localName]));
    const others = [...faces].filter(([face]) => !/^"Sofia Sans|monospace/.test(face));
    return others.map(([face, tag]) => `${tag} is in ${face}`);
}"""


@dataclass(frozen=True, slots=True)
class Trial:
    server: Any
    browser: Browser
    folder: Path
    pictures: Path | None
    only: list[str]

    def wants(self, name: str) -> bool:
        return not self.only or any(re.search(pattern, name) for pattern in self.only)

    def picture(self, page: Page, name: str) -> None:
        if self.pictures:
            page.screenshot(path=self.pictures / f"{re.sub(r'[^a-z0-9]+', '-', name.lower())}.png")

    def open_lobby(self, kind: type[Hand], dark: bool) -> Hand:
        touch = kind is Finger
        page = self.browser.new_page(
            viewport=PHONE if touch else LAPTOP,
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="reduce",
            color_scheme="dark" if dark else "light",
        )
        page.set_default_timeout(60_000)
        page.goto(self.server.entrance)
        return kind(page)


def violations(page: Page, part: str = "") -> list[str]:
    """The page's security policy does not bind the debugger, by which axe is put in."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return list(page.evaluate(_RUN_AXE, part))


def pages(trial: Trial) -> Iterator[str]:
    server, numbers, routes = trial.server, count(1), access_site.get_routes(trial.folder)
    found = access_site.crawl(server, furnish(server, lambda: f"Name {next(numbers)}"), routes)
    yield from access_site.missed(found, routes)
    chosen = {name: each for name, each in access_site.pages_to_open(found).items() if trial.wants(name)}
    page, runs = trial.browser.new_page(reduced_motion="reduce"), 0
    page.set_default_timeout(60_000)
    device = page.context.new_cdp_session(page)
    for name, each in chosen.items():
        access_site.open_in(page, server, each.visit)
        for part in access_site.states(page):
            for dark in (False, True):
                runs += 1
                device.send("Emulation.setTouchEmulationEnabled", {"enabled": not dark})
                yield from (f"{name} {part} {_theme(dark)}: {fault}" for fault in _faults(page, part, dark))
                trial.picture(page, f"{name} {part} {_theme(dark)}")
        print(f"opened {name}", flush=True)
    page.close()
    print(f"pages: {len(found)} addresses fetched; axe-core ran {runs} times on {len(chosen)} pages and their parts")


def _faults(page: Page, part: str, dark: bool) -> list[str]:
    """Light on a phone and dark on a laptop, which covers both layouts too."""
    page.set_viewport_size(LAPTOP if dark else PHONE)
    page.emulate_media(color_scheme="dark" if dark else "light")
    page.wait_for_function("dark => (document.documentElement.dataset.theme ?? dark) === dark", arg=_theme(dark))
    return [*violations(page, part), *looks.faults(page), *page.evaluate(_OTHER_TYPEFACES)]


def _theme(dark: bool) -> str:
    return "dark" if dark else "light"


def lessons(trial: Trial) -> Iterator[str]:
    kinds: list[type[Hand]] = [Keys, Finger]
    for game, kind in product(filter(trial.wants, catalogue.titles()), kinds):
        hand, name = trial.open_lobby(kind, dark=kind is Keys), f"{game}, {kind.__name__}, lesson"
        try:
            for part in access_frame.lesson(hand, game):
                yield from (f"{name} {part}: {fault}" for fault in violations(hand.page, part))
        except (AssertionError, Error) as stuck:
            yield f"{name}: {stuck}"
        trial.picture(hand.page, name)
        hand.page.close()
        print(f"{name}: {_told(hand.used)}", flush=True)


def games(trial: Trial, kind: type[Hand]) -> Iterator[str]:
    for scenario in filter(trial.wants, access_play.STRETCHES):
        used, game = Counter[str](), scenario.partition("/")[0]
        for start in access_play.STRETCHES[scenario]:
            hand, name = trial.open_lobby(kind, dark=start > 0), f"{game}, {kind.__name__}, from order {start}"
            access_play.sit_down(hand.page, access_play.record_after(scenario, start, trial.folder))
            yield from (f"{name}: {fault}" for fault in _stretch(hand))
            trial.picture(hand.page, name)
            used += hand.used
            hand.page.close()
        for deed in access_play.NEEDED.get(game, ()):
            yield from [f"{game}, {kind.__name__}: no {deed}"] * (not used[deed])
        print(f"{game}, {kind.__name__}: {_told(used)}", flush=True)


def _told(used: Counter[str]) -> str:
    return ", ".join(f"{number} {what}" for what, number in sorted(used.items()))


def _stretch(hand: Hand) -> list[str]:
    faults: list[str] = []
    hand.page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
    try:
        access_play.play(hand, Random(1))
        faults += violations(hand.page)
        access_play.look_around(hand)
    except Stuck as stuck:
        faults.append(str(stuck))
    return faults


PARTS: dict[str, Callable[[Trial], Iterator[str]]] = {
    "pages": pages,
    "lessons": lessons,
    "touch": partial(games, kind=Finger),
    "keys": partial(games, kind=Keys),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--only", nargs="+", default=[], metavar="PATTERN", help="the games or pages whose names match")
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    given, faults = parser.parse_args(), 0
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}")
    expect.set_options(timeout=60_000)
    with access_site.served() as (server, browser, folder):
        trial = Trial(server, browser, folder, given.pictures, given.only)
        for fault in (fault for name in given.parts or PARTS for fault in PARTS[name](trial)):
            print(f"FAILED {fault}", flush=True)
            faults += 1
    print(f"{faults} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
