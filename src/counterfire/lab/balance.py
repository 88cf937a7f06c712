"""Each built-in scenario's balance between `regular` bots, as measured and kept in its game's `data/balance.json`."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from counterfire.api.scenario import Scenario
from counterfire.engine import Json
from counterfire.files import disk
from counterfire.files.schema import Schema, validate
from counterfire.gamebase.revisions import Revision
from counterfire.lab.statistics import Estimate, share
from counterfire.lab.tally import Findings
from counterfire.lab.wording import likely, percent, seat_names, sides, too_drawn

_PROSE = frozenset({"title", "summary", "briefing", "hints", "aim", "minutes", "name", "text", "source", "house"})


class Balance(Schema):
    games: int
    seed: int
    wins: dict[str, int]
    """The games that each side won, by the side's name."""
    content: str
    """A hash of what was played, so that a changed scenario never shows an old figure."""
    rules_revision: Revision
    bot_revision: Revision

    def rate(self, side: str) -> Estimate:
        """Its share of the decided games. Alone against the game, a side loses all that it does not win."""
        return share(self.wins[side], self.games if self.solo else sum(self.wins.values()))

    @property
    def solo(self) -> bool:
        return len(self.wins) == 1

    @property
    def explained(self) -> str:
        first, draws = next(iter(self.wins)), self.games - sum(self.wins.values())
        rate = self.rate(first)
        if self.solo:
            return (
                f"In {self.games} games, the regular bot won {percent(rate.value)} (likely range {likely(rate)}). "
                "People may differ."
            )
        if draws == self.games:
            return f"All {self.games} games between regular bots were drawn. People may differ."
        doubt = "That is too many draws to call it fair. " if too_drawn(draws / self.games) else ""
        return (
            f"In {self.games} games between regular bots, {draws or 'none'} of them drawn, {first} won "
            f"{percent(rate.value)} of those that were decided (likely range {likely(rate)}). {doubt}People may differ."
        )


def measured(scenario: Scenario) -> Balance | None:
    """The stored balance, or None if the scenario, its rules or its bots have changed since it was measured."""
    entry = _stored(_file(scenario)).get(scenario.id, {})
    return validate(Balance, entry) if entry.items() >= _conditions(scenario).items() else None


def store(scenario: Scenario, findings: Findings) -> Balance:
    (tally,) = findings.tallies
    wins = {side.name: side.wins for side in sides(tally, seat_names(findings))}
    balance = Balance(games=tally.games, seed=findings.plan.seed, wins=wins, **_conditions(scenario))
    _stored.cache_clear()
    entries = sorted((_stored(_file(scenario)) | {scenario.id: balance.as_json()}).items())
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries)
    disk.write_whole(_file(scenario), f"{{\n{lines}\n}}\n".encode())
    _stored.cache_clear()
    return balance


def _file(scenario: Scenario) -> Path:
    return scenario.title.folder / "data" / "balance.json"


@cache
def _stored(path: Path) -> Json:
    return dict(json.loads(path.read_bytes())) if path.exists() else {}


def _conditions(scenario: Scenario) -> Json:
    """All that a figure depends on."""
    revisions = {"rules_revision": scenario.title.rules_revision, "bot_revision": scenario.title.bot_revision}
    return {"content": _fingerprint(scenario), **revisions}


def _fingerprint(scenario: Scenario) -> str:
    figures = json.loads(scenario.text, object_hook=lambda table: {key: table[key] for key in table.keys() - _PROSE})
    return sha256(json.dumps(figures, sort_keys=True).encode()).hexdigest()[:16]
