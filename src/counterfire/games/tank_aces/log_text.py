"""Events in words."""

from counterfire.engine import Event, Json, Line, Note
from counterfire.gamebase.open_table.features import point
from counterfire.gamebase.open_table.places import Landmark, stride, where
from counterfire.games.tank_aces.plain_notes import plainly
from counterfire.games.tank_aces.rules.rolls import edge_name
from counterfire.games.tank_aces.setting import Setting
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane
from counterfire.space.plane import Point

_EVENTS = {
    "turn": "Turn {turn}: {side}",
    "tie": "The roll-off is a tie.",
    "moved": "{team} moves {stride}{pace} and stops{where}.",
    "bogged": "{team} is Bogged Down.",
    "freed": "{team} gets free.",
    "recovered": "{other} pulls {team} free.",
    "lane": "{team} clears a lane through the mines.",
    "fires": "{team} fires at {other}, at {far}.",
    "bombards": "{team} aims a bombardment at {other}.",
    "smoke": "Smoke covers {team}.",
    "smoke-clears": "The smoke of {side} clears.",
    "no-shot": "{side}: nobody has a shot, so the Shooting Step is skipped.",
    "missed": "No hits.",
    "allocated": "The hits fall on {teams}.",
    "unharmed": "{team} is unharmed.",
    "bailed": "{team} is Bailed Out.",
    "remounted": "The crew of {team} remounts.",
    "destroyed": "{team} is destroyed.",
    "ring": "The ace in {team} earns a kill ring.",
    "ace-lost": "The ace in {team} is out of the battle.",
    "new-ace": "The ace takes over {team}.",
    "new-leader": "{team} now commands its platoon.",
    "pinned": "The platoon of {team} is Pinned Down.",
    "repelled": "The assault of {team} does not get home.",
    "sees": "{team} can see {far}.",
    "light-day": "The air clears: it is full day.",
    "light-dawn": "The battle begins in the dark before dawn.",
    "light-fog": "Fog covers the table.",
    "placed-deploy": "{teams} {deploy}{where}.",
    "placed-ambush": "Ambush{where}! {teams}.",
    "placed-arrive": "From reserve{where}: {teams}.",
    "placed-plot": "Plotted in secret: {teams}.",
    "placed-edge": "{seat} places a Tactical Edge{where}.",
    "placed-objective": "{seat} places an objective{where}.",
    "attacks": "The attack falls to {side}.",
    "objective-counts": "{name} counts from this turn on.",
    "prepared": "{side}: the infantry and guns begin dug in.",
    "sent-reserve": "Held in reserve: {teams}.",
    "sent-ambush": "Held in ambush: {teams}.",
    "sent-away": "Out of the battle: {teams}.",
    "revealed": "The plots are revealed.",
    "edge-taken": "{team} takes a Tactical Edge.",
    "edge-seen": "Your new Tactical Edge is {edge}.",
    "edge-shown": "{seat} now holds {edge}.",
    "edge-spent": "{seat} spends a Tactical Edge, {edge}.",
    "edge-traded": "{seat} trades an Edge for one from the discards.",
    "edge-exchanged": "{seat} forces an exchange of Edges.",
    "edge-pulled": "The nearest Tactical Edge is drawn toward {team}.",
    "winds": "{seat} begins with all six Tactical Edges.",
    "shielded": "{team} is Shielded By Courage.",
    "bridge-dropped": "{team} drops its bridge.",
    "fortified": "{seat} lays: {name}.",
    "post-taken": "{team} takes a command post.",
    "points": "Victory points for {side}: {points} for {reason}.",
    "new-mount": "The ace of {owner} finds a new mount.",
    "event": "{name}, at the square of {owner}!",
}
_DEEDS = {"moved": "move", "fires": "shot", "bombards": "bombardment"}
_UPSHOTS = {
    "destroyed": "{team} destroyed",
    "bailed": "{team} Bailed Out",
    "remounted": "{team} has its crew back",
    "bogged": "{team} Bogged Down",
    "freed": "{team} got free",
    "pinned": "the platoon of {team} Pinned Down",
    "edge-taken": "{team} took a Tactical Edge",
    "post-taken": "{team} took a command post",
}
EARNED_FOR = ("playing", "more tanks in action", "the ace's survival", "more kills")
_ROLL_OFFS = {
    "attacker": "to attack",
    "first": "for the first turn",
    "events": "to say who rolls first for an event",
    "light": "to choose the light",
    "pull": "to move the Edge",
}
ROLLS = {
    "hit": "to hit",
    "mg": "to hit with machine-guns",
    "fifty-cal": "to hit with the heavy machine-gun",
    "smoke": "to hit with smoke",
    "pick-out": "to pick out a model of tank",
    "hull-or-turret": "for where the hit strikes",
    "save": "to save on armour",
    "cover": "to save",
    "schurzen": "for its side skirts (Schürzen)",
    "firepower": "for Firepower",
    "stay": "to stay with the tank",
    "remount": "to remount",
    "warrior": "for the ace to get out",
    "leader": "for the commander to get out",
    "bog": "not to bog down",
    "wide-tracks": "for Wide Tracks",
    "free": "to get free",
    "nerve": "to enter the minefield",
    "mines": "to miss the mines",
    "hidden-mines": "to miss the hidden mines",
    "dig": "to dig in",
    "ranging": "to range in",
    "shell": "to hit under the template",
    "rally": "to rally",
    "morale": "for platoon morale",
    "company": "for company morale",
    "storm": "for Stormtroopers",
    "melee": "to hit in the assault",
    "counterattack": "to counterattack",
    "sighting": "to see in the dark",
    "daylight": "for daylight",
    "reserves": "for reserves",
    "scatter": "for where they arrive",
    "deployment": "for the deployment",
    "goes-on": "for the battle to go on",
    "fate": "for a Strategic Event",
    "event": "for the event",
    "relocate": "to move instead of shooting",
    "punch": "to push the engine",
    "bridge": "to lay the bridge",
}


def name_of(setting: Setting, who: str) -> str:
    return (setting.units.get(who) or setting.players[who]).name


def _subject(setting: Setting, who: str) -> str:
    """A name that takes a singular verb."""
    name = name_of(setting, who)
    return {"Allies": "The Allied side", "Axis": "The Axis side"}.get(name, name)


def place_name(setting: Setting, at: Point) -> str:
    _, _, east, south = setting.ground.box
    named = (Landmark(place.name, point(place.at)) for place in setting.ground.table.places)
    return where(at, [mark for mark in named if mark.middle[0] < east], (east, south))


def describe(battle: Battle, event: Event) -> Line:
    setting, facts = battle.setting, event.facts
    who = facts.get("who") or facts.get("team") or facts.get("seat") or next(iter(facts.get("teams", ())), "")
    seat = (
        setting.units[who].seat if who in setting.units else who or next(iter(setting.seats(facts.get("side", ""))), "")
    )
    notes = tuple(plainly(Note(*note)) for note in facts.get("notes", ()))
    upshot = _upshot(setting, event.kind, who)
    heading, deed = event.kind in ("turn", "over"), _DEEDS.get(event.kind, "")
    headline = event.kind in ("destroyed", "ace-lost", "post-taken")
    working = who if event.kind == "fires" or facts.get("what") in ("hit", "smoke") else ""
    return Line(_text(setting, event), event.rule, event.dice, notes, seat, heading, deed, upshot, headline, working)


def _upshot(setting: Setting, kind: str, who: str) -> str:
    if kind == "ace-lost":
        return f"{setting.players[setting.units[who].seat].ace} is out of the battle"
    return _UPSHOTS[kind].format(team=name_of(setting, who)) if kind in _UPSHOTS else ""


def for_either_side(result: str) -> str:
    """Records store a result that calls the loser "the enemy", though he reads it too."""
    result = result.replace("the enemy company broke", "the losing company's morale broke")
    return result.replace("the enemy was held off", "the attack was held off")


def _account(setting: Setting, facts: Json) -> str:
    """Where the points of a result come from. A battle that an earlier release finished does not say."""
    if "lost" in facts:
        lost = f", less {facts['lost']} that the winner's lost platoons give to the loser" if facts["lost"] else ""
        return f" A win is worth 6 points to 1{lost}."
    said = ""
    for seat, points in facts.get("earned", {}).items():
        parts = (f"{own} for {reason}" for own, reason in zip(points, EARNED_FOR, strict=True) if own)
        said += f" {name_of(setting, seat)}: {', '.join(parts) or 'none'}."
    return said


def _text(setting: Setting, event: Event) -> str:
    facts = event.facts
    if event.kind in ("roll", "re-roll"):
        return roll_text(setting, facts, f"{event.kind}s")
    if event.kind == "roll-off":
        return f"The roll-off {_ROLL_OFFS[facts['what']]} goes to {setting.side_name(facts['side'])}."
    if event.kind == "sent-away" and event.rule == "F-45":
        return "The security section leaves the table to its tank destroyers."
    if event.kind == "objective":
        return _objective(setting, facts)
    if event.kind == "over":
        return f"{for_either_side(facts['text'])}{_account(setting, facts)}"
    if event.kind == "moved" and not plane.length(facts["path"]):
        return f"{name_of(setting, facts['team'])} turns or stops where it stands."
    words = facts | {key: name_of(setting, facts[key]) for key in ("team", "other", "seat") if key in facts}
    if "seat" in facts:
        words["owner"], words["seat"] = words["seat"], _subject(setting, facts["seat"])
    words["deploy"] = "deploy" if facts.get("teams", ())[1:] else "deploys"
    words["teams"] = ", ".join(name_of(setting, team) for team in facts.get("teams", ()))
    words["far"] = plane.inches(facts.get("far", 0))
    words["stride"] = stride(facts["path"]) if event.kind == "moved" else ""
    placed = "{where}" in _EVENTS[event.kind] and "at" in facts
    words["where"] = f" {place_name(setting, tuple(facts['at']))}" if placed else ""
    words["edge"] = edge_name(facts.get("edge", ""))
    words["side"] = setting.side_name(facts["side"]) if facts.get("side") else ""
    words["pace"] = f" ({facts['pace']})" if facts.get("pace") else ""
    return _EVENTS[event.kind].format(**words)


def _objective(setting: Setting, facts: Json) -> str:
    which = facts["name"] or f"The objective {place_name(setting, tuple(facts['at']))}"
    taker = setting.side_name(facts["side"]) if facts["side"] else "either side"
    return f"{which} is for {taker} to take{f', from turn {turn}' if (turn := facts['turn']) > 1 else ''}."


def roll_text(setting: Setting, facts: Json, verb: str) -> str:
    results, what = facts["results"], facts["what"]
    if what == "roll-off":
        return f"The roll-off stands at {results[0]} for the Allies and {results[1]} for the Axis."
    needing = f" ({facts['needed']}+)" if 1 < facts["needed"] < 7 else ""
    if what in ("hit", "mg", "fifty-cal", "smoke", "melee"):
        hits = results.count("pass")
        verdict = f"{hits} of {len(results)} hit" if len(results) != 1 else "hit" if hits else "missed"
    elif what == "pick-out":
        verdict = f"{results.count('pass')} of {len(results)} passed"
    else:
        best = "pass" if "pass" in results else max(results)
        verdict = {"pass": "passed", "fail": "failed", "equal": "equal to the Anti-tank rating"}.get(best, best)
    return f"{_subject(setting, facts['who'])} {verb} {ROLLS[what]}{needing}: {verdict}."
