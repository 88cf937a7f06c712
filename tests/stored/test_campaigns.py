"""A campaign keeps the figures that it was played with."""

import json

import pytest

from counterfire.campaign import archive, kept_figures, settings
from counterfire.campaign.sheets.exporting import result_rows
from counterfire.games.tank_aces import abilities as ability_data
from tests.campaign.club import ANNA, Club, facts
from tests.stored.released import AS_IT_STOOD, FIRST_RELEASE, FIXTURES

FILES = pytest.mark.parametrize("path", [FIRST_RELEASE / "campaign.json", FIXTURES / "campaign-2.json"], ids=["1", "2"])


def forget_figures():
    for read in (settings.figures, ability_data.abilities, kept_figures.first_figures):
        read.cache_clear()


@pytest.fixture
def correct_the_data(monkeypatch):
    """As a later release might: areas and survival are worth more, and one ability needs another."""
    figures, abilities = (
        settings.figures().model_dump(),
        {k: v.model_dump() for k, v in ability_data.abilities().items()},
    )
    figures["turns"][2]["area_worth"], figures["experience"]["ace_survives"] = 4, 5
    abilities["just-needs-a-few-tweaks"] |= {"needs": "make-it-work", "level": 2}

    def correct():
        monkeypatch.setattr(settings, "read_toml", lambda path: figures)
        monkeypatch.setattr(ability_data, "read_toml", lambda path: abilities)
        forget_figures()

    yield correct
    monkeypatch.undo()
    forget_figures()


def assert_is_as_it_stood(campaign):
    names, stood = {number: player.name for number, player in campaign.players.items()}, AS_IT_STOOD["campaign"]
    assert campaign.standings.as_json(names) == stood["standings"]
    assert {names[number]: list(picks) for number, picks in campaign.picks.items()} == stood["abilities"]


@FILES
def test_a_campaign_is_as_it_stood_even_after_our_figures_are_corrected(path, correct_the_data):
    before = archive.parse(path.read_bytes()).campaign
    assert_is_as_it_stood(before)
    correct_the_data()
    after = archive.parse(path.read_bytes()).campaign
    assert_is_as_it_stood(after)
    assert list(result_rows(after)) == list(result_rows(before))


def test_a_running_campaign_goes_on_by_its_own_figures_and_a_new_one_by_todays(correct_the_data):
    running = Club()
    correct_the_data()
    running.log, new = archive.parse(archive.dump(running.log)), Club()
    for club in (running, new):
        club.play(allies=facts(survived=True), axis=facts(left=1))
    assert [club.experience() for club in (running, new)] == [2 + 1 + 1, 2 + 1 + 5]
    assert [club.campaign.results[1].outcome for club in (running, new)] == ["axis", "allies"]
    assert "Boris beat Anna" in running.log.entries[-1].told
    running.play()
    running.pick("just-needs-a-few-tweaks")
    assert new.campaign.pick_refusal(ANNA, ability_data.abilities()["just-needs-a-few-tweaks"]).rule == "TA-C15"


def test_a_campaign_is_stamped_with_the_revision_of_the_rules():
    first = json.loads(archive.dump(Club().log))["entries"][0]["change"]
    assert first["figures"]["rules_revision"] == 1 + len(kept_figures.UPGRADES)


def test_a_club_night_and_what_was_said_about_its_games_open_whole():
    campaign = archive.parse((FIXTURES / "campaign-2-night.json").read_bytes()).campaign
    (night,) = campaign.nights
    assert ([table.players for table in night.rounds[0].tables], night.rounds[0].waiting) == ([(1, 2)], (3,))
    assert (night.present, night.clock.seconds, night.ended) == ({1, 2, 3}, 2700, True)
    said = [(remark.kind, remark.player, remark.words) for remark in campaign.remarks[1]]
    assert said[:3] == [("reported", 1, ""), ("disputed", 2, "My ace lived"), ("answered", 1, "He burned")]
    assert said[3:] == [("upheld", None, "I watched"), ("confirmed", 2, "")]
