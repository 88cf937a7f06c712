"""A study on disk: its plan on the first line, then a line for each game. It only grows, so a study can resume."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

from counterfire.engine import BadInput
from counterfire.files import disk
from counterfire.files.schema import M, reading, validate
from counterfire.lab.plan import Plan
from counterfire.lab.playing import Played
from counterfire.lab.tally import Findings

_LONGEST_LINE = 64 * disk.MEGABYTE
_DIFFERENCES = {
    "levels": "bots",
    "swap": "swapping of sides",
}
_SAME_STUDY = ("game", "scenario", "seed", "levels", "swap", "sweep")


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path

    def begin(self, plan: Plan) -> Plan:
        """Create the journal, or check that it holds the same study in all but `games`. Returns the plan to follow."""
        if not self.path.exists():
            disk.write_whole(self.path, f"{plan.model_dump_json()}\n".encode())
            return plan
        held = self.plan()
        if what := _difference(plan, held):
            raise BadInput(f"{self.path}: holds another study, which differs in its {what}; name a new file")
        if not held.outdated:
            return plan
        if (count := self.count()) < plan.total:
            have = count // len(held.variants)
            advice = f", or ask for --games {have} to see those that it has" if have else ""
            raise BadInput(f"{self.path}: {held.outdated}, so it takes no more games. Name a new file{advice}.")
        return held.model_copy(update={"games": plan.games})

    def plan(self) -> Plan:
        with self._open("rb") as file:
            line = file.readline(_LONGEST_LINE)
            if b'"counterfire-study"' not in line[:100]:
                raise BadInput("is not the journal of a study")
            return _parse(Plan, line, 1).upgraded()

    def games(self, most: int) -> Iterator[Played]:
        """A last line that was cut short, by a crash or because it is being written now, does not count."""
        with self._open("rb") as file:
            for number, line in enumerate(islice(_whole_lines(file), 1, most + 1), 2):
                yield _parse(Played, line, number)

    def count(self) -> int:
        with self._open("rb") as file:
            return sum(1 for _ in _whole_lines(file)) - 1

    def findings(self, plan: Plan) -> Findings:
        findings = Findings(plan)
        for game in self.games(plan.total):
            due = plan.spec(findings.played)
            if (game.seed, game.levels) != (due.seed, due.levels) or not set(game.winners) <= set(plan.levels):
                raise BadInput(f"{self.path}: line {findings.played + 2} is not the game that belongs there")
            findings.add(game)
        return findings

    def appender(self) -> Callable[[Played], None]:
        with self._open("r+b") as file:
            end = sum(map(len, _whole_lines(file)))
            file.truncate(end)

        def append(game: Played) -> None:
            nonlocal end
            with self._open("ab") as file:
                if file.tell() != end:
                    raise BadInput("another study is writing to it")
                end += file.write(f"{game.model_dump_json()}\n".encode())

        return append

    @contextmanager
    def _open(self, mode: str) -> Iterator[IO[bytes]]:
        with reading(self.path):
            try:
                with self.path.open(mode) as file:
                    yield file
            except OSError as error:
                raise BadInput(f"cannot be {'read' if mode == 'rb' else 'written'}: {error.strerror}") from None


def _difference(plan: Plan, held: Plan) -> str:
    for name in _SAME_STUDY:
        if getattr(plan, name) != getattr(held, name):
            return _DIFFERENCES.get(name, name)
    if held.own_bots and held.own_bots != plan.own_bots:
        return "bot's file"
    # An outdated journal is only read, and new rules may have changed its built-in scenario, so that is not compared.
    return "options, values or scenario file" if plan.variants != held.variants and not held.outdated else ""


def _whole_lines(file: IO[bytes]) -> Iterator[bytes]:
    while (line := file.readline(_LONGEST_LINE)).endswith(b"\n"):
        yield line


def _parse(model: type[M], line: bytes, number: int) -> M:
    with reading(f"line {number}"):
        try:
            data = json.loads(line)
        except (ValueError, RecursionError):
            raise BadInput("is damaged") from None
        return validate(model, data)
