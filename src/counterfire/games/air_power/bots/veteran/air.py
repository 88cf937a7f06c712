"""Aircraft: which enemy to strike, when to search instead, and what flak is worth."""

from functools import lru_cache
from typing import NamedTuple

from counterfire.games.air_power.attack import Attack, air_attack
from counterfire.games.air_power.bots.veteran import effects, spending
from counterfire.games.air_power.bots.veteran.foes import on_blinds
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.dice import Opposed, Pool
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import chances
from counterfire.games.air_power.rules.air_attack import PlanAttack, flight_against, visible
from counterfire.games.air_power.rules.deployment import hiding_places
from counterfire.games.air_power.rules.flak import known_flak
from counterfire.games.air_power.rules.reconnaissance import hiding_dice, likely_places
from counterfire.games.air_power.rules.shots import closest_friends
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.state import Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_AIR_POWER_DIE = 0.09
"""What one is worth for each turn that is left."""
_FOUND = 0.1
"""What it is worth to reveal an enemy unit."""
_MOST_GUNS = 4
"""The flak that is reckoned with. Few aircraft get past more."""


class Mission(NamedTuple):
    worth: float
    choice: str


@lru_cache(maxsize=512)
def _through(setting: Setting, sortie: Sortie, guns: tuple[int, ...]) -> tuple[float, dict[int, float]]:
    """The chance that an aircraft is shot down, and of each number of dice with which it may get through."""
    downed, dice = 0.0, dict[int, float]()
    for end, chance in chances.through_flak(setting.values, sortie, guns).items():
        downed += float(chance) * end.dispersed
        if end.flies_on:
            dice[end.dice_left] = dice.get(end.dice_left, 0) + float(chance)
    return downed, dice


@lru_cache(maxsize=1024)
def _strays_and_suppressions(attack: Attack) -> tuple[float, float]:
    ends = chances.endings(attack).items()
    return (
        sum(float(chance) for end, chance in ends if end.friendly_fire),
        sum(float(chance) * min(3, end.suppressions) for end, chance in ends),
    )


def _guns(outlook: Outlook, at: Point) -> tuple[int, ...]:
    return tuple(gun.type.flak for gun in known_flak(outlook.battle, outlook.side, at))[:_MOST_GUNS]


def _lost(outlook: Outlook, side: str) -> float:
    return _AIR_POWER_DIE * outlook.stakes.turns_left * (outlook.battle.armies[side].air_power_dice > 1)


def worth_of_bombarding(outlook: Outlook, attack: Attack, target: Unit | Blind) -> float:
    """Each suppression on a Blind costs the enemy an order, unless it is a dummy."""
    if isinstance(target, Unit):
        foe = next(foe for foe in outlook.foes if foe.unit.id == target.id)
        return outlook.worth_of_hitting(effects.of_attack(attack, target), foe)
    battle = outlook.battle
    held = len(on_blinds(battle, target.side)) / sum(blind.side == target.side for blind in battle.blinds.values())
    return outlook.weights.pin * _strays_and_suppressions(attack)[1] * min(1, held / 2.5) / (1 + target.suppressions)


def strike_worth(outlook: Outlook, target: Unit | Blind, sortie: Sortie) -> float:
    """It allows for the flak in view, and for the friend on whom the bombs may fall."""
    battle = outlook.battle
    downed, through = _through(battle.setting, sortie, _guns(outlook, target.at))
    victim, worth = battle.as_target(target) if isinstance(target, Unit) else None, 0.0
    friends = closest_friends(battle, outlook.side, target.at)[:1]
    for dice, chance in through.items():
        attack = air_attack(battle.values, dice, victim)
        worth += chance * worth_of_bombarding(outlook, attack, target)
        for friend in friends:
            stray = air_attack(battle.values, dice, battle.as_target(friend))._replace(stray_needs=0)
            worth -= (
                chance * _strays_and_suppressions(attack)[0] * outlook.harm(effects.of_attack(stray, friend), friend)
            )
    return worth - downed * _lost(outlook, outlook.side)


def best_strike(outlook: Outlook) -> Mission | None:
    battle, side = outlook.battle, outlook.side
    targets = filter(None, map(battle.piece, visible(battle, side)))
    worths = ((strike_worth(outlook, each, flight_against(battle, side, each).sortie), each.id) for each in targets)
    return max((Mission(worth, f"target {name}") for worth, name in worths), default=None)


def helped(outlook: Outlook, attack: PlanAttack) -> list[str]:
    """The choice that adds a Wild Die to an attack, if that is worth its price."""
    flight, target = outlook.battle.flight, outlook.battle.piece(attack.target)
    if attack.wild or not (flight and target):
        return []
    stronger = flight.sortie._replace(dice=flight.sortie.dice + 1)
    return spending.added(
        outlook, strike_worth(outlook, target, stronger) - strike_worth(outlook, target, flight.sortie)
    )


def under_flak(outlook: Outlook) -> bool:
    """Whether flak in view covers any enemy."""
    return any(_guns(outlook, foe.unit.at) for foe in outlook.foes if not foe.guessed)


def best_search(outlook: Outlook) -> Mission:
    return max(
        Mission(_search_worth(outlook, at), f"over {plane.write_point(at)}")
        for at in likely_places(outlook.battle, outlook.side)
    )


def _search_worth(outlook: Outlook, at: Point) -> float:
    """Hidden units are thought likelier to be near the objective."""
    battle, enemy, values = outlook.battle, outlook.stakes.enemy, outlook.battle.values
    reach, found = values.air.recon_range * INCH, 0.0

    def finds(place: Point) -> float:
        contest = Opposed(Pool(values.air.recon_dice, values.fire.needs), hiding_dice(battle, place, vehicle=False))
        return float(chances.wins(contest)) if apart(place, at) <= reach else 0

    if blinds := [blind for blind in battle.blinds.values() if blind.side == enemy]:
        found += len(on_blinds(battle, enemy)) * sum(finds(blind.at) for blind in blinds) / len(blinds)
    if hiding := battle.armies[enemy].hiding:
        odds = {
            place: 1 / (6 + outlook.stakes.way(place)) for place in hiding_places(battle, battle.roster[hiding[0]])[::3]
        }
        found += len(hiding) * sum(share * finds(place) for place, share in odds.items()) / (sum(odds.values()) or 1)
    kind = values.aircraft[battle.setting.sides[outlook.side].aircraft]
    sortie = Sortie(values.air.recon_dice, kind.reaction, kind.cohesion)
    downed, through = _through(battle.setting, sortie, _guns(outlook, at))
    worth = _FOUND * found * sum(through.values()) * min(1, (outlook.stakes.turns_left + 0.5) / 2)
    return worth - downed * _lost(outlook, outlook.side)


def flak_worth(outlook: Outlook, gun: Unit) -> float:
    """What a gun's fire would save of the attack that is coming in, and cost the enemy."""
    battle, flight = outlook.battle, outlook.battle.flight
    assert flight
    target = next((unit for unit in outlook.friends if unit.at == flight.at), None)

    def harm(dice: int) -> float:
        if not target:
            return 0.03 * dice
        return outlook.harm(
            effects.of_attack(air_attack(battle.values, dice, battle.as_target(target)), target), target
        )

    downed, through = _through(battle.setting, flight.sortie, (gun.type.flak,))
    saved = harm(flight.sortie.dice_left) - sum(chance * harm(dice) for dice, chance in through.items())
    return saved + downed * _lost(outlook, flight.side)
