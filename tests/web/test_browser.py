import re
from random import Random

import pytest
from playwright.sync_api import expect

import counterfire
from tests.web.player import Player, invite
from tests.web.server import Server, record

WITHDRAW_TWO = ("move bomber-2", "withdraw", "move fighter-3", "withdraw")


@pytest.mark.long
def test_a_whole_game_against_the_bot_then_its_replay_and_record(open_page, tmp_path):
    # With no graphics card, a small window is drawn much faster.
    page = open_page(820, 480, reduced_motion="reduce")
    player, luck = Player(page).upload(record(tmp_path), "regular"), Random(2)
    while not page.locator("#ending[open]").count():
        player.take_a_step(luck)
    ending = player.text("ending")
    page.get_by_role("button", name="Watch the replay").click()
    expect(page.locator("#turn")).to_contain_text("Turn 1 of 6")
    page.get_by_role("button", name="Step on").click()
    expect(page.locator("#log")).to_contain_text("enters the map")
    expect(page.locator("#log .heading")).to_have_count(1)
    page.get_by_role("button", name="Back to the game").click()
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    game = counterfire.load(download.value.path())
    assert f"{game.result.partition(' (')[0]}: Blue" in ending
    assert ("VICTORY" if game.winners == ["blue"] else "DEFEAT") in ending
    assert "Losses" in ending
    expect(page.locator("#log .line")).to_have_count(len(game.log()))


def test_the_first_minutes_of_a_new_player(open_page):
    page = open_page()
    page.get_by_role("form", name="First Strike").get_by_role("button", name="Play").click()
    player = Player(page)
    player.close_dialog("To the table")
    expect(page.locator("#hint")).to_contain_text("gold ring")
    player.press("End movement")
    page.locator("#refusal").get_by_role("link", name="why?").click()
    expect(page.locator("#rule")).to_contain_text("Planes start off the map")
    player.close_dialog("Close")

    player.press("Heavy Tank 6")
    page.locator("[data-cell='1210']").click()
    expect(page.locator("#refusal")).to_contain_text("Only infantry can enter a mountain")
    player.press("Move to 0908")
    assert "moves 3 hexes north to Tarnbridge" in player.text("log")
    player.press("Undo")
    assert "0908" not in player.text("log")

    player.press("Bomber 1", "Speed 5/4", "Enter at 0514 facing N", "Fly to 0510", "Turn right")
    player.from_menu("Hints")
    page.get_by_role("link", name="Counterfire").click()
    page.get_by_role("link", name="Resume").first.click()
    player.wait()
    assert "Bomber 1 flies 4 hexes north" in player.text("log")
    expect(page.locator("#hint")).to_be_hidden()


def test_odds_come_before_the_roll_and_the_log_explains_it(open_page, tmp_path):
    opening = (*WITHDRAW_TWO, "move bomber-1", "withdraw", "move missile-copter-5", "to 1208", "end")
    player = Player(open_page()).upload(record(tmp_path, *opening), "regular")
    player.press("Light Tank 18")
    expect(player.page.locator("#refusal a")).to_have_attribute("href", re.compile("#O-16$"))
    player.press("Missile Tank 17")
    assert re.search(r"3-1.*67%\s+destroyed.*33%\s+disabled", player.text("odds"), re.DOTALL)
    player.page.locator("#odds").get_by_text("why?").click()
    assert "destroyed\t2 in 3\ndisabled\t1 in 3" in player.text("odds")
    assert "fires" not in player.text("log")
    player.press("Fire")
    player.page.get_by_role("button", name="Log", exact=True).click()
    player.page.locator("#log summary").last.click()
    assert "6 against 2 is 3-1" in player.text("log")
    assert not player.page.get_by_role("button", name="Undo").count()


def test_the_bots_turn_is_shown_move_by_move_until_it_is_skipped(open_page):
    page = open_page()
    form = page.get_by_role("form", name="First Strike")
    form.get_by_role("radio", name="Red").check()
    form.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="To the table").click()
    expect(page.locator("#prompt")).to_contain_text("Bomber 1 flies", timeout=60_000)
    assert "Turn 1: Red" not in page.locator("#log").inner_text()
    page.get_by_role("button", name="Skip").click()
    expect(page.locator("#prompt")).to_have_text("Pick a unit to move.")


def test_on_a_phone_stacks_fan_out_and_the_board_pans_and_zooms(open_page, tmp_path):
    page = open_page(360, 740, has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    player = Player(page).upload(record(tmp_path, "move missile-tank-7", "to 0911"), "person")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Show the whole board").tap()
    player.wait()
    # Without its name, which keeps its size.
    token = player.piece("heavy-tank-6").locator(".token")
    small = token.bounding_box()
    page.mouse.move(small["x"], small["y"])
    page.mouse.wheel(0, -400)
    wider = "least => document.querySelector('[data-piece=heavy-tank-6] .token').getBoundingClientRect().width > least"
    page.wait_for_function(wider, arg=2 * small["width"])
    zoomed = token.bounding_box()
    # From bare ground, since a drag from the tank would pick it.
    page.mouse.move(small["x"] - 60, small["y"])
    page.mouse.down()
    page.mouse.move(small["x"] - 20, small["y"], steps=4)
    page.mouse.up()
    assert round(token.bounding_box()["x"] - zoomed["x"]) == 40
    player.piece("missile-tank-7").locator(".token").tap()
    expect(page.locator(".fan")).to_be_visible()
    player.piece("missile-tank-7").locator(".token").tap()
    expect(page.locator("#refusal")).to_contain_text("already moved")


@pytest.mark.long
def test_the_page_carries_on_after_the_server_is_killed(open_page, own_server, tmp_path):
    server = own_server
    player = Player(open_page(server=server)).upload(record(tmp_path), "person")
    player.press("Heavy Tank 6", "Move to 0908")
    server.kill()
    player.press("GEV 8")
    assert "not answering" in player.text("refusal")
    with Server(server.folder, server.port):
        expect(player.page.locator("#refusal")).to_be_hidden(timeout=30_000)
        player.press("GEV 8", "Move to 1510")
        assert re.search(r"north to Tarnbridge.*GEV 8 moves 1 hex north", player.text("log"), re.DOTALL)


def test_the_rules_can_be_searched(open_page):
    page = open_page()
    page.get_by_role("link", name="Read the rules").click()
    # The search is a script, which has run once the page has loaded.
    page.wait_for_url("**/rules/*")
    page.get_by_role("searchbox").fill("forward ARC")
    expect(page.locator("article:visible")).to_have_count(1)
    expect(page.locator("article:visible")).to_contain_text("AS-4.051")


@pytest.mark.long
def test_a_force_is_bought_and_set_up_and_an_ogre_comes_on(open_page):
    page = open_page(reduced_motion="reduce")
    page.locator("summary", has_text="Mark III Attack").click()
    form = page.get_by_role("form", name="Mark III Attack")
    form.get_by_role("radio", name="Defence").check()
    form.get_by_role("button", name="Play").click()
    player = Player(page)
    player.close_dialog("To the table")
    page.get_by_role("region", name="GEV", exact=True).get_by_role("button", name="Buy").click()
    expect(page.locator("#budget")).to_contain_text(re.compile(r"armour units 11 left of 12.*1 × GEV", re.DOTALL))
    for name in ("Take the suggested force", "Set up for me", "Begin"):
        player.wait()
        player.click(page.get_by_role("button", name=name))
    player.wait()
    assert re.search(r"1 × GEV.*Ogre Mark III enters the map", player.text("log"), re.DOTALL)
    assert "45 left: move 3" in player.text("panels")


@pytest.mark.long
def test_a_friend_joins_by_link_sees_a_move_chats_and_is_resigned_to(open_page):
    anna, boris = open_page(reduced_motion="reduce"), open_page(360, 740, reduced_motion="reduce")
    invite(anna, boris, "airstrike/first-strike")
    assert ("Your turn" in anna.title(), "Your turn" in boris.title()) == (True, False)
    Player(anna).press("Heavy Tank 6", "Move to 0908")
    expect(boris.locator("#log")).to_contain_text("north to Tarnbridge")
    for name in ("Menu", "Take back an order", "Take it back"):
        Player(anna).click(anna.get_by_role("button", name=name))
    expect(boris.locator("#order").get_by_text("asks to take back").filter(visible=True)).to_have_count(1)
    Player(boris).click(boris.get_by_role("button", name="Refuse"))
    boris.get_by_role("button", name="Chat").click()
    boris.get_by_label("Your message").fill("<b>Bold</b> move")
    boris.keyboard.press("Enter")
    expect(anna.locator("#said")).to_have_text("Boris: <b>Bold</b> move")
    for name in ("Menu", "Resign", "Resign the game"):
        Player(anna).click(anna.get_by_role("button", name=name))
    expect(boris.locator("#ending")).to_contain_text("Victory")
    anna.locator("#ending").get_by_role("button", name="Rematch").click()
    Player(anna).close_dialog("To the table")
    expect(anna.locator("#notices")).to_contain_text("Boris has yet to accept")
    boris.locator("#ending").get_by_role("button", name="Join the rematch").click()
    expect(boris.locator("#briefing")).to_be_visible()
    expect(anna.locator("#notices")).to_be_empty()
