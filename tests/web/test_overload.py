"""An overloaded server slows its other work, and never its people. No test here waits for the clock."""

from concurrent.futures import Future, ThreadPoolExecutor
from queue import Queue
from threading import Event
from types import SimpleNamespace

import pytest

from counterfire.hosts.web import overload
from counterfire.hosts.web.games.bot_pool import Workers
from counterfire.hosts.web.overload import Line, Load
from counterfire.lab import workers
from tests.web.devices import laptop
from tests.web.server import Seated

PATIENCE = 30


def test_the_server_is_overloaded_when_its_core_is_full_or_late_and_people_are_there():
    def after(ticks, seconds, cpu_seconds, person=True):
        load = Load()
        if person:
            load.note_a_person()
        for _ in range(ticks):
            load.note_a_tick(seconds, cpu_seconds)
        return load.overloaded()

    assert after(20, 0.1, 0.09), "nine tenths of a core"
    assert after(20, 0.15, 0.01), "other processes keep it from running"
    assert not after(20, 0.1, 0.05), "half a core"
    assert not after(1, 3, 3), "one long job"
    assert not after(20, 0.1, 0.1, person=False)
    assert not after(60, 0.1, 0.1), "the last person left six seconds ago"


@pytest.mark.parametrize(("loads", "pauses"), [([False], 0), ([True, True, False], 2), ([True] * 99, 10)])
def test_a_job_waits_while_the_server_is_overloaded_but_not_for_ever(monkeypatch, loads, pauses):
    paused = []
    monkeypatch.setattr(overload, "pause", lambda: paused.append(1))
    Line(iter(loads).__next__, seconds=1).wait()
    assert len(paused) == pauses


@pytest.fixture(scope="module")
def strained(tmp_path_factory):
    """An overloaded server, whose held work stands still until the test lets it go. Its workers are this process."""
    load, held, go, started = Load(), Queue(), Event(), []
    load.overloaded = lambda: not go.is_set()

    def submit(_, job):
        started.append(job)
        (done := Future()).set_result(job())
        return done

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(overload, "pause", lambda: (held.put(1), go.wait(PATIENCE)))
        patch.setattr(Workers, "submit", submit)
        patch.setattr(Workers, "started", True)
        patch.setattr(workers, "pool", lambda _: workers.alone())
        with laptop(tmp_path_factory.mktemp("strained"), load=load) as host:
            yield SimpleNamespace(host=host, held=held, go=go, started=started)


@pytest.fixture
def server(strained):
    strained.go.clear()
    strained.started.clear()
    strained.held.queue.clear()
    yield strained
    strained.go.set()


def a_person_moves(host):
    assert Seated.new(host).post("orders", "split infantry-10").status_code == 200


def test_a_bot_waits_while_people_play_and_then_plays(server):
    game = Seated.new(server.host, "red", "random")
    server.held.get(timeout=PATIENCE)
    a_person_moves(server.host)
    assert (game.position()["thinking"], server.started) == (True, [])
    server.go.set()
    assert game.after_the_bot()["prompt"]


def test_a_study_waits_after_a_game(server):
    study = server.host.post("/lab", data={"scenario": "air-assault/allied-vip", "games": 2}).url.path
    server.held.get(timeout=PATIENCE)
    a_person_moves(server.host)
    assert server.host.get(f"/api{study}").json()["played"] == 1


@pytest.mark.parametrize(("method", "path"), [("GET", "/print?scenario=none"), ("POST", "/api/testing/none/batch")])
def test_printing_and_the_workshops_tests_wait_before_they_begin(server, method, path):
    answer = ThreadPoolExecutor(1).submit(server.host.request, method, path)
    server.held.get(timeout=PATIENCE)
    a_person_moves(server.host)
    assert not answer.done()
    server.go.set()
    assert answer.result(PATIENCE).status_code in (410, 422)


def test_a_suggestion_waits_in_a_line_of_its_own(server):
    services, thought = server.host.app.state.services, Queue()
    for _ in range(10):
        services.bot_pool.run(dict, True, thought.put)
    server.held.get(timeout=PATIENCE)
    answer = server.host.portal.start_task_soon(services.bot_pool.work_out, dict)
    server.held.get(timeout=PATIENCE)
    assert server.started == []
    server.go.set()
    assert (answer.result(PATIENCE), [thought.get(timeout=PATIENCE)() for _ in range(10)]) == ({}, [{}] * 10)
