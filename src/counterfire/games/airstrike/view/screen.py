"""A view of a battle as a scene."""

from collections.abc import Callable
from typing import Any

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Scene, memo_by_identity
from counterfire.gamebase.state import memo_by_position
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules.bombs import SplitLoad
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.cruise import PlotMissile
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.interception import Intercept
from counterfire.games.airstrike.rules.jumps import ChooseDropZone
from counterfire.games.airstrike.rules.missile_defence import UseLasers
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination, FlyOnOrStay
from counterfire.games.airstrike.rules.muster import Deploy, Place
from counterfire.games.airstrike.rules.overrun import OverrunRam, OverrunTarget
from counterfire.games.airstrike.rules.planes import ChooseSpeed, EnterMap, Flight
from counterfire.games.airstrike.rules.razing import Raze
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import FIRE, MOVEMENT, SECOND_MOVE, Battle
from counterfire.games.airstrike.view import counters, flights, moves, mustering, panels, shots
from counterfire.games.airstrike.view.board import changed_cells
from counterfire.games.airstrike.view.controls import FLAK
from counterfire.games.airstrike.view.effects import effects
from counterfire.games.airstrike.view.marks import marks, scars
from counterfire.games.airstrike.view.reference import modes_in_play
from counterfire.games.airstrike.view.scores import scores

PHASES = {MOVEMENT: "Move", FIRE: "Fire", SECOND_MOVE: "Second move"}
ODDS_HINT = "The odds are your attack against its defence: 2–1 is twice as strong."
_CONTROLS: dict[type, Callable[[Controls[Battle], Any], None]] = {
    Buy: mustering.buy,
    Deploy: mustering.deploy,
    Place: mustering.place,
    MovementPhase: lambda controls, _: moves.movement_phase(controls),
    ChooseDestination: moves.destination,
    FlyOnOrStay: moves.destination,
    ChooseSpeed: flights.speed,
    EnterMap: flights.entry,
    Flight: flights.flight,
    SplitLoad: flights.split_load,
    ChooseDropZone: lambda controls, _: mustering.light_up(controls, "Come down in"),
    FirePhase: lambda controls, _: shots.fire_phase(controls),
    Volley: shots.volley,
    Raze: lambda controls, _: shots.raze(controls),
    PlotMissile: shots.plot_missile,
    Intercept: lambda controls, question: shots.intercept(controls, question.path),
    UseLasers: lambda controls, _: shots.intercept(controls),
    OverrunTarget: lambda controls, _: shots.overrun_target(controls),
    OverrunRam: lambda controls, _: shots.overrun_ram(controls),
}


def scene(view: View[Battle]) -> Scene:
    battle, question = view.state, flow.decision(view.state)
    if battle.player_turn:
        turn = f"Turn {battle.turn} of {battle.setting.scenario.turns}"
        drawn = Scene(turn, battle.side, tuple(PHASES.values()), PHASES[battle.phase])
    else:
        side = question.seats(battle)[0] if question else battle.side
        drawn = Scene("Set-up", side, ("Buy", "Deploy"), "Buy" if isinstance(question, Buy) else "Deploy")
    drawn.pieces, drawn.under, drawn.panels, drawn.scores = map(list, memo_by_position(_position, battle))
    drawn.ground, drawn.cells = map(list, memo_by_identity(_scarred, battle, battle.map))
    drawn.effects = list(effects(battle, view.events))
    if view.seat and view.asked:
        hints = [
            (hint.when, hint.text)
            for hint in battle.setting.scenario.hints
            if hint.side in (None, view.seat) and hint.turn in (None, battle.turn)
        ]
        _CONTROLS[type(question)](Controls.of(view, drawn, [*hints, ("volley", ODDS_HINT)]), question)
        # Lit hexes would hide the outline.
        drawn.under.sort(key=lambda shape: shape.style == FLAK)
        if isinstance(question, MovementPhase | FirePhase | Deploy):
            drawn.panels += panels.standing_orders(battle, view.seat)
    return drawn


def _position(battle: Battle) -> tuple[list[Any], ...]:
    cards = [*panels.record_sheets(battle), panels.score(battle)]
    return counters.pieces(battle), marks(battle), cards, scores(battle)


def _scarred(battle: Battle, map_: HexMap) -> tuple[list[Any], ...]:
    return list(scars(map_)), changed_cells(map_, modes_in_play(battle.setting))
