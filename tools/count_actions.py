"""Count the actions that a turn takes on the page: `python -m tools.count_actions [SCENARIO] [GAMES]`.

`regular` plays every seat. We find the fewest clicks, drags and confirmations that give its orders through what the
screens offer. Setting up is left out, as are questions with one answer and turns in which a side only reacts.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import groupby
from statistics import mean, quantiles
from typing import Any, NamedTuple

from counterfire.api import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.session import GameSession
from counterfire.engine.view import View, view
from counterfire.gamebase.scene import Offer, Scene
from counterfire.service import screens

Choices = tuple[str, ...]
FIRST_SEED = 500


class Order(NamedTuple):
    before: GameSession
    seat: str
    choices: Choices
    turn: str
    whose_turn: str


def gestures(scene: Scene, wanted: Choices) -> Iterator[tuple[Offer, bool]]:
    """Every click, and every drag or tap that ends at a place which the orders name, with whether it is a drag."""
    yield from ((offer, False) for offer in scene.offers())
    parts: list[Any] = [*scene.pieces, *scene.over]
    for drag in filter(None, (scene.tap, *(part.drag for part in parts))):
        for drop in (choice for choice in wanted if choice.startswith(drag.drop.partition("{")[0])):
            yield replace(drag.offer, choices=(*drag.offer.choices, drop)), drag is not scene.tap


def _reached(orders: Sequence[Order], given: int, draft: Choices) -> tuple[int, Choices] | None:
    """How many orders are given and what is left drafted, or None if the draft has strayed from them.

    A group's members may be picked in any order, and one that is not wanted may be picked and then dropped.
    """
    number, rest = given, draft
    while number < len(orders) and sorted(rest[: len(own := orders[number].choices)]) == sorted(own):
        number, rest = number + 1, rest[len(own) :]
    if not rest:
        return number, ()
    wanted = orders[number].choices if number < len(orders) else ()
    return (given, draft) if all(choice in wanted or choice.startswith("with ") for choice in rest) else None


def fewest_actions(orders: Sequence[Order]) -> int:
    """For orders that one seat gives in a row, as one gesture may settle an order and begin the next."""
    queue: list[tuple[int, int, Choices, bool]] = [(0, 0, (), False)]
    seen = set()
    while queue:
        actions, given, draft, dropped = heappop(queue)
        if given == len(orders):
            return actions
        if (key := (given, dropped and bool(draft), *sorted(draft))) in seen:
            continue
        seen.add(key)
        session, seat = orders[given][:2]
        start = {"screen": screens.screen(session, view(session.match, seat))} if not draft else None
        if not (screen := (start or screens.draft(session, seat, draft)).get("screen")):
            continue
        scene, wanted = screen["scene"], tuple(choice for own in orders[given:] for choice in own.choices)
        unasked = scene.after_drop if dropped and draft else None
        folded = [button.offer for button in scene.buttons if button.folded]
        for offer, drag in [(unasked, False)] if unasked else gestures(scene, wanted):
            kept = _reached(orders, given, (*draft, *offer.settle)) if offer.settle else (given, draft)
            if kept and (after := _reached(orders, kept[0], (*(() if offer.restart else kept[1]), *offer.choices))):
                heappush(queue, (actions + (not unasked) + bool(offer.warning) + (offer in folded), *after, drag))
    raise LookupError(f"the page cannot give {[order.choices for order in orders]}")


def orders_of(scenario: str, seed: int) -> Iterator[Order]:
    played, session = (GameSession.start(catalogue.built_in(scenario), seed) for _ in range(2))
    play_out(played, dict.fromkeys(played.match.rules.seats, "regular"))
    choices: Choices = ()
    for row in (row for row in played.match.rows if row.seat):
        choices += (row.choice,)
        if row.draft:
            continue
        scene = session.title.scene(View(session.match.rules.mask(session.match.state, None), None))
        if any(map(str.isdigit, scene.turn)) and (choices[1:] or view(session.match, row.seat).choices[1:]):
            for given in _as_offered(session, choices):
                yield Order(session, row.seat, given, scene.turn, scene.seat)
        session, choices = session.after(row.seat, choices), ()


def _as_offered(session: GameSession, choices: Choices) -> list[Choices]:
    """Air Power's page saves 6s one at a time, since together they would buy less."""
    verb, _, dice = choices[0].partition(" ")
    sixes = verb == "restock" and dice.isdigit() and session.match.state.hand.face == 6
    return [("restock 1",)] * int(dice) if sixes else [choices]


def turns(scenario: str, seed: int) -> Iterator[tuple[str, int]]:
    """Each seat's actions in each turn of one game."""
    orders, actions = list(orders_of(scenario, seed)), Counter[tuple[str, str]]()
    for key, run in groupby(orders, lambda order: (order.seat, order.turn)):
        actions[key] += fewest_actions(list(run))
    active = {(order.whose_turn, order.turn) for order in orders}
    yield from ((seat, count) for (seat, turn), count in actions.items() if (seat, turn) in active)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario", nargs="?", default="air-power/village")
    parser.add_argument("games", nargs="?", type=int, default=20)
    given = parser.parse_args()
    counted = [turn for seed in range(FIRST_SEED, FIRST_SEED + given.games) for turn in turns(given.scenario, seed)]
    for side in sorted({seat for seat, _ in counted}):
        counts = [count for seat, count in counted if seat == side]
        low, middle, high = quantiles(counts)
        print(f"{side}: {len(counts)} turns, mean {mean(counts):.1f}, median {middle:g}, quartiles {low:g}, {high:g}")


if __name__ == "__main__":
    main()
