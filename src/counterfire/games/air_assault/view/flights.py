"""Controls for starting, moving and withdrawing aircraft. Each place shows who could fire on it."""

from math import dist

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Offer, Point, Shape, line_through, toward
from counterfire.gamebase.wording import counted, tally
from counterfire.games.air_assault import field, names
from counterfire.games.air_assault.rules import enemy, flying, home_bound, loiter, shots, soldiers
from counterfire.games.air_assault.rules.attacks import Declare
from counterfire.games.air_assault.rules.flying import Fly, Move
from counterfire.games.air_assault.rules.hits import LeaveHover
from counterfire.games.air_assault.rules.target_bound import Enter, StartAltitude, start_altitudes
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.view import counters, warnings
from counterfire.games.air_assault.view.board import WHOLE, around, centre, heading, outline, spot
from counterfire.games.air_assault.view.controls import everyone_button

_DEADLY = 5
"""A marker is red from so many Light hits, where a Heavy one counts as two. A house value."""
_ELBOW_ROOM = 70
_MARKER_GAP = 54
"""Two arrows do not touch at this distance, even nose to nose with a ridge's thick edge."""
_KEY = (
    Shape("aa-way aa-sample", symbol="aa-hover", title="hover"),
    Shape("aa-way aa-sample", symbol="aa-arrow", title="fly"),
    Shape("aa-sample-hits printed", text="2", title="would mean 2 hits risked"),
)
_RIDGE = Shape("aa-way aa-sample aa-rough", symbol="aa-hover", title="ridge")
_ANGLE = Shape("aa-angle aa-sample-angle", "M0-23 20-12V12L0 23-20 12V-12z", title="arc of fire")


def exposure(state: AirAssaultState, firers: list[Enemy]) -> str:
    if not firers:
        return "no enemy could fire"
    units = [each.type for each in firers]
    return f"up to {names.hits(units)} from {tally(unit.name for unit in units)}"


def _waypoints(controls: Controls[AirAssaultState], aircraft: Aircraft, moves: dict[str, Move]) -> None:
    """An arrow or a circle for each place, marked with the hits that could fall there. Pointing at it shows from whom.

    In each hex, one marker for each different number is always drawn. The rest wait until the hex is pointed at, as do
    the starts that a ridge would force up to High.
    """
    state, at = controls.state, counters.places(controls.state)
    numbers: dict[int, set[int]] = {}
    crowded = counters.crowded_hexes(state)
    flown = [counters.aircraft_place(state, each, each.hex in crowded) for each in state.on_map]
    ground = [at[each.id] for each in (*state.active, *state.deployed)]
    points = {move: spot(*move, move.hex in crowded) for move in moves.values()}
    blocked = {move for move, point in points.items() if any(dist(point, other) <= _ELBOW_ROOM for other in flown)}
    # A crowded hex has no room to spare, so its neighbours' markers are the first to step aside.
    order = {move: (move.hex in crowded, _precedence(move, move in blocked)) for move in points}
    for choice, move in sorted(moves.items(), key=lambda each: order[each[1]]):
        if move.hex not in numbers:
            controls.scene.over.append(Shape("unveils", outline(centre(move.hex))))
        hovering, point = move.place == field.HOVER, points.pop(move)
        altitudes = [] if aircraft.hex else start_altitudes(state, aircraft.id, choice)
        forced_up = altitudes == ["high"]
        firers = enemy.threats(state, move.hex, hovering, aircraft.high or forced_up)
        hits, heavy = _hits(firers), sum(each.type.heavy for each in firers)
        ridge = bool(aircraft.hex) and flying.crosses_ridge(state, aircraft, move.hex)
        outward = not hovering and not field.beyond(*move)
        how = ", over a ridge" if ridge else ", at High" if forced_up else ""
        title = f"Hex {move.hex}, {names.place(move.place)}{how}: {exposure(state, firers)}"
        trail = "".join(line_through((at[each.id], point)) for each in firers)
        warning = warnings.ridge(state, aircraft, move.hex) if ridge else ""
        offer = Offer((choice, *["high"] * forced_up), trail=trail, warning=warning)
        danger = "deadly" if hits + heavy >= _DEADLY else "risky" if hits else "safe"
        told = numbers.setdefault(move.hex, set())
        minor = hits in told or (forced_up and not aircraft.high and bool(told))
        rank = " aa-minor" * minor
        told |= set() if minor else {hits}
        style = f"aa-way aa-{danger}{rank or ' solid'}" + " aa-outward" * outward
        style += " aa-rough" * ridge + " close-set" * (not aircraft.hex)
        symbol, angle = ("aa-hover", 0) if hovering else ("aa-arrow", heading(move.place))
        ways = (90, 120, 60, 0) if hovering else (angle + 90, angle)
        # A circle has first claim on the room beside an aircraft, and the arrows then keep clear of it.
        others = [points[each] for each in points if each.hex != move.hex or not hovering]
        point = points[move] = _clear_of(flown, others, ground, point, ways)
        controls.scene.over.append(Shape(style, symbol=symbol, at=point, angle=angle, title=title, offer=offer))
        controls.scene.over.append(Shape(f"aa-hits printed{rank}", text=str(hits), at=point))
    rough = any("aa-rough" in marker.style for marker in controls.scene.over)
    controls.scene.key = [*_KEY, *[_RIDGE] * rough] * bool(moves)


def _clear_of(
    aircraft: list[Point], markers: list[Point], ground: list[Point], point: Point, ways: tuple[int, ...]
) -> Point:
    """A marker steps aside from an aircraft or a marker: never onto another, and onto a counter only if it must."""

    def clear(place: Point, others: list[Point], gap: int) -> bool:
        return all(dist(place, other) > gap for other in others)

    if clear(point, aircraft, _ELBOW_ROOM) and clear(point, markers, _MARKER_GAP):
        return point
    places = (toward(point, way, step) for step in (-22, 22, -32, 32, -50, 50, -72, 72, -90, 90) for way in ways)
    free = [place for place in places if clear(place, aircraft, _ELBOW_ROOM) and clear(place, markers, _MARKER_GAP)]
    return min(free, key=lambda place: not clear(place, ground, 44), default=point)


def _precedence(move: Move, blocked: bool) -> tuple[int, bool, bool, bool, bool]:
    """In each hex: the circle, then arrows that face into the map, and of those first the ones clear of the pieces."""
    edge = move.place != field.HOVER
    return move.hex, edge, edge and not field.beyond(*move), blocked, heading(move.place) % 180 != 90


def _hits(firers: list[Enemy]) -> int:
    return sum(each.type.heavy + each.type.light for each in firers)


def _farther_hexes(controls: Controls[AirAssaultState], aircraft: Aircraft, marked: set[int]) -> None:
    """What could fall on it, at its present altitude, in each hex that is more than one move away and is pointed at."""
    for hex_ in (hex_ for hex_ in field.HEXES if hex_ not in marked):
        passing, hovering = (_hits(enemy.threats(controls.state, hex_, way, aircraft.high)) for way in (False, True))
        lines = [f"{counted(passing, 'hit') if passing else 'No hits'} risked"]
        lines += [f"{hovering} if hovering"] * (not aircraft.type.min_speed and hovering != passing)
        at = toward(centre(hex_), 180, 48 * (hex_ == controls.state.mission.objective_hex))
        controls.scene.over.append(Shape("unveils", outline(centre(hex_))))
        controls.scene.over += [
            Shape(f"aa-outlook aa-line-{n} printed", text=each, at=at) for n, each in enumerate(lines)
        ]


def _moves(controls: Controls[AirAssaultState], verb: str) -> dict[str, Move]:
    return {choice: flying.named_move(choice) for choice in controls.choices if choice.startswith(f"{verb} ")}


def enter(controls: Controls[AirAssaultState], step: Enter) -> None:
    aircraft = controls.state.aircraft[step.aircraft]
    high = aircraft.type.high_only
    _waypoints(controls, aircraft.but(high=high), _moves(controls, "start"))
    controls.scene.panels.insert(1, counters.flight_card(controls.state, aircraft))
    controls.scene.topic, controls.scene.close_up = "enter", WHOLE
    altitude = "High" if high else "Low"
    forced = ", unless a ridge forces you High there" * (not high)
    controls.scene.hint = f"Pick a marker, or click a hex for more. The numbers are for {altitude}{forced}."


def start_altitude(controls: Controls[AirAssaultState], step: StartAltitude) -> None:
    state, aircraft = controls.state, controls.state.aircraft[step.aircraft]
    controls.offer(aircraft.id, style="selected")
    for choice in ("low", "high"):
        firers = enemy.threats(state, aircraft.hex, aircraft.hovering, choice == "high")
        note = f"risks {names.hits([each.type for each in firers])}" if firers else exposure(state, firers)
        controls.button(choice.capitalize(), choice, note=note, primary=choice == controls.choices[0])
    controls.scene.topic, controls.scene.close_up = "altitude", WHOLE
    controls.scene.hint = "At Low, ridges hide you but are risky to cross. At High, you may wake a hidden enemy."


def activate(controls: Controls[AirAssaultState]) -> None:
    for (id_,) in controls.words("act"):
        controls.offer(id_, f"act {id_}", style="ready")
        controls.button(names.crewed(controls.state.values, id_, controls.state.aircraft[id_].pilot), f"act {id_}")
    controls.scene.close_up = WHOLE
    controls.scene.hint = "Fast pilots act before the enemy fires, and Slow pilots after it."


def fly(controls: Controls[AirAssaultState], step: Fly) -> None:
    state, aircraft, scene = controls.state, controls.state.aircraft[step.aircraft], controls.scene
    controls.offer(aircraft.id, style="selected")
    scene.panels.insert(1, counters.flight_card(state, aircraft))
    moves = _moves(controls, "to")
    _waypoints(controls, aircraft, moves)
    _farther_hexes(controls, aircraft, {aircraft.hex, *(move.hex for move in moves.values())})
    scene.key += [counters.COVER_KEY] * any(each.cover for each in state.active)
    if not (step.attacked or aircraft.hovering) and (aircraft.type.cannon or not aircraft.type.transport):
        angle = field.attack_angle(aircraft.hex, aircraft.place)
        scene.under += [Shape("aa-angle", outline(centre(hex_), 9)) for hex_ in sorted(angle)]
        scene.key.append(_ANGLE)
    aims = {int(hex_): _aiming(state, aircraft, int(hex_)) for (hex_,) in controls.words("aim")}
    for each in state.active if shots.armament(state, aircraft) else ():
        controls.offer(each.id, *aims.get(each.hex, [f"aim {each.hex}"]), style="" if each.guard else "target")
    _deploy(controls, aircraft)
    scene.buttons += [_attack_button(state, hex_, Offer(choices)) for hex_, choices in aims.items()]
    controls.button("Climb to High", "climb")
    controls.button("Descend to Low", "descend")
    if "leave" in controls.choices:
        controls.button("Fly off the map", "leave", warning=warnings.flying_off(state, aircraft), folded=bool(moves))
    targets = any(f"aim {each.hex}" in controls.choices and not each.guard for each in state.active)
    unfired = (
        f"{names.crewed(state.values, aircraft.id, aircraft.pilot)} can still attack. End its turn without firing?"
    )
    warning = warnings.end_of_move(state, aircraft) or unfired * targets
    can_land = bool(controls.words("deploy")) and not (soldiers.astray(state, aircraft) or state.mission.secured)
    controls.button("End its turn", "end", primary=not can_land, warning=warning, ends=True)
    role = "transport" if aircraft.type.transport else "attacked" if step.attacked else "gunship"
    scene.topic = "deploy" if can_land and state.card else role
    scene.hint = _flight_hint(state, aircraft, bool(moves), targets, must_move="end" not in controls.choices)


def _attack_button(state: AirAssaultState, hex_: int, offer: Offer) -> Button:
    """AA-17: an attack that could only fail the mission is allowed, but not invited."""
    guards = [each.guard for each in state.active if each.hex == hex_]
    if all(guards):
        return Button(f"Attack the guards in hex {hex_}", offer, "a kill fails the mission", folded=True)
    there = dict.fromkeys(each.type.name for each in state.active if each.hex == hex_)
    first = next(iter(there)) + " and more" * (len(there) > 1)
    return Button(f"Attack hex {hex_}", offer, "spare the guards" if any(guards) else first)


def _aiming(state: AirAssaultState, aircraft: Aircraft, hex_: int) -> tuple[str, ...]:
    """If only one weapon could attack the hex, it is named without asking."""
    weapons = Declare(aircraft.id, hex_).choices(state, SEAT)
    return (f"aim {hex_}", *(weapons if len(weapons) == 1 else ()))


def _deploy(controls: Controls[AirAssaultState], aircraft: Aircraft) -> None:
    state, all_out = controls.state, [f"deploy {id_}" for (id_,) in controls.words("deploy")]
    astray = soldiers.astray(state, aircraft)
    warning = warnings.deploying(state, aircraft) if all_out else ""
    wanted = not warning and not state.mission.secured
    label = "Deploy in the wrong hex" if astray else "Deploy everyone"
    everyone_button(controls, label, all_out, wanted, warning, folded=astray or state.mission.secured)
    for name, soldier in () if astray else {each.type.name: each for each in state.passengers(aircraft)}.items():
        controls.button(f"Deploy {name}", f"deploy {soldier.id}", warning=warning, folded=True)
    controls.scene.elsewhere |= set(all_out)


def _flight_hint(state: AirAssaultState, aircraft: Aircraft, can_move: bool, can_attack: bool, must_move: bool) -> str:
    goal = state.mission.objective_hex
    if goal and state.passengers(aircraft) and not state.mission.secured:
        return _landing_hint(state, aircraft, can_move)
    if aircraft.type.transport and warnings.stranded(state):
        if soldiers.landed(aircraft) and soldiers.waiting_in(state, aircraft.hex):
            return "If it stays here, it can pick everyone up next turn."
        return "To pick everyone up next turn, end this one hovering at Low in their hex."
    if state.mission.carrier and not state.deployed and not must_move:
        return "The job is done, and everyone can go home when this turn ends."
    move = "It is not hovering, so it must move to a marker." if must_move else "Pick a marker to move."
    hints = [move] * can_move
    hints += (
        ["Pick an enemy outlined in red to attack."] if can_attack else ["Click a hex for more markers."] * can_move
    )
    return " ".join(hints) or "It has nothing more to do this turn."


def _landing_hint(state: AirAssaultState, aircraft: Aircraft, can_move: bool) -> str:
    goal = state.mission.objective_hex
    armed = [each for each in state.active if each.hex == goal and each.type.armed]
    others = tally(each.type.name for each in armed if not each.guard)
    danger = f" Soldiers here will be shot at {counted(len(armed), 'time')} a turn." * bool(armed)
    first = f" Aircraft may first destroy: {others}." * bool(others)
    if aircraft.hex == goal and aircraft.hovering:
        return ("Descend to Low to deploy." if aircraft.high else "You can deploy now.") + danger + first
    return (
        "It has moved this turn. " * (not can_move) + f"To deploy, hover at Low by the gold star in hex {goal}." + first
    )


def leave_hover(controls: Controls[AirAssaultState], step: LeaveHover) -> None:
    aircraft = controls.state.aircraft[step.aircraft]
    controls.offer(aircraft.id, style="selected")
    for side, altitude in controls.words("edge"):
        move = Move(aircraft.hex, field.SIDES.index(side))
        if (altitude == "high") == aircraft.high:
            _waypoints(controls, aircraft, {f"edge {side} {altitude}": move})
        else:
            label = f"At {altitude.capitalize()}, {names.place(move.place)}"
            controls.button(label, f"edge {side} {altitude}", folded=True)
    controls.scene.hint = "Pick an arrow." + " To change altitude as well, see More." * bool(controls.scene.buttons)


def withdraw(controls: Controls[AirAssaultState]) -> None:
    state = controls.state
    fuel = all(loiter.turns_left(state, each) > 0 for each in state.on_map)
    won = bool(state.mission.carrier and not state.deployed) or home_bound.battalion_destroyed(state)
    controls.button("Stay another turn", "stay", primary=fuel and not won, warning=warnings.staying(state))
    # The last aircraft with no fuel is withdrawn without being asked, so those that could stay go last.
    order = sorted(state.on_map, key=lambda each: loiter.turns_left(state, each))
    everyone = [f"withdraw {each.id}" for each in order]
    early = "The job is not done, and there is fuel for another turn." * (
        fuel and not won and not state.mission.failure
    )
    if set(everyone) <= set(controls.choices):
        warning = warnings.leaving(state, order) or early
        everyone_button(controls, "Everyone goes home", everyone, won or not fuel, warning)
    for each in order if len(order) > 1 else ():
        label = f"Withdraw {names.crewed(state.values, each.id, each.pilot)}"
        controls.button(label, f"withdraw {each.id}", warning=warnings.leaving(state, [each]), folded=True)
    # The answer depends on the ground as much as on the aircraft.
    at_stake = {state.mission.objective_hex, *(each.hex for each in state.deployed)} - {0}
    hexes = sorted(at_stake | {each.hex for each in order})
    controls.scene.close_up = tuple(point for hex_ in hexes for point in around(hex_)) if at_stake else WHOLE
    controls.scene.topic = "withdraw"
    controls.scene.hint = "The job is done: go home." if won else "An aircraft that withdraws does not come back."
