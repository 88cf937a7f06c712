"""The cards, pilots and counters on the briefing table."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from textwrap import shorten, wrap

from counterfire.gamebase.designing.vocabulary import Thing
from counterfire.gamebase.scene import Board, Fact, Point, Shape
from counterfire.gamebase.wording import counted
from counterfire.games.air_assault import names
from counterfire.games.air_assault.designer import layout
from counterfire.games.air_assault.designer.layout import Box
from counterfire.games.air_assault.flight_line import FlightLine
from counterfire.games.air_assault.rules import loads, muster
from counterfire.games.air_assault.scenario import ReadyAircraft, SingleMission
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.values import BANDS, LEVELS, Values
from counterfire.games.air_assault.view import pictures, reference

MISSION = "scenario.mission"
SQUADRON = f"{MISSION}.aircraft"
_LINE, _LETTERS = 18, 44


def _words(text: str, at: Point, style: str = "aa-print") -> Shape:
    return Shape(f"printed {style}", text=text, at=at)


def _card(box: Box, title: str, style: str, picture: float) -> list[Shape]:
    """Card stock with a coloured head, and a backdrop of that height under it."""
    return [
        Shape("aa-stock", box.outline),
        Shape(f"aa-head {style}", box.part(0, 0, box.width, 28).outline),
        Shape(f"aa-scenery {style}", box.part(0, 28, box.width, picture).outline),
        _words(shorten(title, 28, placeholder="…"), box.at(8, 14), "aa-title"),
    ]


def _facts(box: Box, down: float, facts: Iterable[Fact]) -> Iterator[Shape]:
    lines = [line for fact in facts for line in wrap(f"{fact.label}: {fact.value}", _LETTERS)]
    for number, line in enumerate(lines[: int((box.height - down + 6) // _LINE)]):
        yield _words(line, box.at(8, down + number * _LINE))


def board(values: Values, mission: SingleMission | None) -> Board:
    count = len(mission.aircraft) if mission else 0
    shapes = [Shape("aa-desk", "M-2000 -2000h6000v5000h-6000z"), Shape("aa-ruled", "M-2000 -2000h6000v5000h-6000z")]
    if not mission:
        return Board(layout.table(0), shapes, [], "")
    shapes.append(Shape("aa-stock aa-chart", layout.SECTOR.outline))
    shapes += [Shape(f"aa-band aa-band-{number}", layout.band(id_).outline) for number, id_ in enumerate(BANDS)]
    shapes += [Shape("aa-bay", box.outline) for box in layout.bays(count)[count:]]
    for id_ in BANDS:
        band, box = values.bands[id_], layout.band(id_)
        shapes += [_words(band.name, box.at(8, 19), "aa-heading"), _words(names.band_terms(band), box.at(8, 40))]
    shapes += [
        _words("Drop an aircraft here", box.middle, "aa-invite") for box in layout.bays(count)[count : count + 1]
    ]
    return Board(layout.table(count), shapes, [], "")


def mission_things(line: FlightLine, mission: SingleMission) -> Iterator[Thing]:
    state = line.state
    yield _target(state)
    yield _marker(state)
    spent = loads.price(state, loads.ordnance(state), fueled=False)
    rate = f"{counted(loads.ordnance(state), 'ordnance point')}, at {state.figures.ordnance_per_so.value} for 1"
    purse = (
        Shape("aa-stock aa-purse", layout.PURSE.outline),
        _words(f"{names.so(state.so)}; the loads cost {spent}", layout.PURSE.at(10, 20), "aa-title"),
        _words(rate, layout.PURSE.at(layout.PURSE.width - 10, 20), "aa-print aa-right aa-pale"),
    )
    yield Thing(f"{MISSION}.so", "Option points", layout.PURSE.middle, shapes=purse, grip=layout.PURSE.outline)
    # What lies on an aircraft comes after all of them, so that it stays on top while it is dragged to another.
    yield from (_aircraft(line, number, ready) for number, ready in enumerate(mission.aircraft))
    for number in line.ids:
        yield from _pilot(line, number, mission.aircraft[number])
        yield from _counters(line, number, mission.aircraft[number])


def _target(state: AirAssaultState) -> Thing:
    values, id_, box = state.values, state.mission.target, layout.TARGET
    if card := state.card:
        worth, objective, guards, _, _, success = reference.assault_facts(values, card)
        facts = [objective, guards, worth, success]
        units = {unit: card.same_hex.get(unit, 0) + card.elsewhere.get(unit, 0) for unit in values.enemies}
    else:
        worth, _, points, _, note = reference.battalion_facts(values, battalion := values.battalions[id_])
        facts, units = [worth, points, *[note] * (battalion.note.kind != "nothing")], battalion.units
    forces = [(unit, count) for unit, count in units.items() if count][:9]
    depth, pitch = 186, 60 if len(forces) > 6 else 80
    shapes = _card(box, name := names.target(values, id_), "aa-raid" if card else "aa-hostile", depth)
    for number, (unit, count) in enumerate(forces):
        x, y = box.at(45 + 90 * (number % 3), pitch - 6 + pitch * (number // 3))
        shapes.append(Shape("aa-force", symbol=pictures.enemy(values, unit)[0], at=(x, y)))
        shapes.append(_words(f"{count} {values.enemies[unit].name}", (x, y + 28), "aa-print aa-centred aa-pale"))
    shapes += _facts(box, depth + 44, facts)
    return Thing(f"{MISSION}.target", name, box.at(box.width, 30), shapes=tuple(shapes), grip=box.outline)


def _marker(state: AirAssaultState) -> Thing:
    box = layout.band(state.mission.band).part(204, 5, 58, 44)
    shapes = (
        Shape(f"aa-marker aa-head {'aa-raid' if state.card else 'aa-hostile'}", box.outline),
        Shape("", symbol=target_picture(state.values, state.mission.target)[0], at=box.middle),
    )
    return Thing(f"{MISSION}.band", "Where the target is", box.middle, shapes=shapes, grip=box.outline)


def target_picture(values: Values, id_: str) -> list[str]:
    if card := values.assaults.get(id_):
        return ["aa-objective", pictures.main_units(values, card.same_hex)[0]]
    return pictures.main_units(values, values.battalions[id_].units)[:2]


def _aircraft(line: FlightLine, number: int, ready: ReadyAircraft) -> Thing:
    state, box = line.state, layout.bay(number)
    name = names.aircraft(state.values, line.ids[number]) if number in line.ids else ready.type
    shapes = _card(box, name, "aa-friendly", 76)
    if number in line.ids:
        aircraft = line.aircraft(number)
        carried = sum(state.values.weapons[id_].weight * count for id_, count in _load(state.values, ready).items())
        most, transport = loads.limit(state, aircraft), aircraft.type.transport
        room = f", soldiers {loads.soldiers_weight(state, aircraft)} of {transport}" * bool(transport)
        over = " aa-over" * (carried > most)
        shapes += [
            Shape("aa-tarmac", box.part(0, 88, box.width, 16).outline),
            Shape("aa-parked", symbol=pictures.profile(state.values, ready.type), at=box.at(212, 68)),
            _words(f"Weight {carried} of {most}{room}", box.at(box.width - 8, 14), f"aa-print aa-right aa-pale{over}"),
            Shape(f"aa-gauge{over}", box.part(0, 101, box.width * min(1, carried / max(1, most)), 4).outline),
        ]
        if not ready.load:
            empty = "Nothing is loaded" if loads.listed(state, aircraft) else "It carries no counters"
            shapes.append(_words(empty, box.at(box.width / 2, 145), "aa-print aa-centred"))
    return Thing(f"{SQUADRON}.{number}", name, box.at(box.width, 30), shapes=tuple(shapes), grip=box.outline)


def _pilot(line: FlightLine, number: int, ready: ReadyAircraft) -> Iterator[Thing]:
    state, aircraft, box = line.state, line.aircraft(number), layout.bay(number).part(4, 31, 84, 68)
    if not (aircraft.type.crew or ready.pilot):
        return
    shapes = [Shape("aa-seat", box.outline)]
    if aircraft.pilot:
        shapes += pictures.portrait(state, aircraft.pilot, box.at(36, 30), "aa-seated")
        for level, star in enumerate(pictures.stars(LEVELS.index(ready.level))):
            shapes.append(replace(star, style=f"{star.style} aa-seated", at=box.at(76, 47 - 8 * level)))
        shapes.append(Shape("aa-purse", box.part(0, 52, box.width, 16).outline))
    words = state.values.pilots[aircraft.pilot].name if aircraft.pilot else "No pilot"
    shapes.append(_words(words, box.at(42, 60 if aircraft.pilot else 34), "aa-print aa-centred aa-pale"))
    name = f"Pilot of {names.aircraft(state.values, aircraft.id)}"
    yield Thing(f"{SQUADRON}.{number}.pilot", name, box.at(24, 24), shapes=tuple(shapes), grip=box.outline)


def _load(values: Values, ready: ReadyAircraft) -> dict[str, int]:
    return {id_: count for id_, count in ready.load.items() if id_ in values.weapons}


def _counters(line: FlightLine, number: int, ready: ReadyAircraft) -> Iterator[Thing]:
    values, aircraft = line.state.values, line.aircraft(number)
    load = _load(values, ready)
    for box, (id_, count) in zip(layout.chits(layout.bay(number), len(load)), load.items(), strict=True):
        name, narrow = values.weapons[id_].name, box.width < 70
        shapes = (
            Shape("aa-counter" + " aa-over" * (aircraft.load.count(id_) < count), box.outline),
            Shape("aa-hung", symbol=pictures.weapon(values, id_)[0], at=box.at(26, 11)),
            _words(f"×{count}", box.at(box.width - 3, 11 + 15 * narrow), "aa-count aa-right"),
            *[_words(name[:12], box.at(box.width / 2, 27), "aa-print aa-centred")] * (not narrow),
        )
        title = f"{name} on {names.aircraft(values, aircraft.id)}"
        yield Thing(f"{SQUADRON}.{number}.load.{id_}", title, box.at(20, 20), shapes=shapes, grip=box.outline)


def campaign_things(state: AirAssaultState) -> Iterator[Thing]:
    values, campaign, situation = state.values, state.setting.campaign, state.setting.situation
    assert situation
    enemy = Fact("The enemy", f"battalions worth {names.vp(campaign.battalion_vp)}")
    still = [Fact("They stand still for", counted(campaign.still_days, "day"))] * bool(campaign.still_days)
    about = [Fact("Year", str(campaign.year)), enemy, *still, *reference.ratings(campaign)]
    cards = (
        ("campaign", layout.CAMPAIGN, campaign.name, "aa-card-fire", about),
        ("situation", layout.SITUATION, situation.name, "aa-card-base", reference.situation_facts(situation)),
    )
    for key, box, name, symbol, facts in cards:
        picture = Shape("aa-vista", symbol=symbol, at=box.at(box.width / 2, 79))
        shapes = (*_card(box, name, "aa-friendly", 101), picture, *_facts(box, 148, facts))
        yield Thing(f"scenario.{key}", name, box.at(box.width, 30), shapes=shapes, grip=box.outline)
    box, buying = layout.FLEET, muster.Buy()
    shown = _card(box, f"On sale in {campaign.year}", "aa-friendly", box.height - 28)
    for number, id_ in enumerate([id_ for id_ in values.aircraft if buying.allows(state, f"buy {id_}")][:18]):
        x, y = box.at(116 + 222 * (number % 3), 70 + 99 * (number // 3))
        shown.append(Shape("aa-parked", symbol=pictures.profile(values, id_), at=(x, y)))
        price = f"{values.aircraft[id_].name}: {names.so(values.aircraft[id_].cost)}"
        shown.append(_words(price, (x, y + 44), "aa-print aa-centred"))
    yield Thing("scenario.fleet", "The aircraft that the player may buy", box.middle, shapes=tuple(shown))
