"""Which games can be played by link, and beginning one on this device."""

from collections.abc import Mapping
from secrets import randbits
from typing import Any

from counterfire.api.scenario import Scenario, settle_options
from counterfire.api.session import GameSession
from counterfire.engine import BadInput, Json
from counterfire.files.records import Header
from counterfire.gamebase.title import OptionValue, Title
from counterfire.service.by_link.exchange import Exchange, fresh_value
from counterfire.service.games import GameService
from counterfire.service.link_secrets import hashed, new_secret
from counterfire.service.seating import Place, Seating
from counterfire.service.stored_game import StoredGame

_SEED_BITS = 128
"""Fewer than other games have, since every link carries the seed."""
_NEEDS_A_SERVER = (
    "This scenario cannot be played by link, which is for two players with nothing to hide from each other, as both "
    "devices hold the whole game. Play it on a club's server."
)


def can_be_played(scenario: Scenario) -> bool:
    return _options(scenario.title, scenario.content, len(scenario.briefing.seats)) is not None


def check_playable(session: GameSession) -> None:
    needed = _options(session.title, session.header.content, len(session.match.rules.seats))
    if needed is None or not needed.items() <= session.header.options.items():
        raise BadInput(_NEEDS_A_SERVER)


def invite(games: GameService, scenario: Scenario, seat: str, name: str, options: Mapping[str, object]) -> str:
    needed = scenario.title.link_options(scenario.content) or {}
    session = GameSession.start(scenario, _new_seed(), {**options, **needed})
    check_playable(session)
    return _begin(games, session, seat, (name, ""))


def invite_again(games: GameService, game: StoredGame, exchange: Exchange, header: Header) -> str:
    """A rematch, with the sides swapped."""
    session = GameSession.from_header(header.model_copy(update={"seed": f"{_new_seed():x}"}))
    places = game.seating.places
    names = places[exchange.seat].name, places[exchange.friend].name
    return _begin(games, session, exchange.friend, names, exchange.address)


def sit_down(games: GameService, session: GameSession, exchange: Exchange, names: tuple[str, str]) -> str:
    """The names are the player's and the friend's. As at one screen, the game's id is its link."""
    link = new_secret()
    places = {exchange.seat: Place(name=names[0], link=hashed(link)), exchange.friend: Place(name=names[1])}
    in_order = {seat: places[seat] for seat in session.match.rules.seats}
    seating = Seating(places=in_order, watch=new_secret(), pace="link", exchange=exchange)
    return games.add(StoredGame.new(session, seating, link)).id


def unusual_options(session: GameSession) -> dict[str, OptionValue]:
    usual = settle_options(session.title, session.header.content, {})
    return {key: value for key, value in session.header.options.items() if value != usual.get(key)}


def _begin(games: GameService, session: GameSession, seat: str, names: tuple[str, str], address: str = "") -> str:
    session.check_seat(seat)
    (friend,) = set(session.match.rules.seats) - {seat}
    seed, begun = session.header.seed, session.match.length
    exchange = Exchange(seed=seed, seat=seat, friend=friend, begun=begun, fresh=fresh_value(), address=address)
    return sit_down(games, session, exchange, names)


def _options(title: Title[Any], content: Json, seats: int) -> Mapping[str, OptionValue] | None:
    """A battle that counts in a campaign belongs on that campaign's server."""
    return title.link_options(content) if seats == 2 and not content.get("link") else None


def _new_seed() -> int:
    return randbits(_SEED_BITS) or 1
