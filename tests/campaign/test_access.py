"""Who may do what, on every route that the application has."""

import re
from contextlib import closing

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from counterfire.hosts.web import sharing
from tests.campaign.browsing import Links, report_form, value_of
from tests.web.devices import CLUB, laptop, phone
from tests.web.server import Server

OPEN_TO_EVERY_LINK = {
    *("GET " + path for path in ("", "/map", "/aces", "/games", "/games/{game}", "/log", "/wall", "/print/{paper}")),
    *("GET /players/{player}" + path for path in ("", "/abilities", "/force")),
    *("GET /table", "GET /finale", "GET /revision", "GET /night"),
}
OPEN_TO_EVERY_PLAYER = {"POST /finale"}


def every_route(app):
    return [(method, route.path) for route in iter_route_contexts(app.routes) for method in route.methods or ()]


def linked_routes(app):
    return [(method, path.removeprefix("/c/{link}")) for method, path in every_route(app) if "/c/{link}" in path]


def filled(path):
    return re.sub(r"\{[^}]*\}", "1", path.replace("{paper}", "sheets"))


@pytest.mark.parametrize("who", ["boris", "join", "public"])
def test_no_other_link_acts_for_a_player_or_the_organiser(host, links, who):
    phone(host).post(f"{links.anna}/players/1/report", data=report_form())
    before, base = links.log, getattr(links, who)
    allowed = OPEN_TO_EVERY_LINK | {"boris": OPEN_TO_EVERY_PLAYER, "join": {"POST /join"}, "public": set()}[who]
    assert len(linked_routes(host.app)) > 40
    # From the laptop too: being the host does not make a player's link an organiser's.
    for device in (phone(host), host):
        for method, path in linked_routes(host.app):
            answer = device.request(method, base + filled(path), data=report_form(3) if method == "POST" else None)
            if f"{method} {path}" not in allowed:
                assert answer.status_code == 403, (method, path)
            elif method == "GET":
                assert answer.status_code == 200, path
            others = {links.organiser, links.anna, links.join} - {base}
            assert not any(secret in answer.text for secret in others), path
    assert links.log == before


def test_the_organiser_can_use_every_route_and_a_player_their_own(host, links):
    for method, path in linked_routes(host.app):
        if path.startswith("/players/"):
            assert phone(host).request(method, links.anna + filled(path)).status_code in (200, 404, 422), path
    for method, path in linked_routes(host.app):
        if path not in ("/join", "/links/organiser"):
            assert phone(host).request(method, links.organiser + filled(path)).status_code in (200, 404, 422), path


def test_a_player_cannot_report_as_another_by_changing_the_form(host, links):
    phone(host).post(f"{links.boris}/players/2/report", data=report_form(3, player_a=1, side_a="allies"))
    (result,) = links.log.campaign.results.values()
    assert (result.players, result.a.side) == ((2, 3), "axis")


def test_a_replaced_or_retired_link_stops_working(host, links):
    device = phone(host)
    new = value_of(device.post(f"{links.organiser}/roster/1/link"), "The player&#39;s link")
    assert (device.get(links.anna).status_code, device.get(new).status_code) == (404, 200)
    device.post(f"{links.organiser}/roster/2/retire")
    assert device.post(f"{links.boris}/players/2/report", data=report_form(1)).status_code == 403
    device.post(f"{links.organiser}/links/join")
    desk = device.post(f"{links.organiser}/links/organiser")
    assert [device.get(link).status_code for link in (links.join, links.organiser, desk.url)] == [404, 404, 200]


def test_the_public_link_is_replaced_and_the_others_go_on_working(host, links):
    device, old = phone(host), links.public
    for _ in range(2):
        assert device.get(old).status_code == 200
        new = value_of(device.post(f"{links.organiser}/links/public"), "The public link").removeprefix(CLUB)
        assert [device.get(link).status_code for link in (links.public, old, new)] == [404, 404, 200]
        old = new
    assert device.get(f"{links.anna}/print/sheets").url.path == f"{new}/print/sheets"
    assert device.get(f"{links.join}/map").status_code == 200
    assert f'href="{new}"' in host.get("/campaigns").text
    assert device.post(f"{new}/links/public").status_code == 403


def test_a_merged_players_link_leads_to_the_one_that_was_kept(host, links):
    host.post(f"{links.organiser}/roster/merge", data={"number": 3, "into": 1})
    assert host.get(f"{links.cleo}/players/1/report").status_code == 200
    host.post(f"{links.organiser}/roster/1/link")
    assert host.get(links.cleo).status_code == 404


def test_the_host_recovers_an_organisers_link_and_the_wall_code_goes_on_working(host, links):
    host.cookies.clear()
    desk = host.post(f"/campaigns/{links.public[3:]}/open")
    assert "What needs you" in desk.text
    assert desk.url.path != links.organiser
    assert host.post(f"/campaigns/{links.public[3:]}/open").url == desk.url
    assert "Join the campaign" in phone(host).get(links.join).text


def test_a_printed_or_projected_page_has_no_private_address(host, links):
    for path in ("/wall", "/print/sheets", "/print/poster"):
        for link in (links.organiser, links.anna):
            assert link not in str(host.get(link + path).url)


def test_other_devices_get_nothing_without_a_link(host, links):
    host.post("/games", data={"scenario": "airstrike/first-strike", "seat": "blue", "opponent": "person"})
    theirs = re.compile(r"/c/|/club/(join|in)\b|/api/games/\{|/games/\{link\}|/(rules|art|aid)/|(/api)?/odds|/key$|/$")
    hosts_own = [(method, path) for method, path in every_route(host.app) if not theirs.match(path)]
    assert {("POST", "/campaigns"), ("POST", "/games"), ("POST", "/games/{game_id}/delete")} <= set(hosts_own)
    for device in (phone(host), phone(host, "http://127.0.0.1:8428")):
        for method, path in hosts_own:
            assert device.request(method, filled(path)).status_code == 403, (method, path)
        assert not any(word in device.get("/").text for word in ("First Strike", "Autumn"))
    assert host.get("/campaigns", headers={"Host": "elsewhere.example"}).status_code == 403


def test_a_phone_finds_its_way_back(host, links):
    device = phone(host)
    device.post("/c/", data={"link": f"http://127.0.0.3:8428{links.anna}/map"})
    assert "Carry on as Anna" in device.get(links.join).text
    assert "Autumn, as Anna" in device.get("/").text


def test_the_button_shares_and_says_when_the_address_has_changed(tmp_path, monkeypatch):
    def shared_at(page):
        return re.search(r"<strong>(http://[\d.:]+)</strong>", page.text)[1]

    with laptop(tmp_path, 0, None) as host, closing(httpx.Client(trust_env=False)) as outside:
        assert phone(host).get("/c/").status_code == 403
        assert "on no network" in host.post("/campaigns/sharing", data={"action": "start"}).text
        monkeypatch.setattr(sharing, "find_address", lambda: "127.0.0.2")
        first = shared_at(host.post("/campaigns/sharing", data={"action": "start"}))
        assert [outside.get(first + path).status_code for path in ("/c/", "/campaigns")] == [200, 403]
        assert "has changed" not in host.get("/campaigns").text
        monkeypatch.setattr(sharing, "find_address", lambda: "127.0.0.3")
        page = host.get("/campaigns")
        assert f"has changed</strong> from {first} to http://127.0.0.3:" in page.text
        assert outside.get(f"{shared_at(page)}/c/").status_code == 200
        assert "has changed" not in host.post("/campaigns/sharing", data={"action": "noted"}).text
        host.post("/campaigns/sharing", data={"action": "stop"})
        with pytest.raises(httpx.TransportError):
            outside.get(f"{shared_at(page)}/c/")
    with laptop(tmp_path) as host:
        assert f"has changed</strong> from {shared_at(page)} to {CLUB}" in host.get("/campaigns").text


def test_secrets_are_stored_hashed(tmp_path):
    with laptop(tmp_path) as host:
        links = Links(host)
        kept = host.get(f"{links.organiser}/export/campaign.json").content
        kept += b"".join(path.read_bytes() for path in tmp_path.glob("counterfire.sqlite*"))
    assert links.public[3:].encode() in kept
    assert not any(link[3:].encode() in kept for link in (links.organiser, links.join, links.anna))


def test_host_flag_shares_at_that_address_and_logs_no_link(tmp_path, capfd):
    with Server(tmp_path, host="127.0.0.2") as server, server.client() as client:
        join = value_of(client.post("/campaigns", data={"name": "Autumn"}), "The join link")
        assert join.startswith(f"http://127.0.0.2:{server.port}/c/")
        assert "Join the campaign" in client.get(join).text
        assert client.get(f"http://127.0.0.2:{server.port}/campaigns").status_code == 403
        server.process.terminate()
        said = server.said + server.process.stdout.read()
    assert f"Shared at http://127.0.0.2:{server.port}" in said
    assert "/c/" not in said + capfd.readouterr().err
