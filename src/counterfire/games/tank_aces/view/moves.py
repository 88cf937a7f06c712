"""The controls for moving and placing."""

from dataclasses import replace

from counterfire.gamebase.open_table.drawing import NOTHING_FIRST, box_path, circle, path, to_point, xy
from counterfire.gamebase.scene import Offer, Shape
from counterfire.games.tank_aces.rules import guns, sight
from counterfire.games.tank_aces.rules.abilities.engineers import LayStrip
from counterfire.games.tank_aces.rules.markers import EDGE, PlaceMarker
from counterfire.games.tank_aces.rules.menus import GO, Menu, Options
from counterfire.games.tank_aces.rules.missions.mission import PickArea
from counterfire.games.tank_aces.rules.placing import Placing
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.games.tank_aces.view import pieces
from counterfire.games.tank_aces.view.controls import Controls
from counterfire.games.tank_aces.view.reach import reach
from counterfire.space import plane


def movers(controls: Controls, options: Options, first: Offer = NOTHING_FIRST, style: str = "ready") -> None:
    for choice, option in options.items():
        if choice.startswith("move "):
            offer = replace(first, choices=(choice,))
            controls.scene.fit(option.team, style, offer=offer, drag=to_point(offer))
            controls.hint("move")


def route(controls: Controls, order: Route) -> None:
    battle, scene, moves = controls.battle, controls.scene, order.moves(controls.battle)
    ends = [battle.teams[move.team].standing(move.path[-1], move.facing) for move in moves]
    leader, begun = battle.teams[order.teams[0]], bool(order.legs) or order.facing is not None
    others = _other_movers(battle, order)
    if begun or controls.can_restart:
        movers(controls, others, Offer((), settle=(GO,)) if begun else Offer((), restart=True), "")
    scene.under += reach(battle, leader, (leader.at, *order.legs), order.pace)
    scene.over += [Shape("route", path(move.path)) for move in moves if order.legs]
    controls.show(ends)
    for end in ends:
        controls.scene.fit(
            end.id, "selected", offer=Offer((GO,)) if begun else None, drag=to_point() if end is ends[0] else None
        )
    scene.tap = to_point()
    controls.suggest()
    _exposure(controls, ends[0])
    _route_buttons(controls, order, ends[0], begun, others)


def _route_buttons(controls: Controls, order: Route, end: Team, begun: bool, others: Options) -> None:
    controls.button("Move here" if begun else "Stay put", GO, primary=begun)
    # With nobody else to move, the step ends by itself, and `end` would fall on the next one.
    if begun and others:
        waste = controls.could_still(others, "move", "move")
        last = controls.end("Move here, and no others", waste, (GO,), "Move here, and end turn")
        controls.scene.buttons.append(replace(last, primary=False))
    controls.facing_handle(end.at, end.facing)
    if order.followers:
        controls.button("Move as one", "all", f"with {len(order.followers)} more")
    for pace in order.paces(controls.battle):
        if not order.refusal(controls.battle, order.seat, pace.name):
            controls.button(pace.label, pace.name, "twice as far, no shooting")
    controls.hint("route")


def _other_movers(battle: Battle, order: Route) -> Options:
    options = menu.options(battle) if isinstance(menu := battle.steps[-2], Menu) else {}
    return {
        choice: own for choice, own in options.items() if choice.startswith("move ") and own.team not in order.teams
    }


def _exposure(controls: Controls, team: Team) -> None:
    """A line from each enemy that would have it in sight and range."""
    battle, seen_by = controls.battle, 0
    for enemy in battle.enemies(team.unit.side):
        if (
            enemy.within(guns.weapons(battle, enemy)[0].range, team)
            and sight.sight(battle, enemy, team) != sight.BLOCKED
        ):
            style = "ta-sight ta-flank" if team.tank and sight.wholly_behind(team, enemy) else "ta-sight"
            hidden = " ta-concealed" if sight.concealed(battle, enemy, team) else ""
            controls.scene.over.append(Shape(style + hidden, path((enemy.at, team.at))))
            seen_by += 1
    x, y = xy(team.at)
    controls.scene.over.append(Shape("ta-label", text=f"seen by {seen_by}" if seen_by else "unseen", at=(x, y + 60)))


def deploy(controls: Controls, options: Options) -> None:
    battle, placings = (
        controls.battle,
        [step for own in options.values() for step in own.steps if isinstance(step, Placing)],
    )
    controls.zone(placings[0].zone)
    for number, (choice, option) in enumerate(options.items()):
        controls.scene.pieces.append(pieces.in_tray(battle, battle.teams[option.team], number, len(options)))
        more = len(placings[number].teams) - 1
        offer = Offer((choice,))
        controls.scene.fit(option.team, "ready", offer=offer, drag=to_point(offer), figures=f"+{more}" if more else "")
    controls.scene.tap = to_point(Offer((next(iter(options)),)))
    controls.hint("deploy")


def placing(controls: Controls, order: Placing) -> None:
    battle, teams = controls.battle, order.formation(controls.battle)
    controls.zone(order.zone)
    controls.show(teams)
    if not teams:
        controls.scene.pieces.append(pieces.in_tray(battle, battle.teams[order.teams[0]]))
    controls.scene.fit(order.teams[0], "selected", drag=to_point(), offer=Offer((GO,)) if teams else None)
    controls.scene.tap = to_point()
    controls.suggest()
    if GO in controls.choices:
        controls.button("Place here" if teams else "There is no room: go on", GO, primary=True)
    if teams:
        _exposure(controls, teams[0])
        controls.facing_handle(teams[0].at, teams[0].facing)
    if not order.refusal(battle, order.seat, "alone"):
        controls.button("Team by team", "alone")
    controls.hint("deploy")


def marker(controls: Controls, question: PlaceMarker) -> None:
    battle = controls.battle
    controls.zone(question.zone)
    near = [own.at for own in battle.markers if own.kind == EDGE == question.kind]
    controls.scene.under += [Shape("ta-danger", circle(at, battle.length("edge-spacing"))) for at in near]
    controls.scene.tap = to_point(verb="mark")
    controls.suggest()
    controls.hint("marker")


def area(controls: Controls, question: PickArea) -> None:
    for name, boxes in question.areas:
        offer, title = Offer((f"area {name}",)), name.replace("-", " ").capitalize()
        controls.scene.under.append(Shape("lit ta-area", "".join(map(box_path, boxes)), title=title, offer=offer))
        controls.button(title, f"area {name}")
    controls.hint("area")


def strip(controls: Controls, order: LayStrip) -> None:
    controls.zone(order.zone(controls.battle))
    controls.scene.tap = to_point()
    controls.suggest()
    if order.at:
        corners = plane.rectangle(*order.work(order.at)[1:]).corners
        controls.scene.over.append(Shape(f"ta-terrain ta-{order.kind}", path(corners, True)))
        controls.button("Lay it here", GO, primary=True)
        controls.facing_handle(order.at, order.facing)
