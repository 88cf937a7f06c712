"""A name that looks like markup or a formula stays text in every page, PDF and export.

Every name that a user can give is set to one: titles, sides, places and units in own files, drafts and packs; forces;
campaigns, players, aces, tanks, crews, platoons and disputes; players' names at the table, and chat.
"""

import csv
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any
from zipfile import ZipFile

from lxml import html  # type: ignore[import-untyped]
from openpyxl import load_workbook
from playwright.sync_api import Browser, Page
from pypdf import PdfReader

from tools.trials import access_site
from tools.trials.access_furnishing import Visit, furnish
from tools.trials.access_site import Found

NAME = "=1+1\"'><script>alert(1)</script><x-y"
"""A number and > end it. It is a formula, breaks out of an attribute, and would make an element of its own kind."""
_MADE = "//script[contains(., 'alert(1)')] | //*[starts-with(name(), 'x-y')]"
_MUST_SHOW = (
    "lobby.html",
    "table.html",
    "games/invitation.html",
    "games/dice.html",
    "campaign/company.html",
    "campaign/preview.html",
    "content.html",
    "packs/arrival.html",
    "forces/force.html",
    "print.html",
    "/print",
    "/games/{link}/record",
    "/c/{link}/export/results.csv",
    "/c/{link}/export/results.xlsx",
    "/c/{link}/export/campaign.json",
    "/lab/{study_id}/report.html",
)
"""Were the name not in these, the trial would prove nothing."""
_SCRIPTED = ("#log", "#inspector", "#messages", "#places", ".editor #name", ".editor #tabs", ".editor .thing")


class Escaped(AssertionError):
    pass


def _html(data: bytes) -> str:
    tree = html.fromstring(data.decode())
    if tree.xpath(_MADE):
        raise Escaped("a name became an element")
    return str(tree.text_content())


def _csv(data: bytes) -> str:
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    if formulas := [cell for cell in cells if re.match(r"\s*[=+@-]", cell) and not re.fullmatch(r"-[\d.]+", cell)]:
        raise Escaped(f"a spreadsheet would run {formulas[0]}")
    return " ".join(cells)


def _xlsx(data: bytes) -> str:
    cells = [cell for tab in load_workbook(io.BytesIO(data)) for row in tab.iter_rows() for cell in row]
    if formulas := [cell for cell in cells if cell.data_type == "f"]:
        raise Escaped(f"{formulas[0].coordinate} is a formula")
    return " ".join(str(cell.value) for cell in cells)


def _pdf(data: bytes) -> str:
    return PdfReader(io.BytesIO(data)).pages[0].extract_text()


def _json(data: bytes) -> str:
    return json.dumps(json.loads(data)).replace('\\"', '"')


def _zip(data: bytes) -> str:
    names = " ".join(ZipFile(io.BytesIO(data)).namelist())
    if "<" in names:
        raise Escaped("a name is raw in the name of a packed file")
    return names


_READERS: dict[str, Callable[[bytes], str]] = {
    "html": _html,
    "csv": _csv,
    "sheet": _xlsx,
    "pdf": _pdf,
    "json": _json,
    "zip": _zip,
}


def text_of(found: Found) -> str:
    """Raises Escaped if a name is more than text in it."""
    headers = found.answer.headers
    if "<" in headers.get("content-disposition", ""):
        raise Escaped("a name is raw in a header")
    read = next((read for kind, read in _READERS.items() if kind in headers["content-type"]), bytes.decode)
    return read(found.answer.content)


def as_sent(found: list[Found], shown: Counter[str]) -> Iterator[str]:
    for each in found:
        try:
            shown[each.kind] += NAME in text_of(each)
        except Escaped as fault:
            yield f"{each.kind}: {fault}"


def in_the_browser(server: Any, browser: Browser, found: list[Found], shown: Counter[str]) -> Iterator[str]:
    """Scripts draw the table, its cards, its log and its chat, and the editor."""
    page = browser.new_page(reduced_motion="reduce")
    alerts: list[str] = []
    page.on("dialog", lambda _: alerts.append(f"{page.url}: a script ran"))
    page.on("dialog", lambda dialog: dialog.dismiss())
    for each in access_site.pages_to_open(found).values():
        access_site.open_in(page, server, each.visit)
        for _ in access_site.states(page):
            _point_at_pieces(page)
        if page.locator(f"xpath={_MADE}").count():
            yield f"{each.kind}, in the browser: a name became an element"
        for part in _SCRIPTED:
            shown[part] += any(NAME in text for text in page.locator(part).all_text_contents())
    yield from alerts


def _point_at_pieces(page: Page) -> None:
    page.evaluate("document.querySelector('.piece')?.dispatchEvent(new PointerEvent('pointerenter'))")


def _faults(server: Any, browser: Browser, routes: list[str]) -> Iterator[str]:
    numbers, shown = count(), Counter[str]()
    starts = furnish(server, lambda: f"{NAME}{next(numbers):x}>")
    found = access_site.crawl(server, [*starts, Visit("/print?scenario=own/airstrike.toml&paper=a4")], routes)
    yield from access_site.missed(found, routes)
    yield from as_sent(found, shown)
    kinds = len(+shown)
    yield from in_the_browser(server, browser, found, shown)
    parts = (*_MUST_SHOW, *_SCRIPTED)
    yield from (f"{kind}: the name is not shown as it was typed" for kind in parts if not shown[kind])
    print(f"{next(numbers)} names; {len(found)} pages and downloads; {kinds} kinds of them show a name")


def main() -> int:
    with access_site.served() as (server, browser, folder):
        faults = list(_faults(server, browser, access_site.get_routes(folder)))
    print("\n".join([*(f"FAILED {fault}" for fault in faults), f"{len(faults)} faults"]))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
