import subprocess
import sys

import pytest

from counterfire.api import catalogue

IMPORTED = """
import sys
from counterfire.api import catalogue
from counterfire.lab import workers
print(catalogue.find_title(sys.argv[1]).id, *{name.split(".")[2] for name in sys.modules if ".games." in name})
"""


@pytest.mark.parametrize("game", catalogue.titles())
def test_a_worker_imports_only_the_game_that_it_plays(game):
    said = subprocess.run([sys.executable, "-c", IMPORTED, game], capture_output=True, text=True, check=True)
    assert said.stdout.split() == [game, game.replace("-", "_")]
