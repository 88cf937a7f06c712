"""One reader under libFuzzer. It goes on after a find, and keeps one input for each place that fails."""

import os
import resource
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import process_time

import atheris

HANG_SECONDS = 10
"""CPU time for one input. Traced code runs several times slower than it does for users."""
MEMORY_CAP = 2 * 1024**3
LONGEST_INPUT = 400_000


def spent() -> float:
    """CPU time, with that of the processes that read workbooks."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


class Hang(BaseException):
    pass


@dataclass
class Run:
    name: str
    read: Callable[[bytes], None]
    refusal: type[Exception]
    folder: Path
    seconds: int
    sound: list[bytes]
    """The seeds, and other inputs that were taken."""
    began: float = field(default_factory=spent)
    counts: Counter[str] = field(default_factory=Counter)
    finds: set[str] = field(default_factory=set)
    slowest: float = 0

    def one(self, data: bytes) -> None:
        began = spent()
        if began - self.began > self.seconds:
            self._end()
        try:
            signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
            self.read(data)
            self.counts["read"] += 1
            self.sound.append(data)
        except self.refusal:
            self.counts["refused"] += 1
        except BaseException as error:  # A panic in a Rust library is no Exception.
            self.counts["failed"] += 1
            self._keep(data, error)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        self.slowest = max(self.slowest, spent() - began)

    def _keep(self, data: bytes, error: BaseException) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        last = next((frame for frame in reversed(frames) if "counterfire" in Path(frame.filename).parts), frames[-1])
        find = f"{type(error).__name__}-{Path(last.filename).stem}-{last.name}"
        if find not in self.finds:
            self.finds.add(find)
            (self.folder / f"{find}.input").write_bytes(data)
            (self.folder / f"{find}.txt").write_text(traceback.format_exc(), encoding="utf-8", errors="replace")
            print(f"{self.name}: {find}: {str(error)[:150]!a}", flush=True)

    def _end(self) -> None:
        tally = ", ".join(f"{self.counts[outcome]:,} {outcome}" for outcome in ("read", "refused", "failed"))
        print(f"{self.name}: {self.counts.total():,} inputs in {self.seconds} CPU-seconds: {tally}", end="")
        print(f"; the slowest took {self.slowest:.1f} s", flush=True)
        os._exit(bool(self.finds) or not self.counts["read"])


def _hang(*_: object) -> None:
    raise Hang(f"over {HANG_SECONDS} CPU-seconds")


def main(name: str, seconds: int, folder: Path) -> None:
    with atheris.instrument_imports(include=["counterfire"]):
        from counterfire import BadInput
        from counterfire.api import catalogue
        from tools.trials import fuzz_mutation, fuzz_readers, fuzz_seeds

        catalogue.titles()
    (corpus := folder / "corpus").mkdir(exist_ok=True)
    seeds = list(fuzz_seeds.SEEDS[name]())
    for number, seed in enumerate(seeds):
        fuzz_readers.READ[name](seed)
        (corpus / f"seed-{number}").write_bytes(seed)
    mutator = fuzz_mutation.Mutator(seeds, lambda data: atheris.Mutate(data, len(data) + 100))

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        # Most of libFuzzer's corpus is refused at an early check, and one more change seldom mends that.
        luck = Random(seed)
        return mutator.mutated(luck.choice([data, luck.choice(seeds), luck.choice(run.sound)]), luck)[:most]

    signal.signal(signal.SIGPROF, _hang)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    flags = [f"-max_len={LONGEST_INPUT}", "-timeout=300", "-mutate_depth=1", f"-artifact_prefix={folder}/"]
    run = Run(name, fuzz_readers.READ[name], BadInput, folder, seconds, seeds.copy())
    atheris.Setup([name, *flags, str(corpus)], run.one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
