"""Which group gets the next die. `regular` counts the shots that units have; this counts those that they can reach."""

from typing import NamedTuple

from counterfire.gamebase.bots.exchange import total
from counterfire.games.air_power.bots import worth
from counterfire.games.air_power.bots.firefight import Firefight
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import movement
from counterfire.games.air_power.state import Unit
from counterfire.space import plane
from counterfire.space.plane import INCH

_LEAST_GAIN = 0.02
_AVERAGE_ROLL = 3


class Plan(NamedTuple):
    gain: float
    choices: list[str]


def plans(firefight: Firefight, side: str, most_moves: int) -> list[Plan]:
    """The best group under each leader, for each length of move."""
    battle, figures = firefight.battle, firefight.battle.values.command
    ready = [unit for unit in battle.force(side) if not (unit.activated or unit.suppressed)]
    found = []
    for moves in range(1, most_moves + 1):
        gains = {unit.id: _gain(firefight, unit, moves) for unit in ready}
        keen = sorted((unit for unit in ready if gains[unit.id] > _LEAST_GAIN), key=lambda unit: -gains[unit.id])
        for leader in keen:
            near = [unit for unit in keen if unit is not leader and apart(leader.at, unit.at) <= figures.radius * INCH]
            mates = [unit for unit in near if bool(unit.type.move) == bool(leader.type.move)][: figures.group - 1]
            choices = [f"order {leader.id}", *(f"with {unit.id}" for unit in mates), f"move {moves}"]
            found.append(Plan(sum(gains[unit.id] for unit in (leader, *mates)), choices))
    return found


def _gain(firefight: Firefight, unit: Unit, moves: int) -> float:
    """Over having no order this turn, on an average roll."""
    battle, wheels = firefight.battle, movement.on_wheels(unit)
    allowance = (unit.type.move + _AVERAGE_ROLL * unit.type.move_factor) * moves * INCH
    onward = plane.bearing(unit.at, battle.setting.objective.middle)
    steps = (plane.step(unit.at, onward + turn, allowance) for turn in (0, 120, -120))
    roaming = [battle.ground.farthest(unit.at, at, wheels, allowance) for at in steps if at != unit.at]
    firing = moves * (not worth.keeps_flak_ready(battle, unit))
    places = [unit.at, *firefight.vantages(unit, allowance), *roaming]
    best = max(total(firefight.prospects(unit.id, at, firing)) for at in places)
    return best - total(firefight.prospects(unit.id, unit.at, 0))
