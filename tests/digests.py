"""Prints a digest for each scenario: the `regular` bots open, and random play follows, for as long as it is told."""

import json
import sys
from itertools import islice

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession


def digest(scenario, regular_orders, random_orders):
    session = GameSession.start(scenario, seed=5)
    seats = session.match.rules.seats
    list(islice(orders(session, dict.fromkeys(seats, "regular")), regular_orders))
    list(islice(orders(session, dict.fromkeys(seats, "random")), random_orders))
    return session.match.digest()


if __name__ == "__main__":
    print(json.dumps({scenario.id: digest(scenario, *map(int, sys.argv[1:])) for scenario in catalogue.scenarios()}))
