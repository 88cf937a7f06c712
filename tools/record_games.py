"""Records a whole game of each scenario between `regular` bots, for tests/test_recorded_games.py.

Run it only when a change is meant to change a game: `python -m tools.record_games [SCENARIO]…`.
"""

import json
import lzma
import sys
from pathlib import Path

from counterfire.api import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.session import GameSession, read_record

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "games"
REVISIONS = FOLDER / "revisions.json"
"""The revisions of the rules and of the bots under which each was recorded."""


def path_of(scenario: str) -> Path:
    return FOLDER / f"{scenario.replace('/', '.')}.json.xz"


def played(scenario: str) -> GameSession:
    session = GameSession.start(catalogue.built_in(scenario), seed=1)
    play_out(session, dict.fromkeys(session.match.rules.seats, "regular"))
    return session


def went_as_recorded(session: GameSession) -> bool:
    _, rows = read_record(lzma.decompress(path_of(session.header.scenario).read_bytes()))
    return [(row.choice, row.dice) for row in rows] == [(row.choice, row.dice) for row in session.match.rows]


def record(scenario: str) -> None:
    session, revisions = played(scenario), json.loads(REVISIONS.read_bytes())
    today = [session.title.rules_revision, session.title.bot_revision]
    if revisions.get(scenario) == today and not went_as_recorded(session):
        header, _ = read_record(lzma.decompress(path_of(scenario).read_bytes()))
        if header.content == session.header.content:
            sys.exit(f"{scenario} now plays differently. First add an upgrade to its game, or raise `bot_revision`.")
    path_of(scenario).write_bytes(lzma.compress(session.record()))
    lines = ",\n".join(f'  "{name}": {stamp}' for name, stamp in sorted((revisions | {scenario: today}).items()))
    REVISIONS.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:] or catalogue.files():
        record(name)
