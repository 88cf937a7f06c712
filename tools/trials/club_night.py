"""An organiser, a wall and seven phones run two rounds by clicks. No page is reloaded, and a restart loses nothing."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import typer
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from tests.web import looks
from tests.web.chromium import agree_to_questions, launch
from tools.trials.scripts import own_server

EARLY = {"Anna": "Allies", "Boris": "Axis", "Cleo": "Allies", "Dieter": "Axis", "Edda": "Allies"}
LATE = {"Franz": "Axis", "Gwendolyn Fairweather": "Allies"}
PATIENCE = 60_000


def press(within: Page | Locator, name: str) -> None:
    within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name, exact=True)).first.click()


@dataclass
class Club:
    browser: Browser
    pictures: Path | None
    phones: dict[str, Page] = field(default_factory=dict)
    faults: list[object] = field(default_factory=list)

    def begin(self, server: Any) -> None:
        self.desk, self.wall = self.device("laptop"), self.device("laptop", dark=True)
        self.desk.goto(server.entrance)
        self.desk.goto(f"{server.url}campaigns")
        self.desk.get_by_label("Name of the campaign").fill("Autumn in Lorraine")
        press(self.desk, "Create the campaign")
        self.join_link = self.desk.get_by_label("The join link").input_value()
        self.wall.goto(f"{self.join_link}/wall")
        self.wall.on("load", lambda _: self.faults.append("The wall was loaded again."))

    def device(self, screen: str, dark: bool = False) -> Page:
        size = dict(looks.SCREENS[screen])
        touch, viewport = size.pop("has_touch", False), size
        settings: dict[str, Any] = {"viewport": viewport, "color_scheme": "dark" if dark else "light"}
        page = self.browser.new_context(has_touch=touch, **settings).new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        agree_to_questions(page)
        return page

    def join(self, name: str, side: str) -> Page:
        phone = self.phones[name] = self.device("phone", dark=side == "Axis")
        phone.goto(self.join_link)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_role("radio", name=side).check()
        phone.get_by_role("button", name="Join").click()
        expect(phone.get_by_role("status")).to_contain_text(f"{name} joined")
        return phone

    def look(self, page: Page, name: str) -> None:
        page.wait_for_load_state()
        self.faults += [f"{name}: {fault}" for fault in looks.faults(page)]
        if self.pictures:
            page.screenshot(path=self.pictures / f"{name}.png", full_page=page is not self.wall)

    def tables(self, heading: str, count: int) -> list[list[str]]:
        """As the wall shows them, which the desk and each player's phone must too."""
        for page in (self.wall, self.desk):
            expect(page.get_by_role("heading", name=heading)).to_be_visible()
            expect(page.get_by_label("The tables").get_by_label(re.compile(r"^Table"))).to_have_count(count)
        shown = self.desk.get_by_label("The tables").locator(".c-seat strong").all_inner_texts()
        expect(self.wall.locator(".c-seat strong")).to_have_text(shown)
        tables = [shown[at : at + 2] for at in range(0, len(shown), 2)]
        for number, two in enumerate(tables, 1):
            for name, opponent in (two, two[::-1]):
                ticket = re.compile(rf"Table {number}\s+Against {opponent}")
                expect(self.phones[name].get_by_label("Tonight")).to_contain_text(ticket)
        return tables

    def report(self, name: str, opponent: str, ahead: bool = False) -> None:
        """The reporter sweeps the table. The opponent, the area and the sides come from the pairing."""
        phone = self.phones[name]
        press(phone, "Report this game")
        expect(phone.locator("[name=player_b] :checked")).to_contain_text(opponent)
        for label, count in (("Tanks still running", 3), ("Enemy tanks destroyed", 4), ("Of those, by the ace", 2)):
            phone.get_by_label(f"You: {label}").fill(str(count))
        phone.get_by_label("You: The ace survived").check()
        if ahead:
            phone.get_by_label("Played on").fill(str(date.today() + timedelta(days=365)))
        press(phone, "See the result")
        if ahead:
            expect(phone.get_by_role("alert")).to_contain_text("is in the future")
            self.look(phone, "phone-date")
            press(phone, "It was played today")
        phone.get_by_role("button", name=re.compile("[Rr]ecord it")).click()
        expect(phone.get_by_role("status")).to_contain_text(f"{name} beat {opponent}")

    def play(self, name: str, opponent: str, ahead: bool = False) -> None:
        self.report(name, opponent, ahead)
        press(self.phones[opponent], "Confirm it")
        expect(self.phones[opponent].get_by_role("status")).to_contain_text(f"{opponent} confirmed")


def check_in(club: Club) -> None:
    """Four check in by phone while the organiser's tick for the fifth is still unsent."""
    for name, side in EARLY.items():
        club.join(name, side)
    press(club.desk, "Start a club night")
    club.desk.get_by_role("checkbox", name="Edda").check()
    expect(club.phones["Anna"].get_by_role("button", name="I am here")).to_be_visible()
    club.look(club.phones["Anna"], "phone-check-in")
    for name in list(EARLY)[:4]:
        press(club.phones[name], "I am here")
        expect(club.desk.get_by_role("checkbox", name=name)).to_be_checked()
    expect(club.wall.get_by_text("4 checked in")).to_be_visible()
    club.look(club.wall, "wall-check-in")


def first_round(club: Club) -> list[list[str]]:
    press(club.desk, "Pair round 1")
    (a, b), (c, d) = club.tables("Round 1", 2)
    (odd,) = set(EARLY) - {a, b, c, d}
    assert [EARLY[name] for name in (a, b, c, d)] == ["Allies", "Axis"] * 2
    expect(club.phones[odd].get_by_label("Tonight")).to_contain_text("You sit this round out")
    club.desk.get_by_label("This player").select_option(label=f"{b}, table 1")
    club.desk.get_by_label("Changes places with").select_option(label=f"{d}, table 2")
    press(club.desk, "Swap them")
    expect(club.desk.get_by_role("status")).to_contain_text("Round 1 was changed")
    assert club.tables("Round 1", 2) == [[a, d], [c, b]]
    club.desk.get_by_label("Minutes").fill("45")
    press(club.desk, "Start the clock")
    for page in (club.wall, club.phones[a]):
        expect(page.get_by_role("timer")).to_contain_text(re.compile(r"4[0-4]:\d\d"))
    expect(club.wall.get_by_role("timer")).not_to_have_text(club.wall.get_by_role("timer").text_content() or "")
    press(club.join("Franz", LATE["Franz"]), "I am here")
    expect(club.desk.get_by_role("checkbox", name="Franz")).to_be_checked()
    press(club.desk, "Seat those who wait")
    tables = club.tables("Round 1", 3)
    assert tables == [[a, d], [c, b], [odd, "Franz"]]
    club.look(club.phones[a], "phone-table")
    return tables


def dispute(club: Club, name: str, opponent: str, meanwhile: list[str]) -> None:
    """Another table reports while the dispute is being typed."""
    mine, theirs = club.phones[name], club.phones[opponent]
    club.report(name, opponent)
    expect(theirs.get_by_text("Is this right?")).to_be_visible()
    club.look(theirs, "phone-confirm")
    press(theirs, "Dispute it")
    theirs.get_by_label("What is wrong?").fill("My ace")
    revision = theirs.locator("main").get_attribute("data-revision") or ""
    club.play(meanwhile[0], meanwhile[1], ahead=True)
    expect(theirs.locator("main")).not_to_have_attribute("data-revision", revision)
    theirs.keyboard.type(" survived")
    press(theirs, "Send to the organiser")
    press(theirs, "My ace")
    expect(mine.get_by_text("My ace survived")).to_be_visible()
    press(mine, "Answer it")
    mine.get_by_label("as you saw it").fill("He bailed out, I thought")
    club.look(mine, "phone-answer")
    press(mine, "Send the answer")
    press(mine, "My ace")
    expect(club.wall.get_by_text("Disputed")).to_be_visible()
    club.look(club.wall, "wall-round-1")
    club.look(club.desk, "desk-night")


def ruling(club: Club, name: str, opponent: str) -> None:
    press(club.desk, "Desk")
    expect(club.desk.get_by_label("What needs you")).to_contain_text("He bailed out")
    club.look(club.desk, "desk")
    club.desk.get_by_label("What needs you").get_by_role("link", name=f"{name} beat {opponent}").click()
    expect(club.desk.get_by_text("Your ruling")).to_be_visible()
    club.look(club.desk, "desk-dispute")
    press(club.desk, "Correct it")
    club.desk.get_by_label("Second: The ace survived").check()
    club.desk.get_by_label("Your reason").fill("A bailed-out ace has survived")
    press(club.desk, "Save the correction")
    for page in (club.desk, club.phones[name], club.phones[opponent]):
        expect(page.get_by_text("The organiser corrected it: “A bailed-out ace has survived”").first).to_be_visible()
    club.look(club.desk, "desk-ruled")
    club.look(club.phones[opponent], "phone-ruling")
    press(club.desk, "Night")


def second_round(club: Club, before: list[list[str]]) -> None:
    name, side = list(LATE.items())[1]
    press(club.join(name, side), "I am here")
    expect(club.desk.get_by_role("checkbox", name=name)).to_be_checked()
    press(club.desk, "Pair round 2")
    tables = club.tables("Round 2", 3)
    assert not any(table in before for table in tables), "a rematch"
    assert any(name in table for table in tables), "the one who had not played was left out"
    press(club.desk, "Start the clock")
    for allies, axis in tables:
        club.play(axis, allies)
    expect(club.wall.get_by_text("Confirmed")).to_have_count(3)
    club.look(club.wall, "wall-round-2")
    press(club.phones[name], "Night")
    club.look(club.phones[name], "phone-night")
    press(club.phones[name], "My ace")


def restart(club: Club, server: Any) -> None:
    """The open pages go on by themselves, and a new browser finds what they show."""
    press(club.desk, "Pause")
    expect(club.wall.get_by_role("timer")).to_contain_text("paused")
    shown = club.wall.locator("main").inner_text()
    server.kill()
    expect(club.wall.get_by_text("The connection is lost")).to_be_visible()
    server.restart()
    expect(club.wall.get_by_text("The connection is lost")).to_be_hidden()
    fresh = club.device("laptop")
    fresh.goto(club.wall.url)
    assert fresh.locator("main").inner_text() == shown
    fresh.goto(f"{club.join_link}/games/1")
    for words in ("My ace survived", "He bailed out", "A bailed-out ace has survived"):
        expect(fresh.get_by_label("What was said")).to_contain_text(words)
    press(fresh, "Games")
    expect(fresh.get_by_role("heading", name="6 games")).to_be_visible()
    press(club.desk, "End the night")
    expect(club.wall.get_by_label("The tables")).to_be_hidden()
    for phone in club.phones.values():
        expect(phone.get_by_label("Tonight")).to_be_hidden()
    club.look(club.wall, "wall-after")


def main(pictures: Path | None = None) -> None:
    expect.set_options(timeout=PATIENCE)
    with own_server() as server, sync_playwright() as playwright:
        club = Club(launch(playwright), pictures)
        club.begin(server)
        check_in(club)
        disputed, other, last = tables = first_round(club)
        dispute(club, disputed[0], disputed[1], other)
        ruling(club, disputed[0], disputed[1])
        club.play(last[1], last[0])
        second_round(club, tables)
        restart(club, server)
    assert not club.faults, "\n".join(map(str, club.faults))
    print(f"{len(club.phones)} phones played two rounds, and all was there after a restart.")


if __name__ == "__main__":
    typer.run(main)
