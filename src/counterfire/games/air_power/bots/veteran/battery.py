"""The artillery: whom to shell, and where smoke would help."""

from counterfire.games.air_power.bots.veteran.air import Mission, worth_of_bombarding
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.rules import artillery, chances
from counterfire.space import plane
from counterfire.space.plane import INCH

_SCREENS_WEIGHED = 4
"""Smoke is weighed on so many of its units, the nearest to the objective."""


def _answers(outlook: Outlook) -> float:
    return float(chances.wins(artillery.response(outlook.battle, outlook.side)))


def best_shelling(outlook: Outlook) -> Mission | None:
    battle, side, missions = outlook.battle, outlook.side, []
    for target in filter(None, map(battle.piece, artillery.observed(battle, side))):
        worth = worth_of_bombarding(outlook, artillery.shelling(battle, side, target.id).attack, target)
        missions.append(Mission(_answers(outlook) * worth, f"target {target.id}"))
    return max(missions, default=None)


def best_screen(outlook: Outlook) -> Mission | None:
    """Smoke goes on its own units, where the fire that it spares them is worth more than the shots that they lose."""
    battle, missions = outlook.battle, []
    radius = battle.values.smoke.radius * INCH
    clear = [unit for unit in outlook.friends if not battle.smoke_between(unit.at, unit.at)]
    gains = {}
    for unit in clear:
        verdict = outlook.judge(unit, unit.at)
        gains[unit.at] = -verdict.safety - verdict.shot - verdict.prospect - 0.5 * outlook.ordered_shot(unit)
    for at in sorted(gains, key=outlook.stakes.way)[:_SCREENS_WEIGHED]:
        if artillery.in_sight(battle, outlook.side, at):
            worth = sum(gain for place, gain in gains.items() if plane.distance(place, at) < radius)
            missions.append(Mission(_answers(outlook) * worth, f"over {plane.write_point(at)}"))
    return max(missions, default=None)
