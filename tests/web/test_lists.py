"""The lobby's lists and the list of campaigns: nothing is in them twice, and no two things read alike."""

from counterfire.hosts.sqlite.campaigns import CampaignListing
from counterfire.hosts.web.battles.solo import solo_name


def test_a_campaign_that_is_created_again_after_back_is_the_same_one(client):
    for key in ("first visit", "after Back"):
        client.post("/campaigns", data={"name": "Sent twice", "key": key})
    assert client.get("/campaigns").text.count(">Sent twice<") == 1
    client.post("/campaigns", data={"name": "Sent twice", "key": "another", "finale_points": "600"})
    assert client.get("/campaigns").text.count(">Sent twice<") == 2


def test_solo_campaigns_are_named_by_their_side_and_numbered():
    assert solo_name("axis", []) == "Solo campaign as the Axis"
    begun = [CampaignListing("", name, "", 0) for name in ("Solo campaign", "Solo campaign 2 as the Axis")]
    assert solo_name("allies", begun) == "Solo campaign 3 as the Allies"


def test_a_boxed_campaign_is_told_from_one_on_the_screen(client):
    for way in ("table", "screen"):
        form = {"scenario": "air-assault/campaign", "seat": "squadron", "opponent": "person", "option.missions": way}
        assert client.post("/games", data=form).status_code < 400
    lobby = client.get("/").text
    assert ", with your box</strong>" in lobby
    assert ", on the screen</strong>" in lobby
