"""What Make it fair may change in an Air Power scenario, besides the number of a unit."""

from collections.abc import Iterator

from counterfire.gamebase.dials import Dial, around, counting, setter, turn_limit
from counterfire.games.air_power.scenario import MAX_TURNS, ScenarioFile
from counterfire.games.air_power.values import MOST_DICE


def of_the_terms(scenario: ScenarioFile) -> Iterator[Dial]:
    points, dice = counting("point"), counting("die", "dice")
    for number, side in enumerate(scenario.sides):
        for key, label, settings, says in (
            ("morale", "Morale", around(side.morale, 1, 99, reach=10), points),
            ("command_dice", "Command Dice", around(side.command_dice, 2, 10), dice),
            ("air_power_dice", "Air Power Dice", around(side.air_power_dice, 0, MOST_DICE), dice),
        ):
            if key != "air_power_dice" or scenario.air_power:
                now, turn = getattr(side, key), setter("sides", number, key)
                yield Dial(f"{side.id}.{key}", side.name, label, now, settings, turn, says)
    yield turn_limit(scenario.turns, MAX_TURNS, "turns")
