import json
import sys
from functools import cache
from typing import NamedTuple

import pytest
from typer.main import get_command

from counterfire.api import catalogue
from counterfire.hosts import cli
from counterfire.hosts.cli import build


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@cache
def _command(_games):
    """Typer takes longer to put the commands together than most take to run. They depend on the games installed."""
    return get_command(build())


@pytest.fixture
def run(capsys, monkeypatch):
    """The command line, in this process."""
    monkeypatch.setattr(cli, "build", lambda: _command(tuple(catalogue.titles())))

    def run(words, *more):
        monkeypatch.setattr(sys, "argv", ["counterfire", *words.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run
