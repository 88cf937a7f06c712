"""Setting up a worker process, for the server's bots or for a study."""

import os
import signal
import sys
from multiprocessing import parent_process
from threading import Thread

from counterfire.api import catalogue

_NICENESS = 5
_BELOW_NORMAL_PRIORITY = 0x4000


def start() -> None:
    """Leave Ctrl+C to the parent, give way to it, and never outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(_NICENESS)
    Thread(target=_leave_with_parent, daemon=True).start()


def warm_up() -> None:
    catalogue.titles()


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
