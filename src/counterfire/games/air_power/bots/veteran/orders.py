"""The orders that a side could give, and what each would gain over leaving its units as they are."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from counterfire.engine import outcomes
from counterfire.games.air_power.bots.veteran import blinds, effects, places
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.bots.veteran.stakes import pace
from counterfire.games.air_power.dice import Opposed
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import artillery, assault, charge, groups
from counterfire.games.air_power.rules.rolls import opposed
from counterfire.games.air_power.state import Blind, Unit
from counterfire.space.plane import INCH

_LEAST_GAIN = 0.015
_ZEAL = 1.15
"""A fight is worth more than its harm, as the winner moves on."""
_HELD_BACK = 0.04
"""The share of a unit's gain that is lost for each inch by which its group is slower."""


class Order(NamedTuple):
    gain: float
    dice: int
    units: tuple[str, ...]
    choices: tuple[str, ...]
    reason: str


class Gains(NamedTuple):
    """What an order is likely to gain for one unit."""

    unit: Unit
    standing: float
    """If it fires from where it is."""
    moving: tuple[float, ...]
    """With a single, double or triple move."""


def gains(outlook: Outlook, unit: Unit, longest: int) -> Gains:
    battle, stakes = outlook.battle, outlook.stakes
    if unit.id in battle.reserves:
        unit = places.at_the_edge(battle, unit)
        spots = places.entries(battle, unit, round(pace(unit) * INCH), 2)
        gain = max(outlook.judge(unit, at).worth for at in spots) - stakes.progress(unit, unit.at)
        return Gains(unit, 0, (gain + outlook.weights.urge * pace(unit) / 2,))
    if unit.id in battle.units:
        idle = outlook.judge(unit, unit.at).worth
    else:
        unit = unit.but(
            ambush=unit.id in battle.armies[unit.side].hiding, facing=battle.toward_enemy(unit.side, unit.at)
        )
        idle = outlook.concealed(unit, unit.at) + outlook.weights.patience * bool(stakes.turns_left)
    standing = best = outlook.judge(unit, unit.at, 1).worth - idle
    moving = []
    for moves in range(1, (longest if unit.type.move else 1) + 1):
        inches = (pace(unit) - 0.5) * moves if not unit.suppressed else 3 * moves
        spots = places.sketch(outlook, unit, round(inches * INCH), dash=moves > 1)
        if moves > 1:
            spots = [at for at in spots if apart(at, unit.at) > (inches - pace(unit)) * INCH]
        best = max([best - 0.02 * (moves > 1), *(outlook.judge(unit, at, moves).worth - idle for at in spots)])
        moving.append(best)
    return Gains(unit, standing, tuple(moving))


def group_orders(outlook: Outlook, ready: list[Gains]) -> Iterator[Order]:
    """Under each leader, the best group for each length of move, and the best for standing fire."""
    battle = outlook.battle
    keen = [each for each in ready if max(each.moving) > _LEAST_GAIN]
    for leader in keen:
        reserve, name = leader.unit.id in battle.reserves, leader.unit.id
        near = [
            each
            for each in keen
            if each is not leader
            and (each.unit.id in battle.reserves) == reserve
            and groups.within_command(battle, leader.unit, each.unit)
        ]
        for moves in range(1, len(leader.moving) + 1):
            alike = [each for each in near if bool(each.unit.type.move) == bool(leader.unit.type.move)]
            worths = {each.unit.id: each.moving[moves - 1] for each in alike if each.moving[moves - 1 :]}
            group = _keenest(outlook, leader, worths, alike)
            slowest = min(pace(each.unit) for each in group)
            gain = sum(
                each.moving[moves - 1]
                - (each.moving[moves - 1] - each.standing) * _HELD_BACK * (pace(each.unit) - slowest)
                for each in group
            )
            reason = "These reserves are needed on the table." if reserve else _reason(group, moves)
            yield _order(gain, moves, group, "commit" if reserve else f"move {moves}", reason)
        if not leader.unit.type.move and name not in battle.reserves:
            group = _keenest(outlook, leader, {each.unit.id: each.standing for each in near}, near)
            yield _order(sum(each.standing for each in group), 1, group, "move 1", _reason(group, 1))


def _keenest(outlook: Outlook, leader: Gains, worths: dict[str, float], near: list[Gains]) -> list[Gains]:
    group = [leader]
    for each in sorted(near, key=lambda each: -worths.get(each.unit.id, 0)):
        room = groups.most_in_group(outlook.battle, (other.unit for other in (*group, each)))
        if worths.get(each.unit.id, 0) > _LEAST_GAIN and len(group) < room:
            group.append(each)
    return group


def _order(gain: float, dice: int, group: list[Gains], verb: str, reason: str) -> Order:
    leader, *others = names = tuple(each.unit.id for each in group)
    return Order(gain, dice, names, (f"order {leader}", *(f"with {name}" for name in others), verb), reason)


def _reason(group: list[Gains], moves: int) -> str:
    who = "This group" if group[1:] else "This unit"
    if moves > 1:
        return f"{who} gains enough by a longer move to be worth {moves} dice."
    if 2 * sum(each.standing for each in group) > sum(each.moving[0] for each in group):
        return f"{who} has shots that are worth an order now."
    return f"{who} has much to gain by moving."


def blind_orders(outlook: Outlook, blind: Blind, longest: int) -> Iterator[Order]:
    """To steady it, to move it, or to reveal it and send its units in."""
    name, units = blind.id, blinds.load(outlook.battle, blind)
    if blind.suppressions:
        gain = outlook.weights.pin * (1.2 if blind.suppressions <= len(units) else 0.5 if units else 0)
        yield Order(gain, 1, (name,), (f"order {name}", "unsuppress"), "A suppressed Blind hardly moves.")
    if blind.suppressions or blind.activated:
        return
    for moves in range(1, min(2, longest) + 1):
        choices, reason = (f"order {name}", f"move {moves}"), "The Blind can take up a better place unseen."
        yield Order(blinds.gain(outlook, blind, moves), moves, (name,), choices, reason)
    if units and any(not foe.guessed for foe in outlook.foes):
        gain = sum(gains(outlook, unit, 1).moving[0] for unit in units)
        yield Order(gain, 1, (name,), (f"reveal {name}",), "Its units can do more now by fighting than by hiding.")


def steadying(outlook: Outlook, unit: Unit, then_moves: bool) -> Order:
    """A steadied unit can fire again, is harder to hurt, and may still join a group."""
    steady = unit.but(suppressed=False)
    gain = outlook.judge(steady, unit.at).worth - outlook.judge(unit, unit.at).worth
    gain += outlook.weights.pin * bool(outlook.stakes.turns_left) * (1 if unit.type.move else 0.8)
    if then_moves and not unit.activated:
        gain += 0.6 * max(0, gains(outlook, steady, 1).moving[0])
    reason = "A suppressed unit cannot fire, hardly moves, and is easier to hurt."
    return Order(gain, 1, (unit.id,), (f"order {unit.id}", "unsuppress"), reason)


@lru_cache(maxsize=32)
def _successes(contest: Opposed) -> tuple[float, ...]:
    """The chance of at least one net success, at least two, and so on."""
    ends = outcomes(contest).items()
    return tuple(sum(float(chance) for end, chance in ends if end.margin >= least) for least in range(1, 5))


def rally(outlook: Outlook, leader: Unit, idle: list[Unit]) -> Order:
    """`idle` are the disrupted units that have nothing better to do."""
    battle, points = outlook.battle, []
    near = (unit for unit in idle if unit.id != leader.id and groups.within_command(battle, leader, unit))
    group = [leader, *near][: battle.values.command.group]
    for unit in group:
        worth, cohesion = outlook.stakes.worth(unit) * bool(outlook.stakes.turns_left), unit.type.cohesion
        worth = 0.7 * outlook.stakes.wound * worth + 0.5 * outlook.danger(unit)
        points += [worth * (effects.wear(n + 1, cohesion) - effects.wear(n, cohesion)) for n in range(unit.disruption)]
    contest = opposed(battle, battle.setting.sides[outlook.side].rally_dice, battle.values.command.opposition)
    gain = sum(chance * worth for chance, worth in zip(_successes(contest), sorted(points, reverse=True), strict=False))
    names = tuple(unit.id for unit in group)
    choices = (f"order {leader.id}", *(f"with {name}" for name in names[1:]), "rally")
    return Order(gain, 1, names, choices, "Removing Disruption is worth more here than a move.")


def assaults(outlook: Outlook, unit: Unit, longest: int) -> Iterator[Order]:
    """An assault allows no Reaction Check, so it is the way to deal with guns, and with the suppressed."""
    battle, full = outlook.battle, unit.type.move + 6 * unit.type.move_factor
    for foe in outlook.duels.near(unit)[:3]:
        target = foe.unit
        if foe.guessed or apart(unit.at, target.at) > min(2, longest) * full * INCH:
            continue
        if charge.why_not_charge(battle, unit, target) or not artillery.in_sight(battle, unit.side, target.at):
            continue
        if not (contact := charge.contact(battle, unit, target)):
            continue
        at, cost = contact
        moves = 1 if cost <= (pace(unit) + 0.5) * INCH or longest < 2 else 2
        melee = assault.first_round(battle, [unit], target, moves)
        plan = charge.PlanAssault(unit.side, (unit.id,), target.id, False)
        if cost > moves * full * INCH or not melee.attacker.pool().dice:
            continue
        own, theirs = effects.of_melee(melee, unit, target)
        there = outlook.judge(unit, at)
        fight = outlook.worth_of_hitting(theirs, foe) - outlook.weights.caution * outlook.harm(own, unit)
        chance = float(plan.reaches(battle, moves)) * there.arrives
        gain = _ZEAL * chance * fight + there.worth - there.shot * 0.5 - outlook.judge(unit, unit.at).worth
        choices = (f"order {unit.id}", f"assault {target.id}", f"charge {moves}")
        yield Order(gain, moves, (unit.id,), choices, "An assault allows no Reaction Check, and the odds are good.")
