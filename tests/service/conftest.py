from contextlib import closing

import pytest

from counterfire.hosts.sqlite.database import Database
from counterfire.hosts.sqlite.games import GameStore
from counterfire.service.games import GameService
from tests.service.hosting import InlineRunner, MemoryStore, Visitor


@pytest.fixture(params=["memory", "sqlite"])
def store(request, tmp_path):
    """Every flow is played over both, so the service can rely on nothing but the port."""
    if request.param == "memory":
        yield MemoryStore()
    else:
        with closing(Database(tmp_path)) as database:
            yield GameStore(database)


@pytest.fixture
def runner():
    return InlineRunner()


@pytest.fixture
def games(store, runner):
    return GameService(store, runner)


@pytest.fixture
def anna(games):
    return Visitor.starting(games, "friend")


@pytest.fixture
def boris(anna):
    return anna.joined_by("Boris")
