"""A small scenario of each game, drawn in the editor from a blank start. Only names and numbers are typed."""

from collections.abc import Callable
from typing import NamedTuple

from playwright.sync_api import expect

from counterfire.games.air_assault.designer.layout import band, bay
from counterfire.games.airstrike.view.geometry import centre
from tests.web.editor_hand import Hand


class Design(NamedTuple):
    game: str
    start: str
    title: str
    draw: Callable
    mark: str
    """A name that it has only if what was placed has come through."""

    def make(self, page):
        """The page shows the editor, with a blank start."""
        Hand(page).settle()
        hand = self.draw(page)
        hand.press("About")
        hand.fill("Title", self.title)
        expect(page.locator("#faults")).to_have_text("Ready to play.")
        return hand


def _raid(page):
    hand = Hand(page, scale=1)
    hand.unfold("Size and name")
    hand.fill("Hexes across", 9)
    hand.fill("Hexes down", 8)
    hand.unfold("Size and name")
    for tool, *hexes in (("Water", 101, 108), ("Forest", 704, 706), ("Town", 503), ("Road", 503, 508), ("Name", 503)):
        hand.press(tool)
        hand.drag(*map(centre, hexes))
    hand.fill("Name", "Gull Bay")
    for side, tool, hex_ in (
        ("Blue", "Heavy Tank", 507),
        ("Blue", "GEV", 307),
        ("Blue", "Objective", 603),
        ("Red", "Infantry", 503),
        ("Red", "Missile Tank", 502),
    ):
        hand.press(side)
        hand.pull(hand.tool(tool), centre(hex_))
    hand.press("Victory")
    hand.fill("Turns", 3)
    return hand


def _mission(page):
    hand = Hand(page, scale=1)
    hand.press("Convoy", "Aircraft", "AH-64A", "Pilots")
    hand.pull(hand.tool("Tex"), bay(0).middle)
    hand.press("Loads", "AGM-114")
    for _ in range(6):
        hand.drag(bay(0).middle)
    hand.press("Put it down")
    hand.pull(page.locator("[data-path='scenario.mission.band']"), band("friendly-rear").middle)
    return hand


def _skirmish(page):
    hand = Hand(page)
    hand.press("Village")
    hand.drag((24, 16))
    hand.press("Table", "Woods")
    hand.drag((6, 14), (14, 20))
    for side, tool, at in (
        ("US", "Sherman 75mm", (22, 32)),
        ("US", "Sherman 75mm", (26, 32)),
        ("German", "Panther", (24, 4)),
    ):
        hand.press(side)
        hand.pull(hand.tool(tool), at)
    hand.press("Victory")
    hand.fill("Turns", 3)
    return hand


def _crossing(page):
    hand = Hand(page)
    hand.press("Stream")
    hand.drag((0, 24), (30, 20), (72, 26))
    hand.press("Wood")
    hand.drag((10, 28), (22, 35))
    hand.press("Mission")
    hand.pull(hand.tool("Objective"), (52, 16))
    hand.fill("Name", "The mill")
    hand.press("Victory")
    hand.fill("Turn limit", 3)
    hand.press("Forces")
    hand.choose("Force for Allies", "Shermans, 500 points")
    hand.choose("Force for Axis", "Panzers, 500 points")
    return hand


DESIGNS = {
    "airstrike": Design("Airstrike", "Blank", "Raid on the Coast", _raid, "Gull Bay"),
    "air-assault": Design("Air Assault", "Blank mission", "A Lone Apache", _mission, "Tex"),
    "air-power": Design("Air Power", "Blank table", "Two against One", _skirmish, "Panther"),
    "tank-aces": Design("Tank Aces", "Blank table", "Over the Stream", _crossing, "The mill"),
}
