"""A force list, built from its company's diagram and taken into battle."""

import re

import pytest

from counterfire.campaign import archive, linking
from counterfire.games.tank_aces.scenario import CampaignLink
from counterfire.games.tank_aces.title import TITLE
from counterfire.games.tank_aces.values import standard_values
from tests.campaign.tabs import Tab

pytestmark = pytest.mark.rule("F-94")

BOUGHT = {
    "us-tank": (
        140 + 275 + 145 + 335,
        {"us-hq": {}, "us-tanks": {"tank.sherman-75": 4}, "us-light-tanks": {}, "us-m10s": {"tank.m10": 4}},
    ),
    "british-armoured": (
        135 + (200 + 80 + 10) + 145 + 205 + 120,
        {
            "british-hq": {},
            "british-shermans": {"tank.firefly": 1, "option.fifty-cal": 2},
            "british-stuarts": {},
            "british-sextons": {"tank.sexton": 4},
            "british-motor": {},
        },
    ),
    "german-panzer": (190 + 560 + 120, {"german-hq-panzers": {}, "german-panthers": {}, "guns-pak40": {}}),
    "soviet-tank": (
        60 + (480 + 30) + 235 + 85,
        {
            "soviet-hq": {},
            "soviet-t-34s": {"tank.t-34-76": 10, "option.cupolas": 1},
            "soviet-su-85": {"tank.su-85": 4},
            "guns-zis-2": {},
        },
    ),
}


def force_page(host, links, company):
    side = "axis" if company.startswith("german") else "allies"
    host.post(f"{links.anna}/players/1/details", data={"name": "Anna", "side": side, "company": company})
    return Tab(host, f"{links.anna}/players/1/force")


def add(tab, platoon, **typed):
    offered = tab.tree.xpath("//input[@name='platoon']/@value")
    return tab.press("Add to the force", offered.index(platoon), **typed)


def annas_teams(links):
    """As they come from the campaign's file."""
    campaign = archive.parse(archive.dump(links.log)).campaign
    link = CampaignLink(campaign="club", key="battle", route="A", players={"anna": 1, "boris": 2})
    mission = "encounter" if campaign.turn == 3 else "scrapyard"
    content = linking.content(campaign, {1: "allies", 2: "axis"}, mission, link, standard_values())
    return [unit for unit in TITLE.rules(content, {}).set_up().setting.units.values() if unit.seat == "anna"]


@pytest.mark.parametrize(
    ("company", "teams"), [("us-tank", 16), ("british-armoured", 19), ("german-panzer", 7), ("soviet-tank", 17)]
)
def test_a_real_company_is_listed_at_the_catalogues_price_and_fielded(host, links, company, teams):
    for turn in (1, 2):
        host.post(f"{links.organiser}/turns/{turn}/close")
    tab, (total, platoons) = force_page(host, links, company), BOUGHT[company]
    for platoon, typed in platoons.items():
        tab = add(tab, platoon, **typed)
    assert (f"{total} of 900 points" in tab.text, "legal for turn 3" in tab.text) == (True, True)
    assert len(annas_teams(links)) == teams


def test_a_list_keeps_its_rating_and_pays_for_it(host, links):
    tab = add(force_page(host, links, "us-tank"), "us-tanks", rating="confident-veteran")
    tab = tab.press("Add the platoon", unit="sherman-75", count=2, rating="reluctant-trained")
    assert re.search("our price 265 points .* Confident Veteran .* our price 125 points .* Reluctant Trained", tab.text)
    assert [unit.rating for unit in annas_teams(links)] == ["confident-veteran"] * 3 + ["reluctant-trained"] * 2


def test_a_platoon_of_the_wrong_size_is_refused_and_a_full_box_is_pointed_out(host, links):
    tab = add(force_page(host, links, "soviet-tank"), "soviet-t-34s", **{"tank.t-34-76": 4})
    assert ("needs 5, 6, 7, 8, 9 or 10" in tab.alert, links.log.campaign.force(1).platoons) == (True, ())
    assert tab.tree.xpath("//dialog[@data-open]//input[@name='tank.t-34-76']/@value") == ["4"]
    tab = add(tab, "soviet-hq")
    assert "room for only 1 under" not in tab.text
    assert tab.tree.xpath("//button[@disabled]/strong/text()")[0] == tab.tree.xpath("//*[@id='force']//h3/text()")[0]
    assert "room for only 1 under Headquarters" in add(tab, "soviet-hq").text


def test_a_platoon_is_priced_before_it_is_changed_and_a_stale_change_is_refused(host, links):
    tab = add(force_page(host, links, "us-tank"), "us-tanks")
    larger = {"platoon": "us-tanks", "role": "combat", "tank.sherman-75": 4, "replace": 0}
    price = host.get(f"{links.anna}/players/1/force/price", params=larger).json()
    assert (price["text"], links.log.campaign.force(1).points) == ("275 points, which leaves 225.", 205)
    add(tab, "us-tanks", **{"tank.sherman-75": 4, "replace": 0})
    assert "has changed since" in add(tab, "us-tanks", **{"tank.sherman-75": 5, "replace": 0}).alert
    assert (links.log.campaign.force(1).points, links.log.campaign.force(1).ace_in) == (275, 0)


@pytest.mark.rule("TA-C19")
def test_the_ace_may_take_any_tank_of_a_mixed_platoon(host, links):
    add(force_page(host, links, "british-armoured"), "british-shermans", **{"tank.firefly": 1}).press("Ace in Firefly")
    assert [unit.type.name for unit in annas_teams(links) if unit.starts_as_ace] == ["Firefly VC"]
