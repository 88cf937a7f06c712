"""Records a whole game of each scenario between `regular` bots, for tests/test_recorded_games.py.

Run it only when a change to a rule is meant to change a game: `python -m tools.record_games [SCENARIO]…`.
"""

import lzma
import sys
from pathlib import Path

from counterfire import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.sitting import Sitting

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / "games"


def path_of(scenario: str) -> Path:
    return FOLDER / f"{scenario.replace('/', '.')}.json.xz"


def record(scenario: str) -> None:
    sitting = Sitting.start(catalogue.built_in(scenario), seed=1)
    play_out(sitting, dict.fromkeys(sitting.match.rules.seats, "regular"))
    path_of(scenario).write_bytes(lzma.compress(sitting.record()))


if __name__ == "__main__":
    for name in sys.argv[1:] or catalogue.files():
        record(name)
