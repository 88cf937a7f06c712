"""The counters on the battlefield."""

from counterfire.gamebase.scene import Card, Fact, Piece, Point
from counterfire.games.air_assault import field, names
from counterfire.games.air_assault.rules import enemy as enemy_rules
from counterfire.games.air_assault.rules import loiter, pilots, shots, soldiers
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import OBJECTIVE, SEAT, AirAssaultState, Aircraft, Enemy, Soldier
from counterfire.games.air_assault.values import AircraftType
from counterfire.games.air_assault.view import reference
from counterfire.games.air_assault.view.board import centre, heading, outline, slot, spot

_DRAWN = ("aaa", "aaa-site", "apc", "building", "command", "sam", "scud", "spa", "storage", "tank", "truck")
_LIKE = {"vehicle": "apc", "structure": "building", "infantry": "infantry", "helicopter": "helicopter"}


def silhouette(kind: AircraftType) -> str:
    if kind.min_speed or (kind.max_speed > 1 and not kind.transport):
        return "aa-drone" if not kind.crew else "aa-gunship" if kind.gunship else "aa-jet"
    return "aa-transport" if kind.transport else "aa-helicopter"


def places(state: AirAssaultState) -> dict[str, Point]:
    """Where each ground counter stands. Like counters share a stack, and the wrecks keep their place."""
    keys = {OBJECTIVE: (state.mission.objective_hex, "", "")} if state.mission.objective_hex else {}
    keys |= {each.id: (each.hex, type_of(each.id), each.origin) for each in state.enemies.values()}
    keys |= {each.id: (each.hex, type_of(each.id), "") for each in state.deployed}
    stacks = list(dict.fromkeys(keys.values()))
    return {id_: slot(key[0], [each for each in stacks if each[0] == key[0]].index(key)) for id_, key in keys.items()}


def pieces(state: AirAssaultState, at: dict[str, Point]) -> list[Piece]:
    found = [_enemy(state, enemy, at[enemy.id]) for enemy in state.active]
    found += [_soldier(state, soldier, at[soldier.id]) for soldier in state.deployed]
    if (card := state.card) and OBJECTIVE in at and not state.mission.carrier:
        status = "secured" if state.mission.secured else card.goal
        about = Card(card.objective, (Fact("Objective", reference.task(card)),), "AA-16")
        caption = card.objective[:9]
        found.append(Piece(OBJECTIVE, at[OBJECTIVE], "", "aa-objective", caption, status, about, styles=("aa-prize",)))
    return found + [_aircraft(state, aircraft) for aircraft in state.on_map]


def _area(hexes: list[int]) -> str:
    return "".join(outline(centre(hex_)) for hex_ in hexes)


def _enemy(state: AirAssaultState, enemy: Enemy, at: Point) -> Piece:
    unit, base = enemy.type, type_of(enemy.id).removeprefix("pop-up-")
    facts = reference.enemy_facts(unit)
    facts += (Fact("Guard", "only soldiers may destroy it"),) * enemy.guard
    facts += (Fact("In cover", "attack it from its own hex"),) * enemy.cover
    hits = " ".join(f"{count}{side}" for count, side in ((unit.heavy, "H"), (unit.light, "L")) if count)
    styles = ("aa-enemy", *["aa-guard"] * enemy.guard, *["aa-extra"] * (enemy.origin == "extra"))
    return Piece(
        enemy.id,
        at,
        "",
        f"aa-{base if base in _DRAWN else _LIKE[unit.kind]}",
        unit.name.removeprefix("Pop-up ")[:10],
        f"{hits} r{unit.range}" if hits else "",
        Card(unit.name, facts, "T-38"),
        badge="C" * enemy.cover,
        styles=styles,
        reach=_area([hex_ for hex_ in field.HEXES if enemy_rules.can_fire(state, enemy, hex_, False, True)]),
    )


def _soldier(state: AirAssaultState, soldier: Soldier, at: Point) -> Piece:
    squad = soldier.type
    card = Card(squad.name, (Fact("Attack", reference.weapon_line(squad), squad.source_of("hit")),), "T-65", SEAT)
    figures = f"{soldiers.soldier_shot(state, soldier, OBJECTIVE).number}+"
    styles = ("aa-soldier", *["disabled"] * soldier.flipped)
    symbol = "aa-medic" if squad.completes == "rescue" else "aa-infantry"
    return Piece(soldier.id, at, SEAT, symbol, squad.name[:10], figures, card, styles=styles)


def _aircraft(state: AirAssaultState, aircraft: Aircraft) -> Piece:
    kind = aircraft.type
    return Piece(
        aircraft.id,
        spot(aircraft.hex, aircraft.place),
        SEAT,
        silhouette(kind),
        kind.name[:7],
        "HIGH" if aircraft.high else "low",
        flight_card(state, aircraft),
        facing=None if aircraft.hovering else heading(aircraft.place),
        badge=aircraft.id.rpartition("-")[2],
        styles=("round", *["aa-high"] * aircraft.high),
        reach=_area(sorted(field.attack_angle(aircraft.hex, aircraft.place))),
    )


def stress_fact(state: AirAssaultState, pilot_id: str) -> Fact:
    pilot, skills = state.pilots[pilot_id], state.skills(pilot_id)
    fitness = pilots.fitness(state, pilot_id).capitalize() + ", wounded" * pilot.wounded
    text = f"{pilot.stress}, {fitness}"
    return Fact("Stress", f"{text} (limits {skills.okay}, {skills.shaken})", gauge=(pilot.stress, skills.shaken + 1))


def _rolls(state: AirAssaultState, aircraft: Aircraft) -> list[Fact]:
    """What is added to its attacks whatever the target, where that is not just the pilot's skill."""
    skills, found = state.skills(aircraft.pilot), {}
    for weapon in (state.weapon(aircraft, id_) for id_ in shots.armament(state, aircraft)):
        modifiers = (shots.firer_modifiers(state, aircraft, weapon, range_) for range_ in (0, 1))
        strike, stand_off = (shots.Shot(weapon.hit, tuple(each)).bonus for each in modifiers)
        if (strike, stand_off) != (skills.strike, skills.stand_off):
            found[f"{weapon.kind.capitalize()} rolls"] = f"Strike {strike:+}, Stand-Off {stand_off:+}"
    return [Fact(label, text) for label, text in found.items()]


def flight_card(state: AirAssaultState, aircraft: Aircraft) -> Card:
    title = names.aircraft(state.values, aircraft.id)
    title += f", {state.values.pilots[aircraft.pilot].name}" if aircraft.pilot else ""
    aboard = [soldier.type.name for soldier in state.passengers(aircraft)]
    aboard += [state.card.objective] if state.card and state.mission.carrier == aircraft.id else []
    passing = [
        *map(names.part, aircraft.effects),
        *[f"Attack −{aircraft.attack_penalty}"] * bool(aircraft.attack_penalty),
    ]
    left = loiter.turns_left(state, aircraft)
    facts = (
        Fact("Pilot", reference.skills_line(state.skills(aircraft.pilot))),
        *([stress_fact(state, aircraft.pilot)] if aircraft.pilot else []),
        *_rolls(state, aircraft),
        Fact("Weapons", names.tally(state.values.weapons[id_].name for id_ in aircraft.load)),
        Fact("Aboard", names.tally(aboard)),
        Fact("Damage", names.tally(map(names.part, aircraft.damage))),
        Fact("This turn", ", ".join(passing)),
        Fact("Fuel", f"{names.counted(left, 'more turn')}" if left >= 0 else "bingo"),
    )
    return Card(title, tuple(fact for fact in facts if fact.value), seat=SEAT, symbol=silhouette(aircraft.type))
