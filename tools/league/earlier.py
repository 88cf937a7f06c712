"""Earlier versions of `veteran`, taken from git. Each runs in a process of its own, and keeps a copy of the game."""

import atexit
import json
import os
import subprocess
import sys
import zipfile
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from counterfire.api.session import GameSession
from tools.league.entry import Ground

EARLIER = ("veteran@02125d6",)
"""The versions that today's `veteran` must beat. Add a commit here before a large change."""
ROOT = Path(__file__).parents[2]


class OutOfStep(Exception):
    """The two versions' rules differ in something that came up in this game."""


class Earlier:
    def __init__(self, commit: str) -> None:
        self._folder = TemporaryDirectory()
        packed = subprocess.run(["git", "archive", "--format=zip", commit, "src"], cwd=ROOT, stdout=subprocess.PIPE)
        packed.check_returncode()
        zipfile.ZipFile(BytesIO(packed.stdout)).extractall(self._folder.name)
        self._process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("mirror.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": str(Path(self._folder.name, "src"))},
        )
        atexit.register(self._process.communicate)
        self._unsent: list[tuple[str, list[str]]] = []

    def start(self, ground: Ground, seed: int) -> GameSession:
        """The game is played with that version's copy of the scenario, which today's code opens like any record."""
        self._unsent = []
        return GameSession.open(self._ask(scenario=ground.scenario, options=dict(ground.options), seed=seed).encode())

    def hear(self, seat: str, choices: list[str]) -> None:
        self._unsent.append((seat, choices))

    def choose(self, seat: str) -> list[str]:
        played, self._unsent = self._unsent, []
        if not (choices := self._ask(played=played, seat=seat)):
            raise OutOfStep
        return list(choices)

    def _ask(self, **request: object) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@cache
def earlier(player: str) -> Earlier:
    return Earlier(player.partition("@")[2])
