"""The figures of each kind of card and counter, for the page and the rule reference; and a scenario's briefing."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from counterfire.gamebase.scene import Card, Fact
from counterfire.gamebase.title import Briefing, Seat, Table
from counterfire.gamebase.wording import tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.state import SEAT, AirAssaultState
from counterfire.games.air_assault.values import (
    AircraftType,
    AssaultCard,
    Band,
    BattalionCard,
    CampaignCard,
    Condition,
    EnemyType,
    Entry,
    EventCard,
    Figure,
    Result,
    Situation,
    Skills,
    Values,
    Weapon,
)

E = TypeVar("E", bound=Entry)
Facts = tuple[Fact, ...]

_GOALS = {
    "eliminate": "clear the hex, then destroy the {0} with a soldier's attack",
    "rescue": "clear the hex, with a Medic there to rescue the {0}",
    "retrieve": "clear the hex, with a Specialist there to retrieve the {0}",
    "capture": "clear the hex, with Riflemen there who have not attacked that turn to capture the {0}",
}
_COMPLETES = {"rescue": "can free a captive", "retrieve": "can fetch an object", "capture": "can take a prisoner"}
_FELT_IN_A_MISSION = ("loiter", "pop-ups", "stand-off")
_TARGETS = {"vehicles-and-structures": "vehicles and structures only", "air": "helicopters only"}


def briefing(state: AirAssaultState) -> Briefing:
    setting, scenario, values = state.setting, state.setting.scenario, state.values
    if setting.situation:
        least, days = names.vp(setting.campaign.adequate), setting.situation.days
        aim = f"Earn {least} or more in {days} days, and hold the air base."
        victory = (Fact("Campaign", f"{setting.campaign.name}, {setting.situation.name}"), *ratings(setting.campaign))
    elif card := values.assaults.get(setting.target):
        aim, victory = f"{card.name}: {task(card)}", assault_facts(values, card)[1:4]
    else:
        battalion = values.battalions[setting.target]
        aim = f"Destroy the {battalion.name}: leave it {battalion.destroyed} points or fewer."
        _, *strength, _, note = battalion_facts(values, battalion)
        victory = (*strength, *[note] * (battalion.note.kind in _FELT_IN_A_MISSION))
    seats = (Seat(SEAT, "Squadron", aim),)
    return Briefing(scenario.title, scenario.summary, scenario.briefing, scenario.minutes, seats, victory)


def task(card: AssaultCard) -> str:
    return f"land soldiers to {_GOALS[card.goal].format(card.objective)}. Then fly everyone home."


def ratings(card: CampaignCard) -> Facts:
    least = {"Great": card.great, "Good": card.good, "Adequate": card.adequate, "Poor": card.poor}
    return tuple(Fact(name, f"{names.vp(vp)} or more", card.source_of(name.lower())) for name, vp in least.items())


def _facts(entry: Entry, *rows: tuple[str, object, str]) -> Facts:
    """Each row is a label, a value and the field that it comes from."""
    return tuple(Fact(label, str(value), entry.source_of(figure)) for label, value, figure in rows)


def span(least: int, most: int) -> str:
    return f"{least}–{most}" if most > least else str(least)


def units(values: Values, counts: Mapping[str, int]) -> str:
    return tally(values.enemies[id_].name for id_, count in counts.items() for _ in range(count)) or "none"


def load(kind: AircraftType, weight: int, proviso: str = "") -> str:
    return names.weight(weight) + proviso + f", up to {kind.transport} in soldiers" * bool(kind.transport)


def aircraft_facts(kind: AircraftType) -> Facts:
    return _facts(
        kind,
        ("Cost", names.so(kind.cost), "cost"),
        ("Year", kind.year, "year"),
        ("Load", load(kind, kind.weight), "weight"),
        ("Speed", span(kind.min_speed, kind.max_speed) + ", hovers" * (not kind.min_speed), "max_speed"),
        ("Structure", kind.structure, "structure"),
        ("Cannon", ", ".join(f"{hit}+" for hit in kind.cannon) or "none", "cannon"),
        ("Toughness", "shrugs off some hits" if kind.negates_as else "none", "negates_as"),
    )


def weapon_line(weapon: Weapon) -> str:
    if weapon.kind == "fuel-tank":
        return f"+{weapon.turns} turns of fuel"
    if weapon.kind == "ecm-pod":
        return f"cancels a hit on {weapon.hit}+"
    parts = (
        f"hits on {max(1, weapon.hit)}+" + f" ({weapon.back_hit}+ if weakened)" * bool(weapon.back_hit),
        f"range {span(weapon.min_range, weapon.max_range)}" * (weapon.kind == "weapon" or weapon.max_range > 0),
        f"{weapon.dice} dice" * (weapon.dice > 1),
        f"{weapon.altitude.capitalize()} only" * (weapon.altitude != "either"),
        _TARGETS.get(weapon.targets, ""),
        "whole hex" * weapon.hex_attack,
        "any direction" * weapon.independent,
        f"not used up if it rolls {weapon.kept_on}+" * bool(weapon.kept_on),
        _COMPLETES.get(weapon.completes, ""),
    )
    return ", ".join(filter(None, parts))


def enemy_facts(unit: EnemyType) -> Facts:
    return _facts(
        unit,
        ("Type", unit.kind, "kind"),
        ("Hits", names.volley([unit]), "heavy"),
        ("Range", unit.range, "range"),
        ("Rolls against it", f"{unit.modifier:+}", "modifier"),
        ("Points", unit.points, "points"),
    )


def battalion_facts(values: Values, card: BattalionCard) -> Facts:
    points = sum(values.enemies[id_].points * count for id_, count in card.units.items())
    return _facts(
        card,
        ("Worth", names.vp(card.vp), "vp"),
        ("Units", units(values, card.units), "units"),
        ("Points", f"{points}; Half at {card.half}, destroyed at {card.destroyed}", "half"),
        ("Moves", "never" if card.fixed else f"as {card.role.capitalize()}", "fixed"),
        ("Note", names.special_note(card.note), "note"),
    )


def assault_facts(values: Values, card: AssaultCard) -> Facts:
    return _facts(
        card,
        ("Worth", f"{names.vp(card.vp)}, won or lost", "vp"),
        ("Objective", f"{card.goal.capitalize()} {card.objective}", "goal"),
        ("Guards", units(values, card.same_hex), "same_hex"),
        ("Elsewhere", units(values, card.elsewhere), "elsewhere"),
        ("Where", values.bands[card.band].name + f", fuel {card.loiter:+}" * bool(card.loiter), "band"),
        ("Success", names.effect(card.success), "success"),
    )


def condition_card(card: Condition) -> Card:
    symbol = "aa-card-fire" if card.effect.kind in ("battalion", "pop-ups", "advance") else "aa-card-base"
    facts = (Fact("Today", names.condition(card), card.source),)
    return Card(card.name, facts, "T-9", "", "The day's Special Condition", symbol, ("aa-event",))


def event_card(card: EventCard, home: bool) -> Card:
    half = card.home_bound if home else card.target_bound
    symbol = "aa-card-fire" if half.kind.endswith(("-hits", "-aaa")) else "aa-card-flight"
    text = f"On the way {'home' if home else 'to the target'}: {names.effect(half)}."
    return Card(card.name, rule="T-14", text=text, symbol=symbol, styles=("aa-event",))


def skills_line(skills: Skills) -> str:
    attack = f"Strike {skills.strike:+}", f"Stand-Off {skills.stand_off:+}"
    parts = "Fast" if skills.fast else "Slow", *attack, f"Cool {skills.cool}", f"Evasive {skills.evasive}"
    return ", ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)


def _weapon_facts(weapon: Weapon) -> Facts:
    figures = ((name.capitalize(), getattr(weapon, name), name) for name in ("weight", "ordnance", "stock"))
    return _facts(weapon, ("Attack", weapon_line(weapon), "hit"), *figures)


def situation_facts(card: Situation) -> Facts:
    quotas = ("Daily quotas", ", ".join(map(str, card.quotas)) or "none", "quotas")
    points = ("Option points", card.so, "so"), ("Each evening", card.daily_so, "daily_so")
    return _facts(card, ("Days", card.days, "days"), *points, quotas)


def _result_facts(row: Result) -> Facts:
    result = "lost" if row.lost else f"{row.stress:+} stress" + f", +{row.turns} turns" * bool(row.turns)
    return _facts(row, ("Result", result, "stress"))


def _event_facts(card: EventCard) -> Facts:
    return _facts(
        card,
        ("Target-bound", names.effect(card.target_bound), "target_bound"),
        ("Home-bound", names.effect(card.home_bound), "home_bound"),
    )


def _band_facts(band: Band) -> Facts:
    return _facts(
        band,
        ("Weight penalty", band.penalty, "penalty"),
        ("Stress", band.stress, "stress"),
        ("Option points lost", band.so_lost, "so_lost"),
    )


def _figure_facts(figure: Figure) -> Facts:
    return *_facts(figure, ("Value", figure.value, "")), Fact("Rule", figure.rule)


def _table(title: str, entries: Mapping[Any, E], facts: Callable[[E], Facts], first: str = "Name") -> Table:
    return Table(title, [(Fact(first, entry.name), *facts(entry)) for entry in entries.values()])


def tables(values: Values) -> list[Table]:
    return [
        _table("Aircraft", values.aircraft, aircraft_facts),
        _table("Weapons and soldiers", values.weapons, _weapon_facts),
        _table("Enemy units", values.enemies, enemy_facts),
        _table("Battalions", values.battalions, lambda card: battalion_facts(values, card)),
        _table("Air Assault cards", values.assaults, lambda card: assault_facts(values, card)),
        _table("Special Conditions", values.conditions, lambda c: _facts(c, ("Effect", names.condition(c), "effect"))),
        _table("Mission Events", values.events, _event_facts),
        _table("Campaigns", values.campaigns, ratings),
        _table("Situations", values.situations, situation_facts),
        _table("Sector map", values.bands, _band_facts),
        _table("Scouts", values.scouting, _result_facts, "Roll"),
        _table("Ridge evasion", values.ridge_evasion, _result_facts, "Roll"),
        _table("Search and rescue", values.rescue, _result_facts, "Roll"),
        _table("Hit counters", values.hits, lambda face: _facts(face, ("Copies", face.copies, "copies"))),
        _table("Ground Forces cup", values.ground_hits, lambda face: _facts(face, ("Copies", face.copies, "copies"))),
        _table("Other figures", dict(values.figures), _figure_facts),
    ]
