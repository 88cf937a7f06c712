"""What releases have written. These files stand for what users have, so they are never written again."""

import json
import lzma
from pathlib import Path

import counterfire

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST_RELEASE = FIXTURES / "814f2c0"
RECORDS = sorted([*FIXTURES.glob("records/*.json.xz"), *FIRST_RELEASE.glob("records/*.json.xz")])
AS_IT_STOOD = json.loads((FIRST_RELEASE / "as-it-stood.json").read_bytes())
"""The links into that release's backup, and what the release itself showed at each."""


def stored(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def in_mid_turn(scenario):
    return stored(FIRST_RELEASE / "records" / f"{scenario.replace('/', '.')}.json.xz")


def opened(record, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8")
    return counterfire.load(tmp_path / "game.json")


def saved(game, tmp_path):
    game.save(tmp_path / "again.json")
    return json.loads((tmp_path / "again.json").read_bytes())
