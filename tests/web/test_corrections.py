"""A player's corrected values: the form, others' files, and what is played with them."""

import html
import json
import re

import pytest

from counterfire.api import catalogue
from counterfire.api.user_content import UserContent
from counterfire.files import disk
from tests.airstrike.test_tiled import layer, tmx
from tests.test_content import FIRST_STRIKE
from tests.web.server import Seated
from tests.web.test_content_pages import GEV, units, upload

ASSAULT = "/content/values/air-assault"
PILOTS = catalogue.find_title("air-assault").values().pilots
VIP = catalogue.files()["air-assault/allied-vip"].read_text(encoding="utf-8")
PILOT = re.search(r'pilot = "([\w-]+)"', VIP)[1]
RACER = '[values.units.racer]\nlike = "gev"\nname = "Racer"\n'


@pytest.fixture(autouse=True)
def user_content(server):
    user_content = UserContent(server.folder)
    yield user_content
    for name in user_content.names():
        user_content.path(name).unlink()


def corrections(text, game="airstrike"):
    return f'game = "{game}"\n{text}\n'


def figures(**entries):
    return corrections("\n".join(f"values.units.{name.replace('_', '-')}.{text}" for name, text in entries.items()))


def offered(answer):
    return [html.unescape(value) for value in re.findall(r'name="take\.\d+" value="([^"]+)"', answer.text)]


def test_uploaded_corrections_are_merged_and_a_clash_keeps_ones_own_until_one_chooses(client):
    client.post(GEV, data={"value.defence": "3", "value.move": "5, 3", "value.code": "HOV"})
    theirs = figures(gev="defence = 5", heavy_tank="defence = 4") + 'values.units.gev.code = "HOV"'
    answer = upload(client, Bens=theirs)
    now = units(client)
    assert (now["gev"]["defence"], now["gev"]["move"], now["heavy-tank"]["defence"]) == (3, [5, 3], 4)
    (clash,) = offered(answer)
    assert re.search(r"GEV · Defence.*Yours: 3.*Uploaded: 5", answer.text, re.DOTALL)
    client.post("/content/clashes/airstrike/upload", data={"take.1": clash})
    assert (units(client)["gev"]["defence"], units(client)["gev"]["move"]) == (5, [5, 3])


def test_two_added_entries_of_one_name_clash_whole_and_are_never_blended(client):
    upload(client, Mine=corrections(RACER + "move = [6, 3]"))
    (clash,) = offered(upload(client, Bens=corrections(RACER + "defence = 1")))
    assert (units(client)["racer"]["move"], units(client)["racer"]["defence"]) == ([6, 3], 2)
    client.post("/content/clashes/airstrike/upload", data={"take.1": clash})
    assert (units(client)["racer"]["move"], units(client)["racer"]["defence"]) == ([4, 3], 1)


def test_a_figure_that_is_left_out_clashes_with_one_that_is_given(client, user_content):
    client.post("/content/values/airstrike/terrain/forest", data={"value.cost.gev": ""})
    theirs = corrections('[values.terrain.forest.cost]\ngev = 3\nwithout = ["light"]')
    (clash,) = offered(upload(client, Bens=theirs))
    assert not {"gev", "light"} & user_content.values("airstrike").terrain["forest"].cost.keys()
    client.post("/content/clashes/airstrike/upload", data={"take.1": "", "all.1": clash, "all": ""})
    cost = user_content.values("airstrike").terrain["forest"].cost
    assert (cost["gev"], "light" in cost) == (3, False)


def test_no_upload_replaces_a_file_of_another_kind(client, user_content):
    valley = client.get("/content/examples/airstrike/map/tarn-valley.toml").text
    upload(client, Raid=FIRST_STRIKE, Mine=figures(gev="defence = 3"))
    before = {name: user_content.path(name).read_bytes() for name in user_content.names()}
    assert upload(client, Raid=valley).status_code == 422
    assert upload(client, Airstrike_Overrides=FIRST_STRIKE).status_code == 422
    assert upload(client, Air_Power_Overrides=FIRST_STRIKE).status_code == 422
    both = [("files", ("v.tmx", tmx(layer()))), ("files", ("v.toml", valley))]
    assert client.post("/content/upload", files=both).status_code == 422
    assert {name: user_content.path(name).read_bytes() for name in user_content.names()} == before
    assert upload(client, Raid=FIRST_STRIKE.replace("turns = 6", "turns = 7")).status_code == 200


def test_each_figure_that_is_typed_loses_its_house_mark_whichever_save_or_file_brings_it(client, user_content):
    name, card = next(
        each for each in user_content.values("air-assault").aircraft.items() if len(numbers(each[1])) >= 3
    )
    first, second, third = numbers(card)[:3]
    for figure in (first, second):
        client.post(f"{ASSAULT}/aircraft/{name}", data={f"value.{figure}": str(getattr(card, figure) + 1)})
    assert set(user_content.values("air-assault").aircraft[name].house) == set(card.house) - {first, second}
    left = json.dumps([figure for figure in card.house if figure != third])
    assert not offered(upload(client, Bens=corrections(f"values.aircraft.{name}.house = {left}", "air-assault")))
    assert set(user_content.values("air-assault").aircraft[name].house) == set(card.house) - {first, second, third}


def numbers(card):
    return [figure for figure in card.house if figure in ("year", "cost", "weight", "structure", "copies")]


def test_an_emptied_field_takes_its_figure_away_or_is_refused(client, user_content):
    answer = client.post(GEV, data={"value.name": "GEV", "value.defence": "3", "value.code": ""})
    assert (answer.status_code, units(client)["gev"]["defence"]) == (422, 2)
    assert "Code: is missing" in answer.text
    client.post("/content/values/airstrike/terrain/forest", data={"value.cost.gev": " "})
    client.post("/content/values/airstrike/terrain/forest", data={"value.cost.light": "3"})
    assert "gev" not in user_content.values("airstrike").terrain["forest"].cost
    assert "terrain.forest.cost.gev is left out" in client.get(Seated.new(client).page).text
    client.post(f"{ASSAULT}/aircraft/ah-1", data={"value.negates_as": ""})
    assert user_content.values("air-assault").aircraft["ah-1"].negates_as is None


def test_a_menu_that_was_empty_can_be_emptied_again(client, user_content):
    name = next(name for name, card in user_content.values("air-assault").battalions.items() if not card.band)
    client.post(f"{ASSAULT}/battalions/{name}", data={"value.band": "front-line"})
    assert re.search(r'name="value.band"><option value="">None', client.get(f"{ASSAULT}/battalions/{name}").text)
    client.post(f"{ASSAULT}/battalions/{name}", data={"value.band": ""})
    assert user_content.values("air-assault").battalions[name].band is None


def test_the_button_that_enter_presses_never_renames(client, user_content):
    def enter(page):
        first = re.search(r'type="submit" name="action" value="(\w+)"', page.text)[1]
        return client.post(f"{ASSAULT}/pilots/{PILOT}", data={"action": first, "value.name": "Ibex"})

    asked = enter(client.get(f"{ASSAULT}/pilots/{PILOT}"))
    assert user_content.names() == []
    enter(asked)
    pilots = user_content.values("air-assault").pilots
    assert (pilots["ibex"].name, pilots[PILOT].name) == ("Ibex", PILOTS[PILOT].name)


@pytest.mark.long
def test_enter_after_a_new_name_asks_whether_to_add_or_to_rename(open_page, server, user_content):
    page = open_page()
    for name, key in (("Žofie", "Enter"), ("Renamed", None)):
        page.goto(f"{server.url.rstrip('/')}{ASSAULT}/pilots/{PILOT}")
        page.fill('[name="value.name"]', name)
        with page.expect_navigation():
            page.press('[name="value.name"]', "Enter")
        assert user_content.values("air-assault").pilots[PILOT].name == PILOTS[PILOT].name
        with page.expect_navigation():
            page.press('[name="value.name"]', key) if key else page.get_by_role("button", name="Rename").click()
    pilots = user_content.values("air-assault").pilots
    assert (pilots["zofie"].name, pilots[PILOT].name) == ("Žofie", "Renamed")


@pytest.mark.parametrize(
    ("entry", "field", "meant"),
    [
        (f"air-assault/pilots/{PILOT}", "crew", "uh-60"),
        ("air-assault/aircraft/uh-60", "negates_as", "ah-64"),
        ("tank-aces/companies/us-tank", "combat", "sherman-75"),
    ],
)
def test_a_name_that_matches_nothing_is_refused(client, user_content, entry, field, meant):
    filled = {"action": "add", "value.name": "Ibex", f"value.{field}": meant.replace("-", "")}
    answer = client.post(f"/content/values/{entry}", data=filled)
    assert (answer.status_code, user_content.names()) == (422, [])
    assert f"did you mean &#39;{meant}&#39;?" in answer.text


def test_such_a_pilot_from_an_earlier_release_is_pointed_out_and_stops_nothing(client, user_content):
    ibex = f'[values.pilots.ibex]\nlike = "{PILOT}"\nname = "Ibex"\ncrew = "uh60"\n'
    assert upload(client, Raid=VIP + ibex).status_code == 422
    user_content.folder.mkdir(exist_ok=True)
    (user_content.folder / "air-assault-overrides.toml").write_text(corrections(ibex, "air-assault"), encoding="utf-8")
    assert "did you mean &#39;uh-60&#39;?" in client.get("/content").text
    assert client.post(f"{ASSAULT}/aircraft/ah-1", data={"value.cost": "3"}).status_code == 200
    assert upload(client, Raid=VIP).status_code == 200
    assert user_content.scenario("own/raid.toml").content["values"]["pilots"]["ibex"]["crew"] == "uh60"


def test_a_new_type_of_aircraft_can_be_given_pilots_of_its_own(client, user_content):
    client.post(f"{ASSAULT}/aircraft/ah-1", data={"action": "add", "value.name": "Tiger"})
    client.post(f"{ASSAULT}/pilots/{PILOT}", data={"action": "add", "value.name": "Ibex", "value.crew": "tiger"})
    client.post(f"{ASSAULT}/aircraft/tiger", data={"value.crew": "tiger"})
    values = user_content.values("air-assault")
    assert values.aircraft["tiger"].crew == values.pilots["ibex"].crew == "tiger"


def test_an_added_pilot_can_be_named_in_a_scenario(client, user_content, run):
    client.post(f"{ASSAULT}/pilots/{PILOT}", data={"action": "add", "value.name": "Ibex"})
    assert "<code>ibex</code>" in client.get(f"{ASSAULT}/pilots/ibex").text
    answer = upload(client, Raid=VIP.replace(f'"{PILOT}"', '"ibex"'))
    assert (answer.status_code, "unknown pilot" in answer.text) == (200, False)
    assert "own/raid.toml" in client.get("/").text
    assert (
        run(
            "check", user_content.path("raid.toml"), "--overrides", user_content.path("air-assault-overrides.toml")
        ).status
        == 0
    )


def test_a_map_may_use_a_terrain_that_comes_with_it(client):
    valley = client.get("/content/examples/airstrike/map/tarn-valley.toml").text
    orchard = corrections('[values.terrain.orchard]\nlike = "forest"\nname = "Orchard"\nletter = "z"')
    answer = upload(client, Valley=valley.replace(" f f ", " z z "), Mine=orchard)
    assert (answer.status_code, 'class="refusal"' in answer.text) == (200, False)


def rematched(client, game):
    assert game.post("resignation").status_code == 200
    again = Seated(client, client.post(f"{game.page}/rematch", follow_redirects=False))
    assert again.post("resignation").status_code == 200
    content = json.loads(again.record())["content"]
    return [content["values"]["units"][name]["defence"] for name in ("gev", "heavy-tank", "light-tank")]


def test_a_rematch_is_played_with_todays_corrections(client):
    upload(client, Mine=figures(gev="defence = 3", heavy_tank="defence = 5"))
    game = Seated.new(client)
    client.post("/content/files/airstrike-overrides.toml/delete")
    upload(client, Mine=figures(gev="defence = 4", light_tank="defence = 1"))
    assert rematched(client, game) == [4, 3, 1]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_rematch_keeps_the_scenarios_own_values_even_if_its_file_is_gone(client, deleted):
    upload(client, First_Strike=FIRST_STRIKE.replace("turns = 6", "turns = 7") + "[values.units.gev]\ndefence = 6")
    game = Seated.new(client, scenario="own/first-strike.toml")
    upload(client, Mine=figures(gev="defence = 4", light_tank="defence = 1"))
    if deleted:
        client.post("/content/files/first-strike.toml/delete")
    assert rematched(client, game) == [6, 3, 1]


def test_the_lobby_reads_only_what_has_changed(tmp_path, monkeypatch):
    user_content, reads, read = UserContent(tmp_path), [], disk.read_bytes
    valley = (catalogue.find_title("airstrike").folder / "data/maps/tarn-valley.toml").read_bytes()
    own_map = FIRST_STRIKE.replace('"tarn-valley"', '"valley.toml"')
    user_content.put({"a.toml": own_map.encode(), "valley.toml": valley, "vip.toml": VIP.encode()})
    monkeypatch.setattr(disk, "read_bytes", lambda path, limit: reads.append(path) or read(path, limit))

    def load():
        reads.clear()
        found = UserContent(tmp_path).scenarios()
        UserContent(tmp_path).listing()
        return found, {path.name for path in reads if path.parent == user_content.folder}

    load()
    assert load()[1] == set()
    user_content.path("valley.toml").write_bytes(valley.replace(b"Tarn Valley", b"Barn Valley"))
    found, names = load()
    assert ("Barn Valley" in found["own/a.toml"].text, names) == (True, {"a.toml", "valley.toml"})
    user_content.put({"mine.toml": figures(gev="defence = 3").encode()})
    found, names = load()
    assert (found["own/a.toml"].content["values"]["units"]["gev"]["defence"], "vip.toml" in names) == (3, False)
    user_content.path("valley.toml").unlink()
    assert list(load()[0]) == ["own/vip.toml"]
    user_content.put({"valley.toml": valley})
    assert list(load()[0]) == ["own/a.toml", "own/vip.toml"]
