from playwright.sync_api import expect

from tests.air_assault.player import Pilot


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
