"""A stretch of each game, played with one hand by taking what the page invites."""

from pathlib import Path
from random import Random

from playwright.sync_api import Page

from counterfire.api import autoplay, catalogue
from counterfire.api.session import GameSession
from counterfire.games.tank_aces.view.moves import ROUTINE
from tools.trials.access_hands import CARRYING, Hand, Stuck

STRETCHES = {
    "airstrike/first-strike": (0, 7),
    "air-assault/campaign": (0, 40),
    "air-power/village": (0, 30),
    "tank-aces/scrapyard-500": (0, 35),
}
"""Each is played from its start, and from the thick of it: after so many orders by the bot."""
NEEDED = {"air-power": ("moves", "turns", "dice buttons"), "tank-aces": ("moves", "turns")}
ORDERS = 12
_MOST_STEPS = 12 * ORDERS
_INVITED = {
    ".handle": 3,
    ".piece.draggable:is(.ready, .selected)": 4,
    "#board .control": 5,
    ".piece.target:not(.aimed)": 6,
    ".piece.ready": 3,
    "#sheets button:enabled": 3,
    "#sheets .primary": 5,
    "#buttons .primary": 6,
    "#buttons [data-dice]": 3,
    "#budget button": 1,
    f"#buttons button:not(.primary, .tools *, [data-key='{ROUTINE}'])": 1,
}
"""With the weight of each kind. Nothing here leaves an order to the computer."""
_ON_THE_BOARD = (".handle", ".piece", "#board")


def record_after(scenario: str, orders: int, folder: Path) -> Path:
    session = GameSession.start(catalogue.built_in(scenario), seed=1)
    playing = autoplay.orders(session, dict.fromkeys(session.match.rules.seats, "regular"))
    for _ in range(orders):
        next(playing, None)
    (path := folder / "game.json").write_bytes(session.record())
    return path


def sit_down(page: Page, record: Path) -> None:
    """From the lobby. Both sides are played at this screen, so that no time goes on the bot."""
    form = page.locator("form[action$='games/upload']")
    form.locator("input[type=file]").set_input_files(record)
    form.locator("[name=opponent]").select_option("person")
    form.evaluate("form => form.submit()")
    page.wait_for_selector("#game")


def play(hand: Hand, luck: Random, orders: int = ORDERS, keen: int = 1) -> None:
    """Until the server has taken so many orders. `keen` multiplies the weight of what is on the board."""
    page = hand.page
    page.on("response", lambda answer: hand.used.update(["orders"] * ("/orders" in answer.url and answer.ok)))
    for _ in range(_MOST_STEPS):
        hand.settle()
        if hand.used["orders"] >= orders or page.locator("#ending[open]").count():
            return
        _step(hand, luck, keen)
        hand.settle()
        hand.check()
    raise Stuck(f"only {hand.used['orders']} orders in {_MOST_STEPS} steps, at: {page.inner_text('#prompt')}")


def look_around(hand: Hand) -> None:
    page = hand.page
    while page.locator(f"dialog[open], {CARRYING}").count():
        _step(hand, Random(0))
        hand.settle()
    if page.locator("#sheets").is_visible():
        hand.choose(page.locator("#sheets-aside"))
    # A board that is narrower than the window has nowhere to pan to.
    hand.zoom_in()
    views = [_view(page)]
    for gesture in (hand.zoom_in, lambda: hand.pan(1), lambda: hand.pan(-1)):
        gesture()
        views.append(_view(page))
    if views[1][2] >= views[0][2] or views[3][0] >= views[2][0]:
        raise Stuck(f"the board does not zoom and pan: {views}")


def _view(page: Page) -> list[float]:
    return [float(number) for number in (page.get_attribute("#board", "viewBox") or "").split()]


def _step(hand: Hand, luck: Random, keen: int = 1) -> None:
    page = hand.page
    if (dialog := page.locator("dialog[open] .primary")).count():
        hand.choose(dialog.first)
        hand.used["dialogs"] += 1
        page.wait_for_timeout(50)
        return
    if page.locator(CARRYING).count():
        hand.put_down()
        return
    found = {kind: count for kind in _INVITED if (count := page.locator(kind).filter(visible=True).count())}
    if not found:
        raise Stuck(f"the page invites nothing at: {page.inner_text('#prompt')}")
    # A handle shows only on a piece that was chosen and not moved, and might never come up by chance.
    unturned = not hand.used["turns"]
    found = {".handle": 1} if unturned and ".handle" in found else found
    (kind,) = luck.choices(
        list(found), [_INVITED[kind] * (keen if kind.startswith(_ON_THE_BOARD) else 1) for kind in found]
    )
    thing = page.locator(kind).filter(visible=True).nth(luck.randrange(found[kind]))
    hand.used["dice buttons"] += thing.get_attribute("data-dice") is not None
    if kind == ".handle":
        hand.turn(thing)
    elif kind.startswith(".piece.draggable") and not (unturned and hand.used["moves"]):
        hand.move(thing, luck.choice([-2, -1, 1, 2]), luck.choice([-2, -1, 1, 2]))
    else:
        hand.choose(thing)
