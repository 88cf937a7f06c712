"""The browser edition's pages, for the `site` trial. Each check starts at the lobby."""

import re
from http import HTTPStatus
from pathlib import Path
from typing import Any

from playwright.sync_api import expect

from counterfire.api import catalogue
from tests.web.player import Player, scenario_card
from tests.web.site import PATIENCE, Tab
from tools.trials.watching import say


def first_visit(context: Any, address: str) -> Any:
    """A choice in the early lobby, and the fragment, are still there in the true one."""
    tab = Tab(context, f"{address}#airstrike/dogfight")
    against = tab.locator("[id='airstrike/dogfight'] select[name=opponent]")
    against.select_option("veteran")
    assert not tab.shell.evaluate("counterfire.python.isReady")
    expect(tab.shell.get_by_role("progressbar")).to_be_visible()
    tab.shell.locator("html[data-offline=fetched]").wait_for()
    tab.settle()
    expect(against).to_have_value("veteran")
    expect(against).to_be_visible()
    assert tab.url == f"{address}#airstrike/dogfight"
    return tab


def back_forward_and_reload(tab: Any, _: Path) -> None:
    tab.follow(tab.locator("a[href$='/rules/airstrike']").first)
    rules = tab.title()
    assert tab.url.endswith("?/rules/airstrike")
    tab.follow(tab.locator("a.brand"))
    tab.follow(tab.locator("a[href$='/odds']").first)
    tab.reload()
    tab.settle()
    assert "?/odds" in tab.url
    tab.go_back()
    expect(tab.locator("#saved")).to_be_visible()
    tab.go_back()
    expect(tab.shell).to_have_title(rules)
    tab.go_forward()
    tab.go_forward()
    expect(tab.shell).to_have_title(re.compile("odds", re.IGNORECASE))


def odds(tab: Any, _: Path) -> None:
    tab.follow(tab.locator("a[href$='/odds']").first)
    tab.get_by_role("button", name="Add others that fire").click()
    tab.get_by_role("button", name="Firefly VC").click()
    expect(tab.locator("#odds")).to_contain_text("1 × Firefly VC: 2 dice")


def table_aids(tab: Any, _: Path) -> None:
    for number in range(tab.locator("a[href*='/aid/']").count()):
        tab.follow(tab.locator("a.brand"))
        tab.follow(tab.locator("a[href*='/aid/']").nth(number))
        tab.follow(tab.locator("main form button.primary").first)
        assert "?/aid/" in tab.url


def the_tour_and_a_replay(tab: Any, _: Path) -> None:
    for number in range(tab.locator("button[formaction^='/tour/games/']").count()):
        tab.follow(tab.locator("button[formaction^='/tour/games/']").nth(number))
        expect(tab.locator("[data-piece]").first).to_be_visible()
        Player(tab).wait()
        tab.keyboard.press("Escape")
        Player(tab).from_menu("Replay")
        tab.locator("#replay-leave").click()
        tab.follow(tab.locator("a.brand"))


def the_rules_in_a_new_tab(tab: Any, _: Path) -> None:
    tab.start("airstrike/dogfight", "person")
    tab.get_by_role("button", name="Menu").click()
    with tab.context.expect_page() as opened:
        tab.get_by_role("link", name="Rules", exact=True).click()
    expect(opened.value).to_have_title(re.compile("Airstrike"))
    opened.value.close()
    tab.keyboard.press("Escape")


def a_friends_link(tab: Any, _: Path) -> None:
    """It opens in a new tab, and outlasts a reload while Python starts. This browser made it, and says so."""
    card = scenario_card(tab, "airstrike/first-strike")
    card.locator("input[name=seat]").last.check()
    card.locator("select[name=opponent]").select_option("friend-by-link")
    tab.follow(card.get_by_role("button", name="Play", exact=True))
    expect(message := tab.locator("#link-to-send")).to_have_value(re.compile("#turn="))
    friend = Tab(tab.context, message.input_value().split()[-1])
    expect(friend.shell.get_by_role("status")).to_contain_text("Your friend's link opens next")
    friend.reload()
    expect(friend.locator("main")).to_contain_text("This is your own link")
    assert "#turn=" not in friend.url
    expect(friend.locator("#saved")).to_have_count(0)
    assert not friend.faults, friend.faults
    friend.close()


def both_solo_campaigns(tab: Any, _: Path) -> None:
    tab.start("air-assault/campaign")
    for _order in range(5):
        assert tab.give_suggested_order()
    tab.follow(tab.locator("a.brand"))
    tab.locator("[data-game=tank-aces]").click()
    tab.follow(tab.get_by_role("button", name="Start as the Allies"))
    tab.follow(tab.get_by_role("button", name="Fight at").first)
    Player(tab).close_dialog("To the table")
    Player(tab).click(tab.get_by_role("button", name="Menu"))
    Player(tab).click(tab.locator("#resign"))
    Player(tab).agree()
    tab.follow(tab.get_by_role("link", name="Back to the campaign"))
    expect(tab.get_by_role("button", name="Close turn 1")).to_be_visible()


def a_scenario_of_your_own(tab: Any, scratch: Path) -> None:
    text = catalogue.files()["airstrike/dogfight"].read_text(encoding="utf-8")
    (mine := scratch / "mine.toml").write_text(text.replace('"Dogfight"', '"Über Żory"'), encoding="utf-8")
    tab.follow(tab.locator("a[href$='/content']").first)
    form = tab.locator("form[action='/content/upload']")
    form.locator("input[type=file]").set_input_files(mine)
    tab.follow(form.get_by_role("button").last)
    tab.follow(tab.locator("a.brand"))
    tab.locator("[data-game=airstrike]").click()
    tab.start("own/mine.toml")
    expect(tab.shell).to_have_title(re.compile("Über Żory"))


def every_link_of_the_lobby_and_a_club(tab: Any, _: Path) -> None:
    """Two links deep, none fails. What needs the installed edition says so."""
    tab.follow(tab.locator("form[action='/tour/campaign'] button:not([formaction])"))
    failed = _broken_links(tab)
    assert not failed, failed
    tab.follow(tab.get_by_role("link", name="Desk", exact=True))
    expect(tab.locator("main")).to_contain_text("kept on this one device")
    expect(tab.locator(".c-code")).to_have_count(0)
    tab.follow(tab.locator("a.brand"))
    tab.follow(tab.locator("a[href$='/lab']").first)
    expect(tab.locator("main")).to_contain_text("with a report on each unit, need the installed edition")
    expect(tab.get_by_role("button", name="Test", exact=True)).to_be_visible()


def _broken_links(tab: Any) -> list[tuple[str, object]]:
    """There are hundreds, which take minutes on a busy machine. So it says how far it is, and each has a time limit."""
    depths = {"/": 0, tab.evaluate("counterfireShell.here()"): 0}
    queue, broken = list(depths), []
    for number, path in enumerate(queue, 1):
        status, links = tab.evaluate(_OPEN, [path, PATIENCE])
        if status != HTTPStatus.OK:
            broken.append((path, status))
        for link in links if depths[path] < _DEEPEST else []:
            if link not in depths:
                depths[link] = depths[path] + 1
                queue.append(link)
        if number % 50 == 0 or number == len(queue):
            say(f"{number} of {len(queue)} links")
    return broken


_DEEPEST = 2
_OPEN = """async ([path, patience]) => {
  const answer = await fetch(path, { signal: AbortSignal.timeout(patience) }).catch((error) => error);
  if (answer instanceof Error) return [answer.name, []];
  if (!answer.headers.get("content-type").includes("html")) return [answer.status, []];
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const links = [...page.querySelectorAll("a[href^='/'], link[href^='/'], script[src^='/']")];
  return [answer.status, links.map((link) => (link.getAttribute("href") ?? link.getAttribute("src")).split("#")[0])];
}"""

CHECKS = (
    back_forward_and_reload,
    odds,
    table_aids,
    the_tour_and_a_replay,
    the_rules_in_a_new_tab,
    a_friends_link,
    both_solo_campaigns,
    a_scenario_of_your_own,
    every_link_of_the_lobby_and_a_club,
)
