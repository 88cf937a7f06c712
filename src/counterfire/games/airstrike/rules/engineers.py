"""Engineers' work on bridges and buildings (AS-3.22)."""

from collections.abc import Callable, Iterable, Iterator

from counterfire.engine import Refusal
from counterfire.games.airstrike.rules import ground
from counterfire.games.airstrike.rules.buildings import buildings_by
from counterfire.games.airstrike.rules.carrying import why_not_whole_turn
from counterfire.games.airstrike.rules.movement_action import MovementAction
from counterfire.games.airstrike.rules.structures import lose_sp
from counterfire.games.airstrike.state import Battle, Unit

_NOTHING_TO_DO = Refusal("Only Engineers do that, outside any building, and only in their own hex.", "AS-3.22")


def gaps(battle: Battle, unit: Unit) -> Iterator[str]:
    """Where it could build: an unbridged stream on a side of its hex, or the water that it stands in."""
    map_, hex_ = battle.map, unit.hex
    for near in map_.neighbours[hex_]:
        if (hex_, near) in map_.streams and not map_.stream_bridge((hex_, near)):
            yield f"{hex_:04d}/{near:04d}"
    in_river = map_.intact.terrain[hex_] == "water" and map_.terrain[hex_] in ("water", "swamp")
    if in_river and not map_.river_bridge(hex_) and map_.span(hex_):
        yield f"{hex_:04d}"


def bridges(battle: Battle, unit: Unit) -> Iterator[str]:
    map_, hex_ = battle.map, unit.hex
    yield from (f"{hex_:04d}/{near:04d}" for near in map_.neighbours[hex_] if map_.stream_bridge((hex_, near)))
    if map_.river_bridge(hex_):
        yield f"{hex_:04d}"


def _damaged(battle: Battle, unit: Unit) -> Iterator[str]:
    return (name for name in buildings_by(battle, unit) if battle.units[name].sp < battle.units[name].full_sp)


_SITES: dict[str, Callable[[Battle, Unit], Iterable[str]]] = {
    "build": gaps,
    "demolish": bridges,
    "repair": _damaged,
    "wreck": buildings_by,
}


def finish_work(battle: Battle, unit: Unit, task: str, what: str) -> None:
    """AS-3.22. Fire may have done the job, or undone the need, since the order."""
    if what not in _SITES[task](battle, unit):
        return
    sp = points = 0
    if task == "build":
        battle.scar("built", what)
    elif task == "demolish":
        ground.drop_bridge(battle, what, spared=unit.id)
    elif task == "repair":
        building = battle.units[what]
        sp = min(2 * unit.squads, building.full_sp - building.sp)
        battle.update(building, sp=building.sp + sp)
    else:
        sp = min(2 * unit.squads, battle.units[what].sp)
        points = lose_sp(battle, battle.units[what], sp)
    battle.log("work", "AS-3.22", side=unit.side, unit=unit.id, task=task, what=what, sp=sp, points=points)


def _action(task: str, label: str) -> MovementAction:
    def sites(battle: Battle, unit: Unit) -> Iterable[str]:
        return _SITES[task](battle, unit) if unit.hex else ()

    def begin(battle: Battle, unit: Unit, what: str) -> None:
        battle.update(unit, task=f"{task} {what}")
        battle.log("task", "AS-3.22", side=unit.side, unit=unit.id, task=task, what=what)

    def why_not(battle: Battle, unit: Unit, _: str) -> Refusal | None:
        return why_not_whole_turn(battle, unit, "AS-3.22")

    return MovementAction(task, "engineers", label, _NOTHING_TO_DO, sites, why_not, begin)


ACTIONS: tuple[MovementAction, ...] = (
    _action("build", "{unit}: build {what}"),
    _action("demolish", "{unit}: demolish {what}"),
    _action("repair", "{unit}: repair {what}"),
    _action("wreck", "{unit}: wreck {what}"),
)
