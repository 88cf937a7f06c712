"""Turning the plan for a phase into orders."""

from functools import reduce
from operator import or_

from counterfire.engine import flow
from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.airstrike.bots import actions, missions
from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.assault import assault
from counterfire.games.airstrike.bots.veteran.manoeuvre import Move, plan
from counterfire.games.airstrike.rules import movement
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.routes import routes
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex, Zone, zone

VAST = 200
"""With more counters than this there are too many fights to plan the whole front again after each."""
_NEXT_TO_A_FIGHT, _SUPPORT = 2, 10
"""Within these distances, a move waits for a fight's result and a friend has a bearing on a fight."""
_NEAR_ENOUGH_TO_LAND = 4
_ACTIONS = {
    "mount": "Its troops have a long way to go, and will get there sooner if they ride.",
    "load": "Its troops have a long way to go, and will get there sooner if they fly.",
    "dismount": "The troops have come as far as they should ride.",
    "unload": "The troops have come as far as they should fly.",
    "jump": "The troops are as near their goal as they need be.",
    "enter": "The building is worth holding.",
    "leave": "There is another prize to take, and no enemy is near.",
    "build": "The side needs a bridge here.",
    "demolish": "The enemy is near, and should not have this bridge.",
    "repair": "The building is damaged, and no enemy is next to it.",
}


def marching_orders(appraisal: Appraisal) -> Idea:
    """The phase's orders, as far as a roll or something else that calls for a new plan."""
    battle = appraisal.battle
    if action := _action(battle):
        return Idea([action], reason=_ACTIONS.get(action.split()[0], "It can do the enemy harm from where it is."))
    units = [unit for unit in movement.yet_to_move(battle) if not unit.plane]
    units = [unit for unit in units if not movement.why_not_move(battle, unit)]
    for unit in units:
        if missions.wants_out(battle, unit) and ChooseDestination((unit.id,)).allows(battle, "exit"):
            return Idea([f"move {unit.id}", "exit"], reason="It has more to gain by leaving the map than by staying.")
    units, vast = [unit for unit in units if not unit.aboard], len(battle.units) > VAST
    if vast and (fight := _next_fight(appraisal, units)):
        return _order(battle, fight)
    moves = [move for move in plan(appraisal, units) if way_to(battle, move)]
    if not (fights := [move for move in moves if move.post.fights]):
        return _to_the_end(battle, moves)
    return (vast and _away_from(battle, fights, moves)) or _order(battle, fights[0])


def _order(battle: Battle, move: Move) -> Idea:
    return Idea([f"move {move.unit.id}", *way_to(battle, move)], reason=move.reason)


def _away_from(battle: Battle, fights: list[Move], moves: list[Move]) -> Idea | None:
    """The moves that need not wait for the result of any fight."""
    waiting = _around([fight.post.hex for fight in fights], _NEXT_TO_A_FIGHT)
    _, played, reasons = _as_far_as_legal(battle, [move for move in moves if not waiting >> move.post.hex & 1])
    return Idea(played, reason=reasons[0]) if played else None


def _next_fight(appraisal: Appraisal, units: list[Unit]) -> Move | None:
    """Once others have taken their posts, a unit that could gain by a fight is planned for alone."""
    if not any(unit.moved for unit in appraisal.ground_force):
        return None
    for unit in units:
        if _could_gain_by_a_fight(appraisal, unit):
            for move in plan(appraisal, [unit], _around([unit.hex], _SUPPORT)):
                if move.post.fights:
                    return move
    return None


def _could_gain_by_a_fight(appraisal: Appraisal, unit: Unit) -> bool:
    battle = appraisal.battle
    held = (hex_ for hex_ in routes(battle, unit) if hex_ in battle.stacks and contested(battle, unit, hex_))
    fights = (assault(appraisal, unit, hex_) for hex_ in held)
    return any(fight and fight.gain(appraisal) > fight.loss for fight in fights)


def _around(places: list[Hex], radius: int) -> Zone:
    return reduce(or_, [zone(hex_, radius) for hex_ in places])


def _action(battle: Battle) -> str:
    return actions.worth_doing(battle, MovementPhase(), movement.action_candidates(battle))


def way_to(battle: Battle, move: Move) -> list[str]:
    """The rest of its order, or nothing if it stays."""
    unit, hex_ = move.unit, move.post.hex
    if _should_land(battle, unit, hex_):
        return [] if unit.landed and hex_ == unit.hex else ["land", f"to {hex_:04d}"]
    return [] if hex_ == unit.hex else [f"to {hex_:04d}"]


def _should_land(battle: Battle, unit: Unit, hex_: int) -> bool:
    cargo = [each.but(hex=hex_) for each in battle.survivors(unit.load) if unit.copter and not each.type.jumps]
    if not cargo or missions.way_to_go(battle, cargo[0]) > _NEAR_ENOUGH_TO_LAND:
        return False
    return not ChooseDestination((unit.id,), landing=True).why_not_end(battle, [unit], hex_)


def _to_the_end(start: Battle, moves: list[Move]) -> Idea:
    battle, played, reasons = _as_far_as_legal(start, moves)
    if _in_phase(battle, start) and not (played and _action(battle)):
        played.append(_closing(battle))
        reasons.append("Mixed infantry is safer as one group." if played[-1] != "end" else _NO_BETTER)
    return Idea(played, reason=reasons[0])


def _as_far_as_legal(start: Battle, moves: list[Move]) -> tuple[Battle, list[str], list[str]]:
    """The position after them, the choices and the reasons. A unit whose hex is full waits for the others to move."""
    battle, played, reasons = start.copy(), list[str](), list[str]()
    for _ in range(3):
        waiting, moves = moves, []
        for move in waiting:
            if not _in_phase(battle, start):
                break
            order = [f"move {move.unit.id}", *way_to(start, move)]
            if not _is_legal(battle, move.unit, order[1:]):
                moves.append(move)
                continue
            for choice in order:
                flow.answer(battle, start.side, choice)
                flow.run_on(battle)
            played += order
            reasons.append(move.reason)
    return battle, played, reasons


_NO_BETTER = "No unit that can still move has a better place to go."


def _is_legal(battle: Battle, unit: Unit, rest: list[str]) -> bool:
    if unit.id not in battle.units or movement.why_not_move(battle, battle.units[unit.id]):
        return False
    question = ChooseDestination((unit.id,))
    if rest[0] == "land" and not question.allows(battle, "land"):
        return False
    return question.but(landing=rest[0] == "land").allows(battle, rest[-1])


def _closing(battle: Battle) -> str:
    groupings = (choice for choice in movement.regrouping_candidates(battle) if choice.startswith("group "))
    return next((choice for choice in groupings if MovementPhase().allows(battle, choice)), "end")


def _in_phase(battle: Battle, start: Battle) -> bool:
    same = battle.phase == start.phase and battle.player_turn == start.player_turn
    return same and isinstance(flow.decision(battle), MovementPhase)
