import pytest

from counterfire.hosts.web import sharing
from tests.campaign.browsing import Links
from tests.web.devices import laptop


@pytest.fixture(autouse=True)
def on_no_network(monkeypatch):
    monkeypatch.setattr(sharing, "find_address", lambda: None)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with laptop(tmp_path_factory.mktemp("data")) as host:
        yield host


@pytest.fixture
def links(host):
    # The browser would otherwise remember every earlier test's campaign, and the server would load each of them.
    host.cookies.clear()
    return Links(host)
