"""The plan for the turn: which orders are worth the dice that are left, and in what order."""

from math import inf

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.air_power.bots.veteran import orders
from counterfire.games.air_power.bots.veteran.duels import MOST_WEIGHED
from counterfire.games.air_power.bots.veteran.foes import orders_left
from counterfire.games.air_power.bots.veteran.orders import Order
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.rules import groups
from counterfire.games.air_power.state import Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH

_LEAST_GAIN = 0.03
_MOST_ORDERS = 8
_IN_A_FIGHT = 8
"""A unit in the objective is as likely to need an order as one that is this many inches from the enemy."""


def plan(outlook: Outlook, longest: int) -> list[Order]:
    """Orders for different units, the best first. None takes more than `longest` dice."""
    battle, side = outlook.battle, outlook.side
    names = (name for name in groups.commandable(battle, side) if not groups.why_not_lead(battle, side, name))
    pieces = [piece for name in names if (piece := battle.own(side, name))]
    units = _shortlist(outlook, [piece for piece in pieces if isinstance(piece, Unit)])
    ready = [orders.gains(outlook, unit, longest) for unit in units if not unit.suppressed]
    others = [
        order for piece in pieces if isinstance(piece, Blind) for order in orders.blind_orders(outlook, piece, longest)
    ]
    for unit in (unit for unit in units if unit.suppressed):
        others.append(orders.steadying(outlook, unit, then_moves=orders_left(battle, side) > 1))
        # It moves only what the dice give, which may still take it into the objective.
        if not unit.activated and outlook.stakes.way(unit.at) < 3 and unit.id not in outlook.stakes.inside:
            others += orders.group_orders(outlook, [orders.gains(outlook, unit, 1)])
    in_view = [each for each in ready if each.unit.id in battle.units]
    disrupted = [each for each in in_view if each.unit.disruption]
    idle = [each.unit for each in disrupted if each.moving[0] < 0.1]
    alone = [orders.rally(outlook, each.unit, idle) for each in disrupted]
    alone += [order for each in in_view for order in orders.assaults(outlook, each.unit, longest)]

    army, price = battle.armies[side], outlook.stakes.staff_order
    chosen = _choose(outlook, ready, others, alone, price)
    spare = battle.hand.dice + len(army.tray.dice) + army.tray.wild - sum(o.dice for o in chosen if o.gain > price / 2)
    return _choose(outlook, ready, others, alone, price / 2) if spare > 0 else chosen


def _shortlist(outlook: Outlook, units: list[Unit]) -> list[Unit]:
    """Of a large force, those nearest to the enemy or the objective, and one group of the others, each in its turn."""
    if len(units) <= MOST_WEIGHED:
        return units
    battle = outlook.battle

    def from_the_fight(unit: Unit) -> float:
        nearest = (plane.distance(foe.unit.at, unit.at) / INCH for foe in outlook.duels.near(unit)[:1])
        return inf if unit.id in battle.reserves else min([outlook.stakes.way(unit.at) + _IN_A_FIGHT, *nearest])

    ranked, group = sorted(units, key=from_the_fight), battle.values.command.group
    front, rest = ranked[: max(0, MOST_WEIGHED - group)], ranked[max(0, MOST_WEIGHED - group) :]
    leader = rest[group * (battle.turn + orders_left(battle, outlook.side)) % len(rest)]
    return front + sorted(rest, key=lambda unit: plane.distance(unit.at, leader.at))[:group]


def _choose(
    outlook: Outlook, ready: list[orders.Gains], others: list[Order], alone: list[Order], price: float
) -> list[Order]:
    """`price` is what a further die costs. A unit leaves its group to rally or assault only if that is worth one."""
    chosen: list[Order] = []
    usual = {each.unit.id: max(0, each.moving[0]) for each in ready}
    if orders_left(outlook.battle, outlook.side) > 1:
        apart = {order.units[0] for order in alone if order.gain - usual[order.units[0]] > price * order.dice}
        others = others + [
            order for each in ready if each.unit.id in apart for order in orders.group_orders(outlook, [each])
        ]
        ready = [each for each in ready if each.unit.id not in apart]
    others = others + alone
    while len(chosen) < _MOST_ORDERS:
        options = (order for order in (*others, *orders.group_orders(outlook, ready)) if order.gain > _LEAST_GAIN)
        if not (best := max(options, key=lambda order: order.gain - price * (order.dice - 1), default=None)):
            break
        chosen.append(best)
        ready = [each for each in ready if each.unit.id not in best.units]
        others = [order for order in others if not set(order.units) & set(best.units)]
    return chosen


def for_group(outlook: Outlook, question: groups.FormGroup) -> Idea:
    """The best order for a group that a player has begun to form."""
    battle = outlook.battle
    for order in plan(outlook, min(3, battle.hand.dice)):
        rest = [choice for choice in order.choices[1:] if question.allows(battle, choice)]
        if rest and order.units[0] == question.group[0] and set(question.group) <= set(order.units):
            return Idea(rest[:1], reason=order.reason)
    choice = next(order for order in ("unsuppress", *groups.ORDERS) if question.allows(battle, order))
    return Idea([choice], reason="It is the usual order for the group that you have picked.")
