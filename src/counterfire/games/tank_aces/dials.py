"""What Make it fair may change in a Tank Aces scenario. Its forces are files of their own, so points stand for them."""

from collections.abc import Iterator
from dataclasses import replace

from counterfire.engine import Json
from counterfire.gamebase.dials import GENERAL, Dial, around, counting, setter, turn_limit
from counterfire.games.tank_aces.forces import cost
from counterfire.games.tank_aces.plan import MOST_TURNS, ROLES, Plan, standard_data
from counterfire.games.tank_aces.scenario import ForceFile
from counterfire.games.tank_aces.setting import Setting

_TENTHS = range(5, 16)
"""A force is tried at half to one and a half times its points."""
_SIZING = "Tanks are dropped from the end of the force, or bought for it, whatever the points limit."
_ADOPTING = "The mission is then written into the scenario, as one of its own."


def of_the_terms(setting: Setting, forces: dict[str, ForceFile]) -> Iterator[Dial]:
    for number, entry in enumerate(setting.scenario.players):
        if player := setting.players.get(entry.id):
            yield _points(setting, number, forces[player.force])
    if setting.plan:
        for dial in _of_the_mission(setting.plan):
            yield dial if setting.own_mission else _adopting(dial)


def _points(setting: Setting, number: int, force: ForceFile) -> Dial:
    entry = setting.scenario.players[number]
    now = entry.points or cost(force, setting.values)
    settings = sorted({now, *(round(now * tenths / 50) * 5 for tenths in _TENTHS if tenths != 10)})
    turn = setter("players", number, "points")
    return Dial(f"{entry.id}.points", entry.name, "Points to spend", now, settings, turn, counting("point"), _SIZING)


def _of_the_mission(plan: Plan) -> Iterator[Dial]:
    def from_turn(name: str, label: str, now: int, *path: str | int) -> Dial:
        settings = around(now, 1, min(MOST_TURNS, plan.turn_limit))
        return Dial(name, GENERAL, label, now, settings, setter("mission", *path), "turn {}".format)

    yield turn_limit(plan.turn_limit, MOST_TURNS, "mission", "turn_limit")
    for role in ROLES:
        if (orders := plan.orders(role)).has_reserves:
            label = f"The {role}'s reserves begin"
            yield from_turn(f"{role}.reserves", label, orders.reserves_from_turn, role, "reserves_from_turn")
    for number, objective in enumerate(plan.objectives):
        label = f"{objective.name or f'Objective {number + 1}'} counts from"
        yield from_turn(f"objective.{number + 1}", label, objective.from_turn, "objectives", number, "from_turn")


def _adopting(dial: Dial) -> Dial:
    def turn(content: Json, setting: int) -> None:
        content["scenario"]["mission"] = standard_data(content["scenario"]["mission"])
        dial.turn(content, setting)

    return replace(dial, turn=turn, note=_ADOPTING)
