"""All that units do in a movement phase besides moving, and the end of the tasks that take a whole turn."""

from collections.abc import Iterator
from functools import cache

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.airstrike.rules import buildings, carrying, engineers, jumps, mauve, ramming
from counterfire.games.airstrike.rules.orders import Errand, Role
from counterfire.games.airstrike.state import Battle, Unit


def _within_reach(battle: Battle, unit: Unit) -> Iterator[str]:
    """Under overrun rules, only buildings are rammed outside an overrun."""
    for other in () if unit.flying or unit.aboard else battle.at(unit.hex):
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
_RAM = Errand("ram", "in company", "{unit}: ram {what}", _NO_VICTIM, _within_reach, _why_not_ram, _ram)
ERRANDS = {
    errand.verb: errand
    for errand in (*carrying.ERRANDS, *jumps.ERRANDS, *buildings.ERRANDS, *engineers.ERRANDS, *mauve.ERRANDS, _RAM)
}


def idle(battle: Battle, unit: Unit) -> bool:
    """Most units stand alone, and plainly have no errand."""
    return not (unit.aboard or unit.mauve or unit.type.engineers or len(battle.stacks.get(unit.hex, ())) > 1)


def choices(battle: Battle, unit: Unit) -> list[str]:
    found = []
    for errand in _errands_of(_roles(battle, unit)):
        found += errand.choices(battle, unit)
    return found


@cache
def _errands_of(roles: tuple[Role, ...]) -> list[Errand]:
    return [errand for errand in ERRANDS.values() if errand.role in roles]


def _roles(battle: Battle, unit: Unit) -> tuple[Role, ...]:
    if unit.aboard:
        return ("passenger", "gas") if unit.mauve else ("passenger",)
    roles: tuple[Role, ...] = ("engineers",) if unit.type.engineers else ()
    if unit.mauve:
        roles += ("gas",)
    for name in battle.stacks.get(unit.hex, ()):
        if name != unit.id and _has_dealings(unit, battle.units[name]):
            return (*roles, "in company")
    return roles


def _has_dealings(unit: Unit, other: Unit) -> bool:
    type_ = other.type
    dealings = other.side != unit.side or type_.hold or type_.building or (type_.riders and unit.type.infantry)
    return bool(dealings) and not unit.plane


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
