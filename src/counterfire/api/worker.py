"""What runs in a worker process."""

import os
import signal
from collections.abc import Mapping
from multiprocessing import parent_process
from threading import Thread

from counterfire import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.sitting import Sitting
from counterfire.files import records


def start() -> None:
    """Leave Ctrl+C to the parent, and never outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_parent, daemon=True).start()


def warm_up() -> None:
    catalogue.titles()


def plan(record: bytes, levels: Mapping[str, str]) -> list[tuple[str, list[str]]]:
    """The orders that these seats' bots give, until a person is asked."""
    return list(orders(Sitting.resume(*records.parse(record)), levels))


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
