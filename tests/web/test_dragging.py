"""Dragging on an open table, in a browser."""

from playwright.sync_api import expect

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from tests.web.player import Player
from tools.trials.access_hands import middle


def test_a_tank_is_dragged_onto_the_table_and_refused_outside_its_area(open_page, tmp_path):
    session = GameSession.start(catalogue.built_in("tank-aces/scrapyard-500"), 1)
    while not session.match.choices()[0].startswith("place"):
        session.match.play(session.match.choices()[0])
    (tmp_path / "game.json").write_bytes(session.record())
    page = open_page()
    player = Player(page).upload(tmp_path / "game.json", "random")
    tank = page.locator(".piece.ready").first
    name, (x, y) = tank.get_attribute("data-piece"), middle(tank)

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y)
    expect(page.locator("#refusal")).to_contain_text("wholly inside the marked area")
    place = middle(page.locator(".dot").first)
    page.mouse.move(*place, steps=5)
    expect(page.locator("#prompt")).to_contain_text("here?")
    page.mouse.up()
    expect(page.locator("[data-layer=in-hand] > *")).to_have_count(0)
    player.press("Place here")

    landed = middle(player.piece(name))
    assert max(abs(landed[0] - place[0]), abs(landed[1] - place[1])) < 3
