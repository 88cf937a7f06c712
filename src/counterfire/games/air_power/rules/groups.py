"""Forming a Command Group (C-11), and giving it an order (C-13)."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from counterfire.engine import Refusal, Tightened, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.ground import DISC
from counterfire.games.air_power.rules import charge, movement, wild_dice
from counterfire.games.air_power.rules.activation import COMMIT, DISENGAGE, MOVE, RollMove, members
from counterfire.games.air_power.rules.concealment import come_out
from counterfire.games.air_power.rules.questions import SideQuestion, already_activated, not_yours
from counterfire.games.air_power.rules.rolls import OpposedRoll, opposed
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH

ORDERS = ("move 1", "move 2", "move 3", "unsuppress", "rally", DISENGAGE, COMMIT)


def commandable(battle: Battle, side: str) -> list[str]:
    own = (piece.id for piece in (*battle.pieces(), *battle.reserves.values()) if piece.side == side)
    return [*own, *battle.armies[side].hiding]


def why_not_lead(battle: Battle, side: str, name: str) -> Refusal | None:
    """An activated unit can still lose its suppression (C-12). Reserves wait for turn 2 (C-13)."""
    if not (piece := battle.own(side, name)):
        return not_yours("C-11")
    if name in battle.reserves and battle.turn < 2:
        return Refusal("Reserves can be committed from turn 2.", "C-13")
    if name in battle.reserves and battle.armies[side].failed:
        return Refusal("Reserves cannot enter in a turn of Command Failure.", "C-6")
    return already_activated(piece) if piece.activated and not movement.pinned(piece) else None


def within_command(battle: Battle, leader: Unit, unit: Unit) -> bool:
    """From the leader's centre to the nearest point of the other (C-11)."""
    return round(plane.distance(leader.at, unit.at)) - DISC // 2 <= battle.values.command.radius * INCH


def most_in_group(battle: Battle, group: Iterable[Unit | Blind]) -> int:
    """C-11: a group with a recon unit may be one larger."""
    return battle.values.command.group + any(isinstance(each, Unit) and each.type.recon for each in group)


def enrol(battle: Battle, side: str, name: str) -> None:
    """A hidden unit shows itself when it is given an order. If it fires before it moves, that is an ambush."""
    if name in battle.armies[side].hiding:
        come_out(battle, side, name, ambush=True)


@immutable
class FormGroup(SideQuestion):
    """The first of the group is its leader."""

    group: tuple[str, ...]
    wild: bool = False
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        leader, *others = members(battle, self.side, self.group)
        names = leader.name + f" leads {len(others)} more" * bool(others)
        more = any(self.allows(battle, f"with {name}") for name in commandable(battle, self.side))
        return f"{names}: give the order{', or first add marked units to the group' if more else ''}."

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (f"with {name}" for name in commandable(battle, self.side) if name not in self.group)
        yield from (*ORDERS, *wild_dice.on_offer(battle, self.side))
        if len(self.group) == 1 and (unit := battle.units.get(self.group[0])):
            yield from (f"assault {enemy.id}" for enemy in charge.worth_testing(battle, unit, self.wild))

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        group = members(battle, self.side, self.group)
        match words:
            case ["unsuppress"]:
                alone = len(group) == 1 and movement.pinned(group[0]) and not self.wild
                return None if alone else Refusal("This order is for one suppressed unit, and has no roll.", "C-13")
            case ["with" | "add" | "move" | "assault", _] | ["rally" | "disengage" | "commit"] if group[0].activated:
                return already_activated(group[0])
            case ["with", name]:
                return self._why_not_join(battle, group, name)
            case ["assault", _] if len(group) > 1:
                return Refusal("A Close Assault order is for one unit.", "C-59")
            case ["assault", name]:
                return charge.why_no_assault(battle, self.plan_assault(name))
            case ["add", source]:
                return wild_dice.why_not_spend(battle, self.side, source, self.wild)
        return self._why_not_order(battle, group, words) if " ".join(words) in ORDERS else self.not_now(battle, words)

    def plan_assault(self, target: str) -> charge.PlanAssault:
        return charge.PlanAssault(self.side, self.group, target, self.wild)

    def _why_not_join(self, battle: Battle, group: list[Unit | Blind], name: str) -> Refusal | None:
        leader, unit, figures = group[0], battle.own(self.side, name), battle.values.command
        if not unit or name in self.group:
            return not_yours("C-11")
        if isinstance(leader, Blind) or isinstance(unit, Blind):
            return Refusal("A Blind is a Command Group of its own.", "C-36")
        if (leader.id in battle.reserves) != (name in battle.reserves):
            return Refusal("Reserves form groups only with other reserves.", "C-13")
        if len(group) >= most_in_group(battle, (*group, unit)):
            return Refusal(f"A group has at most {figures.group} units, and one recon unit more.", "C-11")
        if unit.activated:
            return already_activated(unit)
        if leader.suppressed or unit.suppressed:
            return Tightened("A suppressed unit is activated alone.", "C-11")
        if not within_command(battle, leader, unit):
            return Tightened(f'{unit.name} is more than {figures.radius}" from the centre of the leader.', "C-11")
        return None

    def _why_not_order(self, battle: Battle, group: list[Unit | Blind], words: Words) -> Refusal | None:
        order, units = words[0], [piece for piece in group if isinstance(piece, Unit)]
        if (order == COMMIT) != (self.group[0] in battle.reserves):
            return Refusal("Reserves are committed, and take no other order until they are on the table.", "C-13")
        if order == MOVE and int(words[1]) > battle.hand.dice:
            return Refusal(f"That takes {words[1]} dice of one chain, and you hold {battle.hand.dice}.", "C-18")
        if order == "rally" and (any(u.suppressed for u in units) or not any(u.disruption for u in units)):
            return Refusal("A group rallies when it has Disruption and no suppressed unit.", "C-13")
        return Refusal("A Blind cannot disengage.", "C-36") if order == DISENGAGE and not units else None

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words[0] == "with":
            enrol(battle, self.side, words[1])
            battle.push(self.but(group=(*self.group, words[1])))
        elif words[0] == "assault":
            battle.push(self.plan_assault(words[1]))
        elif words[0] == "add":
            wild_dice.spend(battle, self.side, words[1])
            battle.push(self.but(wild=True))
        else:
            self._give(battle, words[0], int(words[1]) if words[0] == MOVE else 1)

    def _give(self, battle: Battle, order: str, dice: int) -> None:
        group = members(battle, self.side, self.group)
        battle.hand = battle.hand.less(dice)
        battle.log(
            "order", "C-13", side=self.side, units=list(self.group), order=order, cost=dice, held=battle.hand.dice
        )
        if order == "unsuppress":
            (one,) = group
            battle.put(
                one.but(suppressed=False) if isinstance(one, Unit) else one.but(suppressions=one.suppressions - 1)
            )
            return
        for piece in group:
            if isinstance(piece, Unit) and order == COMMIT:
                battle.reserves[piece.id] = piece.but(activated=True)
            else:
                battle.put(piece.but(activated=True))
        if order == "rally":
            rally_dice = battle.setting.sides[self.side].rally_dice + self.wild
            battle.push(Rally(self.side, opposed(battle, rally_dice, battle.values.command.opposition), self.group))
        else:
            battle.push(RollMove(self.side, self.group, order, dice, self.wild))


@immutable
class Rally(OpposedRoll):
    """Each net success removes 1 Disruption, from the unit that is nearest to dispersal."""

    group: tuple[str, ...]

    def settle(self, battle: Battle, margin: int) -> None:
        if margin <= 0:
            battle.log("no-rally", "C-13", side=self.side)
        for _ in range(margin):
            if shaken := [battle.units[name] for name in self.group if battle.units[name].disruption]:
                unit = min(shaken, key=lambda unit: unit.cohesion_left)
                battle.put(unit.but(disruption=unit.disruption - 1))
                battle.log("rallied", "C-13", unit=unit.id, at=list(unit.at))
