"""The counters on the battlefield, and an aircraft's card in the air and in the hangar."""

from counterfire.gamebase.scene import Card, Fact, Piece, Point, Shape, memo_by_identity
from counterfire.gamebase.wording import counted, tally
from counterfire.games.air_assault import field, names
from counterfire.games.air_assault.rules import enemy as enemy_rules
from counterfire.games.air_assault.rules import loads, loiter, pilots, shots, soldiers
from counterfire.games.air_assault.setting import number_of, type_of
from counterfire.games.air_assault.state import OBJECTIVE, SEAT, AirAssaultState, Aircraft, Enemy, Soldier
from counterfire.games.air_assault.view import pictures, reference
from counterfire.games.air_assault.view.board import (
    ROW_PLACES,
    abreast,
    alongside,
    beside_centre,
    centre,
    heading,
    in_row,
    outline,
    slot,
    spot,
)

_MOST_STACKS = 3
_REMAINS = {"structure": "aa-rubble", "infantry": "aa-fallen"}
_FLYING = ("round", "captioned", "enlarged", "aa-aircraft", "aa-flying")
COVER_KEY = Shape("aa-sample-cover", symbol="aa-sandbags", title="in cover")


def crowded_hexes(state: AirAssaultState) -> set[int]:
    """Those whose counters are drawn small, in rows."""
    stacks = [hex_ for hex_, _, _ in {(each.hex, type_of(each.id), each.origin) for each in state.enemies.values()}]
    full = {hex_ for hex_ in stacks if stacks.count(hex_) > _MOST_STACKS}
    return full | {state.mission.objective_hex, *(each.hex for each in state.deployed)} - {0}


def soldier_place(id_: str, hex_: int) -> Point:
    """It follows from his number, so that nobody shifts when a neighbour falls."""
    return in_row(hex_, number_of(id_) - 1, friendly=True)


def aircraft_place(state: AirAssaultState, aircraft: Aircraft, crowded: bool) -> Point:
    there = [each.id for each in state.on_map if (each.hex, each.place) == (aircraft.hex, aircraft.place)]
    if len(there) == 2 and not (crowded or aircraft.hovering):
        facing_a_row = field.beyond(aircraft.hex, aircraft.place) in crowded_hexes(state)
        return abreast(aircraft.hex, aircraft.place, aircraft.id == there[1], facing_a_row)
    pair = len(there) == 2 == sum(each.hex == aircraft.hex for each in state.on_map)
    if pair and aircraft.hovering and aircraft.id == there[1]:
        return alongside(aircraft.hex, crowded)
    return spot(aircraft.hex, aircraft.place, crowded)


def places(state: AirAssaultState) -> dict[str, Point]:
    """Where each ground counter stands. Like enemies share a stack unless a row has room, and wrecks stay put."""
    return memo_by_identity(_places, state, state.mission.objective_hex, *state.enemies.values(), *state.deployed)


def _places(state: AirAssaultState, *_: object) -> dict[str, Point]:
    found, crowded = {each.id: soldier_place(each.id, each.hex) for each in state.deployed}, crowded_hexes(state)
    if state.mission.objective_hex:
        found[OBJECTIVE] = beside_centre(state.mission.objective_hex)
    for hex_ in {each.hex for each in state.enemies.values()}:
        there = [each for each in state.enemies.values() if each.hex == hex_]
        apart = hex_ in crowded and len(there) <= ROW_PLACES
        keys = {each.id: (each.id if apart else type_of(each.id), each.origin) for each in there}
        stacks = list(dict.fromkeys(keys.values()))
        for id_, index in ((id_, stacks.index(key)) for id_, key in keys.items()):
            found[id_] = in_row(hex_, index, friendly=False) if hex_ in crowded else slot(hex_, index)
    return found


def pieces(state: AirAssaultState, at: dict[str, Point]) -> list[Piece]:
    crowded = crowded_hexes(state)
    fixed = state.values, state.mission.tiles
    found = [
        memo_by_identity(_enemy_in_place, state, enemy, at[enemy.id], enemy.hex in crowded, *fixed)
        for enemy in state.active
    ]
    found += [_sized(_soldier(state, soldier, at[soldier.id]), True) for soldier in state.deployed]
    if (card := state.card) and OBJECTIVE in at and not state.mission.carrier:
        status = "secured" if state.mission.secured else card.goal
        about = Card(card.objective, (Fact("Objective", reference.task(card)),), "AA-16")
        caption, styles = card.objective[:9], ("aa-prize", "aa-small", "objective")
        found.append(Piece(OBJECTIVE, at[OBJECTIVE], "", "aa-objective", caption, status, about, styles=styles))
    return found + [_aircraft(state, aircraft, aircraft.hex in crowded) for aircraft in state.on_map]


def remains(state: AirAssaultState, at: dict[str, Point]) -> list[Shape]:
    """A crowded hex shows none, as the gaps in its rows are the only room for its labels."""
    crowded = crowded_hexes(state)
    kinds = {
        at[each.id]: each.type.kind for each in state.enemies.values() if each.destroyed and each.hex not in crowded
    }
    return [Shape("aa-wreck", symbol=_REMAINS.get(kind, "aa-wreck"), at=point) for point, kind in sorted(kinds.items())]


def sandbags(state: AirAssaultState, at: dict[str, Point]) -> list[Shape]:
    """They are drawn round each counter that is in cover, as a word would be wider than one in a row."""
    crowded = crowded_hexes(state)
    walls = {at[each.id]: each.hex in crowded for each in state.active if each.cover}
    return [Shape("aa-cover" + " aa-small" * small, symbol="aa-sandbags", at=point) for point, small in walls.items()]


def _sized(piece: Piece, small: bool) -> Piece:
    return piece.but(styles=(*piece.styles, "aa-small")) if small else piece


def _area(hexes: list[int]) -> str:
    return "".join(outline(centre(hex_)) for hex_ in hexes)


def _enemy_in_place(state: AirAssaultState, enemy: Enemy, at: Point, small: bool, *_: object) -> Piece:
    return _sized(_enemy(state, enemy, at), small)


def _enemy(state: AirAssaultState, enemy: Enemy, at: Point) -> Piece:
    unit, (symbol, what) = enemy.type, pictures.enemy(state.values, type_of(enemy.id))
    facts = reference.enemy_facts(unit)
    facts += (Fact("Guard", "only soldiers may destroy it"),) * enemy.guard
    facts += (Fact("In cover", "attack it from its own hex"),) * enemy.cover
    hits = f"{unit.heavy + unit.light} hits" if unit.heavy and unit.light else names.volley([unit]) * unit.armed
    styles = ("aa-enemy", *["aa-guard"] * enemy.guard, *["aa-extra"] * (enemy.origin == "extra"))
    return Piece(
        enemy.id,
        at,
        "",
        symbol,
        unit.name.removeprefix("Pop-up ")[:10],
        hits,
        Card(unit.name, facts, "T-38", text=what, styles=("aa-foe",)),
        styles=styles,
        reach=_area([hex_ for hex_ in field.HEXES if enemy_rules.can_fire(state, enemy, hex_, False, True)]),
    )


def _soldier(state: AirAssaultState, soldier: Soldier, at: Point) -> Piece:
    squad = soldier.type
    card = Card(squad.name, (Fact("Attack", reference.weapon_line(squad), squad.source_of("hit")),), "T-65", SEAT)
    figures = f"{soldiers.soldier_shot(state, soldier, OBJECTIVE).number}+"
    spent = 0 < soldier.attacked == state.mission.turn
    styles = ("aa-soldier", *["disabled"] * soldier.flipped, *["spent"] * spent)
    symbol = pictures.weapon(state.values, type_of(soldier.id))[0]
    return Piece(soldier.id, at, SEAT, symbol, squad.name[:10], figures, card, styles=styles)


def _aircraft(state: AirAssaultState, aircraft: Aircraft, crowded: bool) -> Piece:
    whole, spent = aircraft.type.structure + 1, 0 < aircraft.acted == state.mission.turn
    hurt = ["aa-hurt"] * bool(harm(aircraft))
    return Piece(
        aircraft.id,
        aircraft_place(state, aircraft, crowded),
        SEAT,
        pictures.from_above(state.values, type_of(aircraft.id)),
        f"{call_sign(state, aircraft)}, {'High' if aircraft.high else 'Low'}",
        "",
        flight_card(state, aircraft),
        facing=None if aircraft.hovering else heading(aircraft.place),
        styles=(*_FLYING, *["aa-high"] * aircraft.high, *["spent"] * spent, *hurt),
        health=(whole - aircraft.damaged("structure"), whole) if aircraft.damaged("structure") else None,
        reach="" if aircraft.hovering else _area(sorted(field.attack_angle(aircraft.hex, aircraft.place))),
    )


def _passing(aircraft: Aircraft) -> list[str]:
    hits = dict.fromkeys((*aircraft.effects, *["attack"] * bool(aircraft.attack_penalty)))
    return [names.passing(hit, aircraft.attack_penalty) for hit in hits]


def harm(aircraft: Aircraft) -> list[str]:
    """Its damage, and the hits that will wear off."""
    passing = " and ".join(_passing(aircraft))
    return [*map(names.damaged, aircraft.damage), *[f"{passing} for a turn"] * bool(passing)]


def call_sign(state: AirAssaultState, aircraft: Aircraft) -> str:
    return state.values.pilots[aircraft.pilot].name if aircraft.pilot else names.aircraft(state.values, aircraft.id)


def stress_fact(state: AirAssaultState, pilot_id: str) -> Fact:
    pilot, skills = state.pilots[pilot_id], state.skills(pilot_id)
    fitness = pilots.fitness(state, pilot_id).capitalize() + ", wounded" * pilot.wounded
    ahead = f"; Shaken at {skills.okay + 1}" if pilot.stress <= skills.okay else f"; Unfit at {skills.shaken + 1}"
    text = f"{pilot.stress}, {fitness}" + ahead * (pilot.stress <= skills.shaken)
    return Fact("Stress", text, gauge=(pilot.stress, skills.shaken + 1))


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
    """Other aircraft matter to it only as spotters."""
    about = state.values, state.mission, state.pilots.get(aircraft.pilot), state.battalions.get(state.mission.target)
    company = *state.passengers(aircraft), *(other.type for other in state.on_map)
    return memo_by_identity(_flight_card, state, aircraft, *about, *company, *state.today, *state.today.values())


def _flight_card(state: AirAssaultState, aircraft: Aircraft, *_: object) -> Card:
    title = names.aircraft(state.values, aircraft.id)
    title += f", {state.values.pilots[aircraft.pilot].name}" if aircraft.pilot else ""
    aboard = [soldier.type.name for soldier in state.passengers(aircraft)]
    aboard += [state.card.objective] if state.card and state.mission.carrier == aircraft.id else []
    left = loiter.turns_left(state, aircraft)
    facts = (
        Fact("Pilot", reference.skills_line(state.skills(aircraft.pilot))),
        *([stress_fact(state, aircraft.pilot)] if aircraft.pilot else []),
        *_rolls(state, aircraft),
        Fact("Weapons", tally(state.values.weapons[id_].name for id_ in aircraft.load)),
        Fact("Aboard", tally(aboard)),
        Fact("Damage", tally(map(names.part, aircraft.damage))),
        Fact("This turn", ", ".join(_passing(aircraft))),
        Fact("Fuel", counted(left, "more turn") if left >= 0 else "running dry"),
    )
    shown, picture = tuple(fact for fact in facts if fact.value), pictures.on_the_apron(state, aircraft)
    return Card(title, shown, seat=SEAT, symbol="aa-apron", styles=("aa-station",), picture=picture)


def hangar_card(state: AirAssaultState, aircraft: Aircraft) -> Card:
    kind, type_id = aircraft.type, type_of(aircraft.id)
    title, symbol = names.aircraft(state.values, aircraft.id), pictures.profile(state.values, type_id)
    if aircraft.status == "lost":
        styles = ("aa-plane", "barred")
        return Card(title, text="Lost", symbol=symbol, styles=styles, picture=pictures.damage(aircraft))
    left = kind.structure - aircraft.damaged("structure")
    last = "; one more such hit downs it" * (not left)
    facts = (
        Fact("Load", reference.load(kind, loads.capacity(state, aircraft), " before fuel")),
        Fact("Structure", f"{left} of {kind.structure}{last}", gauge=(left, max(1, kind.structure))),
        Fact("Damage", tally(map(names.part, aircraft.damage))),
        Fact("Today", aircraft.task and names.target(state.values, aircraft.task)),
        Fact("Pilot", aircraft.pilot and call_sign(state, aircraft)),
    )
    return Card(
        title,
        tuple(fact for fact in facts if fact.value),
        seat=SEAT,
        text=pictures.nickname(state.values, type_id),
        symbol=symbol,
        styles=("aa-plane", *["aa-damaged"] * bool(aircraft.damage)),
        picture=pictures.damage(aircraft),
    )
