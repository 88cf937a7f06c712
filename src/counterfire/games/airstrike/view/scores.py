"""Each side's points, and what it still needs."""

from counterfire.gamebase.scene import Score
from counterfire.games.airstrike.rules import victory
from counterfire.games.airstrike.scenario import Side, VictoryLevel
from counterfire.games.airstrike.state import Battle, type_of


def scores(battle: Battle) -> list[Score]:
    sides = battle.setting.scenario.sides if battle.player_turn else ()
    if all(level.lead is None for level in battle.setting.scenario.victory):
        return [_standing(battle, side) for side in sides]
    return [Score(side.name, str(victory.points(battle, side.id)), _needs(battle, side.id), side.id) for side in sides]


def _standing(battle: Battle, side: Side) -> Score:
    """Where points decide nothing: what the side has left, and what it must do next."""
    force = [unit for unit in battle.force(side.id) if victory.in_the_fight(unit)]
    aim = _aim(battle, side.id)
    if len(force) == 1 and (ogre := force[0]).ogre:
        return Score(f"{side.name}'s treads", str(ogre.treads), aim, side.id)
    return Score(f"{side.name}'s units", str(len(force)), aim, side.id)


def _aim(battle: Battle, side: str) -> str:
    """The first thing still to do for the least of its victories that it has not reached."""
    if battle.result:
        return "won" if side in battle.result.winners else ""
    levels = (level for level in reversed(battle.setting.scenario.victory) if level.winner == side)
    return next((task for level in levels for task in _tasks(battle, level)), "")


def _tasks(battle: Battle, level: VictoryLevel) -> list[str]:
    types = battle.setting.values.units
    alive = {type_of(unit.id) for unit in battle.units.values() if not victory.stranded(unit)}
    prey = ["the Ogre" if types[kind].treads else types[kind].name for kind in level.destroyed if kind in alive]
    return [f"aim: destroy {name}" for name in prey] + ["aim: get off the map"] * bool(level.escaped)


def _needs(battle: Battle, side: str) -> str:
    if victory.victory_level(battle).winner == side:
        ahead = victory.lead_of_first_side(battle) * (1 if side == battle.setting.sides[0] else -1) > 0
        return "won" if battle.result else "winning" if ahead else "wins if this holds"
    more = None if battle.result else _points_to_win(battle, side)
    return f"needs {more} more" if more else ""


def _points_to_win(battle: Battle, side: str) -> int | None:
    """None if points alone cannot win it the battle."""
    lead, way = victory.lead_of_first_side(battle), 1 if side == battle.setting.sides[0] else -1
    levels = battle.setting.scenario.victory
    edges = {level.lead - short for level in levels if level.lead is not None for short in (0, 1)}
    winning = (edge for edge in edges if victory.level_at(battle, edge).winner == side)
    return min((gap for edge in winning if (gap := way * (edge - lead)) > 0), default=None)
