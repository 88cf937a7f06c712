"""The studies in a folder, of which one at a time runs in the background. This is the page's side of the lab."""

import logging
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from secrets import token_hex
from threading import Event, Lock, Thread
from typing import NamedTuple

from counterfire.api.autoplay import LEVELS
from counterfire.engine import BadInput
from counterfire.lab import study, workers
from counterfire.lab.journal import Journal
from counterfire.lab.plan import Plan
from counterfire.lab.report import render
from counterfire.lab.tally import Findings

log = logging.getLogger("counterfire")


class NoSuchStudy(BadInput):
    pass


class Listing(NamedTuple):
    id: str
    plan: Plan
    played: int
    running: bool
    fault: str
    changed: float


class _Run(NamedTuple):
    id: str
    findings: Findings
    thread: Thread
    stop: Event


class Studies:
    def __init__(self, folder: Path, give_way: Callable[[], None] = lambda: None) -> None:
        """`give_way` is called after each game, and no further game is begun until it returns."""
        self.folder, self._give_way = folder, give_way
        self._lock = Lock()
        self._run: _Run | None = None
        self._faults: dict[str, str] = {}

    def listings(self) -> list[Listing]:
        """The newest first. A file that cannot be read is passed over."""
        found = []
        for path in self.folder.glob("*.jsonl"):
            try:
                found.append(self.listing(path.stem))
            except (BadInput, OSError):
                continue
        return sorted(found, key=lambda listing: -listing.changed)

    def listing(self, study_id: str) -> Listing:
        journal, run = self.journal(study_id), self._running()
        running = bool(run and run.id == study_id)
        plan, played = (
            (run.findings.plan, run.findings.played) if run and running else (_plan(journal), journal.count())
        )
        return Listing(study_id, plan, played, running, self._faults.get(study_id, ""), journal.path.stat().st_mtime)

    def journal(self, study_id: str) -> Journal:
        path = self.folder / f"{study_id}.jsonl"
        if not re.fullmatch(r"[0-9a-f]{12}", study_id) or not path.exists():
            raise NoSuchStudy("There is no such study.")
        return Journal(path)

    def findings(self, study_id: str) -> Findings:
        journal = self.journal(study_id)
        return journal.findings(_plan(journal))

    def report(self, study_id: str, served: bool) -> str:
        """Making a report plays its example games again, so it is done in a worker process."""
        return workers.in_a_worker(partial(_report, self.journal(study_id), served))

    def start(self, plan: Plan) -> str:
        with self._lock:
            self._check_free()
            self.folder.mkdir(exist_ok=True)
            study_id = token_hex(6)
            Journal(self.folder / f"{study_id}.jsonl").begin(plan)
            self._launch(study_id)
        return study_id

    def resume(self, study_id: str) -> None:
        with self._lock:
            if not self.listing(study_id).running:
                self._check_free()
                self._launch(study_id)

    def stop(self, study_id: str | None = None) -> None:
        """Stop this study or, if none is named, whichever is running."""
        if (run := self._running()) and study_id in (None, run.id):
            run.stop.set()
            run.thread.join()

    def delete(self, study_id: str) -> None:
        with self._lock:
            self.stop(study_id)
            self.journal(study_id).path.unlink()

    def _running(self) -> _Run | None:
        return run if (run := self._run) and run.thread.is_alive() else None

    def _check_free(self) -> None:
        if self._running():
            raise BadInput("A study is running already, and has every core. Stop it, or wait for it.")

    def _launch(self, study_id: str) -> None:
        findings, stop = self.findings(study_id), Event()
        thread = Thread(target=self._work, args=(study_id, findings, stop), daemon=True)
        self._faults.pop(study_id, None)
        self._run = _Run(study_id, findings, thread, stop)
        thread.start()

    def _work(self, study_id: str, findings: Findings, stop: Event) -> None:
        try:
            for _ in study.run(findings, self.journal(study_id), workers.pool(workers.cores()), stop.is_set):
                self._give_way()
        except BadInput as error:
            self._faults[study_id] = str(error)
        except Exception as error:
            log.exception("A study failed")
            self._faults[study_id] = f"Game {findings.played + 1} could not be played: {error!r}"


def _plan(journal: Journal) -> Plan:
    """A journal could have been copied in, and the page must never run a file that it names."""
    plan = journal.plan()
    if not set(plan.levels.values()) <= set(LEVELS):
        raise BadInput("This study has a bot of your own, so it opens only from the command line.")
    return plan


def _report(journal: Journal, served: bool) -> str:
    return render(journal.findings(_plan(journal)), served)
