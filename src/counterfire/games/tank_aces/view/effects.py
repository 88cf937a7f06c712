"""Events as motion: moves, shots, dice, what they did, and Tactical Edges turned over."""

from collections.abc import Iterator, Sequence

from counterfire.engine import Event
from counterfire.gamebase.open_table.drawing import xy
from counterfire.gamebase.scene import Effect, Point
from counterfire.games.tank_aces.log_text import ROLLS
from counterfire.games.tank_aces.state import Battle
from counterfire.games.tank_aces.view.panels import edge_card

_BURSTS = {
    "destroyed": ("Destroyed", "destroyed"),
    "bailed": ("Bailed Out", "damaged"),
    "bogged": ("Bogged Down", "damaged"),
    "unharmed": ("No effect", ""),
    "smoke": ("Smoke", ""),
    "missed": ("Miss", ""),
    "remounted": ("Crew remounts", ""),
    "freed": ("Free again", ""),
    "edge-taken": ("Tactical Edge", ""),
}
_EDGE_DEEDS = {"edge-seen": "New: ", "edge-shown": "Taken: ", "edge-spent": "Spent: "}
_MACHINE_GUNS = {"mg", "fifty-cal"}
_AT_THE_TARGET = {"hit", "smoke", "pick-out", "firepower", "ranging", *_MACHINE_GUNS}
"""Rolls that the shooter makes, whose dice land beside the team that they are about."""


def effects(battle: Battle, events: Sequence[Event]) -> Iterator[Effect]:
    struck: Point | None = None
    for event in events:
        kind, facts = event.kind, event.facts
        if kind == "moved":
            yield Effect("move", tuple(xy(point) for point in facts["path"]), facts["team"])
        elif kind in ("fires", "bombards"):
            struck = xy(facts["to"])
            yield from (Effect("shot", (xy(facts["at"]), struck), style=own) for own in _fired(battle, event, events))
        elif kind in ("roll", "re-roll") and facts["who"] in battle.teams and facts["what"] != "hull-or-turret":
            own = xy(battle.teams[facts["who"]].at)
            struck = own if facts["what"] in ("save", "cover") else struck
            at = struck if struck and facts["what"] in _AT_THE_TARGET else own
            yield Effect("dice", (at,), text=_needed(event), dice=event.dice)
        elif kind in _EDGE_DEEDS:
            yield Effect("card", (), card=edge_card(facts["edge"], facts["seat"], _EDGE_DEEDS[kind]))
        elif kind == "event":
            yield Effect("burst", (xy(facts["at"]),), text=facts["name"], style="damaged")
        elif kind in _BURSTS:
            yield Effect("burst", (xy(facts["at"]),), text=_BURSTS[kind][0], style=_BURSTS[kind][1])


def _fired(battle: Battle, firing: Event, events: Sequence[Event]) -> list[str]:
    """A shell for a gun and tracers for small arms, as the team's rolls show."""
    team = firing.facts["team"]
    rolled = {event.facts["what"] for event in events if event.kind == "roll" and event.facts["who"] == team}
    if battle.teams[team].unit.type.kind == "infantry" or (rolled & _MACHINE_GUNS and "hit" not in rolled):
        return ["tracer"]
    return ["shell", "tracer"] if rolled & _MACHINE_GUNS else ["shell"]


def _needed(roll: Event) -> str:
    score = f"{roll.facts['needed']}+ " if 1 < roll.facts["needed"] < 7 else ""
    return f"{'Again: ' * (roll.kind == 're-roll')}{score}{ROLLS[roll.facts['what']]}"
