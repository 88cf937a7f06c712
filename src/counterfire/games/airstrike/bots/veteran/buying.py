"""Buying a force that answers the enemy's or, if he has yet to buy, whatever he might."""

from math import exp
from random import Random

from counterfire.games.airstrike.bots.veteran.kinds import kind_of, reach_of
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.placing import new_unit
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex

_ROUNDS = 4
_FANCY = 0.12
"""How much a passing fancy for a kind of unit may add to its merit."""
_SAMENESS = 0.5
"""The merit that a kind would lose by making up the whole force."""
_CRUISE_MERIT = 1.2
_OUTREACHED = 2
"""A unit that is outreached by more than this gets fewer shots."""
_RAIDERS_PACE = 7


def purchases(battle: Battle, order: Buy, open_ground: Hex, luck: Random) -> list[str]:
    """What to add to the basket."""
    trial = battle.copy()
    wares = {name: _sample(trial, name, order.side, open_ground) for name in order.on_sale(battle)}
    foes = _foes(trial, order.side, open_ground)
    edges = {name: [_edge(trial, unit, foe, open_ground) for foe, _ in foes] for name, unit in wares.items()}
    liking = {name: _FANCY * luck.random() + _fitness(battle, unit) for name, unit in wares.items()}
    whole, bought = max(1, order.purse(battle, infantry=False)[1]), list[str]()

    def merit(name: str) -> float:
        """What it adds where the force is weakest counts most."""
        fresh = sum(share * edge * exp(-lead) for (_, share), edge, lead in zip(foes, edges[name], leads, strict=True))
        return fresh + liking[name] - _SAMENESS * (1 + order.basket.count(name)) * wares[name].type.sixths / whole

    armour = [name for name in wares if wares[name].type.sixths and not wares[name].type.infantry]
    while affordable := [name for name in armour if not order.why_not_buy(battle, name)]:
        shares = [(name, wares[name].type.sixths / whole) for name in order.basket if name in armour]
        leads = [2 * sum(share * edges[name][n] for name, share in shares) for n in range(len(foes))]
        bought.append(max(affordable, key=merit))
        order = order.but(basket=(*order.basket, bought[-1]))
    return bought + _infantry(battle, order, wares)


def _infantry(battle: Battle, order: Buy, wares: dict[str, Unit]) -> list[str]:
    """Squads that can capture, if there are prizes; otherwise the most guns."""
    prizes, bought = any(unit.prize for unit in battle.enemies(order.side)), []
    squads = {name: unit.type for name, unit in wares.items() if unit.type.infantry and unit.type.sixths}
    while affordable := [name for name in squads if not order.why_not_buy(battle, name)]:
        captors = [name for name in affordable if prizes and (squads[name].jumps or squads[name].engineers)]
        bought.append(min(captors or affordable, key=lambda name: squads[name].sixths))
        order = order.but(basket=(*order.basket, bought[-1]))
    return bought


def _sample(trial: Battle, name: str, side: str, hex_: Hex) -> Unit:
    unit = new_unit(trial, name, side).but(hex=hex_)
    trial.add(unit)
    return unit


def _foes(trial: Battle, side: str, hex_: Hex) -> list[tuple[Unit, float]]:
    """Each enemy that it may meet, with its share of the enemy's points."""
    enemy = trial.opponent(side)
    foes = [(unit, float(unit.points * unit.squads)) for unit in trial.force(enemy)]
    terms = trial.setting.side(enemy)
    if terms.buy and Buy(enemy) in trial.steps:
        order = Buy(enemy)
        wares = [name for name in order.on_sale(trial) if not order.why_not_buy(trial, name)]
        samples = [unit for name in wares if not (unit := _sample(trial, name, enemy, hex_)).type.infantry]
        # A wise enemy buys what strikes first.
        likely = [(1 + min(reach_of(unit), 9)) ** 2 * bool(kind_of(trial, unit).arms) for unit in samples]
        points = order.purse(trial, infantry=False)[1] / (sum(likely) or 1)
        foes += [(unit, points * odds) for unit, odds in zip(samples, likely, strict=True)]
        foes += [(unit, unit.points) for unit in samples if unit.type.cruise_missile]
    whole = sum(points for _, points in foes) or 1
    return [(unit, points / whole) for unit, points in foes]


def _edge(trial: Battle, unit: Unit, foe: Unit, hex_: Hex) -> float:
    """From 1 to -1: how a force of such units would fare against as many points of such foes."""
    if unit.type.cruise_missile:
        return _CRUISE_MERIT * (-1 if any(weapon.beam for weapon in foe.type.weapons.values()) else 1)
    if foe.type.cruise_missile:
        return _against_a_blast(unit)
    ours, theirs = _fire(trial, unit, foe, hex_), _fire(trial, foe, unit, hex_)
    lead = _initiative(unit) - _initiative(foe)
    first = 1 / (1 + exp(-lead / 1.5))
    if abs(lead) > _OUTREACHED:
        slower = theirs if lead > 0 else ours
        slower[:] = [blow * _OUTREACHED / abs(lead) for blow in slower]
    return first * _duel(ours, theirs) - (1 - first) * _duel(theirs, ours)


def _against_a_blast(unit: Unit) -> float:
    """Planes are off the map when it comes, and lasers may stop it."""
    if any(weapon.beam for weapon in unit.type.weapons.values()):
        return 0.3
    return 0 if unit.plane else -0.4 if unit.ogre or (unit.type.defence > 2 and not unit.copter) else -0.8


def _initiative(unit: Unit) -> float:
    """What cannot move strikes first only if the enemy obliges."""
    return min(reach_of(unit), 10) + unit.type.second_move / 2 - 2 * (not unit.type.move and not unit.plane)


def _fire(trial: Battle, unit: Unit, foe: Unit, hex_: Hex) -> list[float]:
    """In each round, the share of an equal force that it would destroy."""
    kind, rounds = kind_of(trial, unit), [0.0] * _ROUNDS
    scale = max(1, foe.points * foe.squads) / max(1, unit.points * unit.squads)
    busy = 0.6 if unit.plane else 0.5 if not unit.type.move else 1
    for arm, (harm, _) in zip(kind.arms, kind.effects(trial, unit, kind_of(trial, foe), hex_), strict=True):
        for number in range(1 if arm.limited else _ROUNDS):
            rounds[number] += harm * scale * (busy if number or (not unit.type.move and not unit.plane) else 1)
    return rounds


def _duel(first: list[float], second: list[float]) -> float:
    """The first side's lead. Fire is wasted as targets run out."""
    one = other = 1.0
    for blow, answer in zip(first, second, strict=True):
        other *= exp(-blow * one / max(other, 0.5))
        one *= exp(-answer * other / max(one, 0.5))
    return one - other


def _fitness(battle: Battle, unit: Unit) -> float:
    """A transport is no fighter. A side that scores by raiding or by getting through needs speed."""
    side = battle.setting.side(unit.side)
    if unit.type.transport and not unit.type.size:
        return -0.4
    if not (side.spoils or (side.exit and side.exit.rewards)):
        return 0
    return 1 if unit.bombloads else min(1, sum(unit.type.move) / _RAIDERS_PACE) ** 2
