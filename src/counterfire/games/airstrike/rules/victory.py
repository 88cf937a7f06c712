"""Losses, victory points and the end of the battle (O-100, O-101)."""

from dataclasses import dataclass

from counterfire.engine import Action, Result
from counterfire.games.airstrike.battle import Battle, Unit, type_of
from counterfire.games.airstrike.scenario import VictoryLevel


def lose(battle: Battle, unit: Unit, squads: int) -> int:
    """Take squads off a counter, or the whole unit. Returns the points that the enemy scores."""
    points = unit.points * squads
    battle.score[battle.opponent(unit.side)] += points
    battle.lost += ((unit.side, type_of(unit.id)),) * squads
    if squads < unit.squads:
        battle.update(unit, squads=unit.squads - squads)
    else:
        battle.remove(unit)
    return points


@dataclass(frozen=True, slots=True)
class CheckForEnd(Action[Battle]):
    """A plane that is due to enter counts as on the map (AS-4.031)."""

    def run(self, battle: Battle) -> None:
        for side in battle.setting.scenario.sides:
            if not any(unit.side == side.id for unit in battle.units.values()):
                _end(battle, f"{side.name} has nothing left on the map")
                return


def end_at_turn_limit(battle: Battle) -> None:
    if battle.player_turn >= 2 * battle.setting.scenario.turns:
        _end(battle, "the last turn is over")


def victory_level(battle: Battle) -> VictoryLevel:
    """The first level that the first side's lead in points reaches."""
    first, second = battle.setting.sides
    lead = battle.score[first] - battle.score[second]
    return next(level for level in battle.setting.scenario.victory if level.lead is None or lead >= level.lead)


def _end(battle: Battle, cause: str) -> None:
    level = victory_level(battle)
    points = ", ".join(f"{side.name} {battle.score[side.id]}" for side in battle.setting.scenario.sides)
    text = f"{level.name} ({points}; {cause})"
    battle.log("end", "O-101", text=text)
    battle.clear_turn()
    battle.finish(Result((level.winner,) if level.winner else (), text))
