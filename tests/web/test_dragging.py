"""Dragging on an open table and on hexes, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from tests.web.player import Player
from tests.web.server import record
from tools.trials.access_hands import middle

ON_THE_TABLE = """(layer, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(layer.getScreenCTM().inverse());
    return [point.x, point.y];
}"""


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
    # The camera draws back for the enemy's answer, so places are compared on the table and not on the screen.
    layer = page.locator("[data-layer=in-hand]")
    dropped = layer.evaluate(ON_THE_TABLE, list(place))
    expect(page.locator("#prompt")).to_contain_text("here?")
    page.mouse.up()
    expect(page.locator("[data-layer=in-hand] > *")).to_have_count(0)
    player.wait()
    expect(player.piece(name)).not_to_have_class(re.compile("ready|selected"))

    landed = layer.evaluate(ON_THE_TABLE, list(middle(player.piece(name).locator(".token"))))
    assert landed == pytest.approx(dropped, abs=2)


@pytest.mark.long
def test_a_tank_that_is_dragged_just_past_its_limit_stops_there(open_page, tmp_path):
    session = GameSession.start(catalogue.built_in("tank-aces/scrapyard-500"), 1)
    while not session.match.choices()[0].startswith("move"):
        session.match.play(session.match.choices()[0])
    (tmp_path / "game.json").write_bytes(session.record())
    page = open_page()
    Player(page).upload(tmp_path / "game.json", "random")
    # This one has an open track to its south.
    x, y = middle(page.locator(".piece.ready[data-piece=b1] .token"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 10, y)
    page.locator(".range").first.wait_for()
    due_south = """(range, [x, y]) => [...Array(200).keys()]
        .map((n) => range.getPointAtLength(range.getTotalLength() * n / 200).matrixTransform(range.getScreenCTM()))
        .map((rim) => [rim.x - x, rim.y - y]).filter(([, down]) => down > 0)
        .sort((a, b) => Math.abs(a[0]) - Math.abs(b[0]))[0]"""
    across, down = page.locator(".range").first.evaluate(due_south, [x, y])

    page.mouse.move(x + 1.1 * across, y + 1.1 * down)
    expect(page.locator("#refusal")).to_contain_text('may move 12"')
    page.mouse.move(x + 1.02 * across, y + 1.02 * down)
    expect(page.locator("#prompt")).to_contain_text('a move of 12" south')
    expect(page.locator("#refusal")).to_be_hidden()


@pytest.mark.long
def test_a_counter_is_dragged_to_a_hex_and_picked_from_that_stack_by_one_click(open_page, tmp_path):
    page = open_page(1366, 768, reduced_motion="reduce")
    player = Player(page).upload(record(tmp_path), "person")
    tank = player.piece("heavy-tank-6")
    goal = middle(tank.locator(".token"))
    page.mouse.move(*middle(player.piece("missile-tank-7").locator(".token")))
    page.mouse.down()
    page.mouse.move(*goal, steps=4)
    expect(player.piece("missile-tank-7")).to_have_class(re.compile("selected"))
    player.wait()
    page.mouse.up()
    expect(tank).to_have_class(re.compile("shrunk"))
    player.wait()
    tank.locator(".token").click()
    expect(tank).to_have_class(re.compile("selected"))
