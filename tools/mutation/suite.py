"""One game's quick tests, and which of them is the first to fail when a rule is changed."""

import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import pytest
from coverage import Coverage

from counterfire.api import catalogue
from tools.mutation.changing import change_before_import, change_in_place, forked, functions_of
from tools.mutation.sample import ROOT, Mutant

T = TypeVar("T")
PINNED = (
    "tests/test_playthroughs.py::test_all_that_a_player_sees_is_as_it_was_pinned",
    "tests/test_recorded_games.py::test_a_whole_game_replays_row_for_row",
)
"""These notice any change in play without knowing which is right, so they run last and are counted apart."""
_QUICK_SECONDS, _ENDLESS_SECONDS = 1, 8
_IMPORTING = "importing"
# Without conftest.py, a test that needs a browser, a server or the command line fails at once, and so is left out.
_OPTIONS = (
    "--noconftest",
    "--assert=plain",
    "--tb=no",
    "--capture=no",
    "-pno:cacheprovider",
    "-pno:unraisableexception",
)


class Collected:
    """A pytest plugin that hands over the collected tests, to be run in any order."""

    def __init__(self, game: str, session: pytest.Session) -> None:
        self._session = session
        self.tests = {item.nodeid: item for item in session.items if game in item.nodeid.replace("-", "_")}

    def passes(self, test: str, seconds: float) -> bool:
        failed_before, item = self._session.testsfailed, self.tests[test]
        signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("Out of time."))
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return self._session.testsfailed == failed_before

    def first_to_fail(self, tests: Iterable[str]) -> str:
        return next((test for test in tests if test in self.tests and not self.passes(test, _ENDLESS_SECONDS)), "")


def collecting(game: str, work: Callable[[Collected], T]) -> T | None:
    """Does the work once the game is imported and its tests are collected, or gives None if that fails."""
    done: list[T] = []

    class Plugin:
        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            if not session.testsfailed:
                catalogue.scenarios()  # Read now, so that no fork has to.
                done.append(work(Collected(game, session)))
            return True

    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest.main([*_OPTIONS, f"tests/{game}", *PINNED], [Plugin()])
    return done[0] if done else None


@dataclass
class Suite:
    game: str
    seconds: dict[str, float]
    """Of each test that is quick, and passes while nothing is changed."""
    reached_by: dict[tuple[str, int], list[str]]

    @classmethod
    def surveyed(cls, game: str) -> "Suite":
        def survey() -> Suite | None:
            tracer = Coverage(data_file=None, config_file=False, include=f"*/games/{game}/rules/*")
            tracer.set_option("run:core", "ctrace")
            tracer.start()
            tracer.switch_context(_IMPORTING)
            seconds = collecting(game, lambda collected: dict(timed(collected, tracer)))
            tracer.stop()
            data = tracer.get_data()
            files = {file: data.contexts_by_lineno(file) for file in data.measured_files()}
            reached_by = {(file, line): tests for file, lines in files.items() for line, tests in lines.items()}
            return cls(game, seconds, reached_by) if seconds else None

        def timed(collected: Collected, tracer: Coverage) -> Iterator[tuple[str, float]]:
            for test in collected.tests:
                tracer.switch_context(test)
                began = time.process_time()
                if collected.passes(test, 60 if test.startswith(PINNED) else _QUICK_SECONDS):
                    yield test, time.process_time() - began

        if not (suite := forked(survey)):
            raise SystemExit(f"The tests of {game} cannot be run. Try `pytest tests/{game}`.")
        return suite

    def catchers(self, mutants: list[Mutant]) -> dict[Mutant, str]:
        """The first test that fails with each change, or nothing."""
        later = [mutant for mutant in mutants if _IMPORTING not in self._reaching(mutant)]
        found = forked(lambda: collecting(self.game, partial(self._try_in_place, later)))
        assert found is not None
        for mutant in set(mutants) - set(later):
            catcher = forked(partial(self._try_from_import, mutant))
            found[mutant] = _IMPORTING if catcher is None else catcher
        return found

    def _try_in_place(self, mutants: list[Mutant], collected: Collected) -> dict[Mutant, str]:
        functions = functions_of(self.game)

        def attempt(mutant: Mutant) -> str:
            change_in_place(mutant, functions)
            return collected.first_to_fail(self._in_order(self._reaching(mutant)))

        found = {mutant: forked(partial(attempt, mutant)) for mutant in mutants}
        return {mutant: "crashing" if catcher is None else catcher for mutant, catcher in found.items()}

    def _try_from_import(self, mutant: Mutant) -> str | None:
        change_before_import(mutant)
        return collecting(self.game, lambda collected: collected.first_to_fail(self._in_order(self.seconds)))

    def _reaching(self, mutant: Mutant) -> set[str]:
        file = str(ROOT / mutant.file)
        return {test for line in mutant.statement for test in self.reached_by.get((file, line), ())}

    def _in_order(self, tests: Iterable[str]) -> list[str]:
        return sorted(self.seconds.keys() & tests, key=lambda test: (test.startswith(PINNED), self.seconds[test]))
