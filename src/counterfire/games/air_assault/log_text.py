"""Events in words. A fact's key says what kind of id it holds, and so how it is named."""

from collections.abc import Callable
from string import Formatter
from typing import Any, get_args

from counterfire.engine import Event, Json, Line
from counterfire.gamebase.wording import tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules.shots import notes
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import SEAT, AirAssaultState
from counterfire.games.air_assault.values import LEVELS, HitFace, Passing, Values

_HEADINGS = {
    "campaign": "{name}",
    "day": "Day {day}",
    "mission": "Mission: {target}",
    "turn": "Turn {turn} of {of} over the target",
    "home-bound": "The flight home",
    "evening": "The evening of day {day}",
    "rating": "{text}",
}
_OURS = {
    "bought": "The squadron has {fleet}. Scouts: {scouts}.",
    "roster": "The pilots are {roster}.",
    "pay": "You pay: {cost:-so}.",
    "spent": "The bill: {cost:-so}.",
    "decline": "You do not pay.",
    "assigned": "{aircraft} ({crew}): {target}.",
    "abort": "The mission against {target} is aborted.",
    "launch": "Take-off, with {points} ordnance points: {cost:-so}.",
    "loaded": "{aircraft} ({crew}) carries {load}.",
    "discard": "{aircraft} drops one {weapon}.",
    "cannot-discard": "There is too little ordnance aboard to discard, so there is no choice.",
    "covering": "{aircraft} covers the rescue with one {weapon}.",
    "engine": "{aircraft} checks its damaged engine.",
    "enter": "{aircraft} starts in {at}, at {high}.",
    "scout": "The scout saves fuel. Extra turns over the target: {turns}.",
    "scout-lost": "The scout is lost.",
    "climb": "{aircraft} climbs to High.",
    "descend": "{aircraft} descends to Low.",
    "fly": "{aircraft} moves to {at}, at {high}.",
    "ridge": "{aircraft} dodges a ridge{bonus}, and the near miss causes {stress} stress.",
    "leave": "{aircraft} leaves the battlefield.",
    "attack": "{aircraft}, {name} at {victim} in hex {hex}: {result}.",
    "firefight": "{soldier} at {victim}: {result}.",
    "wasted": "{aircraft} spends one {name} on nothing.",
    "kept": "The {weapon} has rockets left.",
    "friendly-fire": "{soldier} lost to friendly fire: −1 victory point.",
    "deploy": "{soldier} deployed in hex {hex}.",
    "extract": "{aircraft} picks up the {soldier}.",
    "extract-objective": "{aircraft} picks up the {objective}.",
    "secured": "The objective is complete. Now bring the {objective} and the soldiers home.",
    "evade": "{aircraft} evades {count} of the hits.",
    "jammed": "The ECM Pod of {aircraft} cancels a hit.",
    "not-jammed": "The ECM Pod of {aircraft} fails.",
    "bingo": "{aircraft} is past its fuel, and needs {needed}+ to stay up.",
    "stress": "{pilot}: {amount:+} stress, to {stress}.{sum}",
    "fitness": "{pilot} is now {fitness}.",
    "xp": "{pilot}: {amount:+} experience.",
    "promotion": "{pilot} is promoted to {level}.",
    "rescued": "{pilot} is rescued, at {modifier:+} to the roll.",
    "not-found": "The search for {pilot} fails, at {modifier:+} to the roll.",
    "cargo": "{aircraft} flies cargo: {amount:+so}{earned}.",
    "rest": "The pilots get Priority R&R: {cost:-so}.",
    "repair": "{aircraft}: {part} damage is repaired{fee}.",
    "treated": "The wound of {pilot} is treated{fee}.",
    "new-aircraft": "{aircraft} is replaced: {vp:-vp}.",
    "new-pilot": "{crew} replaces {pilot}: {vp:-vp}.",
    "on-table": "The battle is fought on the table.",
    "on-screen": "The battle is fought on the screen after all.",
    "reported": "The report from the table. Destroyed: {enemies}.",
    "reported-aircraft": "{aircraft} leaves the battlefield with {load}. New damage: {parts}.",
    "reported-wound": "{pilot} is wounded: {amount:+} stress.",
    "reported-soldier": "{soldier} eliminated.",
    "hand-points": "Adjusted by hand: {change}.",
    "points": "That is {change}, which makes {total}.",
    "hand-stress": "Adjusted by hand: {amount:+} stress for {pilot}.",
    "hand-damage": "Adjusted by hand: {aircraft} gains {part} damage.",
    "hand-mend": "Adjusted by hand: {aircraft} loses {part} damage.",
}
_THEIRS = {
    "battalion": "Enemy battalion: {target}, at {band}.",
    "condition": "Special Condition, {condition}.",
    "assault-card": "Air Assault: {target}. It must be flown today. On drawing it: {benefit}.",
    "event": "Event, {event}.",
    "singled-out": "It falls on {aircraft}.",
    "objective": "The {objective} is in hex {hex}, guarded by {enemies}.",
    "placed": "The enemy deploys {enemies}.",
    "removed": "The event removes one {enemy}.",
    "appear": "{enemy} appears in hex {hex}.",
    "no-pop-up": "No hidden enemy pops up.",
    "no-draws": "No enemy can pop up from hiding, as no aircraft that would wake one is at High.",
    "no-fire": "The enemy holds fire, as it has nobody in range and in sight.",
    "thrown": "The hit forces {aircraft} to {high}.",
    "still": "No battalion moves this early in {name}.",
    "cover-roll": "Cover roll: {cover}.",
    "cover-hex": "It is hex {hex}.",
    "cover": "Into cover: {enemies}.",
    "uncover": "Out of cover: {enemies}.",
    "helicopter": "A {enemy} closes in to hex {hex}.",
    "enemy-fire": "{enemy} in hex {hex} fires at {aircraft}: {volley}.",
    "ground-fire": "{enemy} fires at the {soldier}: {fate}.",
    "hit": "{aircraft} is hit: {hit}{shock}.",
    "negated": "{aircraft} shrugs off {hit}.",
    "harmless": "{aircraft} draws {hit}, and is unharmed.",
    "crash": "{aircraft} crashes: −1 victory point.",
    "drone-lost": "{aircraft} crashes.",
    "killed": "{pilot} is killed: −1 victory point.",
    "passenger-lost": "{soldier} lost with the aircraft.",
    "left-behind": "{soldier} left behind.",
    "assault-fails": "The mission has failed. {why}",
    "assault-won": "{target} succeeds: {vp:+vp}. The bonus: {bonus}.",
    "assault-lost": "{target} fails: {vp:-vp}.",
    "assault-unflown": "{target} was not flown: {vp:-vp}.",
    "battalion-status": "{target}: {outcome}. Its units left are worth {points}{won}.",
    "supply": "Daily supply: {amount:+so}.",
    "advances": "{target} advances to {band}.",
    "holds": "{target} holds at {band}.",
    "retreats": "{target} retreats to {band}.",
    "so-lost": "Battalions behind your lines: {cost:-so}.",
    "drained": "Battalions' special notes: {cost:-so}.",
    "spoils": "The {target} leaves spoils worth {amount}.",
    "quota": "Battalions worth {destroyed} fell today, of the {asked} asked for: {vp:-vp}.",
    "halves": "Battalions at Half count for half: {vp:+vp}.",
}
# What the summary of the enemy's turn counts, and what it tells in full.
_DEEDS = {
    **dict.fromkeys(("enemy-fire", "ground-fire"), "attack"),
    "helicopter": "move",
    "advances": "advance",
    "retreats": "retreat",
}
_UPSHOTS = {
    "event": "Event, {gist}",
    "cannot-discard": "There was too little ordnance to discard",
    "appear": "{enemy} appears in hex {hex}",
    "cover": "{enemies} in cover",
    "hit": "{aircraft} {harm}",
    "thrown": "{aircraft} forced to {high}",
    "crash": "{aircraft} shot down",
    "drone-lost": "{aircraft} shot down",
    "killed": "{pilot} killed",
    "advances": "{target} to {band}",
    "secured": "The objective is complete",
    "assault-fails": "The mission has failed",
}
_HEADLINES = ("crash", "drone-lost", "killed", "secured", "assault-fails")
# What a lasting hit means for the aircraft (T-15, T-29, T-45, T-47).
_COSTS = {
    "cannon": "its cannon aims worse",
    "hud": "its weapons aim worse in its own hex",
    "display": "its weapons aim worse at a distance",
    "controls": "ridges are harder to cross",
    "pylon": "it can carry less",
    "structure": "it is nearer to a crash",
    "engine": "it may crash on a later mission, unless it is repaired",
    "bullet-holes": "later missions begin with more stress, unless it is repaired",
    "wounded": "its pilot cannot attack",
}
_COVER = (
    "nobody takes cover",
    *["units in hexes with an aircraft"] * 2,
    *["units in hexes with a destroyed unit"] * 2,
    "all Infantry",
    "the units of a random hex",
    "one unit in each hex",
    "the units of the fullest hex",
    "the units of one hex leave cover",
)

_NAMES: dict[str, Callable[[Values, Any], str]] = {
    "aircraft": names.aircraft,
    "target": names.target,
    "band": names.band,
    "pilot": lambda values, id_: values.pilots[id_].name,
    "crew": lambda values, id_: values.pilots[id_].name if id_ else "unmanned",
    "weapon": lambda values, id_: values.weapons[id_].name,
    "soldier": lambda values, id_: values.weapons[type_of(id_)].name,
    "enemy": lambda values, id_: values.enemies[type_of(id_)].name,
    "objective": lambda values, id_: values.assaults[id_].objective,
    "hit": lambda values, id_: f"{names.hit(values.hits[id_])} ({values.hits[id_].side.capitalize()})",
    "enemies": lambda values, ids: tally(values.enemies[type_of(id_)].name for id_ in ids) or "nothing",
    "load": lambda values, ids: tally(values.weapons[id_].name for id_ in ids) or "no counters",
    "fleet": lambda values, ids: tally(values.aircraft[type_of(id_)].name for id_ in ids),
    "roster": lambda values, rows: ", ".join(f"{values.pilots[id_].name} ({LEVELS[n]})" for id_, n in rows) or "none",
    "condition": lambda values, id_: f"{values.conditions[id_].name}: {names.condition(values.conditions[id_])}",
    "at": lambda values, at: f"hex {at[0]}, {names.place(at[1])}",
    "high": lambda values, high: "High" if high else "Low",
    "part": lambda values, id_: names.part(id_),
    "parts": lambda values, ids: tally(map(names.part, ids)) or "none",
    "outcome": lambda values, id_: names.OUTCOMES[id_],
    "why": lambda values, rule: names.FAILURES[rule],
}


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        """`{cost:-so}` is a loss of so many option points, and `{vp:+vp}` a gain of victory points."""
        sign, kind = format_spec[:1], format_spec[1:]
        return (
            names.change(-value if sign == "-" else value, kind) if kind in names.POINTS else format(value, format_spec)
        )


def describe(state: AirAssaultState, event: Event) -> Line:
    values, facts, kind = state.values, event.facts, event.kind
    words = {key: _NAMES[key](values, fact) if key in _NAMES else fact for key, fact in facts.items()}
    words |= _derived(values, event, words) | _accounts(values, event)
    text = _Wording().format(_HEADINGS.get(kind) or _OURS.get(kind) or _THEIRS[kind], **words)
    upshot = _UPSHOTS.get(kind, "").format(**words) or words.get("loss") or words.get("setback", "")
    working = notes(facts["number"], facts["modifiers"]) if "modifiers" in facts else ()
    seat = "" if kind in _THEIRS else SEAT
    headline = kind in _HEADLINES or bool(words.get("loss"))
    return Line(text, event.rule, event.dice, working, seat, kind in _HEADINGS, _DEEDS.get(kind, ""), upshot, headline)


def _derived(values: Values, event: Event, words: Json) -> Json:
    facts = event.facts
    match event.kind:
        case "attack" | "firefight":
            result = f"{'destroyed' if facts['destroyed'] else 'a miss'} (needed {names.needed(facts)}+)"
            victim = words.get("enemy") or words.get("objective") or words["soldier"]
            return {"victim": victim, "result": result, "loss": f"{victim} destroyed" * bool(facts["destroyed"])}
        case "event":
            card = values.events[facts["event"]]
            half = card.home_bound if facts["home"] else card.target_bound
            whole = f"{card.name}: {names.effect(half)}"
            # A bargain's terms are in the question that follows.
            return {"event": whole, "gist": card.name if half.discard else whole}
        case "assault-card" | "assault-won":
            assault = values.assaults[facts["target"]]
            return {"benefit": names.effect(assault.on_draw), "bonus": names.effect(assault.success)}
        case "stress":
            return {"sum": " That is the flight's stress, less Cool and any bonus." * (event.rule == "T-51")}
        case "cargo":
            return {"earned": f", and +{facts['xp']} experience for its pilot" if facts.get("xp") else ""}
        case "hit":
            face = values.hits[facts["hit"]]
            shock = f", and {values.figures.wound_stress.value} stress" * (face.effect == "wounded")
            # Like words are summed up once, and the squadron's panel lists the damage.
            harm = "has a wounded pilot" if face.effect == "wounded" else "was hit"
            return {"harm": harm, "shock": shock + _cost(face)}
        case "ground-fire":
            lost = f"{words['soldier']} eliminated" * (facts["fate"] == "eliminated")
            weakened = f"{words['soldier']} weakened" * (facts["fate"] == "flipped")
            return {"fate": names.FATES[facts["fate"]], "loss": lost, "setback": weakened}
        case "ridge":
            bonus = f" with {facts['modifier']:+} to the roll" * bool(facts["modifier"])
            return {"bonus": bonus, "stress": facts["stress"] or "no"}
        case "enemy-fire":
            return {"volley": names.hits([values.enemies[type_of(facts["enemy"])]])}
    return {"cover": _COVER[event.dice[0] - 1]} if event.kind == "cover-roll" else {}


def _cost(face: HitFace) -> str:
    if face.effect in get_args(Passing):
        return f", so it {names.passing(face.effect, face.amount)} on its next turn"
    return f", so {_COSTS[face.effect]}" if face.effect in _COSTS else ""


def _accounts(values: Values, event: Event) -> Json:
    """The points that an event wins or costs, where they are not among its facts."""
    facts = event.facts
    match event.kind:
        case "points" | "hand-points":
            return {"change": names.change(facts["amount"], facts["what"].lower())}
        case "repair" | "treated":
            cost = values.figures.repair_cost.value
            return {"fee": f": {names.change(-cost, 'so')}" if event.rule == "T-57" else " with parts from the old one"}
        case "battalion-status" if facts["outcome"] == "destroyed":
            return {"won": f": {names.change(values.battalions[facts['target']].vp, 'vp')}"}
        case "battalion-status":
            return {"won": ""}
    return {}
