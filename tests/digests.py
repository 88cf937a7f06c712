"""Prints a digest for each scenario: the `regular` bots open, and random play finishes."""

import json
from itertools import islice

from counterfire import catalogue
from counterfire.api.autoplay import orders, play_out
from counterfire.api.sitting import Sitting


def digest(scenario):
    sitting = Sitting.start(scenario, seed=5)
    seats = sitting.match.rules.seats
    list(islice(orders(sitting, dict.fromkeys(seats, "regular")), 8))
    play_out(sitting, dict.fromkeys(seats, "random"))
    return sitting.match.digest()


if __name__ == "__main__":
    print(json.dumps({scenario.id: digest(scenario) for scenario in catalogue.scenarios()}))
