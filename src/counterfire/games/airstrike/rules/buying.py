"""Buying a force (O-103, AS-3.21, AS-3.22)."""

from collections import Counter
from typing import Self

from counterfire.engine import Refusal, immutable
from counterfire.engine.errors import unknown
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.placing import new_unit, waiting
from counterfire.games.airstrike.rules.squads import MOST_SQUADS
from counterfire.games.airstrike.scenario import Purchase
from counterfire.games.airstrike.state import Battle


@immutable
class Buy(Order):
    """`buy` and `sell` take one unit or squad, `suggest` spends what is left, and `done` ends the buying."""

    side: str
    basket: tuple[str, ...] = ()

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.side,)

    def terms(self, battle: Battle) -> Purchase:
        terms = battle.setting.side(self.side).buy
        assert terms, "only a side that buys is asked"
        return terms

    def on_sale(self, battle: Battle) -> tuple[str, ...]:
        terms = self.terms(battle)
        return terms.types + terms.aircraft * battle.setting.buy_aircraft

    def purse(self, battle: Battle, infantry: bool) -> tuple[int, int]:
        """What is left of one of the two budgets, and its whole, in sixths of an armour unit."""
        terms, types = self.terms(battle), battle.setting.values.units
        armour = battle.setting.budget or terms.armour
        whole = (
            2 * (terms.squads * armour // terms.armour if terms.armour else terms.squads) if infantry else 6 * armour
        )
        return whole - sum(types[name].sixths for name in self.basket if types[name].infantry == infantry), whole

    def why_not_buy(self, battle: Battle, name: str) -> Refusal | None:
        if name not in self.on_sale(battle):
            return Refusal(f"Not on sale: {unknown('unit', name, self.on_sale(battle))}", "O-103")
        type_, most = battle.setting.values.units[name], self.terms(battle).most.get(name)
        if most is not None and self.basket.count(name) >= most:
            return Refusal(f"This scenario allows at most {most} of {type_.name}.", "O-103")
        if type_.sixths > self.purse(battle, type_.infantry)[0]:
            return Refusal(f"{type_.name} costs more than you have left.", "O-103")
        return None

    def suggested(self, battle: Battle) -> Self:
        """Goes round the scenario's list for as long as anything on it can be bought."""
        terms, order = self.terms(battle), self
        wishes = (terms.suggested or terms.types) + terms.aircraft[:1] * battle.setting.buy_aircraft
        while affordable := [name for name in wishes if not order.why_not_buy(battle, name)]:
            for name in affordable:
                if not order.why_not_buy(battle, name):
                    order = order.but(basket=(*order.basket, name))
        return order

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Buy your force, or take the suggested one."

    def candidates(self, battle: Battle) -> list[str]:
        purchases = [f"buy {name}" for name in self.on_sale(battle)]
        return ["suggest", *purchases, *(f"sell {name}" for name in self.basket), "done"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["buy", *rest]:
                return self.why_not_buy(battle, " ".join(rest))
            case ["sell", name] if name in self.basket:
                return None
            case ["suggest"] if self._can_buy(battle):
                return None
            case ["done"]:
                empty_handed = not self.basket and self._can_buy(battle)
                return Refusal("Buy at least one unit first.", "O-103") if empty_handed else None
        return NOT_NOW

    def _can_buy(self, battle: Battle) -> bool:
        return any(not self.why_not_buy(battle, name) for name in self.on_sale(battle))

    def carry_out(self, battle: Battle, words: Words) -> None:
        verb, name = words[0], words[-1]
        if verb == "done":
            self._deliver(battle)
        elif verb == "sell":
            index = self.basket.index(name)
            battle.push(self.but(basket=self.basket[:index] + self.basket[index + 1 :]))
        else:
            battle.push(self.suggested(battle) if verb == "suggest" else self.but(basket=(*self.basket, name)))

    def _deliver(self, battle: Battle) -> None:
        bought = Counter(self.basket)
        for name, count in bought.items():
            size = MOST_SQUADS if battle.setting.values.units[name].infantry else 1
            for delivered in range(0, count, size):
                unit = new_unit(battle, name, self.side).but(squads=min(size, count - delivered))
                battle.add(waiting(battle, unit, 1) if unit.plane else unit)
        battle.log("buy", "O-103", side=self.side, bought=dict(bought))
