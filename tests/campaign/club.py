"""A campaign for tests, changed as the pages change it."""

from datetime import UTC, date, datetime

from counterfire.campaign.changes import ORGANISER, Joined, Picked, Reported, TurnClosed
from counterfire.campaign.log import Log
from counterfire.campaign.players import Player
from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.settings import Settings, default_settings
from counterfire.games.tank_aces.experience import Facts

NOW = datetime(2026, 10, 1, 19, 30, tzinfo=UTC)
ANNA, BORIS, CLEO, DIETER = 1, 2, 3, 4
PLAYERS = (
    Player(name="Anna", side="allies", company="us-tank"),
    Player(name="Boris", side="axis", company="german-panzer"),
    Player(name="Cleo", side="allies"),
    Player(name="Dieter", side="axis"),
)


def facts(left=0, kills=0, survived=False, rings=0):
    return Facts(tanks_left=left, kills=kills, ace_survived=survived, ace_kills=rings)


SWEEP = facts(left=3, kills=4, survived=True)
"""Worth 6 against `facts()`, which is worth 1."""


def game(allies=SWEEP, axis=None, turn=1, route="A", winner=None, players=(ANNA, BORIS), day=1):
    a = Fighter(player=players[0], side="allies", facts=allies)
    b = Fighter(player=players[1], side="axis", facts=axis or facts())
    return Result(date=date(2026, 10, day), turn=turn, route=route, a=a, b=b, winner=winner)


class Club:
    def __init__(self, players=PLAYERS, **settings):
        self.log = Log.begin(Settings(**default_settings("Autumn").model_dump() | settings), NOW)
        for player in players:
            self.do(Joined(player=player))

    @property
    def campaign(self):
        return self.log.campaign

    @property
    def standings(self):
        return self.campaign.standings

    def do(self, change, by=ORGANISER, key=None):
        """Gives the entry's number."""
        self.log = self.log.then(change, by, NOW, key)
        return len(self.log.entries)

    def play(self, by=ANNA, **particulars):
        return self.do(Reported(result=game(**{"turn": self.campaign.turn} | particulars)), by)

    def win(self, side, route="A"):
        strong, weak = (SWEEP, facts()) if side == "allies" else (facts(), SWEEP)
        return self.play(allies=strong, axis=weak, route=route, winner=side)

    def close(self, turns=1):
        for _ in range(turns):
            self.do(TurnClosed(turn=self.campaign.turn))

    def pick(self, *abilities, player=ANNA):
        return [self.do(Picked(number=player, ability=ability), player) for ability in abilities]

    def experience(self, player=ANNA):
        return self.standings.aces[player].experience
