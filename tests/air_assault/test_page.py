import pytest
from playwright.sync_api import expect

from tests.air_assault import boxed_day
from tests.air_assault.player import Pilot
from tests.web import looks
from tests.web.player import Player

CARDS = ("Rock", "Montana", "LAU-61")


@pytest.mark.long
def test_a_mission_is_armed_flown_and_printed_by_clicks(open_page, tmp_path):
    page = open_page(reduced_motion="reduce")
    pilot = Pilot(page).start(tmp_path / "game.json", "allied-vip", seed=1)
    expect(page.locator("#sheets")).to_contain_text("6 of 6")
    while not pilot.match.state.deployed:
        pilot.give_an_order()
    expect(page.locator(".piece.aa-soldier")).to_have_count(len(pilot.match.state.deployed))
    page.emulate_media(media="print")
    expect(page.locator("#board")).to_be_hidden()
    expect(page.locator("#log").get_by_text("Mission: Allied VIP")).to_be_visible()


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_weapon_is_loaded_by_a_drop_a_tap_or_a_key_and_a_full_aircraft_says_why_not(open_page, tmp_path):
    """At the Front Line an AH-64A carries 8 - 1 weight points, and a LAU-61 weighs 2."""
    page = open_page(reduced_motion="reduce", height=768, has_touch=True)
    pilot = Pilot(page).start(tmp_path / "game.json", "strike", seed=1)
    rock, montana, rockets = (page.locator("#sheets").get_by_role("region", name=name) for name in CARDS)

    def drop(place):
        page.mouse.move(*middle(rockets.locator(".emblem")))
        page.mouse.down()
        page.mouse.move(*middle(place), steps=3)
        expect(page.locator(".in-hand")).to_be_visible()
        page.mouse.up()
        pilot.wait()

    rock.get_by_role("button", name="Unload all").press("Enter")
    pilot.wait()
    drop(page.locator("#prompt"))
    expect(rock).to_contain_text("0 of 7")
    drop(rock)
    expect(rock).to_contain_text("2 of 7")
    drop(montana)
    expect(page.locator("#refusal")).to_contain_text("Over its limit of 7 weight points")
    rockets.get_by_role("button", name="+ Rock").tap()
    expect(rock).to_contain_text("4 of 7")
    rockets.get_by_role("button", name="+ Rock").press("Enter")
    expect(rock).to_contain_text("6 of 7")
    expect(rock.locator(".aa-hung")).to_have_count(3)


@pytest.mark.long
def test_a_boxed_day_is_played_on_a_phone(open_page, tmp_path):
    page = open_page(360, 740, reduced_motion="reduce", has_touch=True)
    Player(page).upload(boxed_day.record(tmp_path / "game.json"), "person")

    def look(_):
        assert looks.faults(page) == []

    boxed_day.fly_the_day(page, look)


@pytest.mark.long
def test_a_lone_player_watches_the_computer_play_and_takes_the_seat_back(open_page, tmp_path):
    page = open_page(reduced_motion="reduce")
    pilot = Pilot(page).start(tmp_path / "game.json", "allied-vip", seed=1)
    for name in ("Menu", "Let the computer play for me"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("#log")).to_contain_text("starts in hex", timeout=20_000)
    page.locator("#notices").get_by_role("button", name="Take the seat back").click()
    pilot.wait()
    expect(page.get_by_role("button", name="Suggest", exact=True)).to_be_visible()
    expect(page.locator("#notices")).to_be_empty()
