import json

import pytest

from tests.test_content import FIRST_STRIKE
from tests.web.server import Seated

GEV = "/content/values/airstrike/units/gev"


@pytest.fixture(autouse=True)
def _empty_shelf(client):
    yield
    for name in ("my-raid.toml", "valley.toml", "airstrike-overrides.toml"):
        client.post(f"/content/files/{name}/delete")


def upload(client, **files):
    parts = [("files", (f"{name.replace('_', ' ')}.toml", text)) for name, text in files.items()]
    return client.post("/content/upload", files=parts)


def units(client):
    return json.loads(Seated.new(client).record())["content"]["values"]["units"]


def test_a_scenario_and_its_map_are_uploaded_together_and_played(client):
    scenario = FIRST_STRIKE.replace('"tarn-valley"', '"maps/Valley.toml"').replace("First Strike", "<i>Raid</i>")
    assert "upload &#39;maps/Valley.toml&#39; too" in upload(client, My_Raid=scenario).text
    valley = client.get("/content/examples/airstrike/map/tarn-valley.toml").text
    assert upload(client, My_Raid=scenario, Valley=valley).status_code == 200
    assert "&lt;i&gt;Raid" in client.get("/").text
    game = Seated.new(client, scenario="own/my-raid.toml")
    client.post("/content/files/valley.toml/delete")
    assert game.post("orders", "move gev-8", "to 1510").status_code == 200
    assert "is not here" in client.get("/content").text


def test_one_bad_file_stores_none(client):
    answer = upload(client, My_Raid=FIRST_STRIKE, Valley='name = "x"\nterrain = 7')
    assert answer.status_code == 422
    assert "valley.toml: terrain: should be a valid string" in answer.text
    assert "my-raid" not in client.get("/content").text


def test_a_scenario_cannot_name_a_file_outside_the_shelf(client, tmp_path):
    outside = tmp_path / "valley.toml"
    outside.write_text(client.get("/content/examples/airstrike/map/tarn-valley.toml").text, encoding="utf-8")
    assert "is not here" in upload(client, My_Raid=FIRST_STRIKE.replace("tarn-valley", outside.as_posix())).text


def test_a_corrected_value_counts_in_new_games_until_it_is_reset(client):
    before = Seated.new(client)
    assert "Saved." in client.post(GEV, data={"value.defence": "3", "value.move": "5, 3"}).text
    assert (units(client)["gev"]["defence"], units(client)["gev"]["move"]) == (3, [5, 3])
    assert json.loads(before.record())["content"]["values"]["units"]["gev"]["defence"] == 2
    assert "Ours is 2" in client.get(GEV).text
    assert "4 against 3" in client.get("/odds/airstrike?attacker=heavy-tank&target=gev").text
    client.post(GEV, data={"action": "reset"})
    assert units(client)["gev"]["defence"] == 2


def test_a_wrong_figure_is_explained_and_kept_in_the_form(client):
    answer = client.post(GEV, data={"value.defence": "three"})
    assert answer.status_code == 422
    assert "Defence: should be a valid integer" in answer.text
    assert 'value="three"' in answer.text
    assert units(client)["gev"]["defence"] == 2


def test_the_preview_shows_the_card_or_the_fault_and_stores_nothing(client):
    (card,) = client.post(GEV, data={"action": "preview", "value.defence": "7"}).json()["cards"].values()
    assert (card["title"], card["facts"][1]["value"], units(client)["gev"]["defence"]) == ("GEV", "7", 2)
    ((field, fault),) = client.post(GEV, data={"action": "preview", "value.weapons.gun.range": "-1"}).json()["problems"]
    assert (field, fault.startswith("Range: should be")) == ("value.weapons.gun.range", True)


def test_a_house_figure_is_confirmed_by_changing_it_or_by_saying_so(client):
    assert units(client)["bomber"]["house"] == units(client)["fighter"]["house"] == ["points"]
    client.post(GEV.replace("gev", "bomber"), data={"value.points": "8"})
    client.post(GEV.replace("gev", "fighter"), data={"confirmed": "on"})
    assert not any("house" in units(client)[plane] for plane in ("bomber", "fighter"))


def test_a_new_entry_starts_from_an_old_one(client):
    assert "name of its own" in client.post(GEV, data={"action": "add", "value.name": "GEV"}).text
    client.post(GEV, data={"action": "add", "value.name": "Fast GEV", "value.move": "6, 3"})
    client.post(GEV.replace("gev", "fast-gev"), data={"value.defence": "1"})
    added = units(client)["fast-gev"]
    assert (added["move"], added["defence"], added["source"], units(client)["gev"]["move"]) == (
        [6, 3],
        1,
        "house",
        [4, 3],
    )
