"""Sets up what is needed, then does a task: `python tools/dev.py TASK`.

The tasks are run, site, test, types, format, soak, bench, league, trial, mutate and pictures.

It uses the standard library alone, and keeps what it installs inside the project's folder.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV_VERSION = "0.13.15"
UV_HOME = ROOT / ".tools" / f"uv-{UV_VERSION}"
# A campus or company network often has its own certificates.
ENVIRONMENT = {"UV_SYSTEM_CERTS": "1"} | dict(os.environ) | {"UV_PROJECT_ENVIRONMENT": str(ROOT / ".venv")}
ENVIRONMENT.pop("VIRTUAL_ENV", None)
# Some containers set this, and every server and worker would then compile all its libraries afresh.
ENVIRONMENT.pop("PYTHONDONTWRITEBYTECODE", None)


def call(*command: str | Path) -> None:
    with subprocess.Popen(command, cwd=ROOT, env=ENVIRONMENT) as process:
        try:
            status = process.wait()
        except KeyboardInterrupt:
            # The command got the Ctrl+C too. Let it finish tidying up.
            process.wait()
            raise
    if status:
        sys.exit(status)


def uv() -> str:
    folders = os.pathsep.join(str(UV_HOME / name) for name in ("bin", "Scripts"))
    if not shutil.which("uv", path=folders):
        if subprocess.run([sys.executable, "-m", "pip", "--version"], capture_output=True, check=False).returncode:
            sys.exit("This Python has no pip. Install it (on Debian or Ubuntu: apt install python3-pip) and try again.")
        print("Setting up for the first time. This takes a minute.", flush=True)
        quietly = ("--quiet", "--disable-pip-version-check", "--upgrade")
        call(sys.executable, "-m", "pip", "install", *quietly, "--target", UV_HOME, f"uv=={UV_VERSION}")
    return shutil.which("uv", path=folders) or sys.exit(f"uv did not install into {UV_HOME}")


def set_up(*flags: str) -> None:
    call(uv(), "sync", "--quiet", "--inexact", "--python", sys.executable, *flags)


def tool(name: str, *arguments: str) -> None:
    call(ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin") / name, *arguments)


def node_packages() -> str | None:
    """Installs them, and gives npm, if there is one."""
    npm, installed = shutil.which("npm"), ROOT / "node_modules" / ".package-lock.json"
    if npm and (not installed.exists() or installed.stat().st_mtime < (ROOT / "package-lock.json").stat().st_mtime):
        call(npm, "ci", "--silent", "--no-audit", "--no-fund")
    return npm


def browser_code(script: str) -> None:
    if not (npm := node_packages()):
        message = "the browser code is not checked: install Node.js 20 or later"
        if os.environ.get("CI"):
            sys.exit(f"In CI nothing may be skipped, and {message}.")
        print(f"SKIPPED: {message}.")
        return
    call(npm, "run", "--silent", script)


def run(*arguments: str) -> None:
    set_up("--frozen", "--no-dev")
    tool("counterfire", "serve", *arguments)


def site(*arguments: str) -> None:
    set_up("--locked")
    node_packages()
    tool("python", "-m", "tools.site", *arguments)


def test(*arguments: str) -> None:
    set_up("--locked", "--all-extras")
    tool("ruff", "format", "--check")
    tool("ruff", "check")
    node_packages()
    # The slower checks use one core each, and browser tests often wait, so there is a worker more than there are cores.
    workers = min(6, (os.cpu_count() or 1) + 1)
    with ThreadPoolExecutor(1) as beside:
        checks = [
            beside.submit(tool, "lint-imports", "--no-logo"),
            beside.submit(browser_code, "check"),
            beside.submit(tool, "mypy"),
        ]
        tool("pytest", f"--numprocesses={workers}", "--dist=worksteal", "--quiet", *arguments)
        for check in checks:
            check.result()


def types(*arguments: str) -> None:
    set_up("--locked", "--all-extras")
    tool("mypy", *arguments)


def format_(*paths: str) -> None:
    set_up("--locked", "--all-extras")
    tool("ruff", "check", "--fix-only", "--quiet", *paths)
    tool("ruff", "format", *paths)
    tool("python", "-m", "tools.scene_types")
    browser_code("format")
    tool("python", "-m", "tools.rule_index")
    tool("python", "-m", "tools.file_keys")


def soak(*arguments: str) -> None:
    set_up("--locked", "--all-extras")
    if not arguments:
        tool("pytest", "--numprocesses=auto", "--quiet", "-m", "long")
    tool("python", "tools/soak.py", *arguments)


def bench(*arguments: str) -> None:
    set_up("--locked", "--group", "bench")
    tool("python", "-m", "tools.bench", *arguments)


def league(*arguments: str) -> None:
    set_up("--locked")
    tool("python", "-m", "tools.league", *arguments)


def mutate(*arguments: str) -> None:
    set_up("--locked", "--group", "mutation")
    tool("python", "-m", "tools.mutation", *arguments)


def pictures() -> None:
    set_up("--locked")
    tool("python", "-m", "tools.pictures")


def trial(name: str = "", *arguments: str) -> None:
    scripts = (ROOT / "tools" / "trials").glob("*.py")
    names = sorted(path.stem for path in scripts if "__main__" in path.read_text(encoding="utf-8"))
    if name not in names:
        sys.exit(f"Name a trial, as in `make trial ARGS={names[0]}`: {', '.join(names)}")
    set_up("--locked", "--group", "trials")
    if name == "access":
        browser_code("check")
    if name.startswith("site"):
        node_packages()
    tool("python", "-m", f"tools.trials.{name}", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this script may be started by any Python)
        sys.exit("Counterfire needs Python 3.11 or later: https://www.python.org/downloads/")
    known = (run, site, test, types, format_, soak, bench, league, trial, mutate, pictures)
    tasks = {task.__name__.rstrip("_"): task for task in known}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    try:
        tasks[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(0 if sys.argv[1] == "run" else 130)
