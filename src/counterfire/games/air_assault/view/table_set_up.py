"""What a player lays out, to fight a mission's battle with the box."""

from collections import Counter
from dataclasses import replace

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Card, Fact, Offer, Shape, Sheet, line_through, toward
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import HEXES, SIDES
from counterfire.games.air_assault.rules import loiter
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.values import LEVELS
from counterfire.games.air_assault.view import counters, sector

_RADIUS = 40
_FELT_IN_BATTLE = ("stand-off", "attack", "pop-ups")


def show(controls: Controls[AirAssaultState]) -> None:
    state, scene = controls.state, controls.scene
    stock = ", ".join(
        f"{count}\N{NO-BREAK SPACE}{name}" for name, count in Counter(each.type.name for each in state.active).items()
    )
    hexes = tuple(_hex(state, hex_) for hex_ in HEXES)
    target = sector.target_card(state, state.mission.target)
    target = replace(
        target, facts=tuple(fact for fact in target.facts if fact.label != "Sent"), styles=target.styles[:1]
    )
    scene.sheets = [
        Sheet("The battlefield", hexes, f"Take from the box: {stock or 'no enemy counters'}.", "aa-hexes printable"),
        Sheet("The mission", (_terms(state), target), style="aa-line aa-orders"),
        Sheet("The flight", tuple(_flight(state, each) for each in state.airborne), style="aa-line aa-orders"),
    ]
    scene.buttons.append(Button("Enter the outcome", Offer(("report",)), primary=True))
    scene.hint = "Play from placing your aircraft until the last has left. The flight home is played here."


def _counter(enemy: Enemy) -> str:
    return enemy.type.name + {"same-hex": " (guard)", "extra": " (no points)"}.get(enemy.origin, "")


def _hex(state: AirAssaultState, hex_: int) -> Card:
    tile = state.values.tiles[state.mission.tiles[hex_ - 1]]
    corners = [toward((0, 0), 60 * n, _RADIUS) for n in range(7)]
    ridges = "".join(line_through(corners[side : side + 2]) for side in map(SIDES.index, tile.ridges))
    picture = (
        Shape("aa-tile", line_through(corners, close=True)),
        Shape("aa-tile-ridges", ridges),
        Shape("printed aa-tile-name", text=tile.name),
    )
    there = Counter(_counter(each) for each in state.active if each.hex == hex_)
    prize = [state.card.objective] if state.card and hex_ == state.mission.objective_hex else []
    lines = [*prize, *(f"{count} {name}" for name, count in there.items())]
    return Card(
        f"Hex {hex_}", text="\n".join(lines), symbol="aa-hex", styles=("aa-prize",) * len(prize), picture=picture
    )


def _terms(state: AirAssaultState) -> Card:
    values, mission = state.values, state.mission
    facts = [Fact("Loiter turns", f"{loiter.safe_turns(state)}, with all that cards and scouts add")]
    if event := values.events.get(mission.event):
        done = "" if event.target_bound.kind in ("nothing", "fast-start") else " This has been done."
        facts.append(Fact("Event", f"{event.name}: {names.effect(event.target_bound)}.{done}"))
    today = values.conditions.get(state.discards[-1]) if state.discards else None
    if today and today.effect.kind in _FELT_IN_BATTLE and today.effect.kind in state.today:
        facts.append(Fact("Today", f"{today.name}: {names.effect(today.effect)}."))
    cup = state.figures.no_enemy.value + state.setting.campaign.no_enemy
    facts.append(Fact("Pop-up cup", f"{cup} No Enemy counters"))

    return Card(f"{state.setting.campaign.name}, day {state.day}", tuple(facts), "H-2")


def _flight(state: AirAssaultState, aircraft: Aircraft) -> Card:
    card = counters.flight_card(state, aircraft)
    turns = Fact("Loiter turns", str(loiter.safe_turns(state, aircraft)))
    level = [Fact("Skill", LEVELS[state.pilots[aircraft.pilot].level].capitalize())] if aircraft.pilot else []
    return replace(card, facts=(*level, *(fact for fact in card.facts if fact.label != "Fuel"), turns))
