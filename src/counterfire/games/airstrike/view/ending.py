"""Why a battle ended as it did, in a sentence. The points alone can mislead, as a side may need a lead to win."""

from counterfire.gamebase.wording import counted
from counterfire.games.airstrike.rules import victory
from counterfire.games.airstrike.scenario import VictoryLevel
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.view.reference import conditions, standing


def why_it_ended(battle: Battle, stored: str) -> str:
    level = victory.victory_level(battle)
    # A resignation is not decided by any level.
    if not stored.startswith(f"{level.name} ("):
        return stored
    reason = _reason(battle, level)
    gone = [
        f" Nothing was left of {side.name}."
        for side in battle.setting.scenario.sides
        if side.id != level.wiped_out and not any(map(victory.in_the_fight, battle.force(side.id)))
    ]
    return f"{level.name}: {reason}.{''.join(gone)}" if reason else stored


def _reason(battle: Battle, level: VictoryLevel) -> str:
    scenario = battle.setting.scenario
    if level.conditional:
        return conditions(scenario, level, past=True)
    if margin := _margin(battle, level):
        return margin
    missed = [other for other in scenario.victory if other.conditional and other.winner != level.winner]
    return f"the battle ended before {conditions(scenario, missed[-1], past=True)}" if missed else ""


def _margin(battle: Battle, level: VictoryLevel) -> str:
    """The first side's lead, beside the least with which it wins. It is empty if no lead would have won."""
    scenario, lead = battle.setting.scenario, victory.lead_of_first_side(battle)
    first = scenario.sides[0]
    edges = (each.lead for each in scenario.victory if each.lead is not None)
    least = min((edge for edge in edges if victory.level_at(battle, edge).winner == first.id), default=None)
    if least is None:
        return ""
    if least > 0:
        need = f"a lead of {counted(least, 'point')}"
    else:
        need = f"to be no more than {standing(least)}" if least else "at least equal points"
    link = "and" if level.winner == first.id or lead <= 0 else "but"
    return f"{first.name} needed {need} to win, {link} finished {'only ' * (link == 'but')}{standing(lead)}"
