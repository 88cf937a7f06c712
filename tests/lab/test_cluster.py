"""Dask's defaults listen on every address and open a dashboard. Here everything is bound to loopback, with none."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from counterfire.api import catalogue
from counterfire.lab import exports, study, workers
from counterfire.lab.plan import make_plan
from counterfire.lab.tally import Findings

PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
DASK = """
import sys

def loopback_only(event, args):
    if event in ("socket.bind", "socket.connect") and isinstance(args[1], tuple) and args[1][0] != "127.0.0.1":
        raise SystemExit(f"refused: {event} {args[1]}")

sys.addaudithook(loopback_only)
from dask.cli import run_cli
run_cli()
"""


def until(condition):
    for _ in range(1800):
        if found := condition():
            return found
        time.sleep(0.1)
    raise AssertionError("the cluster did not start")


@pytest.mark.long
def test_a_cluster_gives_the_same_result_though_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    plan, contact = make_plan(catalogue.built_in("airstrike/dogfight"), 30), tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def dask(*words):
            process = stack.enter_context(
                subprocess.Popen([sys.executable, "-c", DASK, *words, *PRIVATE], cwd=tmp_path)
            )
            stack.callback(process.kill)
            return process

        dask("scheduler", "--port", "0", "--scheduler-file", str(contact))
        address = json.loads(until(lambda: contact.exists() and contact.read_text(encoding="utf-8")))["address"]
        doomed, _ = (dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2))
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=180)
        clustered = Findings(plan)
        for _ in study.run(clustered, None, workers.cluster(address)):
            if clustered.played == 10:
                assert doomed.poll() is None
                doomed.kill()
    here = Findings(plan)
    assert len(list(study.run(here, None, workers.alone()))) == clustered.played == 30
    assert exports.as_json(clustered) == exports.as_json(here)


def test_without_dask_the_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "counterfire[cluster]" in run("simulate airstrike/dogfight --scheduler tcp://127.0.0.1:1").err
