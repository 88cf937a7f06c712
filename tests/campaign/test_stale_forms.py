"""A form that was left open, gone back to or sent twice does what it meant, or says what has changed."""

import re

import pytest

from counterfire.campaign.changes import ORGANISER, Joined, Merged, TurnClosed
from counterfire.campaign.players import Player
from tests.campaign.browsing import report_form, value_of
from tests.campaign.club import ANNA, Club
from tests.campaign.tabs import Tab
from tests.web.devices import phone

REPORT = {"player_b": 2, "route": "A", "tanks_left_a": 17}


@pytest.fixture
def desk(host, links):
    return lambda path="": Tab(host, links.organiser + path)


@pytest.fixture
def played(host, links):
    host.post(f"{links.anna}/players/1/report", data=report_form())


def record(links, *changes):
    for change in changes:
        links.services.campaigns.record(links.public[3:], change, ORGANISER)


@pytest.fixture
def closed(links):
    record(links, *(TurnClosed(turn=turn) for turn in (1, 2, 3)))


def force_of(host, links, *units):
    tab = Tab(host, f"{links.anna}/players/1/force")
    for unit in units:
        tab = tab.press("Add the platoon", unit=unit)
    return tab


def units(links):
    return [platoon.unit for platoon in links.log.campaign.force(1).platoons]


def test_every_form_that_changes_a_campaign_has_an_id_and_a_revision(host, links, desk, played):
    force_of(host, links, "sherman-75")
    paths = "/settings /roster /log /games/new /games/1 /games/1/correct /players/1 /players/1/report /players/1/force"
    tabs = [desk(path) for path in ("?done=2", "/players/1/details", "/players/1/abilities", *paths.split())]
    record(links, *(TurnClosed(turn=turn) for turn in (1, 2, 3)))
    tabs += [desk(), desk("/finale"), desk("/players/1/abilities")]
    forms = [form for tab in tabs for form in tab.tree.forms if form.action.startswith(links.organiser)]
    assert len(forms) > 30
    assert [form.action for form in forms if not (form.fields.get("key") and form.fields.get("seen"))] == []


def test_remove_and_ace_here_mean_the_platoon_that_was_shown(host, links):
    tab = force_of(host, links, "sherman-75", "stuart", "sherman-76")
    tab.press("Remove", 0)
    tab.press("Ace here", -1)
    tab.press("Remove", 1)
    assert (units(links), links.log.campaign.force(1).ace_in) == (["sherman-76"], 0)


@pytest.mark.parametrize("second", ["stuart", "sherman-75"])
def test_two_tabs_that_remove_one_platoon_remove_no_other(host, links, second):
    one, other = force_of(host, links, "sherman-75", second), force_of(host, links)
    one.press("Remove")
    assert "Anna's force is now 3 ×" in other.press("Remove").alert
    assert units(links) == [second]


def test_a_form_that_is_sent_again_says_so_unless_its_change_is_gone(host, links):
    tab = force_of(host, links)
    tab.press("Add the platoon", unit="stuart")
    again = tab.press("Add the platoon", unit="stuart")
    assert ("sent already" in again.text, units(links)) == (True, ["stuart"])
    again.press("Remove")
    tab.press("Add the platoon", unit="stuart").press("Remove")
    assert "sent already" not in tab.press("Add the platoon", unit="stuart").text
    assert units(links) == ["stuart"]


def test_a_desk_left_open_does_not_enter_an_old_score_for_the_finale(links, desk, closed):
    desk("/finale").press("Score the posts", posts_allies=1)
    left_open = desk()
    desk("/finale").press("Score the posts", posts_allies=4)
    back = left_open.press("Enter the finale", axis=2)
    assert ("The Allies hold 4 posts" in back.alert, links.log.campaign.finale) == (True, None)
    back.press("Enter the finale")
    assert dict(links.log.campaign.finale) == {"allies": 5, "axis": 2}


def test_two_phones_score_the_same_posts_once(host, links, closed):
    one, other = Tab(host, f"{links.anna}/finale"), Tab(host, f"{links.boris}/finale")
    one.press("Score the posts", posts_allies=3)
    back = other.press("Score the posts", posts_allies=3)
    assert ("The Allies hold 3 posts" in back.alert, back.value("posts_allies")) == (True, "3")
    other.press("Score the posts", 1, posts_axis=2)
    other.press("Ace killed an ace")
    one.press("Ace killed an ace")
    one.press("Take a point off")
    assert dict(links.log.campaign.finale_tally) == {"allies": 4, "axis": 2}
    for tab in (one, other):
        tab.press("Roll for an event")
    assert sum(not note.side for note in links.log.campaign.finale_notes) == 1


@pytest.mark.parametrize("button", ["See the result", "Roll for who chooses"])
def test_a_report_keeps_its_turn_after_that_was_closed(host, links, desk, button):
    tab = Tab(host, f"{links.anna}/players/1/report")
    desk().press("Close turn 1")
    back = tab.press(button, **REPORT)
    assert (back.value("turn"), back.value("tanks_left_a")) == ("1", "17")
    assert "Turn 1 is closed" in back.press("See the result").alert
    back.press("See the result", turn=2).press("Record it")
    assert links.log.campaign.result(1).turn == 2


def test_a_report_is_not_recorded_for_other_sides_than_were_shown(host, links, desk):
    review = Tab(host, f"{links.anna}/players/1/report").press("See the result", **REPORT)
    desk("/players/1/details").press("Save", side="axis")
    desk("/players/2/details").press("Save", side="allies")
    assert "Anna: side allies → axis" in review.press("Record it").alert
    assert not links.log.campaign.results


def test_forms_follow_a_player_who_was_merged(host, links, desk):
    own, rivals = Tab(host, f"{links.cleo}/players/3/force"), Tab(host, f"{links.boris}/players/2/report")
    roster = desk("/roster")
    record(links, Merged(number=3, into=1))
    own.press("Add the platoon", unit="stuart")
    rivals.press("See the result", **REPORT | {"player_b": 3}).press("Record it")
    assert (units(links), links.log.campaign.result(1).players) == (["stuart"], (2, 1))
    for answer in (roster.press("Retire", 2), roster.press("New link", 2), roster.press("Merge", number=2, into=3)):
        assert "Cleo was merged into Anna" in answer.alert


@pytest.mark.parametrize("was", [{}, {"player_b": 3, "chooser": "a"}])
def test_a_correction_that_changes_the_players_gives_them_their_own_sides(host, links, desk, was):
    host.post(f"{links.anna}/players/1/report", data=report_form(**was))
    desk("/games/1/correct").press("Save the correction", player_a=2, player_b=3)
    game = links.log.campaign.result(1)
    assert (game.players, game.a.side, game.outcome) == ((2, 3), "axis", "axis")


def test_a_correction_of_a_slips_experience_does_not_keep_the_old_winner(links, desk):
    slip = {"player_a": 1, "player_b": 2, "route": "A", "given": "slip", "experience_a": 6, "experience_b": 1}
    desk("/games/new").press("See the result", **slip).press("Record it")
    desk("/games/1/correct").press("Save the correction", experience_a=1, experience_b=6)
    assert links.log.campaign.result(1).outcome == "axis"


def test_nothing_is_done_to_a_game_that_has_changed_unseen(host, links, desk, played):
    game, correction, own = desk("/games/1"), desk("/games/1/correct"), Tab(host, f"{links.boris}/games/1")
    desk("/games/1/correct").press("Save the correction", route="B")
    before = links.log
    struck, disputed = game.press("Strike it out"), own.press("Send to the organiser", reason="Wrong route")
    back = correction.press("Save the correction", kills_a=9)
    assert all("route A → B" in answer.alert for answer in (struck, disputed, back))
    assert (links.log, disputed.value("reason")) == (before, "Wrong route")
    disputed.press("Send to the organiser")
    back = back.press("Save the correction")
    assert "Boris disputed game 1" in back.alert
    back.press("Save the correction", ruling="Nine it was")
    result = links.log.campaign.result(1)
    assert (result.route, result.a.facts.kills) == ("B", 9)


def test_a_ruling_is_on_the_dispute_that_was_shown(host, links, desk, played):
    Tab(host, f"{links.boris}/games/1").press("Send to the organiser", reason="First")
    left_open = desk("/games/1")
    desk("/games/1").press("Let it stand", ruling="I saw it")
    Tab(host, f"{links.anna}/games/1").press("Send to the organiser", reason="Second")
    assert "Second" in left_open.press("Let it stand", ruling="I saw it").alert
    assert links.log.campaign.disputes


@pytest.mark.parametrize(("path", "other_field"), [("/settings", "area_A_1"), ("/players/1/details", "ace")])
def test_two_tabs_keep_each_others_edits_and_a_clash_is_shown(desk, path, other_field):
    one, other, third = desk(path), desk(path), desk(path)
    first_name = one.value("name")
    one.press("Save", name="Winter")
    other.press("Save", **{other_field: "Metz"})
    back = third.press("Save", name="Spring")
    assert ("→ Winter" in back.alert, back.value("name"), back.value(other_field)) == (True, "Spring", "Metz")
    assert desk(path).value("name") == "Winter"
    # After Back, a form's own earlier change is no clash, and can be typed away again.
    one.press("Save", name=first_name)
    assert (desk(path).value("name"), desk(path).value(other_field)) == (first_name, "Metz")


def test_a_turn_is_not_reopened_under_a_finale_that_was_not_shown(links, desk, closed):
    left_open = desk()
    desk().press("Enter the finale", allies=3, axis=1)
    assert "The finale ended" in left_open.press("Reopen turn 3").alert
    assert links.log.campaign.over


def test_a_finished_campaign_that_is_reopened_is_listed_as_running(links, desk, closed):
    def stage():
        return links.services.campaigns.listings()[0].status.partition(" · ")[0]

    desk().press("Enter the finale", allies=3, axis=1)
    assert stage() == "Finished"
    desk().press("Reopen turn 3")
    assert stage() == "Turn 3"


def test_a_form_from_before_a_restore_is_not_judged_by_another_history(host, links, desk):
    tab = desk("/roster")
    back = tab.press("Add the player", name="Dora", side="axis", seen=re.sub(r"-\w+", "-0", tab.value("seen")))
    assert ("restored" in back.alert, back.value("name"), len(links.log.campaign.players)) == (True, "Dora", 3)


def test_a_new_link_outlives_reload_back_and_another_tab(host, desk):
    roster, other = desk("/roster"), desk("/roster")
    shown = roster.press("New link").page
    pages = [shown, roster.press("New link").page, host.get(shown.url)]
    (link,) = {value_of(page, "The player&#39;s link") for page in pages}
    assert "has been replaced" in other.press("New link").alert
    assert phone(host).get(link).status_code == 200
    desk("/roster").press("New link")
    roster.press("New link")
    assert (phone(host).get(link).status_code, host.get(shown.url).status_code) == (404, 404)


@pytest.mark.parametrize(("nth", "label"), [(0, "The join link"), (1, "Your private link"), (2, "The public link")])
def test_replace_pressed_twice_leaves_the_new_link_working(host, desk, nth, label):
    tab = desk()
    link = value_of(tab.press("Replace", nth).page, label)
    assert tab.press("Replace", nth).page.status_code != 404
    assert phone(host).get(link).status_code == 200


@pytest.mark.parametrize("button", ["Create the campaign", "Start as the Axis"])
def test_a_campaign_is_made_once(host, button):
    tab, listings = Tab(host, "/campaigns"), host.app.state.services.campaigns.listings
    before = len(listings())
    assert tab.press(button, name="Twice").page.url == tab.press(button, name="Twice").page.url
    assert len(listings()) == before + 1


def test_a_merger_keeps_what_only_the_double_had(links, desk):
    double = Player(name="Cleo B.", side="allies", ace="Hart", tank="Fury", company="us-tank", variant="4th")
    record(links, Joined(player=double))
    desk("/players/3/details").press("Save", tank="Cobra")
    desk("/players/3/force").press("Add the platoon").press("Remove")
    desk("/players/4/force").press("Add the platoon", unit="stuart")
    desk("/roster").press("Merge", number=4, into=3)
    assert links.log.campaign.player(3) == double.model_copy(update={"name": "Cleo", "tank": "Cobra"})
    assert links.log.campaign.force(3).platoons[0].unit == "stuart"


def test_a_merger_that_was_stored_without_the_doubles_details_stays_so():
    club = Club()
    club.do(Merged.model_validate({"kind": "merged", "number": ANNA, "into": 3}))
    assert club.campaign.player(3).company is None


def test_an_import_that_is_sent_twice_says_that_it_was_done(host, links):
    sheet = "date,turn,route,player_a,side_a,experience_a,player_b,experience_b,winner\n"
    sheet += "2026-10-01,1,A,Anna,Allies,4,Boris,1,Allies\n"
    preview = Tab(host, host.post(f"{links.organiser}/sheets/upload", files={"file": ("slips.csv", sheet.encode())}))
    preview.press("Import")
    assert ("sent already" in preview.press("Import").text, len(links.log.campaign.results)) == (True, 1)
