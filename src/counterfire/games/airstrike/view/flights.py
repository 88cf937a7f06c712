"""Controls for planes. One click may stand for several choices: the turns and hexes of a path."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Offer, Point, Shape, toward
from counterfire.gamebase.wording import counted, percent
from counterfire.games.airstrike.rules import bombs, exits, planes
from counterfire.games.airstrike.rules.bombs import SplitLoad
from counterfire.games.airstrike.rules.combat_results import UNHARMED, chances
from counterfire.games.airstrike.rules.flight_paths import TURNS, Course
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.planes import ChooseSpeed, EnterMap, Flight
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.view import parts, warnings
from counterfire.games.airstrike.view.controls import flak_cover, offer_other_movers, show_flak
from counterfire.games.airstrike.view.geometry import area, centre, inward, trail
from counterfire.space.hexes import DIRECTIONS, Hex, label

DOGFIGHT_WARNING = "This path enters a hex with enemy aircraft: one round of overrun, and they fire first."


class Leg(NamedTuple):
    """A way to fly some or all of the rest of a move."""

    choices: tuple[str, ...]
    path: tuple[Hex, ...]
    course: Course


def legs(battle: Battle, plane: Unit, start: Course) -> Iterator[Leg]:
    """Shortest first. A leg ends where the plane leaves the map or meets enemy aircraft."""
    found = [Leg((), (start.hex,), start)]
    for leg in found:
        for choices, course in leg.course.next_hexes():
            longer = Leg(leg.choices + choices, (*leg.path, course.hex), course)
            yield longer
            if course.hex in battle.map.grid and not contested(battle, plane, course.hex):
                found.append(longer)


def speed(controls: Controls[Battle], question: ChooseSpeed) -> None:
    battle = controls.state
    plane = battle.units[question.plane]
    _select(controls, plane)
    speeds = list(question.speeds(battle))
    for option in speeds:
        course = planes.course_at(battle, plane, option)
        burning = f"afterburner ({plane.afterburners} left); " * (option not in plane.type.speeds)
        note = f"{burning}can turn after {counted(course.radius, 'hex')}"
        paths = _web(legs(battle, plane, course)) if plane.hex else ""
        offer = Offer((f"speed {option}",), trail=paths)
        controls.scene.buttons.append(Button(f"Speed {option}", offer, note, primary=True, peer=len(speeds) > 1))
        if option in plane.type.speeds:
            controls.scene.under.append(Shape("paths", paths))
    warning = f"{plane.name} will leave the battle for good."
    controls.button("Withdraw", "withdraw", "leaves the battle for good", warning=warning, folded=True)
    controls.hint("speed")
    if controls.scene.hint and speeds[-1] not in plane.type.speeds:
        turns = counted(plane.afterburners, "more turn")
        controls.scene.hint += f" {speeds[-1]} needs the afterburner, which it can light on {turns} of the game."


def entry(controls: Controls[Battle], question: EnterMap) -> None:
    battle = controls.state
    plane = battle.units[question.plane]
    _select(controls, plane)
    outward = 180 + inward(plane.edge)
    for choice, course in planes.entries(battle, plane, plane.speed).items():
        if choice in controls.choices:
            warning = DOGFIGHT_WARNING if contested(battle, plane, course.hex) else ""
            offer = Offer((choice,), trail=_web(legs(battle, plane, course)), warning=warning)
            title = f"Enter at {label(course.hex)} facing {DIRECTIONS[course.facing].upper()}"
            arrow = _arrow(toward(centre(course.hex), outward, 15), course.facing, 26, title, offer)
            controls.scene.over.append(replace(arrow, style="arrow as-entry close-set", symbol="as-entry"))
    controls.scene.cell_choice = "enter {}"
    controls.hint("entry")


def flight(controls: Controls[Battle], question: Flight) -> None:
    battle, course = controls.state, question.course
    plane = battle.units[question.plane]
    _select(controls, plane, flown=question.has_flown or not course.left)
    controls.scene.under.append(Shape("flown", trail(question.path)))
    warning = warnings.bombload(battle, plane) if "bomb" in controls.choices else ""
    enemy_below = any(unit.side != plane.side and not unit.flying for unit in battle.at(plane.hex))
    bombing = "bomb" in controls.choices and enemy_below and not warning
    if course.left:
        _paths(controls, question, plane)
    else:
        _facings(controls, course, bombing)
    astray = bool(warning) and not enemy_below
    note = "on your own side" if astray else f"{plane.bombloads} left"
    controls.button("Drop a bombload", "bomb", note, primary=bombing, warning=warning, folded=astray)
    _drops(controls, plane)
    controls.scene.cell_choice = "to {}"
    controls.hint("bomb" if bombing else "flight" if course.left else "heading")
    if controls.scene.hint and controls.scene.topic == "flight" and plane.bombloads:
        controls.scene.hint += " To bomb, pick an enemy on your path."


def _drops(controls: Controls[Battle], plane: Unit) -> None:
    for choice in controls.choices:
        verb, _, what = choice.partition(" ")
        if verb == "jump":
            controls.button(f"{controls.state.units[what].name}: jump here", choice)
        elif verb == "gas":
            offer = Offer((choice,), trail=area([int(what)]), warning=warnings.cloud(controls.state, plane, int(what)))
            controls.scene.buttons.append(Button(f"Agent Mauve here and on {what}", offer))


def split_load(controls: Controls[Battle], question: SplitLoad) -> None:
    """Every share for one part has a button with its odds, and a click on a plate turns to another part."""
    battle = controls.state
    plane, ogre, left = battle.units[question.plane], battle.units[question.ogres[0]], question.left(battle)
    controls.offer(ogre.id, style="target aimed")
    open_ = question.open_parts(battle)
    shown = question.shown if question.shown in open_ else next(iter(open_), "")
    for share in range(left, 0, -1) if shown else ():
        strike = bombs.part_strike(battle, plane, ogre, shown, share)
        hit = 1 - chances(strike.attack(battle))[UNHARMED]
        controls.button(f"{share} on {shown}", f"aim {shown} {share}", f"{percent(hit)} to hit")
    parts.lay_out(controls.scene, battle, ogre)
    for part in open_:
        offer = None if part == shown else Offer((f"aim {part}",))
        controls.scene.fit(f"{ogre.id}/{part}", "target" if offer else "target aimed", offer=offer)
    controls.button("Drop, and waste the rest", "drop")
    controls.scene.elsewhere.update(controls.choices)


def _select(controls: Controls[Battle], plane: Unit, flown: bool = False) -> None:
    show_flak(controls, plane)
    if flown:
        _offer_next_movers(controls, plane)
    else:
        offer_other_movers(controls)
    controls.offer(plane.id, style="selected")


def _offer_next_movers(controls: Controls[Battle], plane: Unit) -> None:
    """A click on another unit never drops what was flown: it finishes the move, or is told how far is left."""
    finish = ("stop",) if "stop" in controls.choices else ()
    for unit in controls.state.force(controls.seat):
        if unit.id != plane.id:
            controls.scene.fit(unit.id, offer=Offer((f"move {unit.id}",), settle=finish))


def _paths(controls: Controls[Battle], question: Flight, plane: Unit) -> None:
    battle, scene = controls.state, controls.scene
    allowed = [
        leg for leg in legs(battle, plane, question.course) if not question.why_no_room_after(battle, leg.course)
    ]
    scene.under.append(Shape("paths", _web(allowed)))
    # Of several ways to a hex, a click takes the one that keeps most turning in hand.
    best = {leg.course.hex: leg for leg in sorted(allowed, key=lambda leg: (leg.course.left, leg.course.straight))}
    offers, flak = {}, flak_cover(controls, plane)
    for hex_, leg in best.items():
        style, title, warning = _arrival(battle, plane, leg)
        style += " as-under-flak" * (style == "lit" and hex_ in flak)
        offers[hex_] = Offer(leg.choices, trail=trail(leg.path), warning=warning)
        scene.under.append(Shape(style, area([hex_]), title=title, offer=offers[hex_]))
        if leg.course.left and hex_ in battle.map.grid:
            scene.under.append(Shape("dot solid", symbol="dot", at=centre(hex_)))
    for unit in battle.units.values():
        if unit.id != plane.id and unit.hex and (unit.hex in offers or unit.side != plane.side):
            bombable = (
                unit.hex in offers and (plane.bombloads or plane.mauve) and unit.side != plane.side and not unit.flying
            )
            offer = offers.get(unit.hex, Offer((f"to {label(unit.hex)}",)))
            scene.fit(unit.id, "target" if bombable else "", offer=offer)


def _arrival(battle: Battle, plane: Unit, leg: Leg) -> tuple[str, str, str]:
    """The style, title and warning for the last hex of a leg."""
    hex_ = leg.course.hex
    if hex_ not in battle.map.grid:
        if exits.exit_edge(battle, plane) == battle.map.grid.edge_beyond(hex_):
            return "lit exit", "Leave the map", f"{plane.name} will leave the battle for good."
        return "lit exit", "Fly off the map", f"{plane.name} will leave the map and miss its next turn."
    if contested(battle, plane, hex_):
        return "lit fight", f"Overrun {label(hex_)}", DOGFIGHT_WARNING
    return ("waypoint", f"Fly through {label(hex_)}", "") if leg.course.left else ("lit", f"Fly to {label(hex_)}", "")


def _facings(controls: Controls[Battle], course: Course, bombing: bool) -> None:
    """The move is flown, but the plane may still turn or bomb."""
    for choice, name in (("left", "Turn left"), ("stop", "Keep this heading"), ("right", "Turn right")):
        if choice in controls.choices:
            facing = (course.facing + TURNS.get(choice, 0)) % 6
            controls.scene.over.append(_arrow(centre(course.hex), facing, 54, name, Offer((choice,))))
            controls.button(name, choice, primary=choice == "stop" and not bombing)


def _arrow(origin: Point, facing: int, length: int, title: str, offer: Offer) -> Shape:
    at = toward(origin, 60 * facing, length)
    return Shape("arrow solid", symbol="arrow", at=at, angle=60 * facing, title=title, offer=offer)


def _web(ways: Iterable[Leg]) -> str:
    return "".join(map(trail, dict.fromkeys(step for leg in ways for step in pairwise(leg.path))))
