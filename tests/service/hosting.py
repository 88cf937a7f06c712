"""The least that a host of the service needs: a store in memory, and bots that think in the caller's thread."""

import json
import pickle
import time

from counterfire.api import catalogue
from counterfire.service import invitations, seat_actions, starting
from counterfire.service.errors import NoSuchGame, Stale
from counterfire.service.link_secrets import hashed, new_secret
from counterfire.service.live import GONE, Page
from counterfire.service.ports import Listing, Message
from counterfire.service.seat_actions import Answer, Order, StandIn
from counterfire.service.viewer import Turn


class MemoryStore:
    def __init__(self):
        self.games, self.said = {}, {}

    def add(self, game):
        self.games[game.id], self.said[game.id] = game, []

    def get(self, game_id):
        if game_id not in self.games:
            raise NoSuchGame
        return self.games[game_id]

    def find(self, link, expected=None):
        return self.get(next((game.id for game in self.linked_by([link])), ""))

    def save(self, change):
        before, after, note = change
        if self.revisions([before.id]) != {before.id: before.revision}:
            raise Stale
        self.games[after.id] = after
        if note:
            self.say(after.id, "", note, float("inf"))

    def remove(self, game_id):
        del self.games[self.get(game_id).id]

    def revisions(self, ids):
        return {game.id: game.revision for game in self.games.values() if game.id in ids}

    def running(self):
        return [_listing(game) for game in self.games.values() if not game.over]

    def linked_by(self, links):
        return [_listing(game) for game in self.games.values() if game.seating.links & set(map(hashed, links))]

    def say(self, game_id, seat, text, most):
        if room := game_id in self.games and len(said := self.said[game_id]) < most:
            said.append(Message(len(said) + 1, seat, text, time.time()))
        return room

    def chat(self, game_id, most):
        return self.said[game_id][-most:]


def _listing(game):
    session = game.session
    waiting = list(session.match.waiting)
    return Listing(game.id, Listing.title_of(session), game.seating, session.status, waiting, game.over, game.updated)


class InlineRunner:
    """It does nothing until `work` is called, so a test decides when the bots think."""

    def __init__(self):
        self.due = []

    def warm_up(self, slow):
        pass

    def run(self, job, slow, done):
        self.due.append(lambda: done(pickle.loads(pickle.dumps(job))))

    def call_later(self, seconds, call):
        self.due.append(call)

    def work(self):
        while self.due:
            self.due.pop(0)()


class Visitor:
    """One link, with its page open."""

    def __init__(self, games, link):
        self.games, self.link, self.heard = games, link, []
        viewer = games.viewer(link)
        self.seat = next(iter(viewer.seats), None)
        games.live.join(viewer.game.id, Page(link, viewer.seats, viewer.game.revision, self.heard.append))

    @classmethod
    def starting(cls, games, opponent, seat="blue"):
        return cls(games, starting.start(games, catalogue.built_in("airstrike/first-strike"), seat, opponent, "Anna"))

    def joined_by(self, name):
        (invitation,) = (place["invitation"] for place in self.position["company"]["places"].values() if place["open"])
        return Visitor(self.games, invitations.join(self.games, invitation, new_secret(), name))

    @property
    def game(self):
        return self.games.find(self.link)

    @property
    def position(self):
        return json.loads(self.games.look(self.link))

    @property
    def chat(self):
        return [message["text"] for message in self.last("chat")]

    @property
    def dismissed(self):
        return self.heard[-1] is GONE

    def last(self, key):
        return next((message[key] for message in map(json.loads, reversed(self.heard)) if key in message), None)

    def do(self, action, form=Turn, **more):
        turn = form(**{"seat": self.seat, "revision": self.game.revision} | more)
        return json.loads(self.games.act(self.link, turn, action))

    def order(self, *choices, **more):
        return self.do(seat_actions.give_order, Order, choices=list(choices), **more)

    def ask_to_take_back(self):
        return self.do(seat_actions.ask_to_take_back)

    def answer(self, agree):
        return self.do(seat_actions.answer, Answer, agree=agree)

    def stand_in(self, at, computer=True):
        return self.do(seat_actions.stand_in, StandIn, at=at, computer=computer)
