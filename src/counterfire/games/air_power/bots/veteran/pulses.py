"""Spending the dice: which chain to pick up, and what each of its dice is for."""

from functools import cached_property
from math import inf

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.air_power.bots.veteran import air, battery, spending
from counterfire.games.air_power.bots.veteran.orders import Order
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.bots.veteran.plan import plan
from counterfire.games.air_power.rules import wild_dice
from counterfire.games.air_power.rules.air_attack import ChooseMission
from counterfire.games.air_power.rules.charge import MOVES
from counterfire.games.air_power.rules.pulses import ChooseChain, GiveOrders

_URGENT = 0.4
"""An order that gains this much should not wait for the enemy's next pulse."""
_GOOD_STRIKE = 0.15
"""An air attack that is worth this much is not put off in the hope of a better target."""
_LAST_STAFF_ORDER = 0.1
"""The least for which it is spent on artillery, since it could also pay for an order."""
_LONGEST_MOVE = MOVES[-1]


def _spare_dice(outlook: Outlook) -> int:
    return sum(wild_dice.held(outlook.battle, outlook.side, source) for source in wild_dice.SOURCES)


def _wants_last_word(outlook: Outlook) -> bool:
    """In the last turn, whoever acts last settles who stands in the objective."""
    return not outlook.stakes.turns_left and bool(outlook.battle.armies[outlook.stakes.enemy].tray.chains)


def pick_chain(outlook: Outlook, question: ChooseChain) -> Idea:
    """A long chain for orders that cannot wait. Otherwise a short one, so that the enemy must show his hand first."""
    battle, tray = outlook.battle, outlook.battle.armies[outlook.side].tray
    strike = air.best_strike(outlook) if tray.air else None
    if question.allows(battle, "scout") and air.best_search(outlook).worth > max(0.05, strike.worth if strike else 0):
        return Idea(["scout"], reason="Finding the enemy is worth more than any attack on what is in view.")
    if question.allows(battle, "wait"):
        return Idea(["wait"], reason="The later you take your one pulse, the more you will have seen.")
    if not tray.chains:
        return Idea([question.choices(battle, question.side)[0]], reason="It is all that you have left.")
    faces = [face for face in tray.chains if face != 6] or [6]
    wanted, reason = 0, "Nothing is pressing, so a short chain goes first and the enemy must show his hand."
    if faces[1:] and not _wants_last_word(outlook) and len({tray.dice.count(face) for face in faces}) > 1:
        orders = plan(outlook, min(_LONGEST_MOVE, max(map(tray.dice.count, faces)) + _spare_dice(outlook)))
        wanted = sum(order.dice for number, order in enumerate(orders) if order.gain > _URGENT or not number)
        if wanted > 1:
            reason = "This chain best fits the orders that should not wait."
    eager = 0.6 if strike and strike.worth > _GOOD_STRIKE else -0.6

    def fit(face: int) -> float:
        dice = tray.dice.count(face)
        return -max(0, wanted - dice) - 0.4 * max(0, dice - wanted) + eager * tray.air.count(face)

    face = max(faces, key=fit)
    if eager > 0 and face in tray.air:
        reason = "This chain has aircraft, and they have a good target."
    return Idea([f"chain {face}"], reason=reason)


def mission(outlook: Outlook, specials: int) -> air.Mission | None:
    """The best use of an aircraft, less what reconnaissance would cost."""
    strike, question = air.best_strike(outlook), ChooseMission(outlook.side)
    missions = [strike] if strike else []
    if any(foe.guessed for foe in outlook.foes) or not strike:
        worth = air.best_search(outlook).worth
        if question.allows(outlook.battle, "recon staff"):
            missions.append(air.Mission(worth - outlook.stakes.staff_order, "recon staff"))
        if specials:
            missions.append(air.Mission(worth - max(0, strike.worth if strike else 0), "recon special"))
    return max(missions, default=None)


class Pulse:
    """The next thing to do with the chain in hand."""

    def __init__(self, outlook: Outlook, question: GiveOrders) -> None:
        self.outlook, self.question, self.battle = outlook, question, outlook.battle
        self.army, self.hand = self.battle.armies[question.side], self.battle.hand
        self.price = outlook.stakes.staff_order
        further = not self.army.finished and not self.army.tray.chains
        self.saving = further and _wants_last_word(outlook)
        """Its Staff Orders wait for the further pulse."""

    def allows(self, choice: str) -> bool:
        return self.question.allows(self.battle, choice)

    @cached_property
    def orders(self) -> list[Order]:
        spare = _spare_dice(self.outlook) * (not self.saving)
        return plan(self.outlook, min(_LONGEST_MOVE, self.hand.dice + spare)) if self.hand.dice + spare else []

    def next(self) -> Idea:
        return self._sortie() or self._smoke() or self._shelling() or self._order() or self._restock() or self._end()

    def _sortie(self) -> Idea | None:
        """Aircraft go before the ground attack, which they soften, unless that attack can first silence the flak."""
        flies = "fly" if self.allows("fly") else "fly special" if self.allows("fly special") else ""
        if not flies or not (best := mission(self.outlook, self.army.tray.specials - (flies != "fly"))):
            return None
        if best.worth <= (_GOOD_STRIKE if flies != "fly" and self.army.tray.chains else 0):
            return None
        if air.under_flak(self.outlook) and (first := self._shelling(flak=True) or self._order(flak=True)):
            return first._replace(reason="This may silence the flak before your aircraft come in.")
        what = "attack" if best.choice.startswith("target") else "search"
        return Idea(
            [flies, best.choice],
            reason=f"This {what} is the best use of the aircraft, allowing for flak and friendly fire.",
        )

    def _smoke(self) -> Idea | None:
        best = battery.best_screen(self.outlook) if self.allows("smoke") else None
        if not best or best.worth <= 1.5 * self.price + 0.05:
            return None
        return Idea(["smoke", best.choice, "fire"], reason="Smoke would spare your units more than it costs in shots.")

    def _shelling(self, flak: bool = False) -> Idea | None:
        """With `flak`, only if its best target is flak."""
        best = battery.best_shelling(self.outlook) if self.allows("artillery") and not self.saving else None
        if not best or best.worth <= max(self.price, _LAST_STAFF_ORDER * (self.army.staff <= 1)):
            return None
        target = self.battle.units.get(best.choice.removeprefix("target "))
        if flak and not (target and self.outlook.sky.flak_duty(target)):
            return None
        return Idea(["artillery", best.choice, "fire"], reason="Shelling this target is worth a Staff Order.")

    def _fires_at_flak(self, order: Order) -> bool:
        units = (unit for name in order.units if (unit := self.battle.units.get(name)))
        guns = [foe.unit for foe in self.outlook.foes if not foe.guessed and self.outlook.sky.flak_duty(foe.unit)]
        if order.choices[-1].startswith("move"):
            return any(self.outlook.duels.shot(unit, gun).stops > 0.25 for unit in units for gun in guns)
        return any(f"assault {gun.id}" in order.choices for gun in guns)

    def _order(self, flak: bool = False) -> Idea | None:
        hand, (add, price) = self.hand, spending.cheapest(self.outlook)
        if not self.orders or not (hand.dice or self.allows(add)):
            return None
        order = self.orders[0]
        if flak:
            return self._give(order) if order.dice <= hand.dice and self._fires_at_flak(order) else None
        restocks = self.allows("restock 1") or self.allows("restock 2")
        least = self.price * (0 if not restocks else 0.9 if hand.face == 6 else 0.5) if hand.dice else price
        if order.gain <= least:
            return None
        rest = [each for each in self.orders[1:] if each.gain > least]
        if steadying := self._steadying_first(order, rest, price):
            order, rest = steadying, [order._replace(gain=inf)]
        # A pulse ends with its last die, so a die for an order that should follow at once must be added first.
        follows = bool(self.army.tray.chains and rest and rest[0].gain > _URGENT + price)
        if add and order.dice + follows > hand.dice and not self.saving:
            return Idea([add], reason=f"One more die is worth its price. {order.reason}")
        return self._give(order)

    def _steadying_first(self, order: Order, rest: list[Order], price: float) -> Order | None:
        """If there are dice for both, a unit is steadied before the best order, as it may then join in."""
        waiting = {unit.id for unit in self.outlook.friends if unit.suppressed and not unit.activated}
        free, ahead = self.hand.dice + (not self.saving) * (self.army.tray.sixes + self.army.tray.wild), order.dice
        bought = (not self.saving) * self.army.staff_ready
        for each in rest if order.choices[-1] != "unsuppress" else ():
            if each.choices[-1] == "unsuppress" and each.units[0] in waiting:
                return each if free + bought * (each.gain > price) > ahead else None
            ahead += each.dice
        return None

    def _give(self, order: Order) -> Idea:
        """A hidden leader whose place is taken comes out beside it, so its group is formed only then."""
        leader = self.battle.own(self.outlook.side, order.units[0])
        displaced = leader and leader.id in self.army.hiding and self.battle.in_the_way(leader.at)
        return Idea(list(order.choices[:1] if displaced else order.choices), reason=order.reason)

    def _restock(self) -> Idea | None:
        counts = (1,) if self.hand.face == 6 else range(self.hand.dice, 1, -1)
        choices = [
            *(f"restock {dice}" for dice in counts),
            *["restock wild"] * (not (self.army.tray.chains or self.saving)),
        ]
        choice = next(filter(self.allows, choices), "")
        return (
            Idea([choice], reason="No order is worth as much now as a Staff Order kept for later.") if choice else None
        )

    def _end(self) -> Idea:
        done = not self.battle.armies[self.outlook.stakes.enemy].tray.chains and self.allows("end turn")
        return Idea(["end turn" if done else "end"], reason="Nothing more is worth an order now.")
