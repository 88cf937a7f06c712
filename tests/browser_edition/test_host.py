"""The browser edition's Python, under this Python, with a stand-in for the browser."""

import asyncio
import json
import re
from functools import wraps
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest

from counterfire.hosts.browser import asgi, jobs
from counterfire.hosts.browser.host import Host
from counterfire.hosts.browser.mirror import Mirror
from counterfire.service.errors import StorageError
from tests.stored.released import AS_IT_STOOD, FIRST_RELEASE

CLIENT = Path(__file__).parents[2] / "src/counterfire/client"


class Profile:
    """What the tabs of one browser share."""

    def __init__(self, folder):
        self.folder, self.blocks, self.writer, self.full = folder, {}, None, False
        self.lock, self.tabs = asyncio.Lock(), 0

    async def new_tab(self):
        self.tabs += 1
        tab = Tab(self, self.folder / str(self.tabs))
        await tab.host.start("https://example.org/games/?")
        return tab


class Tab:
    def __init__(self, profile, folder):
        self.profile, self.host, self.seen = profile, Host(self, folder), object()
        self.pushed, self.warnings, self.may_think = asyncio.Queue(), [], asyncio.Event()

    async def lock(self):
        await self.profile.lock.acquire()
        stale, self.seen = self.seen is not self.profile.writer, self.profile.writer
        return dict(self.profile.blocks) if stale else None

    async def store(self, changes):
        for _ in range(20):
            await asyncio.sleep(0)
        if self.profile.full:
            raise StorageError("The storage is full.")
        self.profile.blocks = {
            key: block for key, block in (self.profile.blocks | changes).items() if block is not None
        }
        self.seen = self.profile.writer = object()

    def unlock(self):
        self.profile.lock.release()

    async def think(self, job):
        await self.may_think.wait()
        return jobs.run(job)

    def push(self, _, message):
        self.pushed.put_nowait(message and json.loads(message))

    def warn(self, trouble):
        self.warnings.append(trouble)

    async def get(self, path):
        return await self.host.request("GET", path, "", b"")

    async def start(self, seat="blue", opponent="person"):
        form = urlencode({"scenario": "airstrike/first-strike", "seat": seat, "opponent": opponent})
        answer = await self.host.request("POST", "/games", "application/x-www-form-urlencoded", form.encode())
        return dict(answer.headers)["location"]

    async def position(self, game):
        return json.loads((await self.get(f"/api{game}")).body)

    async def post(self, game, route, at):
        body = json.dumps({"seat": at["seat"], "revision": at["revision"]}).encode()
        return await self.host.request("POST", f"/api{game}/{route}", "application/json", body)

    async def listen(self, game):
        self.listening = asyncio.create_task(self.host.listen(1, f"/api{game}/live"))
        while "present" not in await self.pushed.get():
            pass


def in_a_loop(test):
    @wraps(test)
    def run(*given, **named):
        asyncio.run(asyncio.wait_for(test(*given, **named), 120))

    return run


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setattr("anyio.to_thread.run_sync", asgi.without_a_thread)
    return Profile(tmp_path)


@in_a_loop
async def test_a_tab_sees_what_another_stored_and_the_later_of_two_rival_orders_is_refused(profile):
    first, second = await profile.new_tab(), await profile.new_tab()
    game = await first.start()
    at = await second.position(game)
    answers = await asyncio.gather(*(tab.post(game, "resignation", at) for tab in (second, first)))
    assert [answer.status for answer in answers] == [200, 409]
    assert await first.position(game) == await second.position(game)


@in_a_loop
async def test_an_order_that_cannot_be_stored_is_never_shown_and_can_be_given_again(profile):
    tab = await profile.new_tab()
    await tab.listen(game := await tab.start())
    before, profile.full = await tab.position(game), True
    refused = await tab.post(game, "resignation", before)
    assert (refused.status, json.loads(refused.body)["reason"]) == (503, "The storage is full.")
    assert tab.warnings == ["The storage is full."]
    await tab.listening
    assert [tab.pushed.get_nowait() for _ in range(tab.pushed.qsize())] == [None]
    assert await tab.position(game) == before
    assert (await tab.get(game)).status == (await tab.get(f"{game}/record")).status == 200
    profile.full = False
    assert (await tab.post(game, "resignation", before)).status == 200


@in_a_loop
async def test_a_bots_orders_are_stored_before_they_are_pushed(profile):
    tab = await profile.new_tab()
    await tab.listen(game := await tab.start("red", "regular"))
    before = profile.writer
    tab.may_think.set()
    pushed = await tab.pushed.get()
    assert profile.writer is not before
    assert (await (await profile.new_tab()).position(game))["revision"] >= pushed["revision"] > 1


@in_a_loop
async def test_pages_are_answered_while_a_suggestion_is_worked_out(profile):
    tab = await profile.new_tab()
    at = await tab.position(game := await tab.start())
    suggestion = asyncio.create_task(tab.post(game, "suggestion", at))
    await asyncio.sleep(0)
    assert await tab.position(game) == at
    tab.may_think.set()
    assert json.loads((await suggestion).body)["choices"]


@in_a_loop
async def test_a_backup_is_whole_though_sqlites_log_is_never_stored(profile):
    await (await profile.new_tab()).start()
    assert {key.partition(":")[0] for key in profile.blocks} == {"counterfire.sqlite"}
    backup = await (await profile.new_tab()).host.request("POST", "/hosting/backup", "", b"")
    assert b"First Strike" in ZipFile(BytesIO(backup.body)).read("counterfire.sqlite")


@in_a_loop
async def test_a_start_opens_the_games_that_the_first_release_stored(profile, tmp_path):
    mirror = Mirror(tmp_path / "released")
    ZipFile(FIRST_RELEASE / "backup.zip").extractall(mirror.folder)
    profile.blocks = mirror.changes()
    tab = await profile.new_tab()
    link = AS_IT_STOOD["games"]["airstrike/vertical-envelopment"]["link"]
    position = await tab.position(link)
    assert position.get("log"), position


@pytest.mark.parametrize("path", ["/lab/studies/any", "/installed"])
@in_a_loop
async def test_what_needs_the_installed_edition_says_how_to_get_it(profile, path):
    assert b"python tools/dev.py run" in (await (await profile.new_tab()).get(path)).body


def test_only_the_blocks_that_changed_are_stored_again(tmp_path):
    mirror = Mirror(tmp_path / "data")
    mirror.load({})
    (large := mirror.folder / "a:b").write_bytes(bytes(40_000))
    (empty := mirror.folder / "empty").touch()
    Mirror(tmp_path / "copy").load(mirror.changes())
    assert {path.name: path.read_bytes() for path in tmp_path.glob("copy/*")} == {"a:b": bytes(40_000), "empty": b""}
    mirror.note_stored()
    large.write_bytes(bytes(16 * 1024) + b"!")
    empty.unlink()
    assert mirror.changes() == {"a:b:00000001": b"!", "a:b:00000002": None, "empty:00000000": None}


def test_no_script_navigates_behind_the_shells_back():
    """They would leave the site's folder. `common/address.js` has what works in both editions."""
    unsafe = re.compile(r"location(\.href)? = |location\.(assign|replace|pathname)|pushState|window\.open\(")
    scripts = [path for path in CLIENT.rglob("*.js") if not {"shell", "vendor", "address.js"} & {*path.parts}]
    assert [path.name for path in scripts if unsafe.search(path.read_text(encoding="utf-8"))] == []
