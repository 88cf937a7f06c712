"""Events as motion."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from counterfire.engine import Event, Json
from counterfire.gamebase.scene import Card, Effect, Point, Shape
from counterfire.gamebase.wording import tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import OBJECTIVE, AirAssaultState
from counterfire.games.air_assault.values import Values
from counterfire.games.air_assault.view import counters, pictures, reference, sector, squadron
from counterfire.games.air_assault.view.board import centre, spot

_QUIET = ("fitness", "thrown", "jammed", "not-jammed")
_DRAWS = ("hit", "negated", "harmless")


def effects(state: AirAssaultState, at: dict[str, Point], events: Iterable[Event]) -> list[Effect]:
    shown = (event for event in events if event.kind not in _QUIET and event.facts.get("at", [1])[0])
    found: list[Effect] = []
    # The hits on one aircraft flash together, or a heavy turn would take a minute to watch.
    for struck, run in groupby(shown, lambda event: event.kind in _DRAWS and event.facts["aircraft"]):
        if struck:
            found.append(_hits(state, list(run)))
            continue
        for event in run:
            card = _card(state, event)
            found += [Effect("card", (), card=card)] if card else _effects(state, at, event)
    # A shot stays on the screen only while something else plays.
    if found and found[-1].kind == "shot":
        found.append(Effect("burst", found[-1].points[-1:], text="No effect", style="unharmed"))
    return found


def misses(at: dict[str, Point], events: Iterable[Event]) -> list[Shape]:
    """A word that stays on what the last order shot at in vain."""
    shots = (event.facts for event in events if event.kind in ("attack", "firefight"))
    missed = {facts.get("enemy", ""): not facts["destroyed"] for facts in shots}
    return [Shape("aa-missed", text="Missed", at=at[id_]) for id_ in missed if missed[id_] and id_ in at]


def _card(state: AirAssaultState, event: Event) -> Card | None:
    facts, values = event.facts, state.values
    match event.kind:
        case "event":
            return reference.event_card(values.events[facts["event"]], facts["home"])
        case "condition":
            return reference.condition_card(values.conditions[facts["condition"]])
        case "assault-card":
            return sector.assault_card(state, facts["target"])
        case "mission" if facts["target"] in (state.assault, *state.battalions):
            return replace(sector.target_card(state, facts["target"]), text="This is the next mission.")
        case "promotion" if facts["pilot"] in state.pilots:
            card = squadron.pilot_card(state, state.pilots[facts["pilot"]])
            return replace(card, text=f"Promoted to {facts['level']}")
    return None


def _hits(state: AirAssaultState, draws: list[Event]) -> Effect:
    text = tally(names.hit(state.values.hits[event.facts["hit"]]) for event in draws if event.kind == "hit")
    where = (spot(*draws[0].facts["at"]),)
    return Effect("burst", where, text=text or "No effect", style="damaged" if text else "unharmed")


def _on_the_ground(at: dict[str, Point], facts: Json, *keys: str) -> Point:
    id_ = next((facts[key] for key in keys if key in facts), OBJECTIVE)
    if id_ not in at and id_ == facts.get("soldier"):
        return counters.soldier_place(id_, facts["hex"])
    return at.get(id_) or centre(facts["hex"])


def _attack(event: Event, start: Point, target: Point, look: str) -> Iterator[Effect]:
    text, style = ("Destroyed", "destroyed") if event.facts["destroyed"] else ("Miss", "unharmed")
    yield Effect("shot", (start, target), style=look)
    yield Effect("dice", (target,), text=f"{max(1, names.needed(event.facts))}+ to hit", dice=event.dice)
    yield Effect("burst", (target,), text=text, style=style)


def _look(values: Values, name: str) -> str:
    """How a weapon's shot is drawn. A built-in gun is not among the counters."""
    for id_, weapon in values.weapons.items():
        if weapon.name == name and weapon.kind == "weapon":
            return "bomb" if pictures.weapon(values, id_)[1].endswith("bomb") or not weapon.max_range else "missile"
    return "tracer"


def _effects(state: AirAssaultState, at: dict[str, Point], event: Event) -> Iterator[Effect]:
    facts, ground = event.facts, partial(_on_the_ground, at, event.facts)
    match event.kind:
        case "fly":
            yield Effect("move", (spot(*facts["at"]),), facts["aircraft"])
        case "helicopter":
            yield Effect("move", (ground("enemy"),), facts["enemy"])
        case "advances" | "retreats" if point := sector.places(state).get(facts["target"]):
            yield Effect("move", (point,), facts["target"])
            yield Effect("dice", (point,), text=event.kind.capitalize(), dice=event.dice)
        case "attack":
            yield from _attack(
                event, spot(*facts["at"]), ground("enemy", "soldier"), _look(state.values, facts["name"])
            )
        case "firefight":
            yield from _attack(event, ground("soldier"), ground("enemy"), "tracer")
        case "enemy-fire":
            unit = state.values.enemies[type_of(facts["enemy"])]
            look = "missile" if unit.range > 2 else "flak" if unit.heavy or unit.range > 1 else "tracer"
            yield Effect("shot", (ground("enemy"), spot(*facts["at"])), style=look)
        case "ground-fire":
            yield Effect("shot", (ground("enemy"), ground("soldier")), style="tracer")
            if facts["fate"] != "unharmed":
                yield Effect(
                    "burst", (ground("soldier"),), text=names.FATES[facts["fate"]].capitalize(), style="damaged"
                )
        case _:
            yield from _mishaps(state, event)


def _mishaps(state: AirAssaultState, event: Event) -> Iterator[Effect]:
    facts = event.facts
    match event.kind:
        case "ridge" | "bingo" if (aircraft := state.aircraft[facts["aircraft"]]).hex:
            text = f"Ridge: {facts['stress']} stress" if "stress" in facts else f"{facts['needed']}+ to stay up"
            yield Effect("dice", (spot(aircraft.hex, aircraft.place),), text=text, dice=event.dice)
        case "evade" | "crash" | "drone-lost":
            text, style = (f"Evades {facts['count']}", "unharmed") if "count" in facts else ("Crashes", "destroyed")
            yield Effect("burst", (spot(*facts["at"]),), text=text, style=style)
        case "appear" | "secured" if state.mission.turn:
            text = "A hidden enemy!" if event.kind == "appear" else "Objective complete"
            yield Effect("burst", (centre(facts["hex"]),), text=text, style="unharmed")
