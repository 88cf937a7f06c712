"""Only a secret makes someone the host."""

from queue import Queue

import httpx
import pytest
from starlette.testclient import TestClient

from counterfire.hosts.web import serve
from tests.web.devices import laptop, phone
from tests.web.server import Seated
from tests.web.test_friends import MOVE

PUBLIC = "https://games.example.org"


def local(host, port=8428, **settings):
    """A new browser on the host's computer. A visitor through `ssh -L` or a bare proxy looks just the same."""
    browser = TestClient(host.app, f"http://127.0.0.1:{port}", client=("127.0.0.1", 50001), **settings)
    browser.portal = host.portal
    return browser


def is_host(browser, **request):
    return {200: True, 403: False}[browser.get("/hosting", **request).status_code]


def entrance(host):
    return f"/?token={host.app.state.key.token}"


@pytest.fixture
def host(tmp_path):
    with laptop(tmp_path, given=None) as host:
        yield host


def test_a_visitor_from_loopback_is_a_guest_whose_links_work(host):
    visitor, game, desk = local(host), Seated.new(host), host.post("/campaigns", data={"name": "Autumn"})
    for name in ("127.0.0.1:8428", "localhost:9000"):
        assert not is_host(visitor, headers={"Host": name})
        assert visitor.post("/hosting/backup", headers={"Host": name}).status_code == 403
    assert "Are you the host?" in visitor.get("/?token=gu%C3%A9ss").text
    assert Seated(visitor, game.page).post("orders", *MOVE).status_code == 200
    assert "What needs you" in visitor.get(desk.url.path).text


def test_the_token_becomes_a_cookie_that_outlasts_it(tmp_path):
    with laptop(tmp_path) as host:
        browser, printed = local(host), entrance(host)
        answer = browser.get(printed, follow_redirects=False)
        assert answer.headers["location"] == "/"
        assert all(mark in answer.headers["set-cookie"] for mark in ("HttpOnly", "Max-Age=31536000"))
        assert host.app.state.key.token not in browser.get("/").text + browser.get("/hosting").text
    with laptop(tmp_path) as host:
        assert is_host(local(host, cookies=browser.cookies))
        assert "Are you the host?" in local(host).get(printed).text


def test_a_token_that_was_seen_is_no_use_from_elsewhere_or_after_a_change_of_key(tmp_path):
    with laptop(tmp_path) as host:
        printed = entrance(host)
        for device in (phone(host), phone(host, "http://127.0.0.1:8428"), local(host, headers={"Via": "1.1 proxy"})):
            assert device.get(printed).url.query == b""
            assert not is_host(device)
        host.post("/hosting/key")
        assert "Are you the host?" in local(host).get(printed).text


def test_two_servers_on_one_computer_do_not_sign_each_other_out(host, tmp_path):
    with laptop(tmp_path / "other", 8429) as other:
        first = local(host)
        first.get(entrance(host))
        second = local(other, 8429, cookies=first.cookies)
        assert not is_host(second)
        assert is_host(second, headers={"Authorization": f"Bearer {other.app.state.key}"})
        second.get(entrance(other))
        assert is_host(second)
        assert is_host(local(host, cookies=second.cookies))


def test_a_device_that_entered_the_key_in_the_first_release_is_still_the_host(host):
    assert is_host(local(host, cookies={"host-key": str(host.app.state.key)}))


@pytest.mark.parametrize("public_url", [None, PUBLIC])
def test_the_browser_is_opened_with_a_token_that_works_once(tmp_path, monkeypatch, public_url):
    opened, said = Queue(), []

    class Visited:
        def __init__(self, app):
            self.app = app

        def run(self, _):
            address = opened.get(timeout=30)
            assert address.startswith("http://127.0.0.1:")
            with TestClient(self.app, address.partition("?")[0], client=("127.0.0.1", 50000)) as browser:
                assert "Start a game" in browser.get(address).text
                assert "Start a game" in browser.get(address).text
                assert "Are you the host?" in local(browser).get(address).text
                assert "Start a game" in local(browser).get(said[-1].split()[3]).text

    monkeypatch.setattr(serve.webbrowser, "open", opened.put)
    monkeypatch.setattr(serve, "server_for", Visited)
    monkeypatch.setattr(serve, "_keep_pauses_short", lambda: None)
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    serve.serve("127.0.0.1", 0, tmp_path, public_url, True, said.append)


def test_the_printed_address_opens_the_lobby_and_leaves_the_address_bar(open_page, server):
    page = open_page()
    assert page.url == server.url != server.entrance
    assert page.goto(f"{server.url}hosting").ok
    assert httpx.get(f"{server.url}hosting", trust_env=False).status_code == 403
