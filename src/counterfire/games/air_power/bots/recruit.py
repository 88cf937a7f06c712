"""The `recruit` bot: `regular` with a beginner's faults.

It orders its units two at a time, fires at whatever is nearest, walks toward the objective without a thought for
cover or danger, bombs without looking for flak, and forgets its Staff Orders, artillery, rallies and longer moves.
Only its hidden units and its flak fire in the enemy's pulse.
"""

from random import Random

from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, think_ahead
from counterfire.games.air_power.bots import regular, worth
from counterfire.games.air_power.rules import movement
from counterfire.games.air_power.rules.activation import Act
from counterfire.games.air_power.rules.air_attack import ChooseMission, visible
from counterfire.games.air_power.rules.deployment import Deploy
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.rules.pulses import GiveOrders
from counterfire.games.air_power.rules.questions import HOLD, stance
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane

_FORGOTTEN = {"add staff": "end", "artillery": "end", "smoke": "end", "move 2": "move 1", "rally": "move 1"}
_LARGEST_GROUP = 2
_WORTH_A_SHOT = 0.05


class RecruitBot(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        def answer(battle: Battle, question: Decision[Battle], side: str) -> str:
            if isinstance(question, Deploy) and stance(battle, side, "units") != HOLD:
                return f"standing units {HOLD}"
            if isinstance(question, Act) and (choice := _act(battle, question)):
                return choice
            if isinstance(question, ChooseMission) and (targets := visible(battle, side)):
                return f"target {targets[int(luck.random() * len(targets))]}"
            usual = regular.answer(_as_it_remembers(battle, question), question, side)
            if isinstance(question, FormGroup) and usual.startswith("with") and len(question.group) >= _LARGEST_GROUP:
                return "commit" if question.allows(battle, "commit") else "move 1"
            return _FORGOTTEN.get(usual, usual)

        return think_ahead(view, answer)


def _as_it_remembers(battle: Battle, question: Decision[Battle]) -> Battle:
    """It overlooks its reserves for the first half of the battle, unless it has nothing else."""
    early = 2 * battle.turn <= battle.setting.scenario.turns
    if not (early and isinstance(question, GiveOrders) and any(p.side == question.side for p in battle.pieces())):
        return battle
    forgetful = battle.copy()
    forgetful.reserves = {}
    return forgetful


def _act(battle: Battle, question: Act) -> str:
    unit, group = question.piece(battle), question.group
    if not isinstance(unit, Unit) or unit.id in battle.reserves or question.cornering or question.corners:
        return ""
    for enemy in worth.nearest_enemies(battle, unit) if unit.id in group.may_fire else ():
        if worth.best_shot(battle, unit, [enemy])[0] > _WORTH_A_SHOT:
            return f"target {enemy.id}"
    if unit.id not in group.may_move:
        return ""
    if not unit.type.move or not worth.way_to_go(battle, unit.at):
        return "stay"
    to = movement.as_far_as(battle, unit, battle.setting.objective.middle, group.allowance(unit))
    return f"to {plane.write_point(to)}" if to and not question.why_not_go(battle, to) else ""
