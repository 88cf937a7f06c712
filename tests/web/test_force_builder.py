"""The force builder, from a blank force to a battle."""

import pytest

from counterfire.api import catalogue, force_files
from counterfire.api.user_content import UserContent, overrides_name, overrides_text
from counterfire.engine import BadInput
from tests.campaign.tabs import Tab
from tests.tank_aces.test_buying import force_of, tanks
from tests.web import looks

TANK_ACES, AIR_POWER = map(catalogue.find_title, ("tank-aces", "air-power"))
SHERMANS = {"platoon": "us-tanks", "role": "combat", "tank.sherman-75": "3"}
HQ = {"platoon": "us-hq", "role": "hq", "tank.sherman-75": "2"}
M10S = {"platoon": "us-m10s", "role": "support", "tank.m10": "2"}


@pytest.fixture
def own(tmp_path):
    return UserContent(tmp_path)


def built(builder, company, limit, *forms):
    force = {"name": "Mine", "company": company, "limit": limit}
    for form in forms:
        force = builder.changed(force, form)
    return force


def barred(listed):
    return {choice.name: choice.barred for slot in listed.slots for choice in slot.choices if choice.barred}


@pytest.mark.rule("F-94", "TA-C18")
def test_a_company_is_priced_and_told_what_it_may_not_have(own):
    builder = own.force_builder(TANK_ACES)
    force = built(builder, "us-tank", 500, HQ, SHERMANS)
    listed = builder.listed(force)
    assert ([each.points for each in listed.bought], listed.left, listed.faults) == ([2 * 70, 3 * 70 - 5], 155, ())
    assert "room for only 1" in barred(listed)["Company HQ"]
    assert "no Support" in barred(listed)["Tank Destroyer Platoon (M10)"]
    assert list(barred(builder.listed(force | {"limit": 700}))) == ["Company HQ"]
    dearer = builder.listed(builder.changed(force, SHERMANS))
    assert listed.price_of(dearer, SHERMANS) == ("205 points, which is 50 more than you have left.", True)
    assert [fault.rule for fault in dearer.faults] == ["TA-C18"]
    for form, why in ((HQ, "room for only 1"), (SHERMANS | {"tank.sherman-75": "2"}, "needs 3, 4 or 5")):
        with pytest.raises(BadInput, match=why):
            builder.changed(force, form)


@pytest.mark.parametrize("company", TANK_ACES.values().companies)
def test_each_platoon_of_a_diagram_can_be_bought_as_it_is_first_offered_and_changed_again(own, company):
    builder = own.force_builder(TANK_ACES)
    blank = built(builder, company, 1500)
    for choice in (choice for slot in builder.listed(blank).slots if slot.most for choice in slot.choices[:1]):
        force = builder.changed(blank, choice.sends | {ask.name: ask.usual for ask in choice.asks})
        (bought,) = builder.listed(force).bought
        assert (bought.name, bought.points >= choice.least) == (choice.name, True)
        assert builder.changed(force, bought.form | {"replace": "0"}) == force


@pytest.mark.rule("TA-C19")
def test_the_ace_always_has_a_tank_if_there_is_one_for_him(own):
    builder = own.force_builder(TANK_ACES)

    def aces(*forms):
        return [platoon.get("ace", False) for platoon in built(builder, "us-tank", 900, *forms)["platoons"]]

    assert aces(M10S, HQ, SHERMANS) == [False, True, False]
    assert aces(HQ, SHERMANS, {"mount": "1"}, SHERMANS | {"replace": "1", "tank.sherman-75": "4"}) == [False, True]
    assert aces(HQ, M10S, SHERMANS, {"remove": "0"}) == [False, True]


def test_a_saved_force_is_fielded_where_it_fits_and_replaces_no_other_file(own):
    force = built(own.force_builder(TANK_ACES), "us-tank", 700, HQ, SHERMANS, M10S)
    assert [force_files.save(own, force), force_files.save(own, force)] == ["mine.toml", "mine-2.toml"]
    assert (own.beside("mine.toml"), own.forces("tank-aces")["mine-2.toml"]) == (force, "Mine")
    own.path("mine.toml").write_text(f"# For Tuesday\n{own.path('mine.toml').read_text('utf-8')}", "utf-8")
    force_files.save(own, force | {"name": "Ours"}, "mine.toml")
    assert own.path("mine.toml").read_text("utf-8").startswith('# For Tuesday\nname = "Ours"')
    content = own.scenario("force/mine.toml/tank-aces/scrapyard-700").content
    assert content["forces"][content["scenario"]["players"][0]["forces"][0]]["name"] == "Ours"
    with pytest.raises(BadInput, match=r"up to 500 points|no Support"):
        own.scenario("force/mine.toml/tank-aces/scrapyard-500")


@pytest.mark.parametrize(("tank", "offered"), [("panther", ["house_limit"]), ("panzer-iv-h", [])])
def test_a_force_that_breaks_the_house_limit_is_offered_its_switch(own, tank, offered):
    force = force_of("german-panzer", tanks("combat", tank, 2)) | {"name": "Mine", "limit": 500}
    fit = force_files.fits(own, TANK_ACES, force_files.save(own, force))[0]
    assert (fit.briefing.title, [option.key for option in fit.options]) == ("Scrapyard, 500 points", offered)


def test_a_handicap_is_a_limit_on_a_built_force_and_does_not_resize_it(own):
    builder, data = own.force_builder(TANK_ACES), own.source("tank-aces/dust-up").data
    data["players"][0]["points"] = 300
    fielded = builder.fielded(built(builder, "us-tank", 500, HQ), "mine.toml", data)
    assert (fielded.limit, "points" in fielded.scenario["players"][0]) == (300, False)
    with pytest.raises(BadInput, match="up to 300 points"):
        builder.fielded(built(builder, "us-tank", 500, HQ, SHERMANS), "mine.toml", data)


def test_a_vehicle_of_your_own_serves_with_any_company(own):
    jumbo = {"vehicles": {"jumbo": {"like": "sherman-75", "name": "Jumbo", "points": 100}}}
    own.folder.mkdir()
    (own.folder / overrides_name("tank-aces")).write_text(overrides_text("tank-aces", jumbo), "utf-8")
    builder = own.force_builder(TANK_ACES)
    force = built(builder, "soviet-tank", 500, {"unit": "jumbo", "count": "2"})
    assert (builder.listed(force).points, builder.listed(force).faults) == (200, ())
    own.scenario(f"force/{force_files.save(own, force)}/tank-aces/scrapyard-500")
    assert "jumbo" in TANK_ACES.force_builder(TANK_ACES.values()).listed(force).faults[0].reason


def test_air_power_prices_a_unit_by_its_figures_and_its_quality(own):
    builder = own.force_builder(AIR_POWER)
    tigers = built(builder, "german", 500, *[{"unit": "tiger-ii"}] * 2, {"change": "1", "quality": "veteran"})
    # (2 + 6 + 11) × (1 + 48 / 32) × (12 + 2) × 3 / 13 is 153, and with a Reaction Die more 164.
    assert [each.points for each in builder.listed(tigers).bought] == [155, 165]
    # (2 + 4 + 8) × (1 + 32 / 32) × 4 × 3 / 13 is 26, and with its correction of 55% more 40.
    assert builder.listed(built(builder, "german", 500, {"unit": "anti-tank-gun"})).points == 40
    for form, why in (({"unit": "tiger-ii"}, "room for only 2"), ({"unit": "m4-75"}, "cannot have")):
        with pytest.raises(BadInput, match=why):
            builder.changed(tigers, form)
    flown = builder.changed(tigers, {"aircraft": "ju-87"})
    assert builder.changed(flown, {"remove": "2"}) == tigers


def test_an_air_power_force_takes_the_place_of_the_side_that_suits_it(own):
    builder = own.force_builder(AIR_POWER)
    forms = [{"unit": "stug"}] * 3 + [{"unit": "infantry"}, {"aircraft": "ju-87"}]
    forms += [{"change": str(n), "starts": starts} for n, starts in enumerate(("table", "blind", "reserve", "hidden"))]
    file = force_files.save(own, built(builder, "german", 300, *forms))
    found = {fit.briefing.title: fit for fit in force_files.fits(own, AIR_POWER, file)}
    assert "may not start hidden" in found["The Column"].why_not
    assert ("will not fly" in found["Flak Trap"].note, found["The Village"].note) == (True, "")
    us, german = own.scenario(found["The Village"].key).content["scenario"]["sides"]
    assert us == catalogue.built_in("air-power/village").content["scenario"]["sides"][0]
    assert [len(german[key]) for key in ("units", "hidden", "reserves")] == [1, 1, 1]
    assert (sorted(len(blind.get("units", ())) for blind in german["blinds"]), german["aircraft"]) == ([0, 1], "ju-87")


@pytest.mark.parametrize("edge", ["north", "east", "south", "west"])
def test_a_scenario_may_name_a_force_for_a_side_on_any_edge(own, edge):
    data = own.source("air-power/column").data
    german, allied = data["sides"]
    opposite = {"north": "south", "south": "north", "east": "west", "west": "east"}[edge]
    sides = [german | {"edge": opposite, "units": [], "reserves": [{"type": "stug"}]}]
    sides.append(allied | {"edge": edge, "units": [], "force": "us-500"})
    played = own.source("air-power/column").scenario(data | {"sides": sides}).content["scenario"]["sides"][1]
    assert (len(played["units"]), len(played["reserves"]), played["aircraft"]) == (7, 1 + 2, "p-47")


@pytest.fixture
def content(server):
    yield (content := UserContent(server.folder))
    for name in content.names():
        content.path(name).unlink()


def test_the_page_builds_saves_and_starts_a_battle(client, content):
    tab = Tab(client, "/content/forces/air-power?company=us&limit=200")
    assert "empty" in client.post(str(tab.page.url), data={"action": "save", "limit": "200"}).text
    tab = tab.press("Sherman 75mm", name="<b>Éclair</b>")
    assert ("60 of 200 points" in tab.text, "Not saved" in tab.text, content.names()) == (True, True, [])
    client.post(str(tab.page.url), data={"action": "save", "limit": "200"})
    tab = Tab(client, client.post(str(tab.page.url), data={"action": "play", "limit": "200"}))
    assert (content.forces("air-power"), "<b>" in tab.page.text) == ({"b-eclair-b.toml": "<b>Éclair</b>"}, False)
    assert "Éclair" in client.get("/content/forces/air-power/print?file=b-eclair-b.toml").text
    game = tab.press("Play", opponent="person").page.url.path
    table = client.get(f"/api{game}").text
    assert ("Sherman 75mm #1" in table, "Stuart" in table) == (True, False)
    assert "cut short" in client.get("/content/forces/air-power?draft=eJyrVspL").text
    assert "no forces to build" in client.get("/content/forces/airstrike").text


@pytest.mark.long
@pytest.mark.parametrize("size", [(1366, 768), (360, 740)])
def test_a_force_with_a_vehicle_of_your_own_is_built_and_played_by_clicks(open_page, content, size):
    page = open_page(*size)

    def press(name, role="button"):
        page.get_by_role(role, name=name).locator("visible=true").first.click()

    def go(name, role="button"):
        with page.expect_navigation():
            press(name, role)

    press("Tank Aces", "link")
    go("Build a force", "link")
    go("US Tank Company")
    press("Tank Platoon")
    press("More: M4/M4A1 Sherman")
    page.get_by_text("275 points, which leaves 425.").wait_for()
    go("Add to the force")
    go("Add a vehicle of your own", "link")
    page.fill('[name="value.name"]', "Jumbo")
    page.fill('[name="value.front"]', "12")
    page.locator("#preview").get_by_text("front 12, side 4, top 1").wait_for()
    assert looks.faults(page) == []
    go("Add the card")
    press("Jumbo")
    go("Add to the force")
    assert looks.faults(page) == []
    go("Play")
    go("Play")
    page.locator("#board").wait_for()
    platoons = content.beside("us-tank-company.toml")["platoons"]
    assert [platoon["tanks"] for platoon in platoons] == [["sherman-75"] * 4, ["jumbo"] * 2]
