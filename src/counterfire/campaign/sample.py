"""A made-up club, half way through its campaign, to look round in."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from counterfire.campaign.changes import AnyChange, Listed, Reported, TurnClosed
from counterfire.campaign.forces import Force, Platoon, diagram_platoon
from counterfire.campaign.players import Player
from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.terms import ROUTES, Side
from counterfire.games.tank_aces.buying import Purchase, misfit, offers
from counterfire.games.tank_aces.companies import arsenal
from counterfire.games.tank_aces.experience import Facts

NAME = "Sample campaign"
_ALLIES = {"Alder": "Hart", "Birch": "Doyle", "Cedar": "Nowak"}
_AXIS = {"Larch": "Brandt", "Maple": "Keller", "Rowan": "Vogel"}
_NIGHTS = (1, 1, 1, 2, 2)
"""The turn of each club night."""
_TANKS = ("sherman-76", "sherman-75", "sherman-76", "panzer-iv-h", "stug-iii-g", "panzer-iv-h")
_PLATOONS = {1: (5,), 2: (4, 3)}
"""How many tanks each platoon has, by turn."""


def players() -> list[Player]:
    allies = [Player(name=name, ace=ace, side="allies", company="us-tank") for name, ace in _ALLIES.items()]
    return allies + [Player(name=name, ace=ace, side="axis", company="german-panzer") for name, ace in _AXIS.items()]


def changes(today: date) -> Iterator[AnyChange]:
    """Everyone has played each week, against each rival in turn."""
    luck, a_side = Random(1), len(_ALLIES)
    for night, turn in enumerate(_NIGHTS):
        if night and turn != _NIGHTS[night - 1]:
            yield TurnClosed(turn=turn - 1)
        if night == _NIGHTS.index(turn):
            yield from _lists(turn)
        when = today - timedelta(weeks=len(_NIGHTS) - night)
        for number in range(a_side):
            losses = luck.randint(1, 5), luck.randint(1, 5)
            a = _fighter(luck, number + 1, "allies", *losses)
            b = _fighter(luck, a_side + 1 + (number + night) % a_side, "axis", *reversed(losses))
            yield Reported(result=Result(date=when, turn=turn, route=luck.choice(ROUTES), a=a, b=b))


def _lists(turn: int) -> Iterator[Listed]:
    for number, (player, tank) in enumerate(zip(players(), _TANKS, strict=True), 1):
        platoons = (_platoon(player, (tank,) * count) for count in _PLATOONS[turn])
        yield Listed(number=number, force=Force(platoons=tuple(platoons), ace_in=0))


def _platoon(player: Player, tanks: tuple[str, ...]) -> Platoon:
    known = arsenal()
    combat = (name for box, name in offers(known, player.company) if box.role == "combat")
    name = next(name for name in combat if not misfit(known, known.platoons[name], tanks))
    return diagram_platoon(known, player.company, name, Purchase(role="combat", tanks=tanks))


def _fighter(luck: Random, player: int, side: Side, lost: int, kills: int) -> Fighter:
    facts = Facts(tanks_left=5 - lost, kills=kills, ace_survived=lost < 4, ace_kills=luck.randint(0, kills))
    return Fighter(player=player, side=side, facts=facts)
