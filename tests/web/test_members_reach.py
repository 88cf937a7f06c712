"""A member tries every route of the application, and reaches nothing of the host's or of another member's."""

import re
import sqlite3
from contextlib import closing
from itertools import product
from secrets import token_urlsafe

import pytest
from fastapi.routing import iter_route_contexts

from counterfire.api import catalogue
from counterfire.hosts.sqlite.backups import FILE_NAME
from counterfire.workshop import starting
from tests.web.club import id_of, member, scenario_called, signed_in
from tests.web.devices import laptop, phone
from tests.web.server import Seated

PUBLIC = """
GET /  GET /static  GET /art/{name}.css  GET /aid/{game}.css  GET /aid/{game}  GET /rules/{game}  GET /odds
GET /odds/{game}  GET /c/  POST /c/  POST /key  POST /club/in  GET /club/in/{link}  GET /club/join/{link}
POST /club/join/{link}  GET /art/{name}/cover.svg
"""
MEMBERS_OWN = """
POST /games  GET /print  GET /api/boards/{scenario}  GET /content  POST /content/upload  GET /content/files/{name}
POST /content/files/{name}/delete  POST /content/clashes/{game}/upload  GET /content/examples/{game}/{kind}/{name}
GET /content/schemas/{game}/{kind}.json  GET /content/values/{game}  GET /content/values/{game}/{path}
POST /content/values/{game}/{path}  GET /club/me  GET /club/me/code  POST /club/me/link  POST /club/me/out
POST /club/games/{game_id}/withdraw  POST /club/games/{game_id}/delete  POST /games/lesson
POST /content/drafts  GET /content/drafts/{draft_id}  POST /content/drafts/{draft_id}/delete
POST /api/drafts/{draft_id}  POST /api/drafts/{draft_id}/save  GET /content/pack  POST /content/packs/upload
GET /content/forces/{game}  POST /content/forces/{game}  GET /content/forces/{game}/price
GET /content/forces/{game}/play  GET /content/forces/{game}/print
"""
PUBLIC, MEMBERS_OWN = (set(re.findall(r"(\w+) (\S+)", listed)) for listed in (PUBLIC, MEMBERS_OWN))
BY_LINK = ("/games/{link}", "/api/games/{link}", "/c/{link}")
"""These open only what the secret in them does. Any route that is in none of the three is the host's."""
UNIT = next(iter(catalogue.find_title("airstrike").values().model_dump(mode="json")["units"]))


def furnish(device, mark, content):
    """A scenario, a corrected value and two games, which all bear the mark. Gives the games."""
    assert device.post("/content/upload", files=scenario_called(mark)).status_code == 200
    content.correct("airstrike", {"units": {UNIT: {"name": mark}}})
    games = [Seated.new(device, opponent=who, scenario=f"own/{mark.lower()}.toml") for who in ("friend", "person")]
    for path in ("/", "/content/values/airstrike", "/rules/airstrike", games[0].page):
        assert mark in device.get(path).text
    return games


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with laptop(folder := tmp_path_factory.mktemp("club")) as host:
        services, anna, boris = host.app.state.services, member(host, "Anna"), member(host, "Boris")
        hosts = furnish(host, "Heron", services.club.content(None))
        his = furnish(boris, "Plover", services.club.content(services.club.store.get(boris.id)))
        host.post("/campaigns", data={"name": "Heron"})
        (folder / "studies").mkdir(exist_ok=True)
        (folder / "studies" / "0123456789ab.jsonl").write_text("Heron", encoding="utf-8")
        (campaign,) = services.campaigns.listings()
        # The id of the host's game at one screen is its link, and so a secret.
        ids = [id_of(game) for game in (hosts[0], *his)]
        files = ["heron.toml", "plover.toml", "airstrike-overrides.toml", "airstrike"]
        host.names = {
            "link": [ids[0], ids[2], boris.id],
            "game_id": ids,
            "draft_id": [starting.from_scenario(services.club.content(None), "own/heron.toml")],
            "campaign_id": [campaign.id],
            "member_id": [boris.id],
            "study_id": ["0123456789ab"],
            "name": [*files, "..%5C..%5C..%5Ccontent%5Cheron.toml"],
            "scenario": ["own/heron.toml", "own/plover.toml", "own/..%2F..%2F..%2Fcontent%2Fheron.toml"],
            "game": ["airstrike"],
            "kind": ["scenario"],
            "path": [f"units/{UNIT}"],
        }
        links = [game.page for game in (*hosts, *his)] + [hosts[0].invitation(), his[0].invitation(), boris.own_link]
        host.secrets = [link.rpartition("/")[2] for link in links]
        host.secrets += ["Heron", "Plover", "Boris", str(services.key), services.club.store.members_link()]
        yield host, anna, folder


def routes(app):
    found = iter_route_contexts(app.routes)
    return sorted({(method, route.path.replace(":path", "")) for route in found for method in route.methods or ["GET"]})


def attempts(device, host, method, template):
    keys = re.findall(r"{(\w+)}", template)
    form = {"scenario": "own/heron.toml", "seat": "blue", "opponent": "person", "once": token_urlsafe(), "paper": "a4"}
    form |= {"link": host.names["member_id"][0], "key": "guess", "action": "reset"}
    order = {"seat": "blue", "revision": 1} | ({"choices": ["end"]} if template.endswith(("orders", "preview")) else {})
    body = {"params": form} if method == "GET" else {"json": order} if template.startswith("/api/") else {"data": form}
    for values in product(*(host.names.get(key, ["1"]) for key in keys)):
        yield device.request(method, template.format(**dict(zip(keys, values, strict=True))), **body)


def all_but(member_id, folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        rows = [line for line in connection.iterdump() if member_id not in line]
    files = (path for path in folder.rglob("*.*") if member_id not in path.parts and path.parent != folder)
    return rows, {path: path.read_bytes() for path in files}


def test_a_member_reads_and_changes_nothing_of_anyone_elses(club):
    host, anna, folder = club
    before, found = all_but(anna.id, folder), routes(host.app)
    assert set(found) >= PUBLIC | MEMBERS_OWN
    for method, template in found:
        # Signing out must not make a guest of her for the routes that follow.
        device = signed_in(host, anna.own_link) if template == "/club/me/out" else anna
        for answer in attempts(device, host, method, template):
            assert not [secret for secret in host.secrets if secret in answer.text], answer.url
            if template.startswith(BY_LINK):
                assert answer.status_code in (403, 404, 422), answer.url
            elif (method, template) not in PUBLIC | MEMBERS_OWN and method != "HEAD":
                assert (answer.status_code, "Only the host can" in answer.text) == (403, True), answer.url
        anna.own_link = next(iter(anna.cookies.values()))
    assert "Anna" in anna.get("/").text
    assert all_but(anna.id, folder) == before


def test_a_guest_is_refused_all_that_is_for_members(club):
    host, _, _ = club
    for method, template in MEMBERS_OWN:
        assert next(attempts(phone(host), host, method, template)).status_code == 403, template


def test_a_guest_is_shown_only_the_corrections_of_a_game_that_they_sit_at(club):
    host, _, _ = club
    guest, pages = phone(host), ("/rules/airstrike", f"/odds/airstrike?attacker={UNIT}&target={UNIT}")
    assert ["Heron" in guest.get(page).text for page in pages] == [False, False]
    guest.get(Seated.new(host, opponent="friend").joined_by(guest).page)
    for page in (guest.get(page).text for page in pages):
        assert ("Heron" in page, "the values of the game that you last opened" in page) == (True, True)


def test_the_socket_of_a_game_does_not_open_by_its_id(club):
    host, anna, _ = club
    for link in host.names["link"]:
        with anna.websocket_connect(f"ws://127.0.0.2:8428/api/games/{link}/live") as socket:
            assert socket.receive_json() == {"gone": True}


def test_a_members_lobby_offers_nothing_that_is_refused_them(club):
    _, anna, _ = club
    page = anna.get("/").text
    open_to_her = [re.sub(r"{\w+}", ".+", template) for _, template in PUBLIC | MEMBERS_OWN] + ["/static/.+"]
    offered = set(re.findall(r'(?:href|action)="(/[^"?#]*)', page))
    assert {"/games", "/content", "/club/me"} <= offered
    assert [path for path in offered if not re.fullmatch("|".join(open_to_her), path)] == []
