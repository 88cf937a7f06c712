"""What a player is told before an order that he would probably regret."""

from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import attacks, flying, loads, loiter, soldiers
from counterfire.games.air_assault.state import Aircraft, Tour
from counterfire.games.air_assault.values import look_up

GUARD = "Only soldiers may destroy the objective's guards. If this attack destroys one, the mission fails (AA-17)."


def launch(tour: Tour) -> str:
    aboard = [tour.values.weapons[id_] for aircraft in tour.sent for id_ in aircraft.load]
    if not (card := tour.card):
        return "" if aboard or all(not tour.kind(each).weight for each in tour.sent) else "Nothing is loaded. Take off?"
    if any(each.kind == "soldier" and card.goal in ("eliminate", each.completes) for each in aboard):
        return ""
    return f"No soldier aboard can {card.goal} the {card.objective}, so the mission will fail (AA-13)."


def fire(tour: Tour, step: attacks.Declare) -> str:
    if not any(tour.weapon(tour.aircraft[step.aircraft], id_).hex_attack for id_ in step.counters):
        return ""
    guards = any(enemy.guard and enemy.hex == step.hex for enemy in tour.active)
    friends = "This attack also rolls against your soldiers and any objective in the hex (AA-35)."
    return " ".join([friends] * bool(attacks.friends_in(tour, step.hex)) + [GUARD] * guards)


def ridge(tour: Tour, aircraft: Aircraft, hex_: int) -> str:
    if not aircraft.pilot or not flying.crosses_ridge(tour, aircraft, hex_):
        return ""
    spare = tour.skills(aircraft.pilot).shaken - tour.pilots[aircraft.pilot].stress
    rolls = (face + flying.ridge_modifier(tour, aircraft) for face in range(1, 11))
    fatal = sum(look_up(tour.values.ridge_evasion, roll).stress > spare for roll in rolls)
    return f"Crossing this ridge at Low has a {10 * fatal}% chance of a crash (T-29)." * bool(fatal)


def _stranded(tour: Tour) -> bool:
    return bool(tour.deployed or (tour.mission.secured and not tour.mission.carrier))


def leaving(tour: Tour, going: list[Aircraft]) -> str:
    staying = any(tour.kind(each).transport for each in tour.on_map if each not in going)
    if staying or not any(tour.kind(each).transport for each in going) or not _stranded(tour):
        return ""
    cost = "the mission fails (AA-25)" if tour.card else "they are lost (AA-38)"
    return f"No transport would be left for those on the ground, so {cost}."


def end_of_move(tour: Tour, aircraft: Aircraft) -> str:
    """The turn before the last is the last in which a transport can get into place without bingo fuel."""
    if not tour.kind(aircraft).transport or not _stranded(tour) or loiter.turns_left(tour, aircraft) > 1:
        return ""
    lifts = (each for each in tour.on_map if tour.kind(each).transport > loads.soldiers_weight(tour, each))
    if any(soldiers.landed(each) and soldiers.waiting_in(tour, each.hex) for each in lifts):
        return ""
    return "Fuel is running out. To extract next turn, a transport must end this one hovering at Low over the soldiers."


def deploying(tour: Tour, aircraft: Aircraft) -> str:
    if tour.card and aircraft.hex != tour.mission.objective_hex:
        return "The objective is not in this hex, and soldiers never walk (AA-29)."
    return "They could be picked up again only on bingo fuel (T-31)." * _last_safe_turn(tour)


def _last_safe_turn(tour: Tour) -> bool:
    return all(loiter.turns_left(tour, each) <= 0 for each in tour.on_map if tour.kind(each).transport)


def no_extraction(tour: Tour) -> str:
    return "This is the last chance to extract without staying on bingo fuel (T-31)." * _last_safe_turn(tour)


def staying(tour: Tour) -> str:
    risks = [
        f"{names.aircraft(tour.values, each.id)} crashes unless it rolls {loiter.bingo_number(tour, 1 - left)}+"
        for each in tour.on_map
        if (left := loiter.turns_left(tour, each)) <= 0
    ]
    return f"Bingo fuel: after another turn, {'; '.join(risks)} (T-31)." * bool(risks)
