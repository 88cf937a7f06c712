"""Events as motion."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from counterfire.engine import Event, Json
from counterfire.gamebase.scene import Effect, Point
from counterfire.games.air_assault import names
from counterfire.games.air_assault.state import OBJECTIVE, AirAssaultState
from counterfire.games.air_assault.view.board import centre, spot

_QUIET = ("fitness", "jammed", "not-jammed")
_DRAWS = ("hit", "negated", "harmless")


def effects(state: AirAssaultState, at: dict[str, Point], events: Iterable[Event]) -> list[Effect]:
    shown = (event for event in events if event.kind not in _QUIET and event.facts.get("at", [1])[0])
    found: list[Effect] = []
    # The hits on one aircraft flash together, or a heavy turn would take a minute to watch.
    for struck, run in groupby(shown, lambda event: event.kind in _DRAWS and event.facts["aircraft"]):
        batch = list(run)
        found += [_hits(state, batch)] if struck else [effect for event in batch for effect in _effects(at, event)]
    # A shot stays on the screen only while something else plays.
    if found and found[-1].kind == "shot":
        found.append(Effect("burst", found[-1].points[-1:], text="No effect", style="unharmed"))
    return found


def _hits(state: AirAssaultState, draws: list[Event]) -> Effect:
    text = names.tally(names.hit(state.values.hits[event.facts["hit"]]) for event in draws if event.kind == "hit")
    where = (spot(*draws[0].facts["at"]),)
    return Effect("burst", where, text=text or "No effect", style="damaged" if text else "unharmed")


def _on_the_ground(at: dict[str, Point], facts: Json, *keys: str) -> Point:
    id_ = next((facts[key] for key in keys if key in facts), OBJECTIVE)
    return at.get(id_) or centre(facts["hex"])


def _attack(start: Point, target: Point, destroyed: bool) -> Iterator[Effect]:
    text, style = ("Destroyed", "destroyed") if destroyed else ("Miss", "unharmed")
    yield Effect("shot", (start, target))
    yield Effect("burst", (target,), text=text, style=style)


def _effects(at: dict[str, Point], event: Event) -> Iterator[Effect]:
    facts, ground = event.facts, partial(_on_the_ground, at, event.facts)
    match event.kind:
        case "fly":
            yield Effect("move", (spot(*facts["at"]),), facts["aircraft"])
        case "helicopter":
            yield Effect("move", (ground("enemy"),), facts["enemy"])
        case "attack":
            yield from _attack(spot(*facts["at"]), ground("enemy", "soldier"), facts["destroyed"])
        case "firefight":
            yield from _attack(ground("soldier"), ground("enemy"), facts["destroyed"])
        case "enemy-fire":
            yield Effect("shot", (ground("enemy"), spot(*facts["at"])))
        case "ground-fire":
            yield Effect("shot", (ground("enemy"), ground("soldier")))
            if facts["fate"] != "unharmed":
                yield Effect("burst", (ground("soldier"),), text=facts["fate"].capitalize(), style="damaged")
        case "evade" | "crash" | "drone-lost":
            text, style = (f"Evades {facts['count']}", "unharmed") if "count" in facts else ("Crashes", "destroyed")
            yield Effect("burst", (spot(*facts["at"]),), text=text, style=style)
        case "appear" | "secured":
            text = "Pop-up" if event.kind == "appear" else "Objective complete"
            yield Effect("burst", (centre(facts["hex"]),), text=text, style="damaged")
