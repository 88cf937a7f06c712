"""All that units do in a movement phase besides moving, and the end of the tasks that take a whole turn."""

from collections.abc import Iterable, Iterator
from functools import cache

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.airstrike.rules import buildings, carrying, engineers, jumps, mauve, ramming
from counterfire.games.airstrike.rules.movement_action import MovementAction, Role, roles
from counterfire.games.airstrike.state import Battle, Unit


def _within_reach(battle: Battle, unit: Unit) -> Iterator[str]:
    """Under overrun rules, only buildings are rammed outside an overrun."""
    for other in () if unit.flying else battle.at(unit.hex):
        if other.side != unit.side and (other.type.building or battle.setting.scenario.ramming):
            yield other.id


def _why_not_ram(battle: Battle, unit: Unit, name: str) -> Refusal | None:
    """O-51, O-54: staying to ram or crush again costs a point. Entering a building's hex has paid for one ram."""
    victim = battle.units[name]
    crushes = victim.type.infantry and not victim.flying and ramming.can_crush(unit)
    refusal = None if crushes else ramming.why_not_ram(battle, unit, victim)
    return refusal or (None if unit.arrived else buildings.why_no_point(battle, unit, "O-51"))


def _ram(battle: Battle, unit: Unit, name: str) -> None:
    if unit.arrived:
        battle.update(unit, arrived=False)
    else:
        buildings.spend_point(battle, unit)
    battle.push(ramming.Ram(unit.id, name))


_NO_VICTIM = Refusal("A unit rams a building in its own hex or, under ramming rules, any enemy there.", "O-3")
_RAM = MovementAction("ram", "by an enemy", "{unit}: ram {what}", _NO_VICTIM, _within_reach, _why_not_ram, _ram)
_ALL = (*carrying.ACTIONS, *jumps.ACTIONS, *buildings.ACTIONS, *engineers.ACTIONS, *mauve.ACTIONS, _RAM)
ACTIONS = {action.verb: action for action in _ALL}


def candidates(battle: Battle, units: Iterable[Unit]) -> list[str]:
    found = []
    for unit in units:
        if held := roles(battle, unit):
            for action in _open_to(frozenset(held)):
                for what in action.objects(battle, unit):
                    found.append(f"{action.verb} {unit.id} {what}".rstrip())
    return found


def why_not(battle: Battle, verb: str, unit: Unit, what: str = "") -> Refusal | None:
    action = ACTIONS[verb]
    if action.role not in roles(battle, unit) or what not in action.objects(battle, unit):
        return action.needs
    return action.why_not(battle, unit, what)


@cache
def _open_to(held: frozenset[Role]) -> list[MovementAction]:
    return [action for action in _ALL if action.role in held]


@immutable
class FinishTasks(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.push(*[FinishTask(unit.id) for unit in battle.units.values() if unit.task and not unit.copter])


@immutable
class FinishTask(Action[Battle]):
    unit: str

    def run(self, battle: Battle) -> None:
        if unit := battle.units.get(self.unit):
            task, _, what = unit.task.partition(" ")
            if task == "load":
                carrying.finish_loading(battle, unit, what)
            elif task == "unload":
                carrying.finish_unloading(battle, unit)
            else:
                engineers.finish_work(battle, unit, task, what)
