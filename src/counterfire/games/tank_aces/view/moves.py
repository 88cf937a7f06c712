"""The controls for moving and placing."""

import re
from dataclasses import replace

from counterfire.engine import flow
from counterfire.engine.outlook import Outlook
from counterfire.gamebase.controls import Controls
from counterfire.gamebase.open_table.drawing import NOTHING_FIRST, circle, path, to_point, xy
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.games.tank_aces.rules.abilities.engineers import LayStrip
from counterfire.games.tank_aces.rules.destroyers import PlaceDestroyers
from counterfire.games.tank_aces.rules.driving import arrived
from counterfire.games.tank_aces.rules.markers import PlaceMarker
from counterfire.games.tank_aces.rules.missions.mission import PickArea
from counterfire.games.tank_aces.rules.paces import DOUBLE
from counterfire.games.tank_aces.rules.placing import AMBUSH_SPREAD, DEPLOY, PLOT, Placing
from counterfire.games.tank_aces.rules.questions import GO, Menu, Options
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.rules.turn import AssaultStep
from counterfire.games.tank_aces.state import ASSAULT, EDGE, LEADER, Battle
from counterfire.games.tank_aces.view import waiting
from counterfire.games.tank_aces.view.controls import (
    end_step_button,
    facing_handle,
    mark_zone,
    outlook_of,
    sample_places,
    show,
    unlisted_button,
    what_is_left,
    why_the_turn_ends,
)
from counterfire.games.tank_aces.view.prospects import from_where_they_end
from counterfire.games.tank_aces.view.reach import reach, reach_ahead
from counterfire.space import plane

ROUTINE = "Deploy the rest for me"


def movers(controls: Controls[Battle], options: Options, first: Offer = NOTHING_FIRST, style: str = "ready") -> None:
    for choice, option in options.items():
        if choice.startswith("move "):
            offer = replace(first, choices=(choice,))
            controls.scene.fit(option.team, style, offer=offer, drag=to_point(offer))
            controls.hint("move")


def next_mover(controls: Controls[Battle], options: Options) -> None:
    """One press passes over the next team in line. Commanders come first, as their platoons must follow them."""
    battle = controls.state
    if teams := [battle.teams[option.team] for choice, option in options.items() if choice.startswith("move ")]:
        team = min(teams, key=lambda own: LEADER not in own.marks)
        staying = Offer((f"move {team.id}", GO))
        ending = not teams[1:] and outlook_of(controls, *staying.choices).ends
        controls.scene.fit(team.id, "ta-in-hand named")
        controls.scene.buttons.append(Button("Stay put, and end turn" if ending else "Stay put", staying, team.name))


def extra(controls: Controls[Battle], options: Options) -> None:
    """If only one team may move, a tap on the table is enough."""
    if len(moving := [choice for choice in options if choice.startswith("move ")]) == 1:
        controls.scene.tap = to_point(Offer(tuple(moving)))
    controls.hint("extra-move")


def route(controls: Controls[Battle], order: Route) -> None:
    battle, scene, moves = controls.state, controls.scene, order.moves(controls.state)
    leader, begun = battle.teams[order.teams[0]], bool(order.legs) or order.facing is not None
    ends = [arrived(battle.teams[move.team], move, order.pace) if begun else battle.teams[move.team] for move in moves]
    others = _other_movers(battle, order)
    if begun or controls.can_restart:
        movers(controls, others, Offer((), settle=(GO,)) if begun else Offer((), restart=True), "")
    scene.under += reach(battle, leader, (leader.at, *order.legs), order.pace)
    scene.over += [Shape("route", path(move.path)) for move in moves if order.legs]
    show(controls, ends)
    for end in ends:
        controls.scene.fit(
            end.id, "selected", offer=Offer((GO,)) if begun else None, drag=to_point() if end is ends[0] else None
        )
    scene.tap = to_point()
    sample_places(controls)
    scene.over += from_where_they_end(battle, ends)
    ahead = outlook_of(controls, GO)
    _confirming(controls, ahead, begun, others)
    # A drop is the whole move, unless a roll or the turn's end would bar Undo, or a platoon may want to go along.
    if len(order.legs) == 1 and order.facing is None and not (battle.setting.platoons and order.followers):
        scene.after_drop = None if ahead.final else Offer((GO,))
    facing_handle(controls, ends[0].at, ends[0].facing, 0 if begun else reach_ahead(battle, leader, order.pace))
    if order.followers:
        unlisted_button(controls, "Move as one", "all", f"with {len(order.followers)} more")
    for pace in order.paces(battle):
        # F-17: no route out of rough ground can be taken at the double.
        if order.allows(battle, pace.name) and not (pace == DOUBLE and order.rough_start(battle)):
            unlisted_button(controls, pace.label, pace.name, "twice as far, no shooting", folded=begun)
    controls.hint("route")


def _confirming(controls: Controls[Battle], ahead: Outlook, begun: bool, others: Options) -> None:
    """With nobody else to move, the step ends by itself, and `end` would fall on the next one."""
    battle, label = controls.state, "Move here" if begun else "Stay put"
    if battle.played and ahead.ends:
        whole = "Move and end turn" if begun else "Stay put, and end turn"
        controls.button(whole, GO, why_the_turn_ends(battle), primary=begun)
        return
    controls.button(label, GO, primary=begun)
    if begun and others:
        _end_with_it(controls, "Last move", others, "the rest stay put")
    elif begun and battle.step == ASSAULT and (following := _assaults_that_follow(controls)):
        for choice, option in following.items():
            if choice == f"storm {option.team}":
                controls.scene.fit(option.team, "ready", offer=Offer((choice,), settle=(GO,)))
        _end_with_it(controls, "Move and end turn", following)


def _end_with_it(controls: Controls[Battle], label: str, options: Options, note: str = "") -> None:
    last = end_step_button(controls, label, what_is_left(controls.state, options), (GO,), "Move and end turn")
    controls.scene.buttons.append(
        replace(last, primary=False, note=note if note and last.label == label else last.note)
    )


def _assaults_that_follow(controls: Controls[Battle]) -> Options:
    """The options of the Assault Step, if it goes on straight after this move."""
    after = controls.state.copy()
    flow.answer(after, controls.seat, GO)
    flow.run_on(after)
    step = flow.decision(after)
    return step.options(after) if isinstance(step, AssaultStep) and step.seat == controls.seat else {}


def _other_movers(battle: Battle, order: Route) -> Options:
    options = menu.options(battle) if isinstance(menu := battle.steps[-2], Menu) else {}
    return {
        choice: own for choice, own in options.items() if choice.startswith("move ") and own.team not in order.teams
    }


def deploy(controls: Controls[Battle], options: Options) -> None:
    battle, scene = controls.state, controls.scene
    placings = [step for own in options.values() for step in own.steps if isinstance(step, Placing)]
    mark_zone(controls, placings[0].zone)
    scene.pieces += waiting.in_a_row(battle, placings[0].zone, [battle.teams[own.team] for own in options.values()])
    for (choice, option), order in zip(options.items(), placings, strict=True):
        offer, more = Offer((choice,)), len(order.teams) - 1
        scene.fit(option.team, "ready", offer=offer, drag=to_point(offer), figures=f"+{more}" if more else "")
    scene.tap, scene.routine = to_point(Offer((next(iter(options)),))), ROUTINE
    controls.hint("deploy")


def placing(controls: Controls[Battle], order: Placing) -> None:
    battle, teams = controls.state, order.formation(controls.state)
    if isinstance(order, PlaceDestroyers):
        _mark_section(controls, order)
    else:
        mark_zone(controls, order.zone)
    if partner := order.partner(battle):
        controls.scene.under.append(Shape("ta-within", circle(partner.at, AMBUSH_SPREAD + 2 * partner.unit.core)))
    show(controls, teams)
    if not teams:
        controls.scene.pieces += waiting.in_a_row(battle, order.zone, [battle.teams[order.teams[0]]])
    controls.scene.fit(order.teams[0], "selected", drag=to_point(), offer=Offer((GO,)) if teams else None)
    controls.scene.tap = to_point()
    sample_places(controls)
    controls.button("Place here" if teams else "There is no room: go on", GO, primary=True)
    if teams:
        controls.scene.over += from_where_they_end(battle, teams)
        facing_handle(controls, teams[0].at, teams[0].facing)
    # As with a move, a drop is the whole order. A platoon's ranks are worth a look first.
    if len(teams) == 1 and order.facing is None:
        controls.scene.after_drop = Offer((GO,))
    if order.allows(battle, "alone"):
        unlisted_button(controls, "Team by team", "alone")
    # The last team's placing is begun without a question.
    if order.way in (DEPLOY, PLOT) and not order.at and not controls.can_restart:
        controls.scene.routine = ROUTINE
    controls.hint("deploy")


def _mark_section(controls: Controls[Battle], order: PlaceDestroyers) -> None:
    """Where a destroyer's centre is near enough to the security section, whichever way either faces."""
    unit, section = controls.state.teams[order.teams[0]].unit, (controls.state.teams[name] for name in order.section)
    controls.scene.under.append(Shape("range", "".join(circle(own.at, unit.command + unit.wide) for own in section)))


def marker(controls: Controls[Battle], question: PlaceMarker) -> None:
    battle = controls.state
    mark_zone(controls, question.zone)
    near = [own.at for own in battle.markers if own.kind == EDGE == question.kind]
    controls.scene.under += [Shape("ta-danger", circle(at, battle.length("edge-spacing"))) for at in near]
    controls.scene.tap = to_point(verb="mark")
    sample_places(controls)
    controls.hint("marker")


def area(controls: Controls[Battle], question: PickArea) -> None:
    _, _, east, south = controls.state.setting.ground.box
    controls.scene.close_up = (xy((-plane.INCH, -plane.INCH)), xy((east + plane.INCH, south + plane.INCH)))
    areas = question.outlines(controls.state)
    # In reading order: from north to south, then from west to east.
    for name, outlines in sorted(areas.items(), key=lambda own: plane.middle(plane.box_round(own[1][0]))[::-1]):
        offer, title = Offer((f"area {name}",)), re.sub("-(?!east|west)", " ", name).capitalize()
        drawn = "".join(path(outline, True) for outline in outlines)
        # The border lies on the ground, so that it passes under the names of places.
        controls.scene.ground = [*controls.scene.ground, Shape("ta-border", drawn)]
        controls.scene.under.append(Shape("lit ta-area", drawn, title=title, offer=offer))
        middles = (plane.middle(plane.box_round(outline)) for outline in outlines)
        controls.scene.over += [Shape("ta-label", text=title, at=xy(middle)) for middle in middles]
        controls.scene.buttons.append(Button(title, offer, folded=len(areas) > 4, peer=len(areas) <= 4))
    controls.hint("area")


def strip(controls: Controls[Battle], order: LayStrip) -> None:
    mark_zone(controls, order.zone(controls.state))
    controls.scene.tap = to_point()
    sample_places(controls)
    if order.at:
        corners = plane.rectangle(*order.work(order.at)[1:]).corners
        controls.scene.over.append(Shape(f"ta-terrain ta-{order.kind}", path(corners, True)))
        controls.button("Lay it here", GO, primary=True)
        facing_handle(controls, order.at, order.facing)
