"""Which group gets the next die. `regular` counts the shots that units have; this counts those that they can reach."""

from typing import NamedTuple

from counterfire.gamebase.bots.exchange import total
from counterfire.games.air_power.bots import worth
from counterfire.games.air_power.bots.firefight import Firefight
from counterfire.games.air_power.rules import movement
from counterfire.games.air_power.rules.groups import FormGroup, why_not_lead
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH

_LEAST_GAIN = 0.02
_AVERAGE_ROLL = 3


class Plan(NamedTuple):
    gain: float
    choices: list[str]


def plans(firefight: Firefight, side: str, most_moves: int) -> list[Plan]:
    """The best group under each leader, for each length of move."""
    battle = firefight.battle
    ready = [unit for unit in battle.force(side) if not (unit.suppressed or why_not_lead(battle, side, unit.id))]
    found = []
    for moves in range(1, most_moves + 1):
        gains = {unit.id: _gain(firefight, unit, moves) for unit in ready}
        keen = sorted((unit for unit in ready if gains[unit.id] > _LEAST_GAIN), key=lambda unit: -gains[unit.id])
        for leader in keen:
            group = _group(battle, leader, keen)
            choices = [f"order {leader.id}", *(f"with {name}" for name in group[1:]), f"move {moves}"]
            found.append(Plan(sum(gains[name] for name in group), choices))
    return found


def _group(battle: Battle, leader: Unit, keen: list[Unit]) -> tuple[str, ...]:
    """The leader and the keenest units that may join it. Slow units keep apart, and recon's extra place is unused."""
    question = FormGroup(leader.side, (leader.id,))
    for unit in keen:
        if bool(unit.type.move) == bool(leader.type.move) and question.allows(battle, f"with {unit.id}"):
            question = question.but(group=(*question.group, unit.id))
    return question.group[: battle.values.command.group]


def _gain(firefight: Firefight, unit: Unit, moves: int) -> float:
    """What a unit gains from an order with an average move roll, compared with having no order this turn."""
    battle, wheels = firefight.battle, movement.on_wheels(unit)
    allowance = (unit.type.move + _AVERAGE_ROLL * unit.type.move_factor) * moves * INCH
    onward = plane.bearing(unit.at, battle.setting.objective.middle)
    steps = (plane.step(unit.at, onward + turn, allowance) for turn in (0, 120, -120))
    roaming = [battle.ground.farthest(unit.at, at, wheels, allowance) for at in steps if at != unit.at]
    firing = moves * (not worth.keeps_flak_ready(battle, unit))
    places = [unit.at, *firefight.vantages(unit, allowance), *roaming]
    best = max(total(firefight.prospects(unit.id, at, firing)) for at in places)
    return best - total(firefight.prospects(unit.id, unit.at, 0))
