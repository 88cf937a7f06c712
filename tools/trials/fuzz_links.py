"""Turns' links to fuzz, and the devices that open them. An input is a message, or the JSON that a link would hold."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random
from unittest.mock import patch

from counterfire import BadInput
from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.service.by_link import content, exchange, inviting, legs, link_text
from counterfire.service.stored_game import StoredGame
from tests.service.devices import Device, contents, packed

_GAMES = {"airstrike/dogfight": "red", "tank-aces/scrapyard-500": "axis"}
_LINKS_A_GAME = 5
_CORRECTED = {"game": "airstrike", "values": {"units": {"gev": {"name": "Hovercraft"}}}}


def link_seeds() -> Iterator[bytes]:
    for file in _games()[0]:
        yield file.encode()
        yield json.dumps(contents(file)).encode()


def opened(data: bytes) -> GameSession:
    """On the device that waits for this link if there is one, and then on a device that has never seen the game."""
    text = packed(data) if data.startswith(b"{") else link_text.decoded(data)
    link = link_text.read(text)
    # The digests catch only accidents, so the checks behind them must hold against someone who gets them right.
    with (
        patch.object(content, "digest", lambda _: link.content),
        patch.object(legs, "position", lambda _: link.position),
    ):
        if stored := _games()[1].get((link.seed, link.number)):
            (waiting := Device()).games.store.add(stored)
            with suppress(BadInput):
                waiting.open(text)
        (device := Device()).open(text)
    session: GameSession = device.game.session
    return session.copy()


@cache
def _games() -> tuple[list[str], dict[tuple[str, int], StoredGame]]:
    """The files that were sent, and by each one's game and number that game as its receiver had it."""
    luck, files, stored = Random(1), [], {}
    corrected = catalogue.find_scenario("airstrike/dogfight", catalogue.read_overrides(_CORRECTED))
    with (
        patch.object(inviting, "randbits", luck.getrandbits),
        patch.object(exchange, "token_hex", lambda size: luck.randbytes(size).hex()),
    ):
        for scenario, seat in (*_GAMES.items(), (corrected, "blue")):
            sender, receiver = Device(), Device()
            sender.invite(scenario, seat)
            while sender.to_send and (link := link_text.read(sender.file)).number <= _LINKS_A_GAME:
                files.append(sender.file)
                if receiver.link:
                    stored[link.seed, link.number] = receiver.game
                receiver.answer(sender.file)
                sender, receiver = receiver, sender
    return files, stored
