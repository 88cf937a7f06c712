"""Simple-minded ways to play Air Power. Each leaves to `regular` whatever it has no view on, such as aircraft."""

from random import Random

from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, think_ahead
from counterfire.games.air_power.bots import regular, worth
from counterfire.games.air_power.rules import groups, movement
from counterfire.games.air_power.rules.activation import Act, members
from counterfire.games.air_power.rules.charge import PlanAssault
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.rules.pulses import GiveOrders
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import Point


class _Plan(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return think_ahead(view, self._answer)

    def _answer(self, battle: Battle, question: Decision[Battle], side: str) -> str:
        match question:
            case GiveOrders():
                choice = self.order(battle, question)
            case FormGroup():
                choice = self.group(battle, question)
            case Act():
                choice = self.act(battle, question, question.piece(battle))
            case _:
                choice = ""
        return choice or regular.answer(battle, question, side)

    def order(self, battle: Battle, question: GiveOrders) -> str:
        return ""

    def group(self, battle: Battle, question: FormGroup) -> str:
        return ""

    def act(self, battle: Battle, question: Act, piece: Unit | Blind) -> str:
        return ""


def _shot(battle: Battle, question: Act, piece: Unit | Blind) -> str:
    able = isinstance(piece, Unit) and piece.id in question.group.may_fire
    target = worth.best_shot(battle, piece, battle.enemies(piece.side))[1] if able and isinstance(piece, Unit) else ""
    return f"target {target}" if target else ""


def _go(question: Act, battle: Battle, places: list[Point]) -> str:
    return next((f"to {plane.write_point(at)}" for at in places if not question.why_not_go(battle, at)), "stay")


class Sit(_Plan):
    """It never moves, but fires, steadies its units and flies its aircraft."""

    def order(self, battle: Battle, question: GiveOrders) -> str:
        usual = regular.answer(battle, question, question.side)
        if not usual.startswith("order"):
            return usual
        enemies = battle.enemies(question.side)
        busy = (u for u in battle.force(question.side) if u.suppressed or worth.best_shot(battle, u, enemies)[1])
        wishes = [*(f"order {unit.id}" for unit in busy), *(f"restock {n}" for n in range(battle.hand.dice, 0, -1))]
        return next((choice for choice in wishes if question.allows(battle, choice)), "end")

    def group(self, battle: Battle, question: FormGroup) -> str:
        wishes = ["unsuppress", *(f"with {unit.id}" for unit in battle.force(question.side)), "move 1"]
        return next(choice for choice in wishes if question.allows(battle, choice))

    def act(self, battle: Battle, question: Act, piece: Unit | Blind) -> str:
        return _shot(battle, question, piece) or "stay"


class Rush(_Plan):
    """Everything goes straight for the objective by the longest moves that it can pay for, and fires from there."""

    def on_the_way(self, battle: Battle, piece: Unit | Blind) -> bool:
        mobile = isinstance(piece, Blind) or piece.type.move > 0
        return mobile and (piece.id in battle.reserves or bool(worth.way_to_go(battle, piece.at)))

    def order(self, battle: Battle, question: GiveOrders) -> str:
        if battle.hand.aircraft:
            return ""
        side = question.side
        names = tuple(name for name in groups.commandable(battle, side) if not groups.why_not_lead(battle, side, name))
        if not (keen := [piece for piece in members(battle, side, names) if self.on_the_way(battle, piece)]):
            return ""
        leader = min(keen, key=lambda piece: (movement.pinned(piece), worth.way_to_go(battle, piece.at)))
        dice = 1 + (
            leader.id in battle.units and not movement.pinned(leader) and worth.way_to_go(battle, leader.at) > 14
        )
        wishes = [*(["add six", "add wild", "add staff"] * (battle.hand.dice < dice)), f"order {leader.id}"]
        return next((choice for choice in wishes if question.allows(battle, choice)), "")

    def group(self, battle: Battle, question: FormGroup) -> str:
        leader = members(battle, question.side, question.group)[0]
        if not self.on_the_way(battle, leader):
            return ""
        others = members(battle, question.side, tuple(groups.commandable(battle, question.side)))
        moves = min(3, 1 + int(worth.way_to_go(battle, leader.at) // 12))
        wishes = ["unsuppress", *(f"with {other.id}" for other in others if self.on_the_way(battle, other)), "commit"]
        wishes += [f"move {dice}" for dice in range(moves, 0, -1)]
        return next(choice for choice in wishes if question.allows(battle, choice))

    def act(self, battle: Battle, question: Act, piece: Unit | Blind) -> str:
        if piece.id not in question.group.may_move or piece.id in battle.reserves:
            return ""
        goal, allowance = battle.setting.objective.middle, question.group.allowance(piece)
        ends = (movement.as_far_as(battle, piece, plane.step(goal, turn, 150), allowance) for turn in range(0, 360, 60))
        return _go(question, battle, [at for at in ends if at] * self.on_the_way(battle, piece))


class Lurk(Bot[Battle]):
    """It sits until the last two turns, and then rushes."""

    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return (Rush() if view.state.turn >= view.state.setting.scenario.turns - 1 else Sit()).choose(view, luck)


class Kite(_Plan):
    """A unit with a shot takes it and then backs away, until the last two turns."""

    def act(self, battle: Battle, question: Act, piece: Unit | Blind) -> str:
        if isinstance(piece, Blind) or battle.turn >= battle.setting.scenario.turns - 1:
            return ""
        if shot := _shot(battle, question, piece):
            return shot
        if not (piece.fired and piece.id in question.group.may_move and (enemies := battle.enemies(piece.side))):
            return ""
        places = movement.farthest(battle, piece, question.group.allowance(piece), 8)
        return _go(question, battle, sorted(places, key=lambda at: -min(plane.distance(at, e.at) for e in enemies))[:3])


class Brawl(_Plan):
    """It assaults whenever a charge has an even chance of arriving."""

    def _victim(self, battle: Battle, side: str, name: str) -> str:
        for enemy in battle.enemies(side) if battle.hand.dice and name in battle.units else ():
            assaults = FormGroup(side, (name,)).allows(battle, f"assault {enemy.id}")
            if assaults and 2 * PlanAssault(side, (name,), enemy.id, False).reaches(battle, 1) >= 1:
                return enemy.id
        return ""

    def order(self, battle: Battle, question: GiveOrders) -> str:
        keen = (unit for unit in battle.force(question.side) if self._victim(battle, question.side, unit.id))
        return next((f"order {unit.id}" for unit in keen), "")

    def group(self, battle: Battle, question: FormGroup) -> str:
        victim = self._victim(battle, question.side, question.group[0]) if len(question.group) == 1 else ""
        return victim and f"assault {victim}"
