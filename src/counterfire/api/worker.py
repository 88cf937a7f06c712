"""Setting up a worker process, for the server's bots or for a study."""

import os
import signal
from multiprocessing import parent_process
from threading import Thread

from counterfire.api import catalogue

_NICENESS = 5


def start() -> None:
    """Leave Ctrl+C to the parent, give way to it, and never outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    Thread(target=_leave_with_parent, daemon=True).start()


def warm_up() -> None:
    catalogue.titles()


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
