import re

import pytest

from tests.campaign.browsing import Links, hidden_fields, report_form

FORM_ANSWERS = """Timestamp,Which week?,Where?,Your name,Your side,XP earned,Who did you play?,XP earned,Who won?,Notes
10/22/2026 21:04:11,Turn 1,Bayon,anna,Allies,6,Boris,1,Allies,Good game
"""
MATCHES = ("date", "turn", "route", "player_a", "side_a", "experience_a", "player_b", "experience_b", "winner")


def preview(host, links, text):
    return host.post(f"{links.organiser}/sheets/upload", files={"file": ("answers.csv", text.encode())})


def carry_on(host, links, page, action, **more):
    return host.post(f"{links.organiser}/sheets/upload", data=hidden_fields(page) | {"action": action, **more})


def test_a_report_shows_its_experience_first_and_is_sent_once(host, links):
    path = f"{links.anna}/players/1/report"
    review = host.post(path, data=report_form(action="review", key="once"))
    assert "for more kills, 4 to 1" in review.text
    assert not links.log.campaign.results
    for _ in range(2):
        host.post(path, data=hidden_fields(review) | {"action": "send"})
    assert len(links.log.campaign.results) == 1
    gone_back = host.post(path, data=report_form(action="review", key="once", route="B"))
    host.post(path, data=hidden_fields(gone_back) | {"action": "send"})
    assert len(links.log.campaign.results) == 2


def test_joining_twice_by_a_double_tap_gives_a_link_but_another_form_does_not(host, links):
    answers = [host.post(f"{links.join}/join", data={"name": "Dora", "side": "axis", "key": key}) for key in "aab"]
    assert ["Your private link" in answer.text for answer in answers] == [True, True, False]
    assert len(links.log.campaign.players) == 4


def test_a_likely_duplicate_is_asked_about_even_if_it_came_in_meanwhile(host, links):
    review = host.post(f"{links.boris}/players/2/report", data=report_form(1, action="review"))
    host.post(f"{links.anna}/players/1/report", data=report_form())
    asked = host.post(f"{links.boris}/players/2/report", data=hidden_fields(review) | {"action": "send"})
    assert ("Same game, or a rematch?" in asked.text, len(links.log.campaign.results)) == (True, 1)
    host.post(f"{links.boris}/players/2/report", data=hidden_fields(asked) | {"action": "send"})
    assert len(links.log.campaign.results) == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"kills_a": "-1"}, "Anna: Enemy tanks destroyed: &#39;-1&#39; should be a whole number from 0 to 99"),
        ({"ace_kills_b": 2}, "Boris: The ace has 2 kills"),
        ({"player_b": 1}, "two different players"),
        ({"player_b": 3}, "who chose the route"),
        ({"player_b": 9}, "no player number 9"),
        ({"route": ""}, "Route is missing"),
        ({"date": ""}, "Date is missing"),
        ({"turn": 2}, "Turn 2 has not started"),
    ],
)
def test_a_bad_report_comes_back_as_it_was_filled_in(host, links, changes, message):
    answer = host.post(f"{links.anna}/players/1/report", data=report_form(tanks_left_a=17, **changes))
    assert (answer.status_code, message in answer.text, 'value="17"' in answer.text) == (422, True, True)
    assert not links.log.campaign.results


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": " "}, "Name is missing"),
        ({"track_2": 4}, "more experience than the one before"),
        ({"area_A_1": "nancy"}, "a name of its own"),
        ({"starts": "2026-10-02", "ends_1": "2026-10-01"}, "dates must be in order"),
    ],
)
def test_bad_settings_make_no_campaign(host, changes, message):
    before = host.app.state.services.campaigns.listings()
    assert message in host.post("/campaigns", data={"name": "Autumn"} | changes).text
    assert host.app.state.services.campaigns.listings() == before


def test_an_online_forms_columns_are_matched_once(host, links):
    page = preview(host, links, FORM_ANSWERS)
    assert "has no column for route" in page.text
    matches = dict(zip(re.findall(r'name="(column\.\w+)"', page.text), (*MATCHES, "ignored"), strict=True))
    assert "1 new game" in carry_on(host, links, page, "preview", **matches).text
    carry_on(host, links, page, "import", **matches)
    page = preview(host, links, FORM_ANSWERS + "10/29/2026 20:00:00,1,A,Cleo,Allies,2,Dieter,4,Axis,\n")
    assert "1 unchanged row" in page.text
    for _ in range(2):
        carry_on(host, links, page, "import")
    campaign = links.log.campaign
    games = campaign.results.values()
    sides = [{mine.side: campaign.player(mine.player).name for mine in (game.a, game.b)} for game in games]
    assert sides == [{"allies": "Anna", "axis": "Boris"}, {"allies": "Cleo", "axis": "Dieter"}]
    assert [(game.outcome, game.turn, game.route) for game in games] == [("allies", 1, "B"), ("axis", 1, "A")]


@pytest.mark.parametrize(
    ("turn", "experience", "message"), [(1, "lots", "row 3, cell G3 (experience_a)"), (2, 4, "turn 2 has not started")]
)
def test_an_import_is_all_or_nothing(host, links, turn, experience, message):
    sheet = "date,turn,route,winner,player_a,side_a,experience_a,player_b,experience_b\n"
    sheet += f"2026-10-01,1,A,Axis,New,Axis,4,Anna,1\n2026-10-02,{turn},A,Axis,New,Axis,{experience},Anna,1\n"
    before = links.log
    assert message in carry_on(host, links, preview(host, links, sheet), "import").text
    assert links.log == before


def test_a_whole_campaign_exports_and_opens_again(host, links):
    host.post(f"{links.anna}/players/1/report", data=report_form())
    data = host.get(f"{links.organiser}/export/campaign.json").content
    copy = host.post("/campaigns/upload", files={"file": ("autumn.json", data)}).url.path
    assert copy != links.organiser
    assert host.get(f"{copy}/export/campaign.json").content == data


def warnings(page):
    return "".join(re.findall(r'<p class="(?:c-warning|f-fault)">.*?</p>', page.text, re.DOTALL))


def test_a_force_adds_up_and_says_what_it_breaks(host, links):
    path = f"{links.anna}/players/1/force"
    host.post(f"{links.anna}/players/1/details", data={"name": "Anna", "side": "allies", "company": "us-tank"})
    assert "legal for turn 1" in host.post(path, data={"unit": "sherman-75", "role": "combat", "count": 5}).text
    page = host.post(path, data={"name": "Jumbo", "kind": "tanks", "role": "hq", "count": 1, "points": 160})
    assert ("505</strong> of 500" in page.text, "TA-C18" in warnings(page)) == (True, True)
    assert "TA-C19" in warnings(host.post(path, data={"remove": 0}))
    assert "legal for turn 1" in host.post(path, data={"mount": 0}).text


def test_a_scrapyard_page_keeps_its_dice_when_reloaded(host, links):
    page = host.get(f"{links.anna}/table?a=1&b=2")
    assert page.text.count("Look at Edge") == 4
    assert host.get(page.url).text == page.text


def test_users_text_stays_text_on_every_page(host):
    markup = "<b>\"x'</b>"
    links = Links(host, markup)
    details = dict.fromkeys(("name", "ace", "tank", "crew", "variant"), markup)
    host.post(f"{links.anna}/players/1/details", data=details | {"side": "allies"})
    host.post(f"{links.anna}/players/1/report", data=report_form())
    host.post(f"{links.anna}/players/1/disputes/1", data={"reason": markup})
    host.post(f"{links.boris}/players/2/answers/1", data={"answer": markup})
    host.post(f"{links.organiser}/night/open")
    host.post(f"{links.organiser}/night/players", data={"here.1": "on", "here.2": "on", "action": "round"})
    paths = "/ /night /map /games /games/1 /games/1/correct /log /wall /roster /settings /players/1 /players/1/details"
    for path in [*paths.split(), "/table?a=1&b=2", "/finale", "/print/sheets", "/print/report", "/print/poster"]:
        page = host.get(links.organiser + path.removesuffix("/")).raise_for_status().text
        assert ("&lt;b&gt;" in page, "<b>" in page) == (True, False), path
    assert "<" not in host.get(f"{links.organiser}/export/results.xlsx").headers["content-disposition"]
