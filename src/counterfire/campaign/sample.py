"""A made-up club, half way through its campaign, to look round in."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from counterfire.campaign.changes import AnyChange, Reported, TurnClosed
from counterfire.campaign.players import Player
from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.terms import ROUTES, Side
from counterfire.games.tank_aces.experience import Facts

NAME = "Sample campaign"
_ALLIES = {"Alder": "Hart", "Birch": "Doyle", "Cedar": "Nowak"}
_AXIS = {"Larch": "Brandt", "Maple": "Keller", "Rowan": "Vogel"}
_NIGHTS = (1, 1, 1, 2, 2)
"""The turn of each club night."""


def players() -> list[Player]:
    allies = [Player(name=name, ace=ace, side="allies", company="us-tank") for name, ace in _ALLIES.items()]
    return allies + [Player(name=name, ace=ace, side="axis", company="german-panzer") for name, ace in _AXIS.items()]


def changes(today: date) -> Iterator[AnyChange]:
    """Everyone has played each week, against each rival in turn."""
    luck, a_side = Random(1), len(_ALLIES)
    for night, turn in enumerate(_NIGHTS):
        if night and turn != _NIGHTS[night - 1]:
            yield TurnClosed(turn=turn - 1)
        when = today - timedelta(weeks=len(_NIGHTS) - night)
        for number in range(a_side):
            losses = luck.randint(1, 5), luck.randint(1, 5)
            a = _fighter(luck, number + 1, "allies", *losses)
            b = _fighter(luck, a_side + 1 + (number + night) % a_side, "axis", *reversed(losses))
            yield Reported(result=Result(date=when, turn=turn, route=luck.choice(ROUTES), a=a, b=b))


def _fighter(luck: Random, player: int, side: Side, lost: int, kills: int) -> Fighter:
    facts = Facts(tanks_left=5 - lost, kills=kills, ace_survived=lost < 4, ace_kills=luck.randint(0, kills))
    return Fighter(player=player, side=side, facts=facts)
