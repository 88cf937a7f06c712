"""Times the exact odds of an air attack of 12 dice against 15, with nothing cached."""

import statistics
import sys
import time

from counterfire.engine import odds as engine_odds
from counterfire.games.air_power.calculator import odds
from counterfire.games.air_power.rules import chances
from counterfire.games.air_power.title import TITLE

RUNS = 21
TARGET_MILLISECONDS = 50


def once() -> float:
    for cached in (*vars(engine_odds).values(), *vars(chances).values()):
        getattr(cached, "cache_clear", lambda: None)()
    started = time.process_time()
    odds(TITLE.values(), attack_dice=12, reaction="12D", cover="heavy")
    return 1000 * (time.process_time() - started)


if __name__ == "__main__":
    times = [once() for _ in range(RUNS)]
    median = statistics.median(times)
    print(f"12 dice against 15: median {median:.1f} ms of CPU, from {min(times):.1f} to {max(times):.1f}, {RUNS} runs")
    sys.exit(0 if median < TARGET_MILLISECONDS else f"over the target of {TARGET_MILLISECONDS} ms")
