"""A view of a battle as a scene."""

from collections import Counter

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.games.airstrike.battle import FIRE, MOVEMENT, SECOND_MOVE, Battle
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination, FlyOnOrStay
from counterfire.games.airstrike.rules.overrun import OverrunTarget
from counterfire.games.airstrike.rules.planes import ChooseSpeed, EnterMap, Flight
from counterfire.games.airstrike.rules.victory import victory_level
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.view import counters, flights, moves, shots
from counterfire.games.airstrike.view.controls import Controls
from counterfire.games.airstrike.view.effects import effects
from counterfire.scene import Card, Fact, Scene

PHASES = {MOVEMENT: "Move", FIRE: "Fire", SECOND_MOVE: "Second move"}


def scene(view: View[Battle]) -> Scene:
    battle = view.state
    turn = f"Turn {battle.turn} of {battle.setting.scenario.turns}"
    drawn = Scene(turn, battle.side, tuple(PHASES.values()), PHASES[battle.phase], counters.pieces(battle))
    drawn.panels = [_score(battle)]
    drawn.effects = list(effects(battle, view.events))
    if view.seat and view.asked:
        _fit_out(Controls(battle, view.seat, view.choices, drawn, can_restart=view.drafting and view.from_the_top))
    return drawn


def _fit_out(controls: Controls) -> None:
    match question := flow.decision(controls.battle):
        case MovementPhase():
            moves.movement_phase(controls)
        case ChooseDestination() | FlyOnOrStay():
            moves.destination(controls, question)
        case ChooseSpeed():
            flights.speed(controls, question)
        case EnterMap():
            flights.entry(controls, question)
        case Flight():
            flights.flight(controls, question)
        case FirePhase():
            shots.fire_phase(controls)
        case OverrunTarget():
            shots.overrun_target(controls)
        case Volley():
            shots.volley(controls, question)


def _score(battle: Battle) -> Card:
    types, facts = battle.setting.values.units, []
    for side in battle.setting.scenario.sides:
        kills = Counter(types[type_id].name for loser, type_id in battle.lost if loser != side.id)
        listed = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in kills.items())
        facts.append(Fact(side.name, f"{battle.score[side.id]}" + (f" for {listed}" if listed else "")))
    standing = () if battle.result else (Fact("If it ended now", victory_level(battle).name),)
    return Card("Points", (*facts, *standing), "O-100")
