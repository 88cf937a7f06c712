import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Where there is no graphics card, imitating one costs more than drawing without.
NO_GPU = "--disable-gpu"


def launch(playwright, on_path):
    """The Chromium on the PATH, or else Playwright's own, or else None."""
    if not on_path and not Path(playwright.chromium.executable_path).exists():
        with suppress(subprocess.TimeoutExpired):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], timeout=180, check=False)
    with suppress(Error):
        return playwright.chromium.launch(executable_path=on_path, args=[*QUIET, NO_GPU])
    return None
