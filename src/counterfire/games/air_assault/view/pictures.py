"""Which drawing stands for each thing, and pictures that are put together from parts."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from random import Random

from counterfire.gamebase.scene import Point, Shape
from counterfire.games.air_assault.rules import pilots
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import LEVELS, AssaultCard, Values

Picture = tuple[Shape, ...]

# Each type's drawing from the side, its drawing from above, and what people call it.
_AIRCRAFT = {
    "a-10a": ("thunderbolt", "thunderbolt", "Thunderbolt attack jet"),
    "a-10c": ("thunderbolt", "thunderbolt", "Thunderbolt attack jet"),
    "ah-64a": ("apache", "apache", "Apache attack helicopter"),
    "ah-64d": ("longbow", "apache", "Apache Longbow helicopter"),
    "ah-1": ("cobra", "cobra", "Cobra attack helicopter"),
    "av-8b": ("harrier", "harrier", "Harrier jump jet"),
    "f-16": ("falcon", "falcon", "Falcon fighter"),
    "ac-130": ("spectre", "spectre", "Heavy gunship"),
    "rq-1": ("predator", "predator", "Predator spotting drone"),
    "mq-1": ("predator", "predator", "Predator armed drone"),
    "mq-1c": ("predator", "predator", "Gray Eagle armed drone"),
    "mq-9": ("reaper", "predator", "Reaper armed drone"),
    "uh-60": ("black-hawk", "black-hawk", "Black Hawk transport"),
    "mh-6": ("little-carrier", "little-bird", "Little Bird transport"),
    "ah-6": ("little-gunship", "little-bird", "Little Bird attack helicopter"),
    "oh-58d": ("kiowa", "cobra", "Kiowa light helicopter"),
    "ch-47": ("chinook", "chinook", "Chinook heavy transport"),
    "v-22": ("osprey", "osprey", "Osprey tiltrotor transport"),
}
_WEAPONS = {
    "mk-82": ("bomb", "Light bomb"),
    "mk-83": ("heavy-bomb", "Heavy bomb"),
    "mk-20": ("cluster", "Cluster bomb"),
    "gbu-12": ("guided", "Guided bomb"),
    "gbu-16": ("heavy-guided", "Heavy guided bomb"),
    "lau-61": ("rockets", "Large rocket pod"),
    "lau-68": ("few-rockets", "Small rocket pod"),
    "agm-65": ("maverick", "Maverick missile"),
    "agm-114": ("hellfire", "Hellfire missile"),
    "bgm-71": ("tow", "Wire-guided missile"),
    "aim-9": ("sidewinder", "Sidewinder missile"),
    "aim-92": ("stinger", "Stinger missile"),
    "ecm-pod": ("ecm-pod", "Jammer"),
    "specialist": ("specialist", "Soldiers"),
    "medic": ("medic", "Soldiers"),
}
_KINDS = {"soldier": ("riflemen", "Soldiers"), "ecm-pod": ("ecm-pod", "Jammer"), "fuel-tank": ("fuel-tank", "")}
_ENEMIES = {
    "aaa": "Anti-aircraft guns",
    "aaa-site": "Dug-in anti-aircraft guns",
    "apc": "Armoured troop carrier",
    "sam": "Anti-aircraft missiles",
    "scud": "Ballistic missile launcher",
    "spa": "Self-propelled artillery",
} | dict.fromkeys(("building", "command", "storage", "tank", "truck"), "")
_LIKE = {"vehicle": "apc", "structure": "building", "infantry": "infantry", "helicopter": "helicopter"}
_HOLES: tuple[Point, ...] = ((-6, 9), (-52, 12), (30, 8), (-28, 2), (52, 6))


def _aircraft(values: Values, id_: str) -> tuple[str, str, str]:
    """A player's own type looks like the nearest of ours."""
    kind = values.aircraft[id_]
    winged = "mq-9" if not kind.crew else "ac-130" if kind.gunship else "a-10a"
    like = winged if kind.min_speed else "uh-60" if kind.transport else "ah-64a"
    return _AIRCRAFT.get(id_) or (*_AIRCRAFT[like][:2], "")


def profile(values: Values, type_id: str) -> str:
    return f"aa-{_aircraft(values, type_id)[0]}"


def from_above(values: Values, type_id: str) -> str:
    return f"aa-{_aircraft(values, type_id)[1]}-above"


def nickname(values: Values, type_id: str) -> str:
    return _aircraft(values, type_id)[2]


def weapon(values: Values, id_: str) -> tuple[str, str]:
    """A counter's drawing, and what it is."""
    counter = values.weapons[id_]
    gun = ("guns", "Pair of guns") if counter.dice > 1 else ("gun", "Machine gun")
    like = gun if counter.kind == "cannon" else ("hellfire" if counter.max_range else "bomb", "")
    drawing, words = _WEAPONS.get(id_) or _KINDS.get(counter.kind, like)
    return f"aa-{drawing}", words


def enemy(values: Values, id_: str) -> tuple[str, str]:
    """A type's drawing, and its name spelt out if that is short for something."""
    base = id_.removeprefix("pop-up-")
    return f"aa-{base if base in _ENEMIES else _LIKE[values.enemies[id_].kind]}", _ENEMIES.get(base, "")


def main_units(values: Values, units: Mapping[str, int]) -> list[str]:
    """The drawings of the three types that count for most."""
    worth = Counter({id_: count * values.enemies[id_].points for id_, count in units.items() if count})
    return [enemy(values, id_)[0] for id_, _ in worth.most_common(3)] or ["aa-command"]


def column(symbols: list[str]) -> Picture:
    return tuple(
        Shape("", symbol=each, at=(40 * index - 20 * (len(symbols) - 1), 0)) for index, each in enumerate(symbols)
    )


def landing(values: Values, card: AssaultCard) -> Picture:
    """An objective between its guards and the soldiers."""
    return column([main_units(values, card.same_hex)[0], "aa-objective", "aa-riflemen"])


@cache
def _likeness(number: int) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """The parts under a pilot's expression and those over it, each with its colour. Neighbours in the roster differ."""
    pick = Random(number).randrange
    skin, style, hat = 2 * number % 5, pick(5), number % 6
    hair = f"hair-{pick(5) if skin < 2 else pick(3)}"
    under = [("suit", f"cloth-{pick(3)}"), (f"face-{pick(3)}", f"skin-{skin}")]
    under += [(f"whiskers-{pick(2)}", hair)] * (style in (0, 1, 3) and pick(2))
    over = [("sunglasses", "")] * (not pick(5)) + [(f"hair-{style}", hair)] * (hat > 2 or style < 4)
    return under, over + [(f"hat-{hat}", f"cloth-{pick(5)}")] * (hat < 3)


def portrait(state: AirAssaultState, pilot_id: str, at: Point = (0, 0), style: str = "") -> Picture:
    under, over = _likeness(list(state.values.pilots).index(pilot_id))
    parts = [*under, (pilots.fitness(state, pilot_id), ""), *over, *[("bandage", "")] * state.pilots[pilot_id].wounded]
    return tuple(Shape(f"{style} aa-{colour or 'plain'}", symbol=f"aa-{part}", at=at) for part, colour in parts)


def stars(level: int) -> Picture:
    """One for each level, from the bottom up."""
    return tuple(
        Shape("aa-earned" if index <= level else "aa-unearned", symbol="aa-star", at=(54, 35 - 14 * index))
        for index in range(len(LEVELS))
    )


def stars_in_a_row(level: int) -> Picture:
    return tuple(
        replace(star, at=(14 * (index % 3 - 1), 14 * (index // 3) - 7)) for index, star in enumerate(stars(level))
    )


def damage(aircraft: Aircraft) -> Picture:
    holes = tuple(Shape("", symbol="aa-holes", at=at) for at in _HOLES[: len(aircraft.damage)])
    burning = aircraft.status == "lost" or {"engine", "structure"} & {*aircraft.damage}
    return holes + (Shape("", symbol="aa-smoke", at=(14, -6)),) * bool(burning)


def on_the_apron(state: AirAssaultState, aircraft: Aircraft) -> Picture:
    """An aircraft with its pilot beside it, and its counters laid out in two rows below."""
    parts = [Shape("", symbol=profile(state.values, type_of(aircraft.id))), *damage(aircraft)]
    if aircraft.pilot:
        at = (-152, -6)
        parts += [Shape("aa-inset", symbol="aa-frame", at=at), *portrait(state, aircraft.pilot, at, "aa-inset")]
    across = max(7, (len(aircraft.load) + 1) // 2)
    for index, id_ in enumerate(sorted(aircraft.load)):
        row, place = divmod(index, across)
        spot = (round(-162 + place * 308 / across), 46 + 20 * row)
        parts += [Shape("", symbol="aa-chit", at=spot), Shape("aa-hung", symbol=weapon(state.values, id_)[0], at=spot)]
    return tuple(parts)
