"""Aircraft, pilots, weapons, targets and enemy units as cards."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from counterfire.gamebase.printing.art import Art, framed
from counterfire.gamebase.printing.blocks import Block, Boxes, Grid
from counterfire.gamebase.printing.cards import PrintedCard
from counterfire.gamebase.printing.marks import SEAT_COLOURS, Drawing, Group
from counterfire.gamebase.scene import Fact
from counterfire.gamebase.wording import capital, tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.state import AirAssaultState, Pilot
from counterfire.games.air_assault.values import LEVELS, Skills, Values
from counterfire.games.air_assault.view import pictures, reference

ART = Path(__file__).parent.parent / "view" / "art"
OURS, THEIRS, CREW, PRIZE, STORES = (SEAT_COLOURS[number] for number in (0, 1, 2, 4, 7))
_SKILLS = ("Strike", "Stand-Off", "Cool", "Evasive")


@cache
def _art() -> Art:
    return Art.in_folder(ART)


def _by_label(facts: Iterable[Fact]) -> dict[str, Fact]:
    return {fact.label: fact for fact in facts}


def aircraft(state: AirAssaultState, type_id: str, load: Iterable[str] = ()) -> PrintedCard:
    values, kind = state.values, state.values.aircraft[type_id]
    known = _by_label(reference.aircraft_facts(kind))
    figures = (
        Fact("Cost in SO", str(kind.cost), kind.source_of("cost")),
        Fact("Load", str(kind.weight), kind.source_of("weight")),
        Fact("Speed", reference.span(kind.min_speed, kind.max_speed), kind.source_of("max_speed")),
        known["Structure"],
    )
    listed = {
        "Transport": names.weight(kind.transport) * bool(kind.transport),
        "Cannon": known["Cannon"].value * bool(kind.cannon),
        "Ignores": f"hits marked {kind.negates_as.upper()}" if kind.negates_as else "",
        "Abilities": ", ".join(_abilities(values, type_id)),
        "Weapons": ", ".join(weapon.name for weapon in state.setting.carried[type_id].values()),
        "Loaded with": tally(values.weapons[id_].name for id_ in load),
    }
    return PrintedCard(
        kind.name,
        ", ".join(filter(None, (pictures.nickname(values, type_id), str(kind.year)))),
        _art().picture(pictures.profile(values, type_id)),
        OURS,
        [figures],
        [Fact(label, text) for label, text in listed.items() if text],
    )


def _abilities(values: Values, type_id: str) -> list[str]:
    kind = values.aircraft[type_id]
    abilities = {
        "hovers": not kind.min_speed,
        "needs no pilot": not kind.crew,
        "always at High": kind.high_only,
        "draws no pop-ups": not kind.draws_pop_ups,
        f"Stand-Off {kind.stand_off:+}": kind.stand_off,
        f"gives others Stand-Off {kind.spotter:+}": kind.spotter,
        "its guns reach range 1 in any direction and ignore cover": kind.gunship,
    }
    return [text for text, has in abilities.items() if has]


def _skills(skills: Skills) -> tuple[str, ...]:
    return f"{skills.strike:+}", f"{skills.stand_off:+}", str(skills.cool), str(skills.evasive)


def _portrait(state: AirAssaultState, id_: str) -> Drawing:
    rested = state.copy()
    rested.put(Pilot(id_))
    whole = framed(_art().shapes(pictures.portrait(rested, id_), "#000"), _art().box("aa-portrait"))
    return whole._replace(marks=[Group(whole.marks, window=(whole.width, whole.height))])


def pilot(state: AirAssaultState, id_: str) -> PrintedCard:
    """At his level if he is in the squadron, and otherwise at every level."""
    card, levels = state.values.pilots[id_], state.setting.skills[id_]
    crew, portrait = f"{card.crew.upper()} pilot", _portrait(state, id_)
    source = "house" if state.values.profiles[card.profile].house else card.source
    if id_ not in state.pilots:
        rows = [
            (level.capitalize() + " (F)" * own.fast, *_skills(own), f"{own.okay}/{own.shaken}", str(own.xp or "–"))
            for level, own in zip(LEVELS, levels, strict=True)
        ]
        table = Grid(("Level", "St", "Off", "Co", "Ev", "Stress", "XP"), rows)
        return PrintedCard(card.name, crew, portrait, CREW, more=[table], source=source)
    skills = state.skills(id_)
    stress: list[Block] = [
        Boxes("Stress while Okay", [*map(str, range(1, skills.okay + 1))]),
        Boxes("Shaken, and then Unfit", [*map(str, range(skills.okay + 1, skills.shaken + 1))]),
    ]
    figures = [Fact(label, value) for label, value in zip(_SKILLS, _skills(skills), strict=True)]
    subtitle, speed = f"{LEVELS[state.pilots[id_].level].capitalize()} {crew}", "Fast" if skills.fast else "Slow"
    return PrintedCard(card.name, subtitle, portrait, CREW, [figures], more=stress, corner=speed, source=source)


def weapon(values: Values, id_: str) -> PrintedCard:
    kind, (symbol, what) = values.weapons[id_], pictures.weapon(values, id_)
    figures = [Fact(key.capitalize(), str(getattr(kind, key)), kind.source_of(key)) for key in ("weight", "ordnance")]
    facts = [Fact("", capital(reference.weapon_line(kind)), kind.source_of("hit"))]
    return PrintedCard(kind.name, what, _art().picture(symbol), STORES, [figures], facts)


def battalion(values: Values, id_: str) -> PrintedCard:
    card = values.battalions[id_]
    _, *facts, note = reference.battalion_facts(values, card)
    picture = _art().picture("aa-column", pictures.column(pictures.main_units(values, card.units)))
    facts += [note] * (card.note.kind != "nothing")
    subtitle = f"{card.role.capitalize()} battalion {card.code}"
    return PrintedCard(card.name, subtitle, picture, THEIRS, facts=facts, corner=f"{card.vp} VP", source=card.source)


def assault(values: Values, id_: str) -> PrintedCard:
    card = values.assaults[id_]
    facts = [*reference.assault_facts(values, card)]
    facts += [Fact("When drawn", names.effect(card.on_draw))] * (card.on_draw.kind != "nothing")
    picture = _art().picture("aa-column", pictures.landing(values, card))
    return PrintedCard(card.name, "Air Assault card", picture, PRIZE, facts=facts, corner=f"{card.vp} VP")


def enemy(values: Values, id_: str) -> PrintedCard:
    unit, (symbol, what) = values.enemies[id_], pictures.enemy(values, id_)
    kind, hits, range_, modifier, points = reference.enemy_facts(unit)
    figures = (range_, Fact("To hit it", modifier.value, modifier.source), points)
    return PrintedCard(unit.name, what or kind.value.capitalize(), _art().picture(symbol), THEIRS, [figures], [hits])
