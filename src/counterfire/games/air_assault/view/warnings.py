"""What a player is told before an order that he would probably regret."""

from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import attacks, flying, loads, loiter, pilots, soldiers
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import look_up

GUARD = "Only soldiers may destroy the objective's guards. If this attack destroys one, the mission fails."
TANK = "Its turns of fuel go with the tank."


def launch(state: AirAssaultState) -> str:
    aboard = [state.values.weapons[id_] for aircraft in state.sent for id_ in aircraft.load]
    if not (card := state.card):
        return "" if aboard or all(not each.type.weight for each in state.sent) else "Nothing is loaded. Take off?"
    if any(soldiers.can_complete(card, each) for each in aboard):
        return ""
    return f"No soldier aboard can {card.goal} the {card.objective}, so the mission will fail."


def fire(state: AirAssaultState, step: attacks.Declare) -> str:
    if not any(state.weapon(state.aircraft[step.aircraft], id_).hex_attack for id_ in step.counters):
        return ""
    guards = any(enemy.guard and enemy.hex == step.hex for enemy in state.active)
    friends = "This attack also rolls against your soldiers and any objective in the hex."
    return " ".join([friends] * bool(attacks.friends_in(state, step.hex)) + [GUARD] * guards)


def ridge(state: AirAssaultState, aircraft: Aircraft, hex_: int) -> str:
    if not flying.crosses_ridge(state, aircraft, hex_):
        return ""
    spare = pilots.stress_to_spare(state, aircraft.pilot)
    rolls = (face + flying.ridge_modifier(state, aircraft) for face in range(1, 11))
    fatal = sum(look_up(state.values.ridge_evasion, roll).stress > spare for roll in rolls)
    return f"Crossing this ridge at Low has a {10 * fatal}% chance of a crash." * bool(fatal)


def stranded(state: AirAssaultState) -> bool:
    """Whether soldiers or an objective are waiting to be picked up."""
    return bool(state.deployed or (state.mission.secured and not state.mission.carrier))


def leaving(state: AirAssaultState, going: list[Aircraft]) -> str:
    staying = any(each.type.transport for each in state.on_map if each not in going)
    if staying or not any(each.type.transport for each in going) or not stranded(state):
        return ""
    cost = "the mission fails" if state.card else "they are lost"
    return f"No transport would be left for those on the ground, so {cost}."


def flying_off(state: AirAssaultState, aircraft: Aircraft) -> str:
    question = f"Fly {names.crewed(state.values, aircraft.id, aircraft.pilot)} off the map?"
    cost = leaving(state, [aircraft]) or "It cannot come back to this battle."
    return f"{question} {cost} {ridge(state, aircraft, 0)}".strip()


def end_of_move(state: AirAssaultState, aircraft: Aircraft) -> str:
    """To extract without bingo fuel, a transport must be in place by the end of its last safe turn but one."""
    if not aircraft.type.transport or not stranded(state) or loiter.turns_left(state, aircraft) > 1:
        return ""
    lifts = (each for each in state.on_map if each.type.transport > loads.soldiers_weight(state, each))
    if any(soldiers.landed(each) and soldiers.waiting_in(state, each.hex) for each in lifts):
        return ""
    return "Fuel is running out. To extract next turn, a transport must end this one hovering at Low over the soldiers."


def deploying(state: AirAssaultState, aircraft: Aircraft) -> str:
    if soldiers.astray(state, aircraft):
        return "The objective is not in this hex, and soldiers never walk."
    return "They could be picked up again only by staying past your fuel." * loiter.last_safe_extraction(state)


def no_extraction(state: AirAssaultState) -> str:
    return "This is the last chance to extract without staying past your fuel." * loiter.last_safe_extraction(state)


def staying(state: AirAssaultState) -> str:
    risks = [
        f"{names.aircraft(state.values, each.id)} crashes unless it rolls {loiter.bingo_number(state, 1 - left)}+"
        for each in state.on_map
        if (left := loiter.turns_left(state, each)) <= 0
    ]
    return f"Fuel runs out: after another turn, {'; '.join(risks)}." * bool(risks)
