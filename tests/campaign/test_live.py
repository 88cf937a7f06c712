"""Pages that keep themselves up to date."""

import pytest
from playwright.sync_api import expect

from tests.campaign.browsing import report_form


def test_the_revision_changes_with_the_campaign_and_only_a_page_that_can_be_asked_again_is_live(host, links):
    shown = host.get(links.anna).text
    before = host.get(f"{links.anna}/revision").json()["revision"]
    assert (f'data-revision="{before}"' in shown, "live.js" in shown) == (True, True)
    host.post(f"{links.boris}/players/2/report", data=report_form(1), follow_redirects=False)
    assert host.get(f"{links.anna}/revision").json()["revision"] != before
    assert "live.js" not in host.post(f"{links.organiser}/roster", data={"name": ""}).text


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
