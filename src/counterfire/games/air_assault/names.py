"""What players call things."""

from counterfire.engine import Json
from counterfire.gamebase.wording import counted
from counterfire.games.air_assault.setting import CARGO, number_of, type_of
from counterfire.games.air_assault.values import (
    BANDS,
    Band,
    Condition,
    DayEffect,
    EnemyType,
    HitFace,
    HomeBound,
    Reward,
    SpecialNote,
    TargetBound,
    Values,
)

PLACES = ("north-east", "east", "south-east", "south-west", "west", "north-west")


def aircraft(values: Values, id_: str) -> str:
    return f"{values.aircraft[type_of(id_)].name} #{number_of(id_)}"


def crewed(values: Values, id_: str, pilot: str) -> str:
    """As in "Quill's UH-60 #1", since the board names an aircraft by its pilot."""
    return f"{values.pilots[pilot].name}'s {aircraft(values, id_)}" if pilot else aircraft(values, id_)


def target(values: Values, id_: str) -> str:
    return "Cargo flight" if id_ == CARGO else (values.assaults.get(id_) or values.battalions[id_]).name


def band(values: Values, index: int) -> str:
    return values.bands[BANDS[index]].name if index < len(BANDS) else "Air Base"


def band_terms(band: Band) -> str:
    """What flying there costs, as in "2 stress, −1 weight"."""
    return f"{band.stress} stress" + f", −{band.penalty} weight" * bool(band.penalty)


def part(id_: str) -> str:
    """A kind of damage or hit."""
    return "Gunsight" if id_ == "hud" else id_.replace("-", " ").title().replace("Stand Off", "Stand-Off")


def damaged(id_: str) -> str:
    """Lasting damage, as in "cannon damaged"."""
    return part(id_).lower() + " damaged" * (id_ != "bullet-holes")


def unbroken(text: str) -> str:
    """Keeps a name such as LAU-61 on one line."""
    return text.replace("-", "-\N{WORD JOINER}")


def place(index: int) -> str:
    return f"facing {PLACES[index]}" if index < len(PLACES) else "hovering"


POINTS = {"so": "option point", "vp": "victory point"}


def so(count: int) -> str:
    return counted(count, POINTS["so"])


def vp(count: int) -> str:
    return counted(count, POINTS["vp"])


def weight(count: int) -> str:
    return counted(count, "weight point")


def change(amount: int, kind: str) -> str:
    """A gain or loss of "so" or "vp", as in "−2 victory points"."""
    return f"{'−' if amount < 0 else '+'}{counted(abs(amount), POINTS[kind])}"


def needed(shot: Json) -> int:
    """The roll that a logged attack needed."""
    return int(shot["number"] - sum(size for _, size, _ in shot["modifiers"]))


OUTCOMES = {
    "destroyed": "destroyed",
    "half": "reduced to Half",
    "unchanged": "no lasting effect",
    "success": "mission accomplished",
    "failure": "mission failed",
    "unflown": "not flown",
}
FATES = {"unharmed": "unharmed", "flipped": "weakened", "eliminated": "eliminated"}
FAILURES = {
    "AA-13": "Your soldiers did not complete the objective.",
    "AA-17": "An aircraft destroyed one of the objective's guards.",
    "AA-25": "The objective or some of the soldiers were left behind.",
    "AA-34": "The objective went down with its aircraft.",
    "AA-35": "Friendly fire destroyed the objective.",
}
_EFFECTS = {
    "nothing": "no effect",
    "so": "{2} option point{1}",
    "vp": "{2} victory point{1}",
    "stress": "{0:+} stress for each pilot",
    "xp": "{0:+} experience for each pilot",
    "one-pilot-xp": "{0:+} experience for one pilot",
    "battalion": "{0} more enemy battalion{1}",
    "loiter": "{0:+} turn{1} of fuel",
    "stand-off": "{0:+} to Stand-Off rolls today",
    "attack": "{0:+} to aircraft attack rolls today",
    "pop-ups": "{0:+} chance{1} of a hidden enemy on turn 1 of each mission",
    "advance": "{0:+} to battalion movement rolls today",
    "light-hits": "one aircraft draws {0} Light hit{1}",
    "heavy-hits": "one aircraft draws {0} Heavy hit{1}",
    "add-aaa": "{0} more anti-aircraft gun{1} on the battlefield",
    "remove-enemies": "remove {0} enemy unit{1}",
    "fast-start": "every pilot is Fast on turn 1",
}
_NOTES = {
    "nothing": "none",
    "loiter": "{0:+} turn{1} of fuel against it",
    "pop-ups": "{0:+} chance{1} of a hidden enemy on turn 1",
    "stand-off": "{0:+} to Stand-Off rolls against it",
    "stress": "{0:+} stress for each pilot who attacks it",
    "advance": "{0:+} to its movement roll",
    "commands": "{0:+} to Assault battalions' movement rolls, until it is at Half",
    "drains": "costs you {0} option point{1} each evening, until it is at Half",
    "spoils": "yields {0} option point{1} when it is destroyed",
}


def special_note(note: SpecialNote) -> str:
    return _NOTES[note.kind].format(note.amount, "" if abs(note.amount) == 1 else "s")


def effect(what: DayEffect | Reward | TargetBound | HomeBound) -> str:
    gain = f"{'lose' if what.amount < 0 else 'gain'} {abs(what.amount)}"
    text = _EFFECTS[what.kind].format(what.amount, "" if abs(what.amount) == 1 else "s", gain)
    if isinstance(what, DayEffect | Reward) or not what.discard:
        return text
    return f"{text} {'unless it discards' if what.kind.endswith('-hits') else 'if you discard'} {weight(what.discard)}"


def condition(card: Condition) -> str:
    price = so(card.cost)
    terms = {"always": "", "may-pay": f"you may pay {price} for this: ", "pay-to-avoid": f"pay {price}, or "}
    return terms[card.terms] + effect(card.effect)


def hit(face: HitFace) -> str:
    special = {"nothing": "No Effect", "stress": f"{face.amount} Stress", "attack": f"Attack −{face.amount}"}
    return special.get(face.effect) or part(face.effect)


_BARRED = {
    "altitude": "cannot climb or descend",
    "no-cannon": "cannot fire its cannon",
    "no-strike": "cannot use weapons in its own hex",
    "no-stand-off": "cannot use weapons on other hexes",
    "no-hover": "cannot hover",
}


def passing(id_: str, amount: int = 0) -> str:
    """What a hit that wears off does to an aircraft, as in "cannot hover" (T-45)."""
    return f"has −{amount} on attack rolls" if id_ == "attack" else _BARRED[id_]


def volley(units: list[EnemyType]) -> str:
    """The hits that these units inflict together."""
    counts = {"Heavy": sum(unit.heavy for unit in units), "Light": sum(unit.light for unit in units)}
    return " and ".join(f"{count} {side}" for side, count in counts.items() if count) or "none"


def hits(units: list[EnemyType]) -> str:
    """As in "2 Heavy and 1 Light hits"."""
    return f"{volley(units)} hit{'s' * (sum(unit.heavy + unit.light for unit in units) != 1)}"
