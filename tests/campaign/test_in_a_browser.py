"""A whole campaign as a club would run it: the organiser at the laptop, and six players on phones."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.web.chromium import agree_to_questions

FIELDS = ("Tanks still running", "Enemy tanks destroyed", "Of those, by the ace")


def press(page, name, within=None):
    place = page.get_by_label(within, exact=True) if within else page
    place.get_by_role("button", name=name).or_(place.get_by_role("link", name=name)).first.click()


def go(page, link):
    """Loading a page is most of this test's cost, so one that is already up is used."""
    if page.url.partition("?")[0] != link:
        page.goto(link)


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


class Club:
    """One phone stands for all, and goes to each player's own link."""

    def __init__(self, desk, phone):
        self.desk, self.phone, self.links = desk, phone, {}
        self.desk_link, self.join_link = desk.url, desk.get_by_label("The join link").input_value()

    def join(self, name, side):
        self.phone.goto(self.join_link)
        self.phone.get_by_label("Your name").fill(name)
        self.phone.get_by_role("radio", name=side).check()
        fits(self.phone)
        self.phone.get_by_role("button", name="Join").click()
        self.links[name] = self.phone.get_by_label("Your private link").input_value()

    def sheet(self, name):
        go(self.phone, self.links[name])
        fits(self.phone)
        return self.phone

    def fill_in(self, name, opponent, area, *answers):
        """The reporter sweeps the table, for 6 experience to 1."""
        page = self.phone
        if name == "Anna":
            press(self.sheet(name), "Report a game")
        else:
            page.goto(f"{self.links[name]}/players/{list(self.links).index(name) + 1}/report")
        page.locator("[name=player_b]").select_option(str(list(self.links).index(opponent) + 1))
        for choice in (area, *answers):
            page.get_by_role("radio", name=choice).check()
        for field, count in zip(FIELDS, "342", strict=True):
            page.get_by_label(f"You: {field}").fill(count)
        page.get_by_label("You: The ace survived").check()
        fits(page)
        press(page, "See the result")

    def beats(self, *game):
        self.fill_in(*game)
        press(self.phone, "Record it")
        expect(self.phone.get_by_role("status")).to_contain_text(f"{game[0]} beat {game[1]}")

    def close(self, turn):
        go(self.desk, self.desk_link)
        press(self.desk, f"Close turn {turn}")
        expect(self.desk.get_by_role("status")).to_contain_text(f"Turn {turn} was closed")

    def has_points(self, allies, axis):
        go(self.desk, self.desk_link)
        expect(self.desk.get_by_label("Campaign points").locator("strong")).to_have_text([str(allies), str(axis)])


@pytest.fixture
def club(open_page, server):
    desk, phone = open_page(), open_page(360, 740)
    for page in (desk, phone):
        agree_to_questions(page)
    desk.goto(f"{server.url}campaigns")
    desk.get_by_label("Name of the campaign").fill("Autumn in Lorraine")
    press(desk, "Create the campaign")
    desk.wait_for_url("**/c/*")
    return Club(desk, phone)


def first_turn(club):
    for name, side in zip(("Anna", "Boris", "Cleo", "Dieter", "Edda"), cycle(("Allies", "Axis"))):
        club.join(name, side)
    club.beats("Anna", "Boris", "Dieulouard")
    club.fill_in("Boris", "Anna", "Dieulouard")
    expect(club.phone.get_by_role("alert")).to_contain_text("Same game, or a rematch?")
    press(club.phone, "Same game")
    club.phone.get_by_text("Dispute it").click()
    club.phone.get_by_label("What is wrong?").fill("I won that one")
    press(club.phone, "Send to the organiser")
    club.beats("Cleo", "Edda", "Bayon", "They did")
    expect(club.phone.get_by_role("status")).to_contain_text("for the Axis")
    needs = club.desk.get_by_label("What needs you")
    for need in ("I won that one", "Unspent medals: Anna, Cleo", "No game yet in turn 1: Dieter"):
        expect(needs).to_contain_text(need)
    press(club.desk, "Anna beat Boris")
    club.desk.get_by_label("Or say why").fill("I watched the game")
    press(club.desk, "Let it stand")
    expect(club.desk.get_by_role("status")).to_contain_text("stands as reported")
    press(club.sheet("Anna"), "Choose an ability")
    press(club.phone, "Choose", within="Make It Work")
    expect(club.phone.get_by_label("Resourceful")).to_contain_text("Not before turn 2")
    fits(club.phone)


def correct_the_first_game(club):
    club.desk.goto(f"{club.desk_link}/games/1")
    press(club.desk, "Correct it")
    expect(club.desk.locator(".c-facts thead th")).to_have_text(["Anna", "Boris"])
    club.desk.get_by_label("Second: Tanks still running").fill("5")
    club.desk.get_by_label("Second: Enemy tanks destroyed").fill("5")
    press(club.desk, "Save the correction")
    expect(club.desk.get_by_role("status")).to_contain_text("corrected in a locked turn: Anna's experience 6 → 2")


def finale(club):
    press(club.sheet("Boris"), "Finale")
    club.phone.locator("[name=posts_axis]").fill("4")
    press(club.phone, "Score the posts", within="Axis")
    press(club.phone, "Ace killed an ace", within="Allies")
    expect(club.phone.get_by_label("Victory points").locator("strong")).to_have_text(["1", "4"])
    press(club.phone, "Roll for an event")
    expect(club.phone.get_by_role("status")).to_contain_text("Rolls:")
    fits(club.phone)
    club.desk.goto(club.desk_link)
    press(club.desk, "Enter the finale")
    expect(club.desk.get_by_role("status")).to_contain_text("Allies 1, Axis 4")


@pytest.mark.long
def test_six_players_from_creation_to_the_finale(club):
    first_turn(club)
    club.close(1)
    club.has_points(2, 1)
    club.join("Franz", "Axis")
    expect(club.phone.get_by_role("heading", name="4 experience")).to_be_visible()
    club.beats("Franz", "Anna", "Chambrey")
    correct_the_first_game(club)
    club.has_points(1, 2)
    club.close(2)
    club.beats("Dieter", "Cleo", "Arracourt", "I won")
    club.beats("Boris", "Edda", "Nancy", "I won")
    club.close(3)
    club.has_points(1 + 4 + 3, 2 + 2 + 6)
    finale(club)
    club.has_points(8, 10 + 3)
    press(club.desk, "final report")
    expect(club.desk.get_by_text("Major victory for the Axis")).to_contain_text("too mauled to strike")
    press(club.sheet("Anna"), "Map")
    press(club.phone, "Copy for the chat")
    expect(club.phone.get_by_role("button", name="Copied")).to_be_visible()
    assert "Campaign points: Allies 8, Axis 13" in club.phone.get_by_label("The standings as text").input_value()
    fits(club.phone)
