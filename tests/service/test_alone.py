"""The service runs where there is no web framework, database, thread, process or event loop."""

import subprocess
import sys
from pathlib import Path

_PLAY = """
import _thread, pkgutil, sys

def refuse(*_):
    raise RuntimeError("a thread was started")

_thread.start_new_thread = _thread.start_joinable_thread = refuse
for name in "fastapi starlette uvicorn sqlalchemy sqlite3 asyncio concurrent multiprocessing counterfire.hosts".split():
    sys.modules[name] = None

import counterfire.service
for module in pkgutil.iter_modules(counterfire.service.__path__):
    __import__(f"counterfire.service.{module.name}")

from tests.service.hosting import InlineRunner, MemoryStore, Visitor
runner = InlineRunner()
anna = Visitor.starting(counterfire.service.games.GameService(MemoryStore(), runner), "random", "red")
runner.work()
print(*anna.last("waiting"))
"""


def test_a_bots_turn_is_played_in_an_interpreter_that_has_none_of_them():
    root = Path(__file__).parents[2]
    done = subprocess.run([sys.executable, "-c", _PLAY], cwd=root, capture_output=True, text=True, timeout=120)
    assert (done.stdout.strip(), done.stderr) == ("red", "")
