"""Turning the plan for a phase into orders."""

from counterfire.engine import flow
from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.airstrike.bots import actions, missions
from counterfire.games.airstrike.bots.actions import close_ranks
from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.manoeuvre import Move, plan
from counterfire.games.airstrike.rules import movement
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.state import Battle, Unit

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
    moves = plan(appraisal, [unit for unit in units if not unit.aboard])
    if fight := next((move for move in moves if move.post.fights), None):
        return Idea([f"move {fight.unit.id}", *way_to(battle, fight)], reason=fight.reason)
    return _as_far_as_legal(battle, [move for move in moves if way_to(battle, move)])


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


def _as_far_as_legal(start: Battle, moves: list[Move]) -> Idea:
    """A unit whose hex is full waits until the others have moved."""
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
    if _in_phase(battle, start) and not (played and _action(battle)):
        played.append(close_ranks(battle))
        reasons.append("Mixed infantry is safer as one group." if played[-1] != "end" else _NO_BETTER)
    return Idea(played, reason=reasons[0])


_NO_BETTER = "No unit that can still move has a better place to go."


def _is_legal(battle: Battle, unit: Unit, rest: list[str]) -> bool:
    if unit.id not in battle.units or movement.why_not_move(battle, battle.units[unit.id]):
        return False
    question = ChooseDestination((unit.id,))
    if rest[0] == "land" and not question.allows(battle, "land"):
        return False
    return question.but(landing=rest[0] == "land").allows(battle, rest[-1])


def _in_phase(battle: Battle, start: Battle) -> bool:
    same = battle.phase == start.phase and battle.player_turn == start.player_turn
    return same and isinstance(flow.decision(battle), MovementPhase)
