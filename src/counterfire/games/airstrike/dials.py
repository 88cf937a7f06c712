"""What Make it fair may change in an Airstrike scenario, besides the number of a unit."""

from collections.abc import Iterator
from math import ceil

from counterfire.engine import Json
from counterfire.gamebase.dials import GENERAL, Dial, around, counting, setter, turn_limit
from counterfire.games.airstrike.scenario import MAX_TURNS, Side
from counterfire.games.airstrike.state import Battle

_MOST_LEADS = 200
_LEAST_AT_STAKE = 20
_MOST_TO_SPEND = 99
_POINTS_AN_ARMOUR_UNIT, _POINTS_A_SQUAD = 6, 2


def of_the_terms(battle: Battle) -> Iterator[Dial]:
    scenario = battle.setting.scenario
    first = scenario.sides[0]
    if leads := [level.lead for level in scenario.victory if level.lead is not None and level.winner == first.id]:
        yield _threshold(battle, min(leads))
    yield turn_limit(scenario.turns, MAX_TURNS, "turns")
    for number, side in enumerate(scenario.sides):
        # The option budget takes the place of what the file gives a side to spend.
        if side.buy and not scenario.budgets:
            for key, now, name in (("armour", side.buy.armour, "armour unit"), ("squads", side.buy.squads, "squad")):
                if now:
                    settings, turn = around(now, 0, _MOST_TO_SPEND), setter("sides", number, "buy", key)
                    label = f"{name.capitalize()}s to spend"
                    yield Dial(f"{side.id}.{key}", side.name, label, now, settings, turn, counting(name))


def _threshold(battle: Battle, now: int) -> Dial:
    sides = battle.setting.scenario.sides
    reach = max(_LEAST_AT_STAKE, *(_at_stake(battle, *pair) for pair in (sides, sides[::-1])))
    least, most = min(now, 0) - reach, max(now, 0) + reach
    step = ceil((most - least) / _MOST_LEADS)

    def turn(content: Json, setting: int) -> None:
        for level in content["scenario"]["victory"]:
            if "lead" in level:
                level["lead"] += setting - now

    def says(lead: int) -> str:
        return f"{sides[0].name} {abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "equal points"

    settings = range(now - (now - least) // step * step, most + 1, step)
    note = f"The worst score that is still a win for {sides[0].name}. The other victory levels move with it."
    return Dial("victory", GENERAL, "Victory threshold", now, settings, turn, says, note)


def _at_stake(battle: Battle, side: Side, enemy: Side) -> int:
    """Roughly the most that a side can score."""
    worth = sum(unit.points * unit.squads for unit in battle.units.values() if unit.side == enemy.id)
    bought = _POINTS_AN_ARMOUR_UNIT * enemy.buy.armour + _POINTS_A_SQUAD * enemy.buy.squads if enemy.buy else 0
    return worth + bought + sum(objective.points for objective in side.objectives)
