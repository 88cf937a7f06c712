"""Keys, touch and themes. `make trial ARGS=access` plays every game with them."""

from playwright.sync_api import expect

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.games.airstrike.hexmap import scarred
from counterfire.games.airstrike.view.board import changed_cells
from tests.web.server import record
from tools.trials.access_hands import Finger, Keys, middle
from tools.trials.access_play import sit_down


def at_the_table(hand, tmp_path):
    sit_down(hand.page, record(tmp_path, "ready", scenario="air-power/village"))
    hand.settle()
    return hand.page.locator("[data-piece=m5-1]")


def test_a_unit_is_moved_by_keys_and_then_by_taps(open_page, tmp_path):
    page = open_page(360, 740, has_touch=True, reduced_motion="reduce", color_scheme="dark")
    keys, finger = Keys(page), Finger(page)
    keys.choose(page.locator("#theme"))
    unit = at_the_table(keys, tmp_path)
    expect(page.locator("html")).to_have_css("color-scheme", "light")

    keys.move(unit, 1, 0)
    expect(page.locator("#spoken-log")).to_contain_text("Stuart #1 sets up in the south-east of the table")
    expect(unit).to_be_focused()
    keys.settle()
    keys.press("m", "ArrowRight", "Escape")
    keys.settle()
    expect(page.locator("#log").get_by_text("Stuart #1 sets up")).to_have_count(1)

    # The first tap after a pan must count.
    finger.pan(1)
    finger.choose(unit)
    expect(page.locator("#prompt")).to_have_text("Choose a place for Stuart #1.")
    x, y = middle(unit)
    page.touchscreen.tap(x + 30, y)
    expect(page.locator("#log").get_by_text("Stuart #1 sets up")).to_have_count(2)


def test_the_first_tap_after_flicking_a_piece_counts(open_page, tmp_path):
    page = open_page(360, 740, has_touch=True, reduced_motion="reduce")
    finger = Finger(page)
    unit = at_the_table(finger, tmp_path)
    finger.move(unit, 4, 0)
    finger.settle()
    finger.choose(page.locator("[data-piece=m4-75-1]"))
    expect(page.locator("#prompt")).to_contain_text("Choose a place for Sherman 75mm #1")


def test_a_scarred_hex_is_described_as_it_now_is():
    map_ = GameSession.start(catalogue.built_in("airstrike/first-strike"), 1).match.state.map
    town = next(hex_ for hex_, kind in map_.terrain.items() if kind == "town" and hex_ in map_.road_hexes)
    damaged = scarred(map_, f"damaged {town:04d}")
    titles = [
        [cell.card.title for cell in changed_cells(each)]
        for each in (map_, damaged, scarred(damaged, f"rubble {town:04d}"))
    ]
    assert titles == [[], [f"Town, damaged (hex {town:04d})"], [f"Rubble (hex {town:04d})"]]
