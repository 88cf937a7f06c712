"""Pages that keep themselves up to date."""

import re

import pytest
from playwright.sync_api import expect

from tests.campaign.browsing import report_form
from tests.web import looks
from tests.web.chromium import agree_to_questions


def test_the_revision_changes_with_the_campaign_and_the_answer_to_a_refused_form_is_live_too(host, links):
    shown = host.get(links.anna).text
    before = host.get(f"{links.anna}/revision").json()["revision"]
    assert (f'data-revision="{before}"' in shown, "live.js" in shown) == (True, True)
    host.post(f"{links.boris}/players/2/report", data=report_form(1), follow_redirects=False)
    assert host.get(f"{links.anna}/revision").json()["revision"] != before
    refused = host.post(f"{links.organiser}/roster/merge", data={"number": 1, "into": 1}).text
    assert ("live.js" in refused, f'data-address="{links.organiser}/roster"' in refused) == (True, True)


def test_the_library_that_live_pages_need_is_served(host):
    library = re.search(r'from "\./(.*)"', host.get("/static/vendor/morph.js").text)[1]
    assert host.get(f"/static/vendor/{library}").status_code == 200


@pytest.fixture
def desk(client):
    """The organiser's link to a campaign where Anna has beaten Boris."""
    made = client.post("/campaigns", data={"name": "Autumn"})
    for name, side in (("Anna", "allies"), ("Boris", "axis")):
        client.post(f"{made.url}/roster", data={"name": name, "side": side}, follow_redirects=False)
    client.post(f"{made.url}/players/1/report", data=report_form(), follow_redirects=False)
    return str(made.url)


@pytest.mark.long
def test_a_page_catches_up_and_keeps_what_is_typed_and_chosen(open_page, client, desk):
    page = open_page(360, 500)
    page.goto(f"{desk}/roster")
    page.locator("[name=into]").select_option(label="Boris (Axis)")
    page.get_by_role("radio", name="Axis").check()
    name = page.locator("[name=name]")
    name.click()
    name.fill("Dter")
    for _ in "ter":
        name.press("ArrowLeft")
    top = name.bounding_box()["y"]
    client.post(f"{desk}/roster", data={"name": "Aaron", "side": "axis"}, follow_redirects=False)
    expect(page.get_by_role("link", name="Aaron")).to_be_visible()
    assert name.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.keyboard.type("ie")
    expect(name).to_have_value("Dieter")
    expect(page.locator("[name=into] :checked")).to_have_text("Boris (Axis)")
    name.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Dieter joined the Axis")


@pytest.mark.long
def test_a_page_waits_rather_than_take_away_a_field_with_words_in_it(open_page, client, desk):
    page = open_page()
    page.goto(f"{desk}/games/1")
    page.get_by_text("Dispute it for Boris").click()
    words = page.get_by_label("What is wrong?").last
    words.fill("My ace lived")
    client.post(f"{desk}/turns/1/close", follow_redirects=False)
    expect(page.get_by_text("Turn 2 of 3")).to_be_visible()
    expect(words).to_be_focused()
    expect(page.locator("details[open]")).to_have_count(1)
    client.post(f"{desk}/players/1/disputes/1", data={"reason": "Wrong route"}, follow_redirects=False)
    expect(page.get_by_text("while you were typing")).to_be_visible()
    expect(words).to_have_value("My ace lived")
    words.clear()
    expect(page.get_by_text("Wrong route").first).to_be_visible()


@pytest.mark.long
def test_the_finales_score_is_live_on_a_phone_and_on_the_desk(open_page, client, desk):
    for turn in (1, 2, 3):
        client.post(f"{desk}/turns/{turn}/close", follow_redirects=False)
    phone, laptop = open_page(360, 740), open_page()
    phone.goto(f"{desk}/finale")
    laptop.goto(desk)
    phone.locator("[name=posts_axis]").fill("4")
    client.post(f"{desk}/finale", data={"action": "ace allies"}, follow_redirects=False)
    expect(phone.get_by_label("Victory points").locator("strong")).to_have_text(["1", "0"])
    phone.get_by_label("Axis", exact=True).get_by_role("button", name="Score the posts").click()
    expect(laptop.get_by_label("Axis: victory points")).to_have_value("4")


@pytest.mark.long
def test_a_refused_form_keeps_its_words_and_its_reason_while_the_page_catches_up(open_page, client, desk):
    page = open_page(360, 740)
    page.goto(f"{desk}/roster")
    page.locator("[name=name]").fill("anna")
    page.get_by_role("radio", name="Axis").check()
    page.get_by_role("button", name="Add the player").click()
    expect(page.get_by_role("alert")).to_be_visible()
    reason = page.get_by_role("alert").text_content()
    for name in ("Aaron", "Zoe"):
        client.post(f"{desk}/roster", data={"name": name, "side": "axis"}, follow_redirects=False)
        expect(page.get_by_role("link", name=name)).to_be_visible()
    expect(page.get_by_role("alert")).to_have_text(reason)
    expect(page.locator("[name=name]")).to_have_value("anna")
    page.locator("[name=name]").fill("Annika")
    page.get_by_role("button", name="Add the player").click()
    expect(page.get_by_role("status")).to_contain_text("Annika joined the Axis")


@pytest.mark.long
def test_a_refused_button_leads_back_to_its_page_which_is_live(open_page, client, desk):
    page = open_page()
    agree_to_questions(page)
    page.route("**/revision", lambda asking: asking.abort())
    page.goto(desk)
    client.post(f"{desk}/turns/1/close", follow_redirects=False)
    page.get_by_role("button", name="Close turn 1").click()
    expect(page.get_by_role("alert")).to_contain_text("So nothing was done")
    page.unroute("**/revision")
    expect(page.get_by_role("button", name="Close turn 2")).to_be_visible()
    client.post(f"{desk}/players/2/disputes/1", data={"reason": "Wrong route"}, follow_redirects=False)
    expect(page.get_by_label("What needs you")).to_contain_text("Wrong route")
    expect(page.get_by_role("alert")).to_contain_text("So nothing was done")


@pytest.mark.long
def test_a_table_is_sorted_and_filtered_by_keyboard_and_stays_so_as_games_come_in(open_page, client, desk):
    def beats_boris(name, number):
        client.post(f"{desk}/roster", data={"name": name, "side": "allies"}, follow_redirects=False)
        client.post(f"{desk}/players/{number}/report", data=report_form(), follow_redirects=False)

    beats_boris("Dana", 3)
    beats_boris("Cleo", 4)
    page = open_page(360, 740)
    page.goto(f"{desk}/games")
    allies = page.locator("td.c-fighter.c-allies a")
    expect(allies).to_have_text(["Cleo", "Dana", "Anna"])
    page.get_by_role("searchbox").press_sequentially("na")
    expect(allies).to_have_text(["Dana", "Anna"])
    head = page.get_by_role("columnheader", name="Allies").get_by_role("link")
    head.press("Enter")
    expect(allies).to_have_text(["Anna", "Dana"])
    beats_boris("Edda", 5)
    beats_boris("Barnaby", 6)
    expect(allies).to_have_text(["Anna", "Barnaby", "Dana"])
    expect(head).to_be_focused()
    page.keyboard.press("Enter")
    expect(allies).to_have_text(["Dana", "Barnaby", "Anna"])
    assert not looks.faults(page)
    page.get_by_role("link", name="Game 1:").click()
    page.go_back()
    expect(allies).to_have_text(["Dana", "Barnaby", "Anna"])
    expect(page.get_by_role("searchbox")).to_have_value("na")
