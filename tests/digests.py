"""Prints a digest for each scenario: the `regular` bots open, and random play follows, for as long as it is told."""

import json
import sys
from itertools import islice

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.sitting import Sitting


def digest(scenario, regular_orders, random_orders):
    sitting = Sitting.start(scenario, seed=5)
    seats = sitting.match.rules.seats
    list(islice(orders(sitting, dict.fromkeys(seats, "regular")), regular_orders))
    list(islice(orders(sitting, dict.fromkeys(seats, "random")), random_orders))
    return sitting.match.digest()


if __name__ == "__main__":
    print(json.dumps({scenario.id: digest(scenario, *map(int, sys.argv[1:])) for scenario in catalogue.scenarios()}))
