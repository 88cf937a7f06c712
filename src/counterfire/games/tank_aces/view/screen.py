"""A view of a battle as a scene."""

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.controls import Controls
from counterfire.gamebase.open_table.drawing import box_path
from counterfire.gamebase.scene import Scene, Shape, memo_by_identity
from counterfire.games.tank_aces.rules.abilities.engineers import LayStrip
from counterfire.games.tank_aces.rules.bombardment import Bombardment
from counterfire.games.tank_aces.rules.markers import PlaceMarker
from counterfire.games.tank_aces.rules.missions import finale, mission
from counterfire.games.tank_aces.rules.placing import Placing, plotted
from counterfire.games.tank_aces.rules.questions import Menu
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import Battle
from counterfire.games.tank_aces.view import menus, mission_marks, moves, pieces, shots
from counterfire.games.tank_aces.view.effects import effects
from counterfire.games.tank_aces.view.panels import panels
from counterfire.games.tank_aces.view.scores import scores

STEPS = {"starting": "Start", "movement": "Move", "shooting": "Shoot", "assault": "Assault"}


def scene(view: View[Battle]) -> Scene:
    battle, setting = view.state, view.state.setting
    side = setting.side_of(view.seat) if view.seat else ""
    teams = battle.on_table() + (plotted(battle, side) if side else [])
    turn = f"Turn {battle.turn}" + (f" of {setting.turn_limit}" if setting.turn_limit >= battle.turn else "")
    turn = (turn if battle.played else "Set-up") + (f", {battle.light}" if battle.dark else "")
    question = flow.decision(battle)
    acting = question.seats(battle)[0] if question else ""
    # A question to the other side, such as about a re-roll, does not make it that side's turn.
    if not acting or (battle.played and setting.side_of(acting) != battle.side):
        acting = setting.seats(battle.side)[0]
    drawn = Scene(
        turn, acting, tuple(STEPS.values()), STEPS.get(battle.step, ""), [pieces.piece(battle, team) for team in teams]
    )
    drawn.ground = [
        *([Shape(f"ot-{battle.light}", box_path(setting.ground.box))] * battle.dark),
        *memo_by_identity(pieces.scenery, battle, setting, battle.works, battle.markers, battle.wrecks),
    ]
    drawn.ground += [*mission_marks.marks(battle), *map(pieces.cloud, battle.smoke)]
    drawn.effects = list(effects(battle, view.events))
    drawn.scores, drawn.panels = scores(battle, view.seat), panels(battle, view.seat)
    if view.seat and view.asked:
        _fit_out(Controls.of(view, drawn, ((hint.when, hint.text) for hint in setting.scenario.hints)))
    return drawn


def _fit_out(controls: Controls[Battle]) -> None:
    battle = controls.state
    match question := flow.decision(battle):
        case Route():
            moves.route(controls, question)
        case Placing():
            moves.placing(controls, question)
        case LayStrip():
            moves.strip(controls, question)
        case PlaceMarker():
            moves.marker(controls, question)
        case mission.PickArea():
            moves.area(controls, question)
        case mission.Deploy() | finale.Plot():
            moves.deploy(controls, question.but(seat=controls.seat).options(battle))
        case Volley():
            shots.volley(controls, question)
        case Bombardment():
            shots.bombardment(controls, question)
        case Menu():
            menus.menu(controls, question)
