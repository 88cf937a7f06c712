"""Disabled and stuck units: hazard rolls and recovery (O-11 to O-15)."""

from counterfire.engine import Action, Chance, Roll, Rolled, immutable
from counterfire.games.airstrike.state import Battle, Unit


def disable(battle: Battle, unit: Unit) -> None:
    """O-13: it recovers once a whole enemy turn has gone by."""
    battle.update(unit, recovers=battle.player_turn + (2 if unit.side == battle.side else 3))


@immutable
class Recovery(Action[Battle]):
    def run(self, battle: Battle) -> None:
        force = battle.force(battle.side)
        for unit in force:
            if 0 < unit.recovers <= battle.player_turn:
                battle.update(unit, recovers=0)
                battle.log("recovery", "O-13", side=unit.side, unit=unit.id, recovered=True)
        battle.push(*(RecoveryRoll(unit.id) for unit in force if unit.mired))


@immutable
class RecoveryRoll(Chance[Battle]):
    """O-14."""

    unit: str

    def roll(self, battle: Battle) -> Roll:
        needed = battle.setting.values.figures.recovery.value
        return Roll(tuple("free" if face >= needed else "held" for face in range(1, 7)))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        unit = battle.update(battle.units[self.unit], mired=rolled.only == "held")
        needed = battle.setting.values.figures.recovery.value
        battle.log(
            "recovery", "O-14", rolled.faces, side=unit.side, unit=unit.id, recovered=not unit.mired, needed=needed
        )


@immutable
class HazardCheck(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.push(*[HazardRoll(unit.id) for unit in battle.units.values() if unit.hazard])


@immutable
class HazardRoll(Chance[Battle]):
    """O-15."""

    unit: str

    def roll(self, battle: Battle) -> Roll:
        unit = battle.units[self.unit]
        mishap = "stuck" if unit.type.mode in battle.map.kinds[unit.hazard].sticks else "disabled"
        highest = battle.setting.values.figures.hazard.value
        return Roll(tuple(mishap if face <= highest else "safe" for face in range(1, 7)))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        unit = battle.units[self.unit]
        battle.update(unit, hazard="", stuck=rolled.only == "stuck", mired=rolled.only == "disabled")
        highest = battle.setting.values.figures.hazard.value
        facts = {"terrain": unit.hazard, "outcome": rolled.only, "highest": highest}
        battle.log("hazard", "O-15", rolled.faces, None, side=unit.side, unit=unit.id, **facts)
