"""Pins what players would notice, decision by decision, so that a refactoring can be shown to change nothing.

    python -m tools.playthroughs write FOLDER [--seeds 20] [SCENARIO or GAME]…    before the change
    python -m tools.playthroughs check FOLDER [--seeds 20] [SCENARIO or GAME]…    after it
    python -m tools.playthroughs show SCENARIO SEED DECISION                      what a hash stands for

Without a folder, `write` renews the small set that the tests check.
"""

import argparse
import json
import lzma
import sys
from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice, zip_longest
from pathlib import Path
from random import Random
from typing import Any

from pydantic_core import to_json

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine import Json, flow
from counterfire.engine import view as views
from counterfire.engine.history import Row
from counterfire.service.screens import screen

IN_TESTS = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "playthroughs"
DECISIONS_IN_TESTS = 120
_NONSENSE = ("", "end now", "move nobody", "to 9999", "standing", "target")
_REFUSALS_A_DECISION = 6


def decisions(scenario: str, seed: int) -> Iterator[Json]:
    """All that can be seen at each decision of one game, and then at its end."""
    luck = Random(f"{scenario} {seed}")
    session = _start(scenario, seed, luck)
    match, bot = session.match, session.title.regular_bot()
    # Bots make a game like a real one, and chance finds the corners that they keep out of.
    by_chance = (0.2, 0.0, 1.0, 0.5)[seed % 4]
    offered, planned, rows_seen = list(_NONSENSE), list[tuple[str, str]](), 0
    while match.waiting:
        if not planned:
            seat = luck.choice(match.waiting)
            at_random = luck.random() < by_chance
            order = [luck.choice(match.choices(seat))] if at_random else bot.choose(views.view(match, seat), luck)
            planned = [(seat, choice) for choice in order]
        seat, choice = planned.pop(0)
        yield _seen(session, rows_seen) | {"choice": choice, "refusals": _refusals(session, seat, offered, luck)}
        offered += [choice, luck.choice(match.choices(seat))]
        rows_seen = match.length
        match.play(choice, seat)
    yield _seen(session, rows_seen) | {"choice": "", "refusals": []}


def _start(name: str, seed: int, luck: Random) -> GameSession:
    """The first four seeds play with the usual options, and the others with any."""
    scenario = catalogue.built_in(name)
    options = {option.key: luck.choice(option.values) for option in scenario.title.options(scenario.content)}
    return GameSession.start(scenario, seed, options if seed >= 4 else {})


def _seen(session: GameSession, rows_seen: int) -> Json:
    match = session.match
    assert match.history
    rows: list[Row] = list(islice(match.history.newest_first(), match.length - rows_seen))[::-1]
    events = [event for row in rows for event in row.events]
    seen = {
        seat: views.View(match.rules.mask(match.state, seat), seat, tuple(e for e in events if e.shown_to(seat)))
        for seat in match.rules.seats
    }
    return {
        "choices": {seat: match.choices(seat) for seat in match.waiting},
        "prompt": [seen[seat].prompt for seat in match.waiting] or match.state.result,
        "dice": [(row.dice, row.draft, row.consulted) for row in rows],
        "events": [json.dumps(events, sort_keys=True), [match.rules.describe(event) for event in events]],
        "scenes": {seat: _drawn(session, view) for seat, view in seen.items()},
    }


def _drawn(session: GameSession, view: views.View[Any]) -> Json:
    drawn = screen(session, view)
    # A set has no order of its own.
    drawn["scene"].elsewhere = sorted(drawn["scene"].elsewhere)
    return drawn


def _refusals(session: GameSession, seat: str, offered: list[str], luck: Random) -> list[object]:
    """What was legal a little earlier makes the likeliest mistakes."""
    tried = [luck.choice(_NONSENSE), *luck.choices(offered[-40:], k=_REFUSALS_A_DECISION - 1)]
    state = session.match.rules.mask(session.match.state, seat)
    return [(choice, flow.refusal(state, seat, choice)) for choice in tried]


def pinned(scenario: str, seed: int, most: int | None = None) -> Iterator[str]:
    """A line for each decision: a hash of each thing that is seen, and the choice that was made."""
    for seen in islice(decisions(scenario, seed), most):
        choice = seen.pop("choice")
        hashes = (f"{name}:{blake2b(to_json(part), digest_size=3).hexdigest()}" for name, part in seen.items())
        yield " ".join((*hashes, choice))


def path_of(folder: Path, scenario: str, seed: int) -> Path:
    return folder / f"{scenario.replace('/', '.')}.{seed}.txt.xz"


def difference(folder: Path, scenario: str, seed: int, most: int | None = None) -> str:
    """Where today's game first differs from the pinned one, or an empty string."""
    stored = lzma.decompress(path_of(folder, scenario, seed).read_bytes()).decode().split("\n")
    for number, (old, new) in enumerate(zip_longest(stored[:most], pinned(scenario, seed, most), fillvalue="")):
        if old != new:
            parts = {part.partition(":")[0] if ":" in part else "choice" for part in {*old.split()} ^ {*new.split()}}
            return f"{scenario} {seed} {number} differs in: {', '.join(sorted(parts))}"
    return ""


def _write(folder: Path, scenario: str, seed: int, most: int | None) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    path_of(folder, scenario, seed).write_bytes(lzma.compress("\n".join(pinned(scenario, seed, most)).encode()))
    return ""


def main() -> None:
    if sys.argv[1:2] == ["show"]:
        scenario, seed, number = sys.argv[2:]
        print(to_json(next(islice(decisions(scenario, int(seed)), int(number), None)), indent=1).decode())
        return
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("write", "check"))
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=0, help="the seed to start from")
    given = parser.parse_intermixed_args()
    folder, seeds, most = (given.folder, given.seeds, None) if given.folder else (IN_TESTS, 1, DECISIONS_IN_TESTS)
    scenarios = [name for name in catalogue.files() if name.startswith(tuple(given.names or [""]))]
    games, differing = [(name, seed) for seed in range(given.first, seeds) for name in scenarios], 0
    for name, its_seed in games:
        if found := (_write if given.task == "write" else difference)(folder, name, its_seed, most):
            differing += 1
            print(found, flush=True)
    print(f"{len(games)} games, of which {differing} differ" if given.task == "check" else f"{len(games)} games")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
