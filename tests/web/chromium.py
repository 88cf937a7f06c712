import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Where there is no graphics card, imitating one costs more than drawing without.
NO_GPU = "--disable-gpu"
# The shell has no window of its own to draw, and takes a third less time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")


def launch(playwright, on_path=None):
    """The Chromium on the PATH, or else Playwright's own, or else None."""
    on_path = on_path or next(filter(None, map(shutil.which, NAMES)), None)
    if not on_path and not Path(playwright.chromium.executable_path).exists():
        with suppress(subprocess.TimeoutExpired):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], timeout=180, check=False)
    with suppress(Error):
        return playwright.chromium.launch(executable_path=on_path, args=[*QUIET, NO_GPU])
    return None


def agree_to_questions(page):
    """Whenever a page other than the table asks "Are you sure?"."""
    script = """new MutationObserver(() => document.querySelector("body:not(.table) #question[open] .primary")?.click())
        .observe(document, { subtree: true, attributeFilter: ["open"] })"""
    page.add_init_script(script)
    page.evaluate(script)
