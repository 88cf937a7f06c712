import json
import sys
from typing import NamedTuple

import pytest

from counterfire.hosts.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch):
    """The command line, in this process."""

    def run(words, *more):
        monkeypatch.setattr(sys, "argv", ["counterfire", *words.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Ran(stopped.value.code, *capsys.readouterr())

    return run
