"""The browser edition's storage and updates, for the `site` trial. Each check starts where the last one ended."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.stored.released import AS_IT_STOOD, FIRST_RELEASE
from tests.web.player import Player
from tests.web.server import Seated
from tests.web.site import Tab
from tools.site.build import write_service_worker
from tools.trials.scripts import own_server


def record_of(tab: Any, scratch: Path) -> Path:
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Menu").click()
    tab.downloaded(tab.locator("#menu").get_by_role("link", name="Download")).save_as(scratch / "game.json")
    tab.keyboard.press("Escape")
    return scratch / "game.json"


def two_tabs_play_one_game(tab: Any, _: Path) -> None:
    tab.start("airstrike/first-strike", "person")
    tab.give_suggested_order()
    other = Tab(tab.context, tab.url)
    other.settle()
    for mover, watcher in ((other, tab), (tab, other)):
        before = mover.position()["revision"]
        mover.give_suggested_order()
        assert mover.position()["revision"] > before
        expect(watcher.locator("#log")).to_have_text(mover.locator("#log").text_content())
    other.close()


def full_storage_is_reported_and_loses_nothing(tab: Any, _: Path) -> None:
    tools, origin = tab.context.new_cdp_session(tab.shell), f"http://{urlsplit(tab.url).netloc}"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium counts on the room that it last saw for half a minute.
    tab.wait_for_timeout(31_000)
    before = tab.position()
    tab.give_suggested_order()
    expect(tab.shell.get_by_role("status")).to_contain_text("storage is full")
    assert tab.position() == before
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tab.shell.get_by_role("button", name="OK").click()
    tab.give_suggested_order()
    assert tab.position()["revision"] > before["revision"]


def records_and_backups_move_both_ways(tab: Any, scratch: Path) -> None:
    page, log = tab.url.partition("?")[2], tab.position()["log"]
    record = record_of(tab, scratch)
    tab.follow(tab.locator("a.brand"))
    tab.follow(tab.locator("a[href$='/hosting']").first)
    backup = tab.downloaded(tab.get_by_role("button", name="Download a backup")).path().read_bytes()
    with own_server() as server, server.client() as client:
        client.post("/hosting/restore", files={"backup": backup}, data={"sure": "on"}).raise_for_status()
        assert Seated(client, page).position()["log"] == log
        record.write_bytes((copy := Seated.upload(client, record.read_bytes())).record())
        (scratch / "backup.zip").write_bytes(client.post("/hosting/backup").content)
    _restore(tab, FIRST_RELEASE / "backup.zip")
    for game in AS_IT_STOOD["games"].values():
        assert tab.evaluate("async (link) => (await fetch(`/api${link}`)).status", game["link"]) == 200
    tab.follow(tab.get_by_role("link", name="Backup", exact=True))
    expect(tab.get_by_text("Before a restore", exact=True)).to_be_visible()
    _restore(tab, scratch / "backup.zip")
    tab.follow(tab.locator("a.brand"))
    expect(tab.locator(f".games a[href$='{copy.page}']")).to_be_visible()
    form = tab.locator("form[action='/games/upload']")
    form.locator("input[type=file]").set_input_files(record)
    form.locator("select").select_option("person")
    tab.follow(form.get_by_role("button", name="Open", exact=True))
    Player(tab).wait()
    assert len(tab.position()["log"]) == len(log)


def _restore(tab: Any, backup: Path) -> None:
    tab.locator("input[name=backup]").set_input_files(backup)
    tab.locator("input[name=sure]").check()
    tab.follow(tab.get_by_role("button", name="Restore"))
    expect(tab.get_by_role("heading", level=1)).to_have_text("The backup was restored")


def an_update_waits(tab: Any, host: Any, site: Path) -> None:
    marked = "async () => (await (await fetch('/static/base.css')).text()).endsWith('/* new */')"
    with (site / "static" / "base.css").open("a", encoding="utf-8") as styles:
        styles.write("/* new */")
    write_service_worker(site)
    log = tab.position()["log"]
    host.asked.clear()
    other = Tab(tab.context, tab.url)
    other.settle()
    other.shell.wait_for_function("() => navigator.serviceWorker.ready.then((own) => own.waiting)")
    other.reload()
    other.settle()
    assert not tab.evaluate(marked)
    assert not other.evaluate(marked)
    other.close()
    tab.reload()
    tab.settle()
    assert tab.evaluate(marked)
    assert tab.position()["log"] == log
    assert {Path(urlsplit(path).path).name for path in host.asked} == {"service-worker.js", "base.css"}, host.asked


CHECKS = (two_tabs_play_one_game, full_storage_is_reported_and_loses_nothing, records_and_backups_move_both_ways)
