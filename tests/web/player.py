"""Playing on the page with clicks alone."""

from playwright.sync_api import expect

from counterfire.api import catalogue

# These two run in the page, since each question from outside costs a round trip.
_WANTS_SOMETHING = """() => {
    if (document.querySelector("#game[aria-busy=false] #board:not([data-gliding]), dialog[open]")) return true;
    const escape = new KeyboardEvent("keydown", { key: "Escape", bubbles: true });
    document.querySelector("[data-key=Skip]")?.dispatchEvent(escape);
    return false;
}"""
_FOCUS_WHAT_IS_INVITED = """([selectors, luck]) => {
    const found = selectors.map((selector) => document.querySelectorAll(selector)).find((all) => all.length);
    const chosen = found?.[Math.floor(luck * found.length)];
    chosen?.focus();
    return document.activeElement === chosen;
}"""
_END_HOLDS = "for (const held of document.querySelectorAll('[aria-disabled]')) held.removeAttribute('aria-disabled')"


class Player:
    def __init__(self, page):
        self.page = page

    def upload(self, path, opponent):
        form = self.page.locator("form[action$='games/upload']")
        form.locator("input[type=file]").set_input_files(path)
        form.get_by_label("Play on against").select_option(opponent)
        form.get_by_role("button", name="Open", exact=True).click()
        self.wait()
        if self.page.locator("#briefing").is_visible():
            self.close_dialog("To the table")
        return self

    def wait(self):
        """Until the page wants something. The bot's turn is skipped."""
        self.page.wait_for_function(_WANTS_SOMETHING, polling=20)

    def click(self, control):
        """Without waiting out the hold on a new control, which test_clicks.py tests."""
        self.page.evaluate(_END_HOLDS)
        control.click()

    def close_dialog(self, name):
        self.click(self.page.locator("dialog[open]").get_by_role("button", name=name))
        expect(self.page.locator("#question[open], #briefing[open], #rule[open]")).to_have_count(0)
        self.wait()

    def agree(self):
        self.close_dialog(self.text("question-yes"))

    def press(self, *names):
        for name in names:
            # A button may carry a note after its name.
            exact = not name.startswith("Speed")
            self.click(self.page.locator("#game").get_by_role("button", name=name, exact=exact).first)
            self.wait()

    def from_menu(self, name):
        """Choose an entry or a setting, and be back at the table."""
        menu = self.page.locator("#menu")
        self.click(self.page.get_by_role("button", name="Menu"))
        self.click(menu.get_by_text(name, exact=True))
        if menu.is_visible():
            self.click(menu.get_by_role("button", name="To the table"))

    def piece(self, name):
        return self.page.locator(f"[data-piece='{name}']")

    def text(self, part):
        """Also of a part that is folded away."""
        return self.page.locator(f"#{part}").inner_text()

    def take_a_step(self, luck):
        """Do something that the page invites: a main button, or else a marked counter, hex or arrow."""
        if self.page.locator("#question[open]").count():
            return self.agree()
        invited = self.page.evaluate(_FOCUS_WHAT_IS_INVITED, [INVITED, luck.random()])
        assert invited, f"the page invites nothing at: {self.text('prompt')}"
        # By keyboard, since a counter may lie over a hex or in a stack.
        self.page.keyboard.press("Enter")
        return self.wait()


def scenario_card(lobby, scenario):
    """Open a scenario in the lobby, as a player does: by its game's cover, and then by its name."""
    card = lobby.locator(f"[id='{scenario}']")
    if not card.is_visible():
        lobby.locator(f"[data-game='{scenario.partition('/')[0]}']").click()
    if card.get_attribute("open") is None:
        card.locator("summary").first.click()
    return card


def invite(anna, boris, scenario):
    """From the lobby, until both are at the table."""
    title = catalogue.built_in(scenario).briefing.title
    anna.goto(f"{anna.url.partition('#')[0]}?#{scenario}")
    form = anna.get_by_role("form", name=title, exact=True)
    form.get_by_label("Against").select_option("friend")
    form.get_by_label("Your name").fill("Anna")
    form.get_by_role("button", name="Play").click()
    boris.goto(anna.get_by_role("textbox", name="The invitation for").input_value())
    boris.get_by_label("Your name").fill("Boris")
    boris.get_by_role("button", name="Join").click()
    expect(anna.locator("#places")).to_contain_text("Boris, here", timeout=60_000)
    for page in (anna, boris):
        page.locator("dialog[open]").get_by_role("button", name="To the table").click()


INVITED = (
    "#buttons [data-key*='Drop a bombload']",
    "#game:has(.piece.selected) .piece.target:not(.aimed)",
    ".lit:not(.exit), .arrow",
    "#buttons [data-key='Add everyone']",
    "#game:has(.piece.selected) #buttons .primary",
    ".piece.target:not(.aimed), .piece.ready.round, #game:has(.aimed) .piece.ready",
    "#buttons .primary, .lit",
    "#buttons :is([data-key^='End fire'], [data-key^='End turn'])",
)
