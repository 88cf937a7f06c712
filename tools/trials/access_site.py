"""Finding every page and download by following links, and showing that none was missed."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from fastapi.routing import iter_route_contexts
from lxml import html  # type: ignore[import-untyped]
from playwright.sync_api import Browser, Page, sync_playwright
from starlette.routing import compile_path

import counterfire.hosts.web
from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.web import address_check
from counterfire.hosts.web.app import create_app
from tests.web.chromium import launch
from tests.web.editor_hand import Hand
from tests.web.server import Server
from tools.trials.access_furnishing import Visit

TEMPLATES = Path(counterfire.hosts.web.__file__).parent / "templates"
_MOST_OF_A_ROUTE = 8
_SLOW = {"/print": 1}
_NOT_PAGES = f"/(open)?api|{address_check.PATH}"
_OTHER_EDITION = "browser/"
_LINKS = "(//@href | //img/@src | //@data-price)[not(starts-with(., 'data:'))]"


@dataclass(frozen=True, slots=True)
class Found:
    visit: Visit
    route: str
    answer: httpx.Response

    @property
    def is_page(self) -> bool:
        return "text/html" in self.answer.headers["content-type"] and "content-disposition" not in self.answer.headers

    @property
    def kind(self) -> str:
        """The page's template, or else the route."""
        named = self.is_page and re.search(r'data-page="[^"]*?([\w/-]+\.html)', self.answer.text)
        return named[1] if named else self.route


@contextmanager
def served() -> Iterator[tuple[Any, Browser, Path]]:
    """A server that counts as shared, though both of its addresses are on loopback."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), host="127.0.0.2") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        assert browser, "Chromium is needed: install it, or run `playwright install chromium`."
        yield server, browser, Path(folder)


def get_routes(folder: Path) -> list[str]:
    database = Database(folder / "routes")
    routes = iter_route_contexts(create_app(database).routes)
    database.close()
    return [route.path for route in routes if route.path and "GET" in (route.methods or ())]


def crawl(server: Any, starts: list[Visit], routes: list[str]) -> list[Found]:
    patterns = {route: compile_path(route)[0] for route in routes}
    found, queue, seen, taken = [], starts.copy(), set(starts), Counter[str]()
    with server.client() as host, server.guest() as guest:
        for visit in queue:
            path = httpx.URL(visit.path).path
            route = next((route for route, pattern in patterns.items() if pattern.match(path)), "a form's answer")
            if visit not in starts and taken[route] >= _SLOW.get(route, _MOST_OF_A_ROUTE):
                continue
            taken[route] += 1
            client = guest if visit.as_guest else host
            method, cookie = "GET" if visit.form is None else "POST", {"Cookie": visit.cookie} if visit.cookie else {}
            guest.cookies.clear()
            answer = client.request(method, visit.path, data=visit.form, headers=cookie)
            found.append(Found(visit, route, answer))
            new = [link for link in _links(found[-1]) if link not in seen]
            seen.update(new)
            queue += new
    return found


def _links(found: Found) -> list[Visit]:
    if not found.is_page or found.visit.as_guest:
        return []
    urls = (found.answer.url.join(link) for link in html.fromstring(found.answer.text).xpath(_LINKS))
    paths = (url.raw_path.decode() for url in urls if url.netloc == found.answer.url.netloc)
    return [Visit(path) for path in dict.fromkeys(paths) if not path.startswith("/static/")]


def missed(found: list[Found], routes: list[str]) -> list[str]:
    """Each route outside the JSON API must have answered, and each template that is a page must have been drawn."""
    answered = {each.route for each in found if each.answer.is_success}
    faults = [f"not visited: {route}" for route in routes if route not in answered and not re.match(_NOT_PAGES, route)]
    texts = {path.relative_to(TEMPLATES).as_posix(): path.read_text("utf-8") for path in TEMPLATES.rglob("*.html")}
    parents = {name: re.findall(r'{% extends "(.*?)"', text) for name, text in texts.items()}
    pages = {name for name, parent in parents.items() if parent} - {name for some in parents.values() for name in some}
    undrawn = sorted(pages - {each.kind for each in found})
    faults += [f"not drawn: {name}" for name in undrawn if not name.startswith(_OTHER_EDITION)]
    return faults + [f"{each.visit.path}: {each.answer}" for each in found if each.answer.is_server_error]


def pages_to_open(found: list[Found]) -> dict[str, Found]:
    """One of each kind and variant, and one for each game of those that differ by game. Each has a name."""
    chosen: dict[str, Found] = {}
    for each in (each for each in found if each.is_page):
        game = re.search(r'<main id="game" class="game-([\w-]+)', each.answer.text)
        game = game or re.match(r"/(?:odds|aid|content/values)/([\w-]+)", each.visit.path)
        words = each.kind, game and game[1], each.visit.variant
        chosen.setdefault(" ".join(filter(None, words)), each)
    return chosen


def open_in(page: Page, server: Any, visit: Visit) -> None:
    page.set_extra_http_headers({} if visit.as_guest else {"Authorization": f"Bearer {server.key}"})
    page.context.clear_cookies()
    cookies = (cookie.partition("=") for cookie in visit.cookie.split("; ") if cookie)
    page.context.add_cookies([{"name": name, "value": value, "url": server.url} for name, _, value in cookies])
    if visit.form is None:
        page.goto(server.url.rstrip("/") + visit.path)
    else:
        page.goto(f"{server.url}c/")
        with page.expect_navigation():
            page.evaluate(_SEND_FORM, [visit.path, visit.form])
    if page.locator("#game[aria-busy]").count():
        page.wait_for_selector("#game[aria-busy=false], dialog[open]")


def states(page: Page) -> Iterator[str]:
    """The page with all that folds opened, and then each part that it shows only when asked, by its selector."""
    page.evaluate(_CLOSE_DIALOGS)
    if page.locator("#game[aria-busy]").count():
        page.wait_for_selector("#game[aria-busy=false], dialog[open]")
    page.evaluate(_CLOSE_DIALOGS)
    page.evaluate(_UNFOLD)
    yield ""
    if page.locator("[data-draft]").count():
        yield from _editor_states(page)
        return
    if page.locator("#testing").count():
        Hand(page).test(games=1)
        yield "#testing"
    for cover in page.locator(".cover[data-game]:not([aria-current=true])").element_handles():
        cover.dispatch_event("click")
        yield f"#game-{cover.get_attribute('data-game')}"
    if page.locator("#coach:not([hidden])").count():
        if (suggest := page.locator("[data-key=Suggest]")).count():
            suggest.dispatch_event("click")
            page.wait_for_selector("[data-key='Play it']")
            yield "#order"
        return
    for part in ("log", "details") if page.locator("#game[aria-busy]").count() else ():
        page.dispatch_event(f"#show-{part}", "click")
        yield f"#drawer[data-open={part}]"
        page.dispatch_event(f"#show-{part}", "click")
    # The other dialogs of a table are the same in every game.
    dialogs = _FILLED_DIALOGS if page.locator("[data-rules$=airstrike]").count() else "#briefing"
    for dialog in (*page.locator(dialogs).all(), *page.locator(".f-dialog").all()[:1]):
        dialog.evaluate("dialog => dialog.showModal()")
        yield f"#{dialog.get_attribute('id')}"
        dialog.evaluate("dialog => dialog.close()")


def _editor_states(page: Page) -> Iterator[str]:
    """Each tab, a tool in hand, a selected thing's form, the dialogs, and a test."""
    hand, playable = Hand(page), page.locator("#seats input").count()
    page.locator(".tool[aria-pressed]").evaluate_all("tools => tools[0]?.click()")
    yield "#hand"
    for number, tab in list(enumerate(page.locator("#tabs button").all(), 1))[1:-1]:
        tab.click()
        page.evaluate(_UNFOLD)
        yield f"#panel:has(#tabs > :nth-child({number}))"
    page.locator(".thing:has(.pick-up, .piece)").last.dispatch_event("click")
    page.get_by_role("button", name="Back", exact=True).wait_for()
    page.evaluate(_UNFOLD)
    yield "#game:has(.chosen)"
    for button, dialog in (("play", "#play"), ("finish", "#finish")) if playable else (("play", "#unready"),):
        page.click(f"#show-{button}")
        page.wait_for_selector(f"{dialog}[open]")
        yield dialog
        page.evaluate(_CLOSE_DIALOGS)
    if playable:
        hand.press("Test")
        hand.test(games=1)
        yield "#game:has(.heat)"


_UNFOLD = "document.querySelectorAll('details:not([name])').forEach((part) => (part.open = true))"
_FILLED_DIALOGS = "dialog:not(:has(#ending-title:empty))"
_CLOSE_DIALOGS = "document.querySelectorAll('dialog').forEach((dialog) => dialog.close())"
_SEND_FORM = """([action, fields]) => {
    const form = document.body.appendChild(Object.assign(document.createElement("form"), { action, method: "post" }));
    for (const [name, value] of Object.entries(fields)) {
        form.append(Object.assign(document.createElement("input"), { name, value }));
    }
    form.submit();
}"""
