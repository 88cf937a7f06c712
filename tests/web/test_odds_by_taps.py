"""The odds pages and the table aid, by taps on a phone."""

import pytest
from playwright.sync_api import expect

from tests.web.looks import SCREENS, faults

pytestmark = pytest.mark.long


class Phone:
    """For a page, or for a tab of the browser edition."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        expect(self.page.locator("#sheet[aria-busy=true]")).to_have_count(0)

    def press(self, name, within="body", times=1):
        for _ in range(times):
            self.page.locator(within).get_by_role("button", name=name).first.tap()
        self.settle()

    def tick(self, label, within="body"):
        self.page.locator(within).get_by_label(label, exact=True).tap()
        self.settle()

    def choose(self, button, unit):
        self.page.get_by_role("button", name=button).first.tap()
        self.page.locator("#menu").get_by_role("button", name=unit, exact=True).tap()
        expect(self.page.locator("#entries").get_by_role("group", name=unit)).not_to_have_count(0)
        self.settle()
        expect(self.page.locator("#entries .o-picture:not(:has(svg))")).to_have_count(0)

    def reads(self, *words):
        for each in words:
            expect(self.page.locator("#sheet")).to_contain_text(each)


def test_a_platoons_fire_is_entered_and_survives_back(open_page, server):
    page = open_page(**SCREENS["phone"])
    page.goto(f"{server.url}odds")
    phone = Phone(page)
    phone.press("More: How many", "#row-attacker", times=2)
    phone.choose("Add others that fire", "Firefly VC")
    phone.tick("Moved", "#row-attacker2")
    phone.press("More: How many", "#row-target", times=3)
    phone.tick("Veteran")
    phone.reads("3 × M4/M4A1 Sherman: 6 dice at 4+", "1 × Firefly VC: 1 die at 4+", "Destroyed or bailed out")
    expect(page.locator("#headline")).to_be_in_viewport()

    page.locator("#book-target summary").tap()
    page.get_by_label("Front armour").fill("99")
    phone.reads("“Front armour” takes a whole number from 0 to 30")
    page.get_by_label("Front armour").fill("9")
    phone.reads("front armour 9 against Anti-tank 10")
    assert faults(page) == []
    figures = page.locator("#odds").inner_text()
    page.locator("#odds .rule").first.tap()
    page.wait_for_url("**/rules/**")
    page.go_back()
    assert page.locator("#odds").inner_text() == figures

    phone.choose("Panzer IV H", "Tiger I E")
    expect(page.get_by_label("Front armour")).to_have_value("")
    phone.choose("Tiger I E", "Rifle team")
    phone.tick("Dug in")
    phone.press("Remove M4/M4A1 Sherman")
    phone.reads("Pinned Down")
    expect(page.locator("#sheet")).not_to_contain_text("M4/M4A1")

    page.route("**/odds/**", lambda route: route.abort())
    phone.tick("Gone to Ground")
    phone.reads("did not answer")
    expect(page.locator("#odds")).to_be_empty()
    page.unroute("**/odds/**")
    phone.press("Try again")
    phone.reads("as it has Gone to Ground")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_other_games_fit_a_phone(open_page, server, theme):
    page = open_page(**SCREENS["phone"], color_scheme=theme)
    page.goto(f"{server.url}odds/air-power")
    phone = Phone(page)
    phone.choose("Add a unit that fires at it", "Wirbelwind")
    phone.reads("Driven off")
    assert faults(page) == []
    phone.tick("Direct fire")
    phone.choose("Sherman 75mm", "Tiger II")
    phone.tick("Flank or rear")
    phone.reads("Flank or rear: target number −1")
    assert faults(page) == []

    page.get_by_role("link", name="Airstrike").tap()
    phone.choose("GEV", "Ogre Mark III")
    phone.tick("Treads")
    phone.reads("33% loses 4 treads")
    assert faults(page) == []

    page.get_by_role("link", name="Air Assault").tap()
    phone.press("More: Pilot's skill", times=2)
    phone.reads("70% destroyed")
    assert faults(page) == []


def test_the_aid_keeps_its_entries_on_either_back(open_page, server):
    page = open_page(**SCREENS["phone"])
    page.goto(f"{server.url}aid/air-power")
    phone = Phone(page)
    phone.press("It has already arrived")
    page.get_by_label("Its Attack Dice").select_option("3")
    phone.press("Next")
    page.get_by_label("Its cover").select_option("heavy")
    phone.press("Next")
    phone.press("No more flak")
    for key in ("6", "5", "2", "Rub out", "4"):
        phone.press(key)
    assert faults(page) == []
    phone.press("Use my dice")
    expect(page.locator("h1")).to_contain_text("against 3 hits")
    page.go_back()
    expect(page.get_by_label("dice that you rolled")).to_have_value("654")
    page.go_forward()

    for _ in range(4):
        page.get_by_role("link", name="Back").tap()
        page.wait_for_load_state()
    expect(page.get_by_label("Its Attack Dice")).to_have_value("3")
    phone.press("Next")
    expect(page.get_by_label("Its cover")).to_have_value("heavy")
    phone.press("Next")
    phone.press("No more flak")
    expect(page.get_by_label("dice that you rolled")).to_have_value("654")
