"""Who counts as the host, the limits, the club's chat, and backups."""

import json
import re
import sqlite3
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from queue import Queue
from threading import Thread
from zipfile import ZipFile

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from counterfire import BadInput
from counterfire.hosts.sqlite.database import FILE_NAME, Database
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.web.app import create_app
from counterfire.hosts.web.games.hook import Hook
from counterfire.hosts.web.limits import TokenBucket
from counterfire.hosts.web.sharing import Sharing, read_public_url
from tests.campaign.browsing import Links
from tests.web.devices import laptop, phone
from tests.web.server import Seated
from tests.web.test_friends import MOVE, TO_THE_FIRE_PHASE, heard, listen, said

PUBLIC = "https://games.example.org"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with laptop(tmp_path_factory.mktemp("data")) as host:
        yield host


def test_the_key_makes_another_device_the_host_until_it_is_changed(host):
    device, key = phone(host), str(host.app.state.key)
    assert "not this server" in device.post("/key", data={"key": key[:-1]}).text
    assert device.post("/campaigns", data={"name": "Autumn"}).status_code == 403
    assert "Start a game" in device.post("/key", data={"key": f" {key.upper()} "}).text
    assert Seated.new(device).position()["seat"] == "blue"
    assert phone(host).get("/hosting", headers={"Authorization": f"Bearer {key}"}).status_code == 200
    host.post("/hosting/key")
    assert device.get("/hosting").status_code == 403
    assert [device.post("/key", data={"key": "guess"}).status_code for _ in range(12)][-1] == 429


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "Via", "X-Real-IP"])
def test_a_proxy_without_a_public_url_is_told_of_the_flag(client, header):
    answer = client.get("/hosting", headers={header: "127.0.0.1"})
    assert (answer.status_code, "--public-url" in answer.text) == (403, True)


def test_a_public_url_gives_the_links_and_secure_cookies(tmp_path):
    database = Database(tmp_path)
    app = create_app(database, Sharing(HostNotes(database), 8428, None, PUBLIC))
    with TestClient(app, PUBLIC, client=("127.0.0.1", 50000)) as proxied:
        assert proxied.get("/hosting", headers={"Host": "127.0.0.1:8428"}).status_code == 403
        assert "answers only at" in proxied.get("/", headers={"Host": "elsewhere.example"}).text
        answer = proxied.post("/key", data={"key": str(app.state.key)}, follow_redirects=False)
        assert "Secure" in answer.headers["set-cookie"]
        game = Seated.new(proxied, opponent="friend")
        assert proxied.get(f"/api{game.page}/table").json()["origin"] == PUBLIC
        assert f"{PUBLIC}/c/" in proxied.post("/campaigns", data={"name": "Autumn"}).text
        rewritten = {"Host": "127.0.0.1:8428", "Origin": PUBLIC}
        assert proxied.post("/campaigns", data={"name": "Winter"}, headers=rewritten).status_code == 200
        answer = proxied.post("/key", data={"key": str(app.state.key)}, headers=rewritten, follow_redirects=False)
        assert "Secure" in answer.headers["set-cookie"]


def test_a_public_url_is_read_as_people_type_it():
    assert read_public_url(" HTTPS://Games.Example.org:443/ ") == PUBLIC
    for wrong in ("games.example.org", f"{PUBLIC}/club", "ftp://example.org", "https://a@example.org"):
        with pytest.raises(BadInput, match="--public-url"):
            read_public_url(wrong)


def test_another_site_cannot_listen_and_every_answer_has_the_policy(host):
    game = Seated.new(host)
    address = f"ws://127.0.0.1:8428/api{game.page}/live"
    with (
        pytest.raises(WebSocketDisconnect),
        host.websocket_connect(address, headers={"Origin": "http://other.example"}),
    ):
        pass
    for path in ("/", "/nothing", "/static/base.css", f"/api{game.page}"):
        assert "default-src 'self'" in host.get(path).headers["content-security-policy"]


def test_a_guest_who_floods_is_told_to_wait_and_the_host_is_not(host, monkeypatch):
    monkeypatch.setattr(host.app.state.services.limits, "requests", TokenBucket("requests", 3, 0.01))
    answers = [phone(host).get("/static/icon.svg") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert 0 < int(answers[-1].headers["retry-after"]) <= 100
    assert host.get("/static/icon.svg").status_code == 200


@contextmanager
def club_chat(status=204):
    posted = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            posted.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/hook", posted
        server.shutdown()


def test_the_clubs_chat_hears_whose_turn_it_is_and_no_private_link(host):
    with club_chat() as (url, posted):
        assert "first message was sent" in host.post("/hosting/webhook", data={"url": url, "chat": "slack"}).text
        posted.get(timeout=30)
        anna = Seated.new(host, opponent="friend-over-days")
        boris = anna.joined_by(phone(host), "<!channel>")
        anna.post("orders", *TO_THE_FIRE_PHASE)
        while not boris.position()["prompt"]:
            anna.post("orders", "end").raise_for_status()
        text = "It is the turn of &lt;!channel&gt; in First Strike. http://127.0.0.2:8428/"
        assert posted.get(timeout=30) == {"text": text, "mrkdwn": False}
    with club_chat(302) as (url, posted):
        assert "did not take the message" in host.post("/hosting/webhook", data={"url": url}).text
    assert "web address" in host.post("/hosting/webhook", data={"url": "mailto:club"}).text
    assert "Switched off" in host.post("/hosting/webhook").text


def test_a_name_is_no_markup_and_no_mention_in_discord():
    body = Hook(url=PUBLIC, chat="discord").body("[x](y) @everyone *=1+1*", "")
    assert body == {"content": r"\[x\]\(y\) \@everyone \*=1+1\*", "allowed_mentions": {"parse": []}}


def test_a_backup_is_made_and_restored_under_a_running_server(tmp_path, run):
    data, backup = tmp_path / "data", tmp_path / "backup.zip"
    with laptop(data) as host:
        game, links = Seated.new(host), Links(host)
        (data / "content").mkdir()
        (data / "content" / "Mine.toml").write_text("# first", encoding="utf-8")
        saved = game.record(), links.log
        assert run("backup --data", data, backup).status == 0
        game.post("orders", *MOVE)
        later, revision = Seated.new(host), game.position()["revision"]
        host.post(f"{links.organiser}/roster/2/retire")
        (data / "content" / "Mine.toml").write_text("# second", encoding="utf-8")
        with listen(game) as socket:
            heard(socket, "latest")
            assert "before-restore" in run("restore --data", data, backup).out
            assert heard(socket, "latest")["latest"] > revision
        assert (game.record(), links.log.entries) == (saved[0], saved[1].entries)
        assert (data / "content" / "Mine.toml").read_text(encoding="utf-8") == "# first"
        assert game.post("orders", *MOVE, revision=revision).status_code == 409
        assert game.post("orders", *MOVE).status_code == 200
        assert host.get(later.page).status_code == 404
        run("restore --data", data, *(data / "backups").iterdir())
        assert host.get(later.page).status_code == 200


def test_a_bad_backup_changes_nothing_and_a_damaged_database_can_be_replaced(tmp_path, run):
    data, good, newer = tmp_path / "data", tmp_path / "good.zip", tmp_path / "newer.zip"
    assert "nothing to back up" in run("backup --data", data, good).err
    Database(data).close()
    run("backup --data", data, good)
    with ZipFile(good) as source, ZipFile(newer, "w") as target:
        with closing(sqlite3.connect(path := source.extract(FILE_NAME, tmp_path))) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
        target.write(path, FILE_NAME)
    (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:-40])
    before = (data / FILE_NAME).read_bytes()
    for name, message in (("newer", "newer Counterfire"), ("cut", "damaged"), ("none", "cannot be read")):
        assert message in run("restore --data", data, tmp_path / f"{name}.zip").err
    assert (data / FILE_NAME).read_bytes() == before
    (data / FILE_NAME).write_bytes(b"ruined" * 1000)
    assert "damaged" in run("restore --data", data, good).out
    Database(data).close()


def test_a_full_disk_refuses_a_move_whole_and_play_goes_on_when_there_is_room(tmp_path):
    with laptop(tmp_path) as host:
        game, connection = Seated.new(host), host.app.state.services.store._database._writer
        connection.execute("PRAGMA max_page_count = 1")
        for choice in (*TO_THE_FIRE_PHASE, *["end"] * 6):
            before = game.record()
            if (answer := game.post("orders", choice)).status_code != 200:
                break
        assert (answer.status_code, "disk is full" in answer.text, game.record()) == (503, True, before)
        connection.execute("PRAGMA max_page_count = 1000000")
        assert game.post("orders", choice).status_code == 200


def test_a_database_of_revision_0003_opens_whole_and_its_links_still_work(tmp_path):
    stored = (Path(__file__).parents[1] / "fixtures" / "database-0003.sql").read_text(encoding="utf-8")
    links = dict(re.findall(r"^-- (\w+): (\S+)$", stored, re.MULTILINE))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript(stored)
    with laptop(tmp_path) as host:
        boris = Seated(phone(host), links["Boris"])
        position = boris.position()
        typed = [
            (entry["line"]["text"], entry["withdrawn"]) for entry in position["log"] if "hand" in entry["line"]["text"]
        ]
        assert typed == [("Blue rolls by hand: 2.", True), ("Blue rolls by hand: 5.", False)]
        assert (position["seat"], position["notice"], said(boris)[-1]) == ("red", "", "Well rolled")
        assert Seated(phone(host), links["Anna"]).post("orders", "end").status_code == 200
        assert "Turn 2 of 3" in phone(host).get(links["Organiser"]).text
