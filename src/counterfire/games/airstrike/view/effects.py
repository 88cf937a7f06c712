"""Events as motion."""

from collections.abc import Iterable, Iterator

from counterfire.engine import Event, Json
from counterfire.gamebase.scene import Effect, toward
from counterfire.games.airstrike.rules.combat_results import shifted
from counterfire.games.airstrike.state import Battle, type_of
from counterfire.games.airstrike.view.geometry import centre

_BURSTS = {
    "rams": ("Ram", "damaged"),
    "crush": ("Squad lost", "damaged"),
    "run-over": ("Run over", "destroyed"),
    "wear": ("−{amount} {of}", "damaged"),
    "destroyed": ("Destroyed", "destroyed"),
    "explosion": ("Explosion", "destroyed"),
    "missile-hit": ("Intercepted", "damaged"),
    "jump": ("Jump", "unharmed"),
}


def effects(battle: Battle, events: Iterable[Event]) -> Iterator[Effect]:
    for event in events:
        facts = event.facts
        if event.kind in ("move", "fly"):
            yield Effect("move", tuple(centre(hex_) for hex_ in facts["path"] if hex_), facts["unit"])
        elif event.kind == "overrun-begins":
            yield Effect("burst", (centre(facts["hex"]),), text="Overrun", style="damaged")
        elif event.kind == "hazard" and facts["outcome"] != "safe" and facts["unit"] in battle.units:
            at = centre(battle.units[facts["unit"]].hex)
            yield Effect("dice", (at,), text=f"{facts['highest'] + 1}+ to be safe", dice=event.dice)
            yield Effect("burst", (at,), text=facts["outcome"].capitalize(), style="damaged")
        elif event.kind == "launch":
            yield Effect("shot", (centre(facts["path"][0]), centre(facts["path"][-1])), style="missile")
        elif "fate" in facts:
            yield from _strike(battle, event)
        elif event.kind in _BURSTS:
            text, style = _BURSTS[event.kind]
            yield Effect("burst", (centre(facts["hex"]),), text=text.format(**facts), style=style)


def _strike(battle: Battle, event: Event) -> Iterator[Effect]:
    facts = event.facts
    target = centre(facts["hex"])
    if event.kind == "fire":
        for gun, hex_ in zip(facts["guns"], facts["from"], strict=False):
            yield Effect("shot", (centre(hex_), target), style=_shot(battle, gun["of"]))
    elif event.kind in ("bomb", "overrun"):
        yield Effect("shot", (toward(target, 0, 30), target), style="bomb" if event.kind == "bomb" else "tracer")
    damaged = "Hit" if "harm" in facts else "Squad lost" if facts["squads"] else "Disabled"
    text = {"destroyed": "Destroyed", "damaged": damaged, "unharmed": "No effect"}[facts["fate"]]
    if event.kind not in ("spillover", "blast") or facts["fate"] != "unharmed":
        if event.dice:
            yield Effect("dice", (target,), text=_needed(event.kind, facts), dice=event.dice)
        yield Effect("burst", (target,), text=text, style=facts["fate"])


def _shot(battle: Battle, gun: str) -> str:
    unit, _, name = gun.partition("/")
    type_ = battle.setting.values.units[type_of(unit)]
    weapon = type_.weapons[name or "gun"]
    if weapon.shots or type_of(unit) == "missile-tank" or type_.mode == "plane":
        return "missile"
    if weapon.anti_aircraft:
        return "flak"
    return "tracer" if type_.infantry or type_.mode in ("gev", "copter") or weapon.antipersonnel or weapon.beam else ""


def _tread_roll(facts: Json) -> str:
    return "6 to hit" if "town" in facts["how"][0] else f"{facts['results'].index('X') + 1}+ to hit"


def _needed(kind: str, facts: Json) -> str:
    """Nothing, for an attack whose results are not read straight from the table."""
    faces = shifted(tuple(facts["results"]), kind)
    if "how" in facts or len(faces) == 1:
        return _tread_roll(facts) if facts["target"]["of"].endswith("/treads") and "X" in faces else ""
    hit, kill = (next((face for face, to in enumerate(faces, 1) if to in ends), 0) for ends in (("D", "X"), ("X",)))
    least = kill if "only" in facts else hit
    if least and (least == kill or facts["frail"]):
        return f"{least}+ to destroy"
    return f"{least}+ to hit" + f", {kill}+ to destroy" * bool(kill) if least else ""
