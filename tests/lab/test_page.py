import tomllib

import pytest
from playwright.sync_api import expect

from counterfire.api import catalogue
from tests.web import looks

FORM = {"scenario": "airstrike/dogfight", "games": "100000"}


def test_the_page_refuses_what_it_cannot_play_and_never_runs_a_file(client, tmp_path):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    for fields, complaint in (
        ({"bot.red": f"{tmp_path / 'bot.py'}:open"}, "unknown bot level"),
        ({"games": "<lots>"}, "&lt;lots&gt;"),
        ({"sweep": "other", "path": "scenario.turn", "settings": "1"}, "did you mean"),
    ):
        refused = client.post("/lab", data=FORM | fields)
        assert refused.status_code == 422
        assert complaint in refused.text
    assert not (tmp_path / "ran").exists()
    assert client.get("/lab/0123456789ab").status_code == 404


def test_a_study_is_stopped_resumed_and_deleted(client):
    page = client.post("/lab", data=FORM).url.path
    assert client.get(f"/api{page}").json()["running"]
    assert "running already" in client.post("/lab", data=FORM).text
    assert "Stopped" in client.post(f"{page}/stop").text
    assert client.get(f"{page}/games.csv").text.lstrip("\ufeff").startswith("game,setting,seed")
    assert "Playing" in client.post(f"{page}/resume").text
    assert page not in client.post(f"{page}/delete").text
    assert client.get(page).status_code == 404


@pytest.mark.long
def test_a_sweep_is_set_up_and_read_in_a_browser(open_page):
    page = open_page()
    page.get_by_role("link", name="The lab").click()
    page.get_by_label("Compare", exact=False).first.select_option("force.blue.gev")
    expect(page.get_by_label("Settings to try")).to_have_value("2, 1, 3")
    page.locator("[name=games]").fill("2")
    page.get_by_role("button", name="Start the study").click()
    page.get_by_role("link", name="Read the report").click(timeout=180_000)
    expect(page.get_by_role("heading", name="What does changing")).to_be_visible(timeout=120_000)
    assert page.locator("section").first.locator("tbody tr").count() == 3


MOUNT = """async () => {
    const { mountTesting } = await import("/static/workshop/testing.js");
    const element = document.createElement("div");
    document.querySelector("#testing").replaceWith(element);
    const onHeat = (shapes) => { window.heat = shapes; };
    const onApply = (data) => { window.applied = data; panel.changed(); };
    window.panel = mountTesting(element, { scenario: "own/lopsided.toml", onHeat, onApply });
}"""


@pytest.mark.long
def test_the_panel_tests_stops_goes_out_of_date_and_hands_an_editor_a_fair_setting(open_page, own_server):
    text = catalogue.files()["airstrike/first-strike"].read_text(encoding="utf-8")
    text = text.replace("turns = 6", "turns = 2").replace("lead = 35", "lead = 95").replace("lead = 10", "lead = 70")
    with own_server.client() as host:
        assert host.post("/content/upload", files={"files": ("lopsided.toml", text)}).status_code == 200
    page = open_page(server=own_server)
    page.get_by_role("link", name="The lab").click()
    page.get_by_role("link", name="Test and Make it fair").click()
    expect(page.get_by_label("What may change")).to_be_visible()
    page.evaluate(MOUNT)
    page.get_by_role("button", name="Test", exact=True).click()
    expect(page.get_by_text("clearly favours Red")).to_be_visible(timeout=120_000)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    assert page.evaluate("heat.length")
    page.evaluate("panel.changed()")
    expect(page.get_by_text("has changed since this test")).to_be_visible()
    assert page.evaluate("heat") is None

    page.get_by_role("button", name="Find a setting").click()
    page.get_by_role("button", name="Use it").click(timeout=300_000)
    expect(page.get_by_text("Applied")).to_be_visible()
    assert looks.faults(page) == []
    applied, written = page.evaluate("applied"), tomllib.loads(text)
    assert applied["victory"][1]["lead"] < 70
    assert applied | {"victory": []} == written | {"victory": []}
