"""The application in this process, visited from the host's laptop or from a phone."""

from contextlib import contextmanager

from starlette.testclient import TestClient

from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.host_notes import HostNotes
from counterfire.hosts.web.app import create_app
from counterfire.hosts.web.sharing import Sharing

CLUB = "http://127.0.0.2:8428"


@contextmanager
def laptop(folder, port=8428, given="127.0.0.2", load=None):
    database = Database(folder)
    app = create_app(database, Sharing(HostNotes(database), port, given), load)
    key = {"Authorization": f"Bearer {app.state.key}"}
    with TestClient(app, "http://127.0.0.1:8428", client=("127.0.0.1", 50000), headers=key) as host:
        yield host


def phone(host, url=CLUB):
    """Nothing is sent anywhere: the address is only what the application is told."""
    device = TestClient(host.app, url, client=("192.0.2.7", 50000))
    # Otherwise each request would start an event loop and worker threads of its own.
    device.portal = host.portal
    return device
