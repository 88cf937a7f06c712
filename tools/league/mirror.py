"""Plays `veteran` for the league. An earlier version of Counterfire runs this, so it uses only names that all have."""

import json
import sys

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice
from counterfire.files.gc_pause import gc_seldom


def answer(session: GameSession, played: list[tuple[str, list[str]]], seat: str) -> list[str]:
    """Its next choices, or none if it cannot follow the game."""
    try:
        for other, choices in played:
            for choice in choices:
                session.match.play(choice, other)
    except IllegalChoice:
        return []
    return next((choices for _, choices in orders(session, {seat: "veteran"})), [])


@gc_seldom()
def main() -> None:
    for request in map(json.loads, sys.stdin):
        if "scenario" in request:
            scenario = catalogue.find_scenario(request["scenario"])
            session = GameSession.start(scenario, request["seed"], request["options"])
            print(json.dumps(session.record().decode()), flush=True)
        else:
            print(json.dumps(answer(session, **request)), flush=True)


if __name__ == "__main__":
    main()
