"""The two movement phases: picking what moves next (O-1)."""

from counterfire.engine import Refusal, immutable
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.games.airstrike.rules import actions, planes, routes, squads, standing
from counterfire.games.airstrike.rules.jumps import Aftermath
from counterfire.games.airstrike.rules.movement_action import worth_asking
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit


@immutable
class MovementPhase(Order):
    standing_orders = standing.Switches()

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Pick a unit to move." if battle.phase == MOVEMENT else "Planes and GEVs move again. Pick one."

    def candidates(self, battle: Battle) -> list[str]:
        moves = [f"move {unit.id}" for unit in yet_to_move(battle)]
        return [*moves, *regrouping_candidates(battle), *action_candidates(battle), "end"]

    def offers_several(self, battle: Battle) -> bool:
        movers = 0
        for unit in yet_to_move(battle):
            if not why_not_move(battle, unit):
                movers += 1
                if movers > 1 or not why_not_end(battle):
                    return True
        return False

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["move", name]:
                if isinstance(unit := own_unit(battle, battle.side, name), Refusal):
                    return unit
                return why_not_move(battle, unit)
            case [verb, *names] if verb in squads.REGROUPINGS and len(names) == squads.REGROUPINGS[verb].counters:
                return _why_not_regroup(battle, verb, names)
            case ["end"]:
                return why_not_end(battle)
            case ["target", *_]:
                return Refusal("Units fire in the fire phase, between the two moves.", "O-1")
            case [verb, name, *what] if verb in actions.ACTIONS and len(what) < 2 and all(words):
                unit = own_unit(battle, battle.side, name)
                return unit if isinstance(unit, Refusal) else actions.why_not(battle, verb, unit, *what)
        return NOT_NOW

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words == ["end"]:
            return
        verb, unit, what = words[0], battle.units[words[1]], "".join(words[2:])
        battle.push(Aftermath(), self)
        if verb == "move":
            battle.push(planes.begin_move(battle, unit) if unit.plane else ChooseDestination((unit.id,)))
        elif verb in squads.REGROUPINGS:
            squads.REGROUPINGS[verb].carry_out(battle, *battle.survivors(tuple(words[1:])))
        else:
            actions.ACTIONS[verb].carry_out(battle, unit, what)


def yet_to_move(battle: Battle) -> list[Unit]:
    """The units that are worth testing as movers: those of a type that moves in this phase, until they have."""
    return battle.once(_yet_to_move)


def _yet_to_move(battle: Battle) -> list[Unit]:
    side, phases = battle.side, 1 if battle.phase == MOVEMENT else 2
    units = battle.units.values()
    return [
        unit for unit in units if unit.side == side and not unit.moved and (unit.plane or len(unit.type.move) >= phases)
    ]


def regrouping_candidates(battle: Battle) -> list[str]:
    found, side = [], battle.side
    for unit in battle.units.values() if battle.phase == MOVEMENT else ():
        if unit.side == side and unit.type.infantry:
            found += squads.candidates(battle, unit)
    return found


def action_candidates(battle: Battle) -> list[str]:
    return actions.candidates(battle, worth_asking(battle, battle.side))


def why_not_move(battle: Battle, unit: Unit) -> Refusal | None:
    if unit.plane:
        return planes.why_not_fly(battle, unit)
    if refusal := routes.why_immobile(battle, unit):
        return refusal
    can_go = ChooseDestination((unit.id,)).has_an_answer(battle)
    return None if can_go else Refusal(f"{unit.name} has nowhere to go.", "O-38")


def _why_not_regroup(battle: Battle, verb: str, names: Words) -> Refusal | None:
    counters = [own_unit(battle, battle.side, name) for name in names]
    for counter in counters:
        if isinstance(counter, Refusal):
            return counter
    return squads.REGROUPINGS[verb].why_not(battle, *counters)


def why_not_end(battle: Battle) -> Refusal | None:
    for unit in yet_to_move(battle):
        if unit.plane and not planes.why_not_fly(battle, unit):
            if unit.hex:
                return Refusal(f"{unit.name} must fly first: planes cannot stand still.", "AS-4.032")
            return Refusal(f"{unit.name} must enter the map now, or withdraw for good.", "AS-4.031")
    return None
