"""Battles that are started from a campaign, and the odds page, through the application in this process."""

import pytest

from counterfire.api.autoplay import play_out
from counterfire.api.user_content import UserContent
from counterfire.campaign import linking
from counterfire.campaign.changes import ORGANISER, Listed, TurnReopened
from counterfire.campaign.forces import Force, Platoon
from counterfire.campaign.sheets.columns import lay_out
from counterfire.campaign.sheets.rows import read_games
from counterfire.files.sheets.reading import read_tabs
from counterfire.games.tank_aces.scenario import CampaignLink
from counterfire.games.tank_aces.values import standard_values
from counterfire.hosts.web.battles.reporting import BattleReports
from tests.campaign.club import ANNA, BORIS, Club
from tests.web.devices import laptop


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with laptop(tmp_path_factory.mktemp("data")) as client:
        client.app.state.services.games.bots.wake = lambda game: None
        yield client


class Solo:
    def __init__(self, host):
        self.host, self.using = host, host.app.state.services
        self.sheet = host.post("/campaigns/solo").url.path
        self.desk = self.sheet.removesuffix("/players/1")
        self.id = self.using.links.resolve(self.desk.removeprefix("/c/")).campaign

    @property
    def campaign(self):
        return self.using.campaigns.get(self.id).campaign

    def start(self, **form):
        return self.host.post(f"{self.sheet}/battle", data={"opponent": 2, "route": "B"} | form)

    def game(self, page):
        return self.using.store.get(page.url.path.removeprefix("/games/"))

    def resign(self, page, seat):
        game = self.game(page)
        self.using.games.commit(game.advanced(game.session.resigned(seat)))

    def fight(self, page):
        game = self.game(page)
        later = game.session.copy()
        play_out(later, dict.fromkeys(game.players, "random"))
        return self.using.games.commit(game.advanced(later))


def test_a_solo_campaign_runs_from_turn_1_to_the_finale_and_each_battle_reports_once(host):
    solo = Solo(host)
    for turn in (1, 2, 3):
        assert "Fight at" in host.get(solo.sheet).text
        game = solo.fight(solo.start(mission="dust-up"))
        # As when the battle is opened after a restart.
        BattleReports(solo.using.campaigns).opened(game)
        host.get(f"/api/games/{game.id}")
        assert len(solo.campaign.results) == turn
        result, battle = solo.campaign.results[turn], game.session.match.state
        winners = [battle.setting.side_of(seat) for seat in battle.result.winners]
        assert (result.turn, result.route, [result.outcome]) == (turn, "B", winners or ["draw"])
        assert host.get(f"/c/?back={solo.id}").url.path == solo.sheet
        assert host.post(f"{solo.desk}/turns/{turn}/close").url.path == solo.sheet
    assert solo.start().status_code >= 400
    battle = solo.fight(host.post(f"{solo.desk}/finale/battle")).session.match.state
    assert solo.campaign.finale.axis == battle.counts["axis points"]
    # Three promotions and three games give at least 9 experience, and so a medal.
    assert solo.campaign.picks[2][0] == "prior-experience"
    assert battle.setting.players["player-2"].abilities[0] == "TA-A25"


def test_a_side_that_resigns_loses_however_the_battle_stood(host):
    solo = Solo(host)
    for turn in (1, 2, 3):
        solo.resign(solo.start(), "player-1")
        host.post(f"{solo.desk}/turns/{turn}/close")
    solo.resign(host.post(f"{solo.desk}/finale/battle"), "player-2")
    assert [result.outcome for result in solo.campaign.results.values()] == ["axis"] * 3
    assert (solo.campaign.finale.allies, solo.campaign.finale.axis) == (1, 0)
    exported = host.get(f"{solo.desk}/export/results.csv").content
    again = read_games(lay_out(read_tabs(exported), {}), solo.campaign.settings)
    assert list(again.results.values()) == list(solo.campaign.results.values())


def test_force_lists_and_battles_use_the_hosts_overrides(host):
    solo, user_content = Solo(host), UserContent(host.app.state.services.folder)
    corrections = """game = "tank-aces"
    values.vehicles.sherman-75.points = 81
    values.vehicles.jumbo = { like = "sherman-75", name = "Jumbo", front = 12, points = 100 }
    values.companies.us-tank.combat = ["sherman-75", "jumbo"]"""
    user_content.put({"mine.toml": corrections.encode()})
    try:
        assert "Jumbo, 100 each" in host.get(f"{solo.sheet}/force").text
        for unit in ("jumbo", "sherman-75"):
            page = host.post(f"{solo.sheet}/force", data={"unit": unit, "role": "combat", "count": 2})
        assert ("362</strong> of 500 points" in page.text, "legal for turn 1" in page.text) == (True, True)
        assert solo.game(solo.start()).session.match.state.teams["a1"].unit.type.front == 12
    finally:
        user_content.path("tank-aces-overrides.toml").unlink()


@pytest.mark.rule("TA-C16")
def test_the_fifth_ability_stays_out_of_a_turn_3_that_was_reopened():
    club, chain = Club(medal_track=(1, 2, 3, 4)), ["prior-experience", "spray-and-pray", "lend-a-hand", "teamwork"]
    club.close(3)
    club.pick(*chain)

    def fielded(mission, route):
        link = CampaignLink(campaign="club", key="battle", route=route, players={"one": ANNA, "other": BORIS})
        content = linking.content(club.campaign, {ANNA: "allies", BORIS: "axis"}, mission, link, standard_values())
        return content["scenario"]["players"][0]["abilities"]

    assert fielded("out-of-the-fog", None) == chain
    club.do(TurnReopened(turn=3))
    assert fielded("encounter", "A") == chain[:3]


def test_a_platoon_takes_its_usual_role_unless_one_is_chosen(host):
    solo = Solo(host)
    for unit, role in (("sherman-75", ""), ("stuart", ""), ("priest", ""), ("sherman-75", "hq")):
        host.post(f"{solo.sheet}/force", data={"unit": unit, "role": role, "count": 2})
    assert [platoon.role for platoon in solo.campaign.force(1).platoons] == ["combat", "weapons", "support", "hq"]


def test_a_solo_campaign_has_a_tab_for_the_ace(host):
    solo = Solo(host)
    assert f'<a href="{solo.sheet}" aria-current="true">My ace</a>' in host.get(f"{solo.sheet}/force").text


def test_a_tank_that_was_typed_in_is_asked_for_once(host):
    solo = Solo(host)
    force = Force(platoons=[Platoon(role="combat", name="Jumbo <b>", count=2, points=300)], ace_in=0)
    solo.using.campaigns.record(solo.id, Listed(number=1, force=force), ORGANISER)
    assert "How does Jumbo &lt;b&gt; fight?" in solo.start().text
    answer = {"typed": "Jumbo <b>", "kind": "tanks", "like": "sherman-75"}
    assert solo.start(**answer, front=99).status_code >= 400
    for page in (solo.start(**answer, front=12), solo.start()):
        tank = solo.game(page).session.match.state.teams["a1"].unit.type
        assert (tank.name, tank.front, tank.side) == ("Jumbo <b>", 12, 4)


def test_the_odds_page_works_for_every_game_and_keeps_what_was_typed(host):
    assert "58 in 81" in host.get("/odds/tank-aces?attacker=panther&target=sherman-75&attacker.range=12").text
    assert "2 in 3" in host.get("/odds/airstrike?attacker=missile-tank&attacker.count=2&target=bomber&part=sheet").text
    refused = host.get("/odds/tank-aces?attacker=panther&target=sherman-75&attacker.range=<far>")
    assert (refused.status_code, "“Range in inches” takes a number from 0 to 200" in refused.text) == (422, True)
    assert ('value="panther"' in refused.text, 'value="&lt;far&gt;"' in refused.text) == (True, True)
    assert "<far>" not in refused.text
    assert "Figures from your book" in host.get("/odds").text
