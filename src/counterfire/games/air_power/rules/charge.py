"""The Close Assault order, and the charge into contact (C-59)."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import ClassVar

from counterfire.engine import Action, Chance, Odds, Refusal, Roll, Rolled, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.dice import FACES, pips
from counterfire.games.air_power.ground import DISC, apart
from counterfire.games.air_power.rules import artillery, assault, fire, movement
from counterfire.games.air_power.rules.activation import FELL_SHORT, FOLLOW_UP, Activation
from counterfire.games.air_power.rules.advance import HeadFor
from counterfire.games.air_power.rules.questions import SideQuestion, already_activated, not_in_view, not_yours
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

MOVES = (1, 2, 3)
_TOUCHING = 2
"""The gap that counts as contact, since places are rounded to a hundredth of an inch."""
_ANY_DISTANCE = 999 * INCH


def contact(battle: Battle, unit: Unit, target: Unit, taken: Point | None = None) -> tuple[Point, int] | None:
    """The nearest free place that touches the target, and the cost of going straight there."""
    toward = plane.bearing(target.at, unit.at)
    for turn in (0, 30, -30, 62, -62, 80, -80):
        at = plane.step(target.at, toward + turn, DISC + 1)
        crowded = taken and plane.distance(at, taken) < DISC
        if not crowded and not movement.why_not_move(battle, unit, at, _ANY_DISTANCE):
            return at, movement.cost_of(battle, unit, (unit.at, at))
    return None


def _allowance(unit: Unit, moves: int, rolled: int) -> int:
    """C-16, C-18."""
    return (unit.type.move * moves + unit.type.move_factor * rolled) * INCH


def _near_enough(unit: Unit, target: Unit, moves: int) -> bool:
    """Whether the highest roll would cover the distance, on open ground."""
    return apart(unit.at, target.at) <= _allowance(unit, moves, 6 * moves) + _TOUCHING


def worth_testing(battle: Battle, unit: Unit, wild: bool) -> list[Unit]:
    """The enemies that are near enough for the longest charge that the dice in hand would pay for."""
    moves = PlanAssault(unit.side, (unit.id,), "", wild).longest(battle)
    return [enemy for enemy in battle.enemies(unit.side) if _near_enough(unit, enemy, moves)]


def why_not_charge(battle: Battle, unit: Unit, target: Unit) -> Refusal | None:
    if unit.type.kind not in ("infantry", "tank"):
        return Refusal("Only infantry and tanks can move into contact.", "C-59")
    if unit.activated:
        return already_activated(unit)
    if unit.suppressed or unit.fired:
        return Refusal(
            f"{unit.name} {'is suppressed' if unit.suppressed else 'has fired'}, and cannot assault.", "C-59"
        )
    if unit.type.kind == "tank" and battle.ground.cover(target.at, target.type.vehicle) == "heavy":
        return Refusal("A tank cannot assault a unit in heavy cover.", "C-59")
    return None


def why_no_assault(battle: Battle, plan: "PlanAssault") -> Refusal | None:
    if not (target := battle.units.get(plan.target)) or target.side == plan.side:
        return not_in_view("C-59")
    if not (unit := battle.units.get(plan.attackers[0])):
        return Refusal("Only a unit on the table can assault.", "C-59")
    if refusal := why_not_charge(battle, unit, target):
        return refusal
    if not artillery.in_sight(battle, plan.side, target.at):
        return Refusal(f"None of your units can see {target.name}.", "C-59")
    return plan.why_no_length(battle)


@immutable
class PlanAssault(SideQuestion):
    """Shows the odds before the charge. Each unit needs an order of its own, and each of its moves a die."""

    attackers: tuple[str, ...]
    target: str
    wild: bool
    """A Wild Die has been spent, which counts as one of the dice."""
    drafting: ClassVar[bool] = True

    def units(self, battle: Battle) -> list[Unit]:
        return [battle.units[name] for name in self.attackers]

    def longest(self, battle: Battle) -> int:
        return min(MOVES[-1], (battle.hand.dice + self.wild) // len(self.attackers))

    def lengths(self, battle: Battle) -> list[int]:
        return [moves for moves in MOVES if not self.why_not_go(battle, moves)]

    def why_no_length(self, battle: Battle) -> Refusal | None:
        """If no length of charge is legal, the longest gives the reason."""
        longest = self.longest(battle) or 1
        refusal = self.why_not_go(battle, longest)
        return refusal if refusal and all(self.why_not_go(battle, moves) for moves in range(1, longest)) else None

    def sure(self, battle: Battle) -> bool:
        """Whether a Wild Die gives the order, so that the charge goes its full distance."""
        return bool(self.wild or battle.hand.wild or battle.hand.face == 6)

    def costs(self, battle: Battle) -> list[int]:
        """What it costs each unit to reach contact."""
        costs, taken = [], None
        for unit in self.units(battle):
            taken, cost = contact(battle, unit, battle.units[self.target], taken) or (None, _ANY_DISTANCE)
            costs.append(cost)
        return costs

    def reaches(self, battle: Battle, moves: int) -> Fraction:
        """The chance that the dice carry every unit into contact."""
        throws = [6 * moves] if self.sure(battle) else [sum(dice) for dice in product(range(1, 7), repeat=moves)]
        chance = Fraction(1)
        for unit, cost in zip(self.units(battle), self.costs(battle), strict=True):
            chance *= Fraction(sum(_allowance(unit, moves, rolled) >= cost for rolled in throws), len(throws))
        return chance

    def prompt(self, battle: Battle, seat: str) -> str:
        main, *support = self.units(battle)
        helped = "".join(f", with {unit.name} in support" for unit in support)
        more = any(self.allows(battle, f"with {unit.id}") for unit in battle.force(self.side))
        return (
            f"{main.name} assaults {battle.units[self.target].name}{helped}.{' A marked unit can support it.' * more}"
        )

    def odds(self, battle: Battle) -> list[Odds]:
        found = []
        for moves in self.lengths(battle):
            reaches, name = self.reaches(battle, moves), ("A charge", "A double move", "A triple move")[moves - 1]
            found.append(Odds(name, {"reaches contact": reaches, "falls short": 1 - reaches}))
            found.append(assault.odds(battle, self.units(battle), battle.units[self.target], moves))
            if reaches == 1:
                break
        return found

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (f"charge {moves}" for moves in MOVES)
        yield from (f"with {unit.id}" for unit in battle.force(self.side))

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["charge", "1" | "2" | "3" as moves]:
                return self.why_not_go(battle, int(moves))
            case ["with", name]:
                return self._why_not_support(battle, name)
        return self.not_now(battle, words)

    def why_not_go(self, battle: Battle, moves: int) -> Refusal | None:
        units, target = self.units(battle), battle.units[self.target]
        if moves > self.longest(battle):
            return Refusal(f"That takes {moves * len(units)} dice of one chain.", "C-59")
        if not self._could_reach(battle, units, target, moves):
            return Refusal(f"No roll would carry the charge as far as {target.name}.", "C-59")
        # With no dice on either side, the fight would be drawn for ever.
        if not assault.first_round(battle, units[:1], target, moves).attacker.pool().dice:
            return Refusal(f"{units[0].name} would have no dice to fight with.", "C-3")
        return None

    def _could_reach(self, battle: Battle, units: list[Unit], target: Unit, moves: int) -> bool:
        for unit in units:
            if not _near_enough(unit, target, moves):
                return False
        costs = zip(units, self.costs(battle), strict=True)
        return all(cost <= _allowance(unit, moves, 6 * moves) for unit, cost in costs)

    def _why_not_support(self, battle: Battle, name: str) -> Refusal | None:
        unit, target = battle.units.get(name), battle.units[self.target]
        if not unit or unit.side != self.side or name in self.attackers:
            return not_yours("C-62")
        if len(self.attackers) > 1:
            return Refusal("At most two units assault one enemy.", "C-62")
        if not fire.dice_against(unit, target):
            return Refusal(f"{unit.name} has no dice that can hurt {target.name}.", "C-62")
        return why_not_charge(battle, unit, target) or self.but(attackers=(*self.attackers, name)).why_no_length(battle)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words[0] == "with":
            battle.push(self.but(attackers=(*self.attackers, words[1])))
            return
        moves, sure = int(words[1]), self.sure(battle)
        battle.hand = battle.hand.less(cost := moves * len(self.attackers) - self.wild)
        units, held = list(self.attackers), battle.hand.dice
        battle.log("assault", "C-59", side=self.side, units=units, target=self.target, cost=cost, held=held)
        for unit in self.units(battle):
            battle.put(unit.but(activated=True))
        battle.push(Charge(Contact(self.side, self.attackers, self.target, moves), sure))


@immutable
class Contact(Action[Battle]):
    """Those that touch the target fight it, and the others may fire."""

    side: str
    attackers: tuple[str, ...]
    target: str
    moves: int
    unspent: tuple[int, ...] = ()
    """What is left of the move of each attacker that has made it, in whole inches."""

    def run(self, battle: Battle) -> None:
        target = battle.units[self.target]
        units = [battle.units[name] for name in self.attackers if name in battle.units]
        touching = [unit for unit in units if apart(unit.at, target.at) <= _TOUCHING]
        if short := tuple(unit.id for unit in units if unit not in touching):
            battle.log("falls-short", "C-59", units=list(short))
            battle.push(Activation(self.side, FELL_SHORT, self.moves, 0, 0, (), short))
        if not touching:
            return
        main, melee = touching[0], assault.first_round(battle, touching, target, self.moves)
        if not (melee.attacker.pool().dice or melee.defender.pool().dice):
            battle.log("stand-off", "C-3")
            return
        left = self.unspent[self.attackers.index(main.id)]
        onward = Activation(self.side, FOLLOW_UP, self.moves, 0, left, (main.id,) * bool(left), (main.id,))
        names = tuple(unit.id for unit in touching)
        battle.push(assault.Fight(names, target.id, melee, onward if assault.overruns(battle, main, target) else None))


@immutable
class Charge(Chance[Battle]):
    """Each attacker in turn rolls its move and makes it, under opportunity fire like any other."""

    contact: Contact
    sure: bool

    def roll(self, battle: Battle) -> Roll:
        return Roll(FACES, 0 if self.sure else self.contact.moves)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        order = self.contact
        unit, target = battle.units[order.attackers[len(order.unspent)]], battle.units[order.target]
        allowance = _allowance(unit, order.moves, 6 * order.moves if self.sure else pips(rolled.tally))
        battle.log("charge", "C-59", rolled.faces, unit=unit.id, inches=allowance // INCH)
        toward, cost = contact(battle, unit, target) or (target.at, allowance)
        order = order.but(unspent=(*order.unspent, max(0, allowance - cost) // INCH))
        following = order if len(order.unspent) == len(order.attackers) else self.but(contact=order)
        battle.push(HeadFor(unit.side, unit.id, toward, allowance), following)
