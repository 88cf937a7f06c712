"""Each side's morale, and what it still needs."""

from counterfire.gamebase.scene import Score, memo_by_identity
from counterfire.games.air_power.rules import victory
from counterfire.games.air_power.state import Battle


def scores(battle: Battle) -> list[Score]:
    morale = (army.morale for army in battle.armies.values())
    made_from = battle.setting, battle.result, battle.captor, *morale, *battle.units.values()
    return list(memo_by_identity(_scores, battle, *made_from))


def _scores(battle: Battle, *_: object) -> list[Score]:
    found = []
    for side, army in battle.armies.items():
        start = battle.setting.sides[side]
        gauge = army.morale, max(army.morale, start.morale)
        found.append(Score(f"{start.name} morale", str(army.morale), _needs(battle, side), side, gauge))
    return found


def _at_the_end(battle: Battle, side: str) -> str:
    """Unless a side has broken, it is the objective that decides, however morale stands."""
    setting = battle.setting
    if not all(army.morale for army in battle.armies.values()):
        return "" if battle.armies[side].morale else "has broken"
    if victory.holder(battle) == side:
        return f"holds {setting.objective.called}"
    taker = setting.scenario.objective.side or setting.scenario.attacker
    return f"does not hold {setting.objective.called}" if taker in (None, side) else ""


def _needs(battle: Battle, side: str) -> str:
    setting = battle.setting
    if battle.result:
        return _at_the_end(battle, side)
    if not battle.armies[side].morale:
        return "breaks as the turn ends"
    if not battle.armies[setting.enemy(side)].morale:
        return "wins as the turn ends"
    place, last, racer = setting.objective.called, setting.scenario.turns, setting.scenario.objective.side
    if taker := victory.about_to_capture(battle):
        gain = setting.values.take_and_hold.morale
        return f"+{gain} if held as pulse ends" if side == taker else f"is losing {place}"
    if (racer or setting.scenario.attacker) not in (None, side):
        return f"must retake {place}" if victory.holder(battle) == setting.enemy(side) else f"must last to turn {last}"
    if victory.holder(battle) == side:
        return "must hold on this turn" if racer else f"must hold on to turn {last}"
    return f"must take {place}"
