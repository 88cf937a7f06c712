"""Fuzz each reader of users' files with atheris, and try each limit under a cap on memory. Linux only.

make trial ARGS="fuzz"                           the limits, then ten CPU-minutes for each reader
make trial ARGS="fuzz maps --seconds 30"         one part: limits, records, scenarios, maps, packs, links or sheets
make trial ARGS="fuzz maps --replay FILE"        read a saved find again
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

READERS = ("records", "scenarios", "maps", "packs", "links", "sheets")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", nargs="?", choices=("limits", *READERS))
    parser.add_argument("--seconds", type=int, default=600, help="CPU time for each reader")
    parser.add_argument("--folder", type=Path, help="keeps the corpus and the finds; by default a new temporary one")
    parser.add_argument("--replay", type=Path)
    given = parser.parse_args()
    if given.replay:
        from tools.trials.fuzz_readers import READ

        READ[given.part](given.replay.read_bytes())
        return 0
    folder = given.folder or Path(tempfile.mkdtemp(prefix="counterfire-fuzz-"))
    parts = [given.part] if given.part else ["limits", *READERS]
    failed = [part for part in parts if not _passes(part, given.seconds, folder / part)]
    print(f"FAILED: {', '.join(failed)}. See {folder}" if failed else "No crash and no hang.")
    return bool(failed)


def _passes(part: str, seconds: int, folder: Path) -> bool:
    """Each part has a process of its own, since libFuzzer never returns and a library may abort."""
    folder.mkdir(parents=True, exist_ok=True)
    module = "fuzz_limits" if part == "limits" else "fuzz_engine"
    command = [sys.executable, "-m", f"tools.trials.{module}", part, str(seconds), str(folder)]
    with (folder / "log.txt").open("wb") as log:
        status = subprocess.run(command, stderr=log, timeout=30 * seconds + 1800).returncode
    if status not in (0, 1):
        print(f"{part}: the process died with status {status}")
    return status == 0


if __name__ == "__main__":
    sys.exit(main())
