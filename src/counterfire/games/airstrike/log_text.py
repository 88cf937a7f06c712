"""Events and odds in words. They read only an event's facts, so an old log reads as it always did."""

from collections.abc import Callable
from fractions import Fraction
from math import atan2, degrees

from counterfire.engine import Event, Json, Line, Note, Odds
from counterfire.gamebase.wording import compass, counted, listing
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import Battle, type_of
from counterfire.space import hexes
from counterfire.space.hexes import Hex

_QUARTERS = {0.25: "¼", 0.5: "½", 0.75: "¾"}
_D_DESTROYS = {
    "AS-4.037": "Any damage destroys a plane",
    "AS-4.022": "Any damage destroys a copter",
    "O-12": "Damage destroys a unit that is already disabled",
    "O-9": "Damage takes the last squad",
}
_RESULTS = {"NE": "no effect", "D": "damage (D)", "X": "a kill (X)"}
_CAUSES = {
    "spillover": "Spillover on ",
    "crash": "The crash shakes ",
    "blast": "The blast hits ",
    "collapse": "The fall shakes ",
    "collateral": "Falling rubble hits ",
    "bail-out": "The bail-out endangers ",
    "drop": "A rough landing for ",
    "gas": "Agent Mauve reaches ",
}
_TASKS = {
    "load": "boarding",
    "unload": "leaving",
    "build": "building",
    "demolish": "mining",
    "repair": "repairing",
    "wreck": "wrecking",
}
_DEEDS = {
    "move": "move",
    "fly": "flight",
    "fire": "attack",
    "bomb": "bomb run",
    "overrun-begins": "overrun",
    "rams": "ram",
    "launch": "missile strike",
    "jump": "jump",
}
_UPSHOTS = {"destroyed": "destroyed", "exit": "left the map", "reinforcement": "arrived", "withdraw": "withdrew"}
_PARTS = {"main": "main battery", "secondary": "secondary", "rack": "missile rack"}


def _points(points: int) -> str:
    return counted(points, "point")


def part_name(part: str) -> str:
    return _PARTS.get(part, part)


def _way(start: Hex, end: Hex) -> str:
    """As in "3 hexes north-east"."""
    (x, y), (u, v) = hexes.centre(start), hexes.centre(end)
    return f"{counted(hexes.distance(start, end), 'hex')} {compass(degrees(atan2(u - x, y - v)))}"


def where(setting: Setting, hex_: Hex) -> str:
    """By the nearest place that the map names, as in "at Highgarth" or "2 hexes north of Highgarth"."""
    if not setting.map.places:
        return f"in hex {hex_:04d}"
    place, at = min(setting.map.places, key=lambda named: hexes.distance(named[1], hex_))
    return f"at {place}" if at == hex_ else f"{_way(at, hex_)} of {place}"


def site(setting: Setting, what: str) -> str:
    """What a movement action is done to: a unit, or the bridge in a hex or on a hexside."""
    return f"the bridge at {what}" if what[:4].isdigit() else name(setting, what)


def number(value: float) -> str:
    whole, part = divmod(value, 1)
    return f"{int(whole) or ''}{_QUARTERS[part]}" if part in _QUARTERS else f"{value:g}"


def name(setting: Setting, of: str) -> str:
    """'heavy-tank-3' is Heavy Tank 3, and 'missile-copter-5/missile' is its missile."""
    unit, _, weapon = of.partition("/")
    if unit.isdigit():
        return f"the bridge at {of}" if weapon else f"hex {of}"
    type_id, _, serial = unit.rpartition("-")
    numbered = "" if type_id in setting.lone_ogres else f" {serial}"
    return setting.values.units[type_id].name + numbered + (f" ({weapon})" if weapon else "")


def side_name(setting: Setting, side: str) -> str:
    return {listed.id: listed.name for listed in setting.scenario.sides}[side]


def odds(setting: Setting, kind: str, facts: Json, chances: dict[str, Fraction]) -> Odds:
    lead = "Bombs on " if kind == "bomb" else _CAUSES.get(kind, "")
    damaged = facts.get("harm") or ("loses a squad" if facts["squads"] else "disabled")
    named = {damaged if fate == "damaged" else fate: chance for fate, chance in chances.items()}
    return Odds(f"{lead}{_target(setting, kind, facts)}: {facts['column']}", named, _working(setting, kind, facts))


def describe(battle: Battle, event: Event) -> Line:
    setting = battle.setting
    facts = event.facts
    if "fate" in facts:
        text, notes = _strike(setting, event), _working(setting, event.kind, facts)
        deed, upshot = _DEEDS.get(event.kind, ""), _upshot(setting, event)
        headline = facts["fate"] == "destroyed"
        return Line(text, event.rule, event.dice, notes, facts["side"], deed=deed, upshot=upshot, headline=headline)
    text = _SENTENCES[event.kind](setting, facts)
    if facts.get("points"):
        text = f"{text.removesuffix('.')} ({_points(facts['points'])})."
    if "unit" in facts:
        text = f"{name(setting, facts['unit'])} {text}"
    heading, deed = event.kind in ("turn", "end"), _DEEDS.get(event.kind, "")
    upshot = f"{name(setting, facts['unit'])} {_UPSHOTS[event.kind]}" if event.kind in _UPSHOTS else ""
    if event.kind == "no-fire" and facts.get("targets") is False:
        upshot = f"{setting.side(facts['side']).name} had no enemy in reach, so no Fire phase"
    side, headline = facts.get("side", ""), event.kind == "destroyed"
    return Line(text, event.rule, event.dice, _notes(event), side, heading, deed, upshot, headline)


def _notes(event: Event) -> tuple[Note, ...]:
    if awards := event.facts.get("awards"):
        return tuple(Note(f"{side} scored {points} for {deed}") for side, points, deed in awards)
    path = [f"{hex_:04d}" for hex_ in event.facts.get("path", ()) if hex_]
    return (Note(f"By way of hexes {', '.join(path)}", event.rule),) if path else ()


def _upshot(setting: Setting, event: Event) -> str:
    facts = event.facts
    if facts["fate"] == "unharmed":
        return ""
    harm = facts.get("harm") or ("loses a squad" if facts["squads"] else "disabled")
    victim = _target(setting, event.kind, facts | {"friendly": False})
    return f"{victim} {harm if facts['fate'] == 'damaged' else 'destroyed'}"


def _target(setting: Setting, kind: str, facts: Json) -> str:
    if "what" in facts:
        return str(facts["what"])
    one_squad = "a squad of " if kind in ("overrun", "blast") and facts["squads"] > 1 else ""
    return one_squad + ("friendly " if facts["friendly"] else "") + name(setting, facts["target"]["of"])


def _strike(setting: Setting, event: Event) -> str:
    facts = event.facts
    target = _target(setting, event.kind, facts)
    firers = [name(setting, gun["of"].removesuffix("/bombload")) for gun in facts["guns"]]
    verb = {"bomb": "bombs", "ram": "smashes into"}.get(event.kind, "fires at" if len(firers) == 1 else "fire at")
    action = _CAUSES[event.kind] + target if event.kind in _CAUSES else f"{listing(firers)} {verb} {target}"
    damaged = facts.get("harm") or ("a squad is lost" if facts["squads"] else "disabled")
    fate = {"destroyed": "destroyed", "damaged": damaged, "unharmed": "no effect"}[facts["fate"]]
    points = f" ({_points(facts['points'])})" if facts["points"] else ""
    return f"{action}, {facts['column']}: {fate}{points}."


def _working(setting: Setting, kind: str, facts: Json) -> tuple[Note, ...]:
    notes = [note for gun in facts["guns"] for note in _figure(setting, gun, "attack")]
    if kind == "spillover":
        notes.append(Note(f"Spillover is half of that: {number(facts['strength'])}", "O-24"))
    if "how" in facts:
        return (*notes, Note(*facts["how"]))
    ratio = f"The attack is {facts['column']}"
    if facts["guns"]:
        notes += _figure(setting, facts["target"], "defence, with its group," if "group" in facts else "defence")
        ratio = f"{number(facts['strength'])} against {number(facts['target']['value'])} is {facts['column']}"
    notes.append(Note(f"{ratio}: {_faces(facts['results'])}", "O-5" if len(facts["results"]) > 1 else "O-6"))
    if kind == "spillover":
        notes.append(Note("Spillover turns a kill into damage, and damage into no effect", "O-10"))
    if "only" in facts:
        notes.append(Note(*facts["only"]))
    elif kind == "gas":
        notes.append(Note("Agent Mauve needs a kill, which takes the whole counter", "AS-8.02"))
    elif kind == "overrun":
        notes.append(Note("In an overrun, damage counts as a kill", "O-64"))
    elif facts["frail"]:
        notes.append(Note(_D_DESTROYS[facts["frail"]], facts["frail"]))
    return tuple(notes)


def _figure(setting: Setting, figure: Json, what: str) -> list[Note]:
    type_id = type_of(figure["of"].partition("/")[0])
    rule = setting.values.units[type_id].rule if type_id else "O-93"
    notes = [Note(f"{name(setting, figure['of'])}: {what} {figure['printed']}", rule)]
    for why, modifier_rule, factor in figure["modifiers"]:
        notes.append(Note(why if factor == 1 else f"× {number(factor)} {why}", modifier_rule))
    return notes


def _faces(results: list[str]) -> str:
    if len(results) == 1:
        return "a kill (X) with no roll" if results == ["X"] else "no effect"
    spans = []
    for result in dict.fromkeys(results):
        faces = [str(face) for face, listed in enumerate(results, 1) if listed == result]
        spans.append(f"{_RESULTS[result]} on {', '.join(faces)}")
    return "; ".join(spans)


def _journey(setting: Setting, start: Hex, end: Hex) -> str:
    """Which way it went, and the place or the cover that it came to."""
    if start == end:
        return "in a circle"
    place = next((f"to {name}" for name, at in setting.map.places if at == end), "")
    near = next((f"to the edge of {name}" for name, at in setting.map.places if hexes.distance(at, end) == 1), "")
    return f"{_way(start, end)} {place or near}".strip()


def _no_fire(setting: Setting, facts: Json) -> str:
    side = side_name(setting, facts["side"])
    if facts.get("targets") is False:
        return f"No shot from {side}: no enemy is in reach of a gun that can fire."
    return f"The fire phase passes with no shot from {side}."


def _move(setting: Setting, facts: Json) -> str:
    start, end = facts["path"][0], facts["path"][-1]
    parts = ["takes off"] if facts["took_off"] else []
    if not start:
        parts.append(f"enters the map and stops {where(setting, end)}")
    elif start != end:
        parts.append(f"moves {_journey(setting, start, end)}" + (", with a bonus hex" if facts["bonus"] else ""))
    if facts["landed"]:
        parts.append("lands")
    return " and ".join(parts) + "."


def _recovery(setting: Setting, facts: Json) -> str:
    needed = f" (it needs {facts['needed']} or more)" if "needed" in facts else ""
    return f"{'recovers' if facts['recovered'] else 'stays disabled'}{needed}."


def _overrun(setting: Setting, facts: Json) -> str:
    length = "to the end" if facts["to_the_end"] else "for one round"
    return f"Overrun {where(setting, facts['hex'])}, {length}. The defender fires first."


def _work(setting: Setting, facts: Json) -> str:
    what, sp = site(setting, facts["what"]), facts["sp"]
    done = {
        "build": "finishes",
        "demolish": "blows up",
        "repair": f"restores {sp} SP to",
        "wreck": f"takes {sp} SP from",
    }
    return f"{done[facts['task']]} {what}."


def _bought(setting: Setting, facts: Json) -> str:
    units = [f"{count} × {setting.values.units[type_id].name}" for type_id, count in sorted(facts["bought"].items())]
    return f"{side_name(setting, facts['side'])} buys {listing(units) or 'nothing'}."


def _wear(setting: Setting, facts: Json) -> str:
    of = "tread" if (facts["amount"], facts["of"]) == (1, "treads") else facts["of"]
    return f"loses {facts['amount']} {of}{' and falls' if facts['gone'] else ''}."


def _with(verb: str) -> Callable[[Setting, Json], str]:
    return lambda setting, facts: f"{verb} {name(setting, facts['other'])}."


def _hexes(facts: Json) -> str:
    return listing([f"{hex_:04d}" for hex_ in facts["hexes"]])


_SENTENCES: dict[str, Callable[[Setting, Json], str]] = {
    "turn": lambda setting, facts: f"Turn {facts['turn']}: {side_name(setting, facts['side'])}",
    "end": lambda _, facts: str(facts["text"]),
    "no-fire": _no_fire,
    "move": _move,
    "recovery": _recovery,
    "hazard": lambda _, facts: (
        f"risks the {facts['terrain']} (trouble on {facts['highest']} or less) and is {facts['outcome']}."
    ),
    "split": lambda setting, facts: f"splits off a squad as {name(setting, facts['other'])}.",
    "merge": lambda setting, facts: f"takes in {name(setting, facts['other'])}.",
    "group": _with("forms a group with"),
    "ungroup": lambda _, facts: "leaves its group.",
    "squad-lost": lambda _, facts: "is the one that loses the squad.",
    "overrun-begins": _overrun,
    "stand-off": lambda _, facts: "The overrun ends in a stand-off.",
    "enter": lambda setting, facts: f"enters the map {where(setting, facts['hex'])}.",
    "fly": lambda setting, facts: (
        f"flies {_journey(setting, facts['path'][0], facts['path'][-1])} at speed {facts['speed']}."
    ),
    "afterburner": lambda _, facts: f"lights its afterburner ({facts['left']} left).",
    "fly-off": lambda _, facts: f"flies off the {facts['edge']} edge. It can return on turn {facts['due']}.",
    "buy": _bought,
    "set-up": lambda setting, facts: f"{side_name(setting, facts['side'])} has set up.",
    "standing": lambda setting, facts: (
        f"{side_name(setting, facts['side'])} {'gives' if facts['on'] else 'cancels'} "
        f"a standing order for {facts['topic']}."
    ),
    "exit": lambda _, facts: f"leaves by the {facts['edge']} edge.",
    "cut-off": lambda _, facts: "has not got away, and is lost.",
    "reinforcement": lambda _, facts: "comes as a reinforcement.",
    "road-closed": lambda _, facts: "finds its way in blocked, and waits at its side's edge.",
    "destroyed": lambda _, facts: "is destroyed.",
    "rams": _with("rams"),
    "crush": _with("crushes a squad of"),
    "run-over": lambda _, facts: f"is run over and {facts['outcome']}.",
    "wear": _wear,
    "mount": _with("boards"),
    "dismount": _with("leaves"),
    "stays-aboard": _with("has no room to get off, and stays in"),
    "occupy": _with("enters"),
    "capture": _with("takes over"),
    "sally": lambda _, facts: "sallies out to fight.",
    "task": lambda setting, facts: f"spends the turn {_TASKS[facts['task']]} {site(setting, facts['what'])}.",
    "work": _work,
    "cut": lambda setting, facts: f"cuts the road {where(setting, facts['hex'])}.",
    "jump": lambda setting, facts: f"jumps {where(setting, facts['hex'])}.",
    "land": lambda setting, facts: f"lands {where(setting, facts['hex'])}.",
    "cloud": lambda _, facts: f"drops Agent Mauve on {_hexes(facts)}.",
    "cloud-clears": lambda _, facts: f"Agent Mauve clears from {_hexes(facts)}.",
    "launch": lambda setting, facts: f"launches its cruise missile, to explode {where(setting, facts['path'][-1])}.",
    "intercept": lambda _, facts: (
        f"fires at the missile, needing {facts['needed']}, and {'hits' if facts['hit'] else 'misses'}."
    ),
    "missile-hit": lambda setting, facts: (
        f"The missile {'goes off' if facts['explodes'] else 'falls'} {where(setting, facts['hex'])}."
    ),
    "explosion": lambda setting, facts: f"A cruise missile explodes {where(setting, facts['hex'])}.",
    "shockwave": lambda _, facts: (
        f"The blast hits towns, forests or roads, {facts['column']}: {facts['wrecked']} of {facts['hexes']} are harmed."
    ),
    "withdraw": lambda _, facts: "withdraws for good.",
}
