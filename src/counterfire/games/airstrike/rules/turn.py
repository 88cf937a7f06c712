"""The sequence of play (O-1)."""

from counterfire.engine import Action, immutable
from counterfire.games.airstrike.rules.actions import FinishTasks
from counterfire.games.airstrike.rules.disabled import HazardCheck, Recovery
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.jumps import Aftermath, Landings
from counterfire.games.airstrike.rules.mauve import Linger
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.muster import begin_muster
from counterfire.games.airstrike.rules.reinforcements import call_reinforcement
from counterfire.games.airstrike.rules.targets import has_a_shot
from counterfire.games.airstrike.rules.victory import end_at_turn_limit
from counterfire.games.airstrike.state import FIRE, MOVEMENT, SECOND_MOVE, Battle


def begin_turn(battle: Battle) -> None:
    """O-1, O-2: the steps of `SEQUENCE`, whose one fire phase lies between the two moves."""
    if battle.unmustered:
        begin_muster(battle)
        return
    for side in battle.seats:
        battle.forget(side)  # The turn's snapshot shares the memos, and would keep all that goes into them.
    battle.player_turn += 1
    battle.phase = MOVEMENT
    battle.log("turn", "O-1", side=battle.side, turn=battle.turn)
    battle.push(*SEQUENCE)
    call_reinforcement(battle)


@immutable
class BeginPhase(Action[Battle]):
    """Movement points are not saved (O-4), and fire in an overrun does not use up a unit's shot (O-68)."""

    phase: str

    def run(self, battle: Battle) -> None:
        force = battle.force(battle.side)
        if battle.phase == FIRE and not any(unit.fired for unit in force):
            exposed = has_a_shot(battle, battle.side)
            battle.log("no-fire", "O-17", side=battle.side, targets=exposed)
        battle.phase = self.phase
        for unit in force:
            if unit.moved or unit.spent or unit.fired:
                battle.replace(unit, unit.but(moved=False, spent=0, fired=(), arrived=False))


@immutable
class EndTurn(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.clear_turn()
        end_at_turn_limit(battle)


SEQUENCE = (
    Recovery(),
    Linger(),
    Aftermath(),
    MovementPhase(),
    HazardCheck(),
    BeginPhase(FIRE),
    FirePhase(),
    BeginPhase(SECOND_MOVE),
    MovementPhase(),
    HazardCheck(),
    FinishTasks(),
    Landings(),
    Aftermath(),
    EndTurn(),
)
