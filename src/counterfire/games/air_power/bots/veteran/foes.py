"""The enemy as one side knows it: the units in view, guesses at the rest, and what each can still do this turn."""

from collections.abc import Iterator
from typing import NamedTuple

from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.deployment import hiding_places
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH

_SUSPICION = 0.33
"""What the fire of a hidden enemy counts for, from a place that is only a guess."""
_GETS_AN_ORDER = (0, 0.55, 0.7, 0.8)
"""The chance that a unit is activated, by the orders that its side has left."""


class Foe(NamedTuple):
    unit: Unit
    watch: int
    """The range within which it would take opportunity fire."""
    acts: float
    """The chance that it is still activated this turn."""
    likely: float = 1
    guessed: bool = False


def orders_left(battle: Battle, side: str) -> int:
    army = battle.armies[side]
    in_hand = battle.hand.dice * (battle.side == side)
    further = not army.finished or battle.side == side
    return in_hand + len(army.tray.dice) + further * (army.tray.wild + min(2, army.staff - army.stocked))


def chance_to_act(unit: Unit, orders: int) -> float:
    if unit.activated:
        return 0
    return _GETS_AN_ORDER[max(0, min(3, orders - unit.suppressed))] * (0.6 if unit.suppressed else 1)


def foes_of(battle: Battle, side: str) -> list[Foe]:
    enemy = battle.setting.enemy(side)
    orders, asks = orders_left(battle, enemy), battle.armies[enemy].asks

    def watch(unit: Unit, matter: str) -> int:
        return -1 if fire.why_silent(unit) else unit.type.range[2 if matter in asks else 1] * INCH

    foes = [Foe(unit, watch(unit, "units"), chance_to_act(unit, orders)) for unit in battle.enemies(side)]
    foes += [Foe(unit, watch(unit, "hidden"), 0, _SUSPICION, True) for unit in hidden_guesses(battle, side)]
    foes += [Foe(unit, -1, chance_to_act(unit, orders), likely, True) for unit, likely in _on_blinds(battle, enemy)]
    return foes


def hidden_guesses(battle: Battle, side: str) -> Iterator[Unit]:
    """Each hidden enemy, in cover near the objective that none of this side's units has come across."""
    enemy, goal = battle.setting.enemy(side), battle.setting.objective.middle
    found, own = battle.values.concealment.hidden_seen * INCH, battle.force(side)
    for number, name in enumerate(battle.armies[enemy].hiding):
        unit = battle.roster[name]
        places = sorted(hiding_places(battle, unit), key=lambda at: plane.distance(at, goal))[4 * number :]
        if at := next((at for at in places if all(apart(at, other.at) > found for other in own)), None):
            yield unit.but(at=at, facing=battle.toward_enemy(enemy, at), ambush=True)


def on_blinds(battle: Battle, side: str) -> list[Unit]:
    """The units of a side that are nowhere else, and so must be on its Blinds."""
    elsewhere = {*battle.units, *battle.reserves, *battle.armies[side].hiding, *(w.unit for w in battle.wrecks)}
    return [unit for unit in battle.roster.values() if unit.side == side and unit.id not in elsewhere]


def _on_blinds(battle: Battle, side: str) -> Iterator[tuple[Unit, float]]:
    """The units are dealt out among the Blinds, as any may be on any."""
    blinds = [blind for blind in battle.blinds.values() if blind.side == side]
    for number, unit in enumerate(on_blinds(battle, side) if blinds else ()):
        blind = blinds[number % len(blinds)]
        facing = battle.toward_enemy(side, blind.at)
        yield unit.but(at=blind.at, facing=facing, activated=blind.activated), 1 / (1 + blind.suppressions)
