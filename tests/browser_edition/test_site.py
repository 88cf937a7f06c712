"""The site as `make site` builds it, in Chromium. `make trial ARGS=site` goes much further."""

import re

import pytest
from playwright.sync_api import expect

import counterfire
from counterfire.api import catalogue
from tests.test_packs import FILES
from tests.web.site import FAST_MOVES, Tab, hosted
from tests.web.test_packs import LONGER, drop
from tools.site.build import build


def one_turn_of_dogfight(folder):
    text = catalogue.files()["airstrike/dogfight"].read_text(encoding="utf-8")
    (folder / "short.toml").write_text(re.sub(r"(?m)^turns = \d+", "turns = 1", text), encoding="utf-8")
    return folder / "short.toml"


def test_a_game_is_played_to_its_end_under_a_path_with_the_host_gone(browser, site, tmp_path):
    # A small window costs less to draw.
    with browser.new_context(reduced_motion="reduce", viewport={"width": 360, "height": 640}) as context:
        context.add_init_script(FAST_MOVES)
        with hosted(site) as host:
            tab = Tab(context, f"{host.url}?/content")
            tab.settle()
            form = tab.locator("form[action='/content/upload']")
            form.locator("input[type=file]").set_input_files(one_turn_of_dogfight(tmp_path))
            tab.follow(form.get_by_role("button").last)
            tab.follow(tab.locator("a.brand"))
            tab.start("own/short.toml")
            tab.shell.locator("html[data-offline=fetched]").wait_for()
        assert tab.url.startswith(f"{host.url}?/games/")
        assert "Dogfight" in tab.title()
        while tab.give_suggested_order():
            pass
        tab.keyboard.press("Escape")
        tab.get_by_role("button", name="Menu").click()
        tab.downloaded(tab.locator("#menu").get_by_role("link", name="Download")).save_as(tmp_path / "game.json")
        assert counterfire.load(tmp_path / "game.json").over
        tab.go_back()
        expect(tab.get_by_role("link", name="Review").first).to_be_visible(timeout=120_000)
        assert tab.faults == host.strays == []


def test_the_build_replaces_no_folder_but_a_site(tmp_path):
    (tmp_path / "letter.txt").touch()
    with pytest.raises(SystemExit, match="something other than a site"):
        build(tmp_path)
    assert (tmp_path / "letter.txt").exists()


@pytest.mark.long
def test_a_dropped_pack_is_installed_replaced_and_downloaded(browser, site, tmp_path):
    with browser.new_context(reduced_motion="reduce") as context, hosted(site) as host:
        tab = Tab(context, host.url)
        tab.settle()
        drop(tab, FILES)
        tab.follow(tab.get_by_role("link", name="Play it"))
        drop(tab, LONGER)
        tab.follow(tab.get_by_role("button", name="Replace"))
        tab.follow(tab.get_by_role("link", name="Play it"))
        tab.reload()
        tab.settle()
        tab.downloaded(tab.get_by_role("link", name="Download it as a pack")).save_as(tmp_path / "raid.zip")
        assert catalogue.find_scenario(str(tmp_path / "raid.zip")).content["scenario"]["turns"] == 7
        tab.start("own/gull-raid.zip")
        assert tab.faults == []
