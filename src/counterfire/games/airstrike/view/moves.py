"""Controls for the movement phases, ground units and copters."""

from counterfire.gamebase.controls import Controls, could_still
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.games.airstrike.log_text import name, site
from counterfire.games.airstrike.rules import actions, exits, squads
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination, FlyOnOrStay
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.reach import Route
from counterfire.games.airstrike.rules.routes import routes
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit
from counterfire.games.airstrike.view import warnings
from counterfire.games.airstrike.view.controls import ending, offer_other_movers, show_flak
from counterfire.games.airstrike.view.geometry import area, centre, trail
from counterfire.games.airstrike.view.prospects import Prospect, prospects, show_chance, sight_lines
from counterfire.space.hexes import label

OVERRUN_WARNING = "Entering this hex starts an overrun, and the defenders fire first."
_RISKY = Shape("lit risky", "M-23 0-12-20H12L23 0 12 20H-12z", title="amber: a die may stop or harm it on the way")


def movement_phase(controls: Controls[Battle]) -> None:
    battle, first = controls.state, controls.state.phase == MOVEMENT
    for unit in battle.force(controls.seat):
        controls.offer(unit.id, f"move {unit.id}", style="ready")
    _offer_stacks(controls)
    if aircraft := [unit for unit in battle.force(controls.seat) if unit.plane or unit.copter]:
        show_flak(controls, aircraft[0])
    _end_button(controls, "End movement" if first else "End turn")
    # A unit offers its other actions once it is picked, unless it has begun its move or cannot be picked.
    for choice in controls.choices:
        verb, *names = choice.split()
        if verb in ("move", "end"):
            continue
        unit = battle.units[names[0]]
        movers = battle.survivors((unit.id, unit.aboard))
        if any(f"move {mover.id}" in controls.choices and not mover.spent for mover in movers):
            controls.scene.elsewhere.add(choice)
        else:
            controls.scene.buttons.append(_action_button(controls, choice))
    controls.hint("move" if first else "second-move")


def _end_button(controls: Controls[Battle], text: str) -> None:
    if "end" not in controls.choices:
        controls.scene.buttons.append(Button(text, Offer(("end",)), ends=True))
        return
    idle = (unit for unit in controls.state.force(controls.seat) if not unit.spent)
    waste = could_still((unit.name for unit in idle if f"move {unit.id}" in controls.choices), "move")
    controls.scene.buttons.append(ending(controls, text, waste))


def _offer_stacks(controls: Controls[Battle]) -> None:
    """One click picks a stack that can move as one. Its passengers come along."""
    battle = controls.state
    for hex_ in battle.stacks:
        stack = battle.at(hex_)
        if any(f"move {unit.id}" not in controls.choices or unit.plane for unit in stack):
            continue
        order = (f"move {stack[0].id}", *(f"with {unit.id}" for unit in stack[1:]))
        names = tuple(unit.id for unit in stack)
        joinings = ((ChooseDestination(names[:count]), order[count]) for count in range(1, len(stack)))
        if all(group.allows(battle, choice) for group, choice in joinings):
            for unit in stack:
                for each in (unit, *battle.survivors(unit.load)):
                    controls.offer(each.id, *order)
            controls.scene.elsewhere.update(f"move {unit.id}" for unit in stack[1:])


def destination(controls: Controls[Battle], question: ChooseDestination | FlyOnOrStay) -> None:
    battle = controls.state
    group = battle.survivors(question.units)
    leader = group[0]
    offers = _light_up(controls, group, show_flak(controls, leader) if leader.copter else frozenset())
    offer_other_movers(controls)
    for enemy in (enemy for enemy in battle.enemies(controls.seat) if enemy.hex):
        controls.scene.fit(enemy.id, offer=offers.get(enemy.hex, Offer((f"to {label(enemy.hex)}",))))
    for unit in group:
        offer = offers.get(unit.hex) or (_alone(controls, unit) if group[1:] else None)
        controls.scene.fit(unit.id, "selected", offer=offer)
    _buttons(controls, group)
    controls.scene.cell_choice = "to {}"
    controls.hint("overrun" if isinstance(question, FlyOnOrStay) else "copter" if leader.copter else "destination")


def _light_up(controls: Controls[Battle], group: list[Unit], flak: frozenset[int]) -> dict[int, Offer]:
    battle, offers = controls.state, {}
    ramming = battle.setting.scenario.ramming and not group[0].copter
    clouds = set() if group[0].copter else {at for at, _ in battle.clouds}
    ways = [routes(battle, unit) for unit in group]
    ends = {int(choice[3:]): choice for choice in controls.choices if choice.startswith("to ")}
    shots = _shots_from(controls, group[0], list(ends))
    for hex_, choice in ends.items():
        taken = [Route(*way[hex_]) for way in ways if hex_ in way]
        fight = bool(taken) and contested(battle, group[0].but(landed=False), hex_)
        risky = any(route.hazard or not clouds.isdisjoint(route.path[1:]) for route in taken)
        style, title = (
            ("fight", "Ram" if ramming else "Overrun") if fight else ("risky", "Risk") if risky else ("", "Move to")
        )
        if style == "risky":
            controls.scene.key = [_RISKY]
        style = style or "as-under-flak" * (hex_ in flak)
        path = trail(filter(None, taken[0].path)) if taken else ""
        sights = "" if fight else sight_lines(hex_, shots)
        offers[hex_] = Offer((choice,), trail=path + sights, warning=_warning(group[0], ramming) if fight else "")
        controls.scene.under.append(
            Shape(f"lit {style}", area([hex_]), title=f"{title} {hex_:04d}", offer=offers[hex_])
        )
        if sights:
            controls.scene.under.append(Shape("", symbol="as-sight", at=centre(hex_)))
    return offers


def _shots_from(controls: Controls[Battle], unit: Unit, ends: list[int]) -> list[Prospect]:
    """Only the first move is followed by fire."""
    found = list(prospects(controls.state, unit, ends)) if controls.state.phase == MOVEMENT else []
    for prospect in found:
        show_chance(controls.scene, prospect.enemy.id, prospect.chance)
    return found


def _warning(unit: Unit, ramming: bool) -> str:
    return warnings.ram(unit) if ramming else OVERRUN_WARNING


def _alone(controls: Controls[Battle], unit: Unit) -> Offer | None:
    return Offer((f"move {unit.id}",), restart=True) if controls.can_restart else None


def _buttons(controls: Controls[Battle], group: list[Unit]) -> None:
    battle, buttons = controls.state, controls.scene.buttons
    if "exit" in controls.choices:
        points = exits.reward(battle, controls.seat)
        controls.button("Leave the map", "exit", f"{points} points each" if points else "for good", primary=True)
    for choice in controls.choices:
        if choice.startswith("with "):
            controls.button(f"Bring {battle.units[choice.removeprefix('with ')].name} along", choice)
    controls.button("Land at the end", "land", "a landed copter is a ground unit")
    controls.button("Stay and fight to the end", "stay")
    if not controls.can_restart:
        return
    for unit in group if len(group) > 1 else ():
        buttons.append(Button(f"Move {unit.name} alone", Offer((f"move {unit.id}",), restart=True)))
    for unit in [each for mover in group for each in (mover, *battle.survivors(mover.load))]:
        for choice in (*actions.candidates(battle, [unit]), *squads.candidates(battle, unit)):
            if MovementPhase().allows(battle, choice):
                buttons.append(_action_button(controls, choice, restart=True))


def _action_button(controls: Controls[Battle], choice: str, restart: bool = False) -> Button:
    (verb, unit, *rest), battle, setting = choice.split(), controls.state, controls.state.setting
    what = rest[0] if verb == "gas" else site(setting, rest[0]) if rest else ""
    label_ = squads.REGROUPINGS[verb].label if verb in squads.REGROUPINGS else actions.ACTIONS[verb].label
    text = label_.format(unit=name(setting, unit), what=what)
    warning = warnings.cloud(battle, battle.units[unit], int(what)) if verb == "gas" else ""
    warning = warnings.ram(battle.units[unit]) if verb == "ram" else warning
    carrier = battle.units.get(battle.units[unit].aboard)
    return Button(text, Offer((choice,), restart, warning=warning), f"now with {carrier.name}" if carrier else "")
