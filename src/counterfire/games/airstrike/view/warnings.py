"""What a player must agree to before an order that hits his own units."""

from collections.abc import Iterable

from counterfire.gamebase.wording import listing
from counterfire.games.airstrike.rules import blast, bombs, mauve
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex


def bombload(battle: Battle, plane: Unit) -> str:
    ogres = [unit for unit in battle.at(plane.hex) if unit.ogre]
    struck = _victims(battle, bombs.bomb_strikes(battle, plane, plane.hex))
    return _hits("The bombs", plane.side, [*ogres, *struck])


def cloud(battle: Battle, aircraft: Unit, flank: Hex) -> str:
    below = [*battle.at(aircraft.hex), *battle.at(flank)]
    return _hits("The cloud", aircraft.side, _victims(battle, mauve.attacks(battle.copy(), below)))


def volley(battle: Battle, order: Volley) -> str:
    return _hits("This fire", order.side, _victims(battle, order.strikes(battle)))


def explosion(battle: Battle, side: str, centre: Hex) -> str:
    on_map = (unit for unit in battle.force(side) if unit.hex)
    caught = (unit for unit in on_map if unit.hex == centre or any(blast.strikes_on(battle, unit, centre)))
    return _hits("The blast", side, caught)


def ram(rammer: Unit) -> str:
    return "" if rammer.type.size else f"{rammer.name} will ram, and be destroyed."


def _victims(battle: Battle, strikes: Iterable[Strike]) -> list[Unit]:
    return [victim for strike in strikes for victim in strike.victims(battle)]


def _hits(what: str, side: str, victims: Iterable[Unit]) -> str:
    friends = list(dict.fromkeys(unit.name for unit in victims if unit.side == side))
    return f"{what} will hit your own {listing(friends)}." if friends else ""
