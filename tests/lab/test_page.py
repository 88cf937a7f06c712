import pytest
from playwright.sync_api import expect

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
