import re

import pytest
from playwright.sync_api import expect

from counterfire.api.lessons import lessons
from tests.web import looks
from tests.web.chromium import agree_to_questions
from tests.web.devices import laptop
from tests.web.player import Player
from tests.web.test_camera import OUT_OF_SIGHT, all_in_sight


def begin(page, game="airstrike"):
    """The server is shared, so an earlier lesson may have to be given up."""
    agree_to_questions(page)
    with page.expect_navigation():
        page.locator(f"form.lesson:has([name=game][value={game}]) button").first.evaluate("button => button.click()")
    player = Player(page)
    player.close_dialog("To the table")
    return player


def test_a_lesson_is_not_listed_and_a_new_one_replaces_it(tmp_path):
    with laptop(tmp_path) as host:
        first, second = (host.post("/games/lesson", data={"game": "airstrike"}).url for _ in range(2))
        assert (host.get(first).status_code, host.get(second).status_code) == (404, 200)
        lobby = host.get("/").text
        assert (f"{second.path}?lesson" in lobby, "None yet" in lobby, "Resume" in lobby) == (True, True, False)
        assert lobby.count('data-confirm="Start the lesson again?') == 1
        assert "unknown lesson" in host.post("/games/lesson", data={"game": "chess"}).text


def test_the_coach_follows_the_player_and_keeps_its_place(open_page):
    page = open_page(reduced_motion="reduce")
    player, coach = begin(page), page.locator("#coach")
    expect(page.locator(".piece.pointed-out")).to_be_in_viewport()
    player.press("Next")
    expect(coach).to_contain_text("How to win")
    player.press("Next")
    # Its name may stand beside it, and then the middle of the whole piece is bare board.
    player.click(player.piece("bomber-1").locator(".token"))
    expect(coach).to_contain_text("Choose its speed")
    player.press("Back")
    expect(coach).to_contain_text("Start with a bomber")

    player.press("Suggest")
    expect(page.locator(".suggested").first).to_be_in_viewport()
    player.press("Play it")
    page.reload()
    expect(coach).to_contain_text("Now the rest")
    expect(coach).to_contain_text("Step 4")
    player.press("End the lesson")
    expect(coach).to_be_hidden()


@pytest.mark.long
def test_the_coach_does_not_point_at_a_bomber_that_has_flown(open_page):
    page = open_page(reduced_motion="reduce")
    begin(page).press("Suggest", "Play it")
    expect(page.locator("#coach")).to_contain_text("Now the rest")


@pytest.mark.long
def test_a_lesson_is_started_again_only_if_the_player_agrees(open_page):
    page = open_page(reduced_motion="reduce")
    lobby = page.url
    page.request.post(f"{lobby}games/lesson", form={"game": "airstrike"})
    page.reload()
    start = page.locator("form.lesson:has([name=game][value=airstrike]) button")
    start.click()
    page.get_by_role("button", name="Cancel").click()
    start.click()
    page.locator("#question").get_by_role("button", name="Start again").click()
    expect(page.locator("#briefing")).to_be_visible()


def test_a_deleted_game_says_so_once_and_leads_only_to_the_lobby(open_page):
    page = open_page(reduced_motion="reduce")
    begin(page)
    page.evaluate("void fetch('/games/lesson', {method: 'POST', body: new URLSearchParams({game: 'airstrike'})})")
    expect(page.locator("#prompt")).to_contain_text("deleted", timeout=20_000)
    assert page.locator("#order").inner_text().count("deleted") == 1
    expect(page.locator("#buttons button")).to_have_text(["The lobby"])


_NAMES_UNDER_A_HEADLINE = """async () => {
    const { announce } = await import("/static/table/recap.js");
    announce(["One", "Two", "Three", "Four"].map((word) => ({ line: { headline: true, upshot: word } })));
    const headline = document.querySelector("#headline");
    const names = () => [...document.querySelectorAll(".piece > .caption:not(.crowded)")].filter((name) => {
        const [one, other] = [name.getBoundingClientRect(), headline.getBoundingClientRect()];
        return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
    }).length;
    // It is stretched over the whole board, so that names must lie under it.
    Object.assign(headline.style, { inset: "0", width: "auto", maxWidth: "none" });
    const before = names();
    await new Promise(requestAnimationFrame);
    return [before > 0, names()];
}"""


def test_names_make_way_for_a_headline(open_page):
    page = open_page(**looks.SCREENS["phone"], reduced_motion="reduce")
    begin(page)
    assert page.evaluate(_NAMES_UNDER_A_HEADLINE) == [True, 0]


@pytest.mark.long
def test_an_opening_step_that_the_player_passes_comes_later_and_none_is_left_uncounted(open_page):
    page = open_page(reduced_motion="reduce")
    player, coach = begin(page), page.locator("#coach")
    # The first step has the camera on the command post, so the bomber may be out of a pointer's reach.
    player.piece("bomber-1").press("Enter")
    expect(coach).to_contain_text(re.compile("Choose its speed.*Step 2", re.S))
    player.press("Next")
    expect(coach).to_contain_text(re.compile("How to win.*Step 3", re.S))


@pytest.mark.long
def test_a_step_that_points_at_a_far_enemy_leaves_a_unit_to_pick_in_sight(open_page):
    page = open_page(**looks.SCREENS["phone"], reduced_motion="reduce")
    player = begin(page, "air-power")
    player.press("Next", "Next")
    expect(page.locator("#coach")).to_contain_text("The fog of war")
    assert all_in_sight(page, ".piece.pointed-out .token")
    ready = page.locator(".piece.ready .token")
    assert ready.evaluate_all(OUT_OF_SIGHT) < ready.count()


@pytest.mark.long
@pytest.mark.parametrize("game", lessons())
def test_on_a_phone_the_board_keeps_over_half_of_the_screen(open_page, game):
    page = open_page(**looks.SCREENS["phone"], reduced_motion="reduce")
    player = begin(page, game)
    for _ in range(12):
        player.wait()
        assert page.locator(".stage").bounding_box()["height"] > 370, player.text("order")
        assert looks.faults(page) == []
        player.press("Suggest", "Play it")
