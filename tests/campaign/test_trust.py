"""Confirming, disputing, ruling, and a date that cannot be right."""

from base64 import b64encode
from datetime import date, timedelta

import pytest

from counterfire.campaign.changes import Answered, Confirmed, Corrected, Disputed, Merged, Reported, Struck, Upheld
from counterfire.engine import BadInput
from counterfire.hosts.web.campaign import news
from tests.campaign.browsing import report_form
from tests.campaign.club import ANNA, BORIS, CLEO, DIETER, Club, facts, game
from tests.campaign.tabs import Tab


@pytest.fixture
def club():
    club = Club()
    club.do(Reported(result=game(), reporter=ANNA), ANNA)
    return club


def test_the_opponent_is_asked_to_confirm_and_a_correction_is_nobodys_word(club):
    assert [news.to_settle(club.campaign, player) for player in (ANNA, BORIS)] == [[], [1]]
    for player, why in ((ANNA, "already"), (CLEO, "two players")):
        with pytest.raises(BadInput, match=why):
            club.do(Confirmed(game=1, player=player))
    club.do(Confirmed(game=1, player=BORIS))
    assert (club.campaign.trust(1), news.to_settle(club.campaign, BORIS)) == ("confirmed", [])
    club.do(Corrected(game=1, result=game(axis=facts(survived=True), players=(ANNA, DIETER))))
    assert (club.campaign.trust(1), club.campaign.agreed(1)) == ("ruled on", set())
    assert [len(news.rulings(club.campaign, player)) for player in (ANNA, BORIS, CLEO, DIETER)] == [1, 1, 0, 1]


def test_a_dispute_is_answered_once_by_the_other_player_and_can_be_withdrawn(club):
    club.do(Disputed(game=1, player=BORIS, reason="My ace lived"))
    with pytest.raises(BadInput, match="other player"):
        club.do(Answered(game=1, player=BORIS, answer="He did"))
    club.do(Answered(game=1, player=ANNA, answer="He bailed out"))
    with pytest.raises(BadInput, match="has its answer"):
        club.do(Answered(game=1, player=ANNA, answer="And burned"))
    club.do(Confirmed(game=1, player=BORIS))
    assert (club.campaign.disputes, club.campaign.trust(1)) == ({}, "confirmed")
    with pytest.raises(BadInput, match="not in dispute"):
        club.do(Upheld(game=1, reason="So be it"))


def test_a_ruling_follows_a_player_who_is_merged_and_is_news_until_their_next_game(club):
    club.do(Struck(game=1, reason="A practice game"))
    club.do(Merged(number=ANNA, into=CLEO))
    (ruling,) = news.rulings(club.campaign, CLEO)
    assert (ruling.result.players, ruling.remark.words, ruling.is_new) == ((CLEO, BORIS), "A practice game", True)
    club.play(by=CLEO, players=(CLEO, DIETER))
    assert [news.rulings(club.campaign, player)[0].is_new for player in (CLEO, BORIS)] == [False, True]


def test_a_dispute_its_answer_and_its_ruling_are_shown_to_both_and_a_struck_game_keeps_its_page(host, links):
    host.post(f"{links.anna}/players/1/report", data=report_form(), follow_redirects=False)
    Tab(host, Tab(host, links.boris).link("Dispute it")).press("Send to the organiser", reason="Three, not four")
    Tab(host, Tab(host, links.anna).link("Answer it")).press("Send the answer", answer="One burned")
    ruled = Tab(host, f"{links.organiser}/games/1/correct").press("Save the correction", kills_a=3, ruling="I counted")
    assert all(words in ruled.text for words in ("Three, not four", "One burned", "I counted"))
    assert ruled.tree.xpath("//del/text() | //ins/text()") == ["4 to 1", "3 to 1"]
    assert all("corrected it: “I counted”" in Tab(host, link).text for link in (links.anna, links.boris))
    ruled.press("Strike it out", ruling="A practice game")
    struck = Tab(host, f"{links.public}/games/1").text
    assert all(words in struck for words in ("This game was struck out", "A practice game", "Anna beat Boris"))


def test_dispute_it_leads_to_its_form_which_on_a_phone_is_far_down_the_page(host, links):
    host.post(f"{links.anna}/players/1/report", data=report_form(), follow_redirects=False)
    address, _, place = Tab(host, links.boris).link("Dispute it").partition("#")
    assert Tab(host, address).tree.xpath("//*[@id=$place][@open]//*[@name='reason']", place=place)


def test_a_date_in_the_future_is_questioned(host, links):
    ahead = date.today() + timedelta(days=30)
    asked = Tab(host, host.post(f"{links.anna}/players/1/report", data=report_form(date=str(ahead))))
    assert ("is in the future" in asked.text, links.log.campaign.results) == (True, {})
    asked.press("It was played today").press("Record it")
    assert links.log.campaign.result(1).date == date.today()
    asked = Tab(host, f"{links.organiser}/games/1/correct").press("Save the correction", date=str(ahead))
    assert links.log.campaign.result(1).date == date.today()
    asked.press("Keep")
    assert links.log.campaign.result(1).date == ahead


def test_a_sheets_preview_marks_a_date_in_the_future(host, links):
    rows = ["date,turn,route,player_a,side_a,experience_a,player_b,experience_b,winner"]
    rows += [f"{date.today() + timedelta(days)},1,A,Anna,allies,6,Boris,1,allies" for days in (0, 30)]
    sheet = {"file_name": "results.csv", "sheet": b64encode("\n".join(rows).encode()).decode()}
    assert host.post(f"{links.organiser}/sheets/upload", data=sheet).text.count("(in the future)") == 1
