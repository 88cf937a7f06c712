"""The two movement phases: picking what moves next (O-1)."""

from counterfire.engine import Refusal, immutable
from counterfire.games.airstrike.rules import errands, planes, squads, standing
from counterfire.games.airstrike.rules.jumps import AFTERMATH
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.roster import current_roster, why_not_move
from counterfire.games.airstrike.state import MOVEMENT, Battle


@immutable
class MovementPhase(Order):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Pick a unit to move." if battle.phase == MOVEMENT else "Planes and GEVs move again. Pick one."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        return current_roster(battle, seat).choices()

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        verb, *names = choice.split(" ")
        if choice == "end":
            return _why_not_end(battle, seat)
        if verb == "target":
            return Refusal("Units fire in the fire phase, between the two moves.", "O-1")
        if verb == "standing":
            return standing.why_not_order(choice)
        if verb in errands.ERRANDS and len(names) in (1, 2) and all(names):
            return _why_not_errand(battle, seat, verb, *names)
        if (verb, len(names)) in (("move", 1), ("split", 1), ("merge", 2)):
            return _why_not_order(battle, seat, verb, names)
        return self.not_offered(battle, seat, choice)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        verb, _, what = choice.partition(" ")
        if verb == "end":
            battle.roster = None
            return
        if verb == "move":
            unit = battle.units[what]
            battle.push(planes.begin_move(battle, unit) if unit.plane else ChooseDestination((what,)), AFTERMATH, self)
            return
        battle.push(AFTERMATH, self)
        if verb == "standing":
            standing.order(battle, seat, choice)
        else:
            _carry_out(battle, verb, *what.split(" "))


def _carry_out(battle: Battle, verb: str, name: str, what: str = "") -> None:
    unit = battle.units[name]
    if verb == "split":
        squads.split(battle, unit)
    elif verb == "merge":
        squads.merge(battle, unit, battle.units[what])
    else:
        errands.ERRANDS[verb].do(battle, unit, what)


def _why_not_errand(battle: Battle, side: str, verb: str, name: str, what: str = "") -> Refusal | None:
    unit = own_unit(battle, side, name)
    return unit if isinstance(unit, Refusal) else errands.ERRANDS[verb].refusal(battle, unit, what)


def _why_not_order(battle: Battle, side: str, verb: str, names: list[str]) -> Refusal | None:
    units = []
    for name in names:
        if isinstance(unit := own_unit(battle, side, name), Refusal):
            return unit
        units.append(unit)
    if verb == "merge":
        return squads.why_not_merge(battle, *units)
    return why_not_move(battle, units[0]) if verb == "move" else squads.why_not_split(battle, units[0])


def _why_not_end(battle: Battle, side: str) -> Refusal | None:
    for unit in battle.force(side):
        if unit.plane and not planes.why_not_fly(battle, unit):
            if unit.hex:
                return Refusal(f"{unit.name} must fly first: planes cannot stand still.", "AS-4.032")
            return Refusal(f"{unit.name} must enter the map now, or withdraw for good.", "AS-4.031")
    return None
