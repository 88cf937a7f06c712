"""What stands round a game, worked with one hand: its cover, the coach, Suggest, the drawer, Menu and the ending."""

from collections.abc import Iterator

from playwright.sync_api import Locator, expect

from counterfire.api.lessons import lessons
from tools.trials.access_hands import Hand


def lesson(hand: Hand, game: str) -> Iterator[str]:
    """From the lobby to the ending, by the game's lesson if it has one. Gives each new part's selector in turn."""
    page = hand.page
    hand.choose(page.locator(f".cover[data-game={game}]"))
    start = ".lesson button" if game in lessons() else ".scenario[open] .primary"
    hand.choose(page.locator(f"#game-{game} {start}"))
    page.wait_for_selector("#briefing[open]")
    _press(hand, _button(hand, "To the table"))
    if game in lessons():
        yield from _coach(hand)

    _press(hand, _button(hand, "Suggest"))
    with page.expect_response(lambda answer: answer.url.endswith("/orders") and answer.ok):
        _press(hand, _button(hand, "Play it"))

    yield from _drawer(hand)
    _press(hand, _button(hand, "Menu"))
    _press(hand, _button(hand, "Resign"))
    _press(hand, _button(hand, "Resign the game"))
    page.wait_for_selector("#ending[open]")
    yield "#ending"
    _press(hand, _button(hand, "See the board"))
    expect(page.locator("#ending")).to_be_hidden()


def _coach(hand: Hand) -> Iterator[str]:
    coach = hand.page.locator("#coach")
    first_step = coach.inner_text()
    _press(hand, _button(hand, "Next"))
    expect(coach).not_to_have_text(first_step, use_inner_text=True)
    yield "#order"
    # A phone has room for this button only in the Menu.
    if not _button(hand, "End the lesson").is_visible():
        _press(hand, _button(hand, "Menu"))
    _press(hand, _button(hand, "End the lesson"))
    expect(coach).to_be_hidden()


def _drawer(hand: Hand) -> Iterator[str]:
    """A phone has the switch for the details in the drawer itself."""
    for part in ("log", "details"):
        switch = hand.page.locator(f"[data-drawer={part}]").filter(visible=True).first
        _press(hand, switch)
        expect(hand.page.locator(f"#{part}")).to_be_visible()
        yield "#drawer"
    _press(hand, switch)
    expect(hand.page.locator("#drawer")).to_be_hidden()


def _button(hand: Hand, name: str) -> Locator:
    return hand.page.get_by_role("button", name=name, exact=True)


def _press(hand: Hand, button: Locator) -> None:
    hand.choose(button)
    # A dialog tells that it has closed a frame later.
    hand.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    hand.settle()
    hand.check()
