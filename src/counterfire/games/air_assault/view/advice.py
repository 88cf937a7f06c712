"""An order in battle as a sentence, with its way on the board."""

from math import atan2, degrees, dist

from counterfire.engine import flow
from counterfire.gamebase.scene import Forecast, Point, toward
from counterfire.gamebase.wording import tally
from counterfire.games.air_assault import field, names
from counterfire.games.air_assault.rules import flying
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare, Release
from counterfire.games.air_assault.rules.flying import Fly
from counterfire.games.air_assault.rules.target_bound import Enter, StartAltitude
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.view import counters, fights
from counterfire.games.air_assault.view.board import centre, spot

_AIRCRAFT, _MARKER = 42, 24
"""Their radii on the board."""
_SAID = {
    "climb": "Climb to High with {}.",
    "descend": "Descend to Low with {}.",
    "leave": "Fly {} off the map.",
    "end": "End the turn of {} where it is.",
    "act": "Let {} act next.",
    "withdraw": "Send {} home.",
}


def in_battle(state: AirAssaultState, choice: str) -> Forecast | None:
    """`choice` is the last of its order."""
    (verb, *words), question = choice.split(), flow.decision(state)
    if isinstance(question, Fly | Enter | StartAltitude | Declare | ChooseTarget):
        aircraft = state.aircraft[question.aircraft]
        if isinstance(question, Declare | ChooseTarget):
            return _attack(state, aircraft, question, words)
        return _flight(state, aircraft, choice)
    match verb:
        case "shoot":
            return fights.shot_ahead(state, *words)
        case "act" | "withdraw":
            return Forecast(_SAID[verb].format(_name(state, state.aircraft[words[0]])), ())
        case "stay":
            return Forecast("Stay another turn.", ())
        case "cover":
            enemy = state.enemies[words[0]]
            return Forecast(f"Let the {enemy.type.name} take cover.", (counters.places(state)[enemy.id],))
    return None


def _name(state: AirAssaultState, aircraft: Aircraft) -> str:
    return names.crewed(state.values, aircraft.id, aircraft.pilot)


def _place(state: AirAssaultState, hex_: int, place: int) -> Point:
    return spot(hex_, place, hex_ in counters.crowded_hexes(state))


def _arrow(start: Point, end: Point) -> tuple[Point, ...]:
    """It covers neither the aircraft nor what it points at. Where there is no room for one, the end is marked."""
    if dist(start, end) < _AIRCRAFT + 2 * _MARKER:
        return (end,)
    bearing = degrees(atan2(end[0] - start[0], start[1] - end[1]))
    return toward(start, bearing, _AIRCRAFT), toward(end, bearing, -_MARKER)


def _flight(state: AirAssaultState, aircraft: Aircraft, choice: str) -> Forecast | None:
    name, (verb, *words) = _name(state, aircraft), choice.split()
    if verb in ("low", "high"):
        return Forecast(
            f"Start {name} in hex {aircraft.hex} at {verb.capitalize()}, {names.place(aircraft.place)}.", ()
        )
    if verb == "deploy":
        return Forecast(f"Land the {state.soldiers[words[0]].type.name} from {name}.", ())
    if verb != "to":
        return Forecast(_SAID[verb].format(name), ()) if verb in _SAID else None
    move = flying.named_move(choice)
    way = _arrow(_place(state, aircraft.hex, aircraft.place), _place(state, *move))
    if move.hex == aircraft.hex and move.place == field.HOVER:
        return Forecast(f"Bring {name} to a hover in hex {move.hex}.", way)
    if move.hex == aircraft.hex:
        return Forecast(f"Turn {name} to face {names.PLACES[move.place]}.", way)
    ridge = " over the ridge" * flying.crosses_ridge(state, aircraft, move.hex)
    then = "and hover there" if move.place == field.HOVER else names.place(move.place)
    return Forecast(f"Fly {name}{ridge} into hex {move.hex}, {then}.", way)


def _attack(
    state: AirAssaultState, aircraft: Aircraft, step: Declare | ChooseTarget, words: list[str]
) -> Forecast | None:
    name, at, start = _name(state, aircraft), counters.places(state), _place(state, aircraft.hex, aircraft.place)
    if isinstance(step, ChooseTarget):
        weapon = state.weapon(aircraft, step.weapon).name
        if not words:
            return Forecast(f"Have {name} hold its fire.", ())
        enemy, later = state.enemies[words[0]], sum(isinstance(each, Release) for each in state.steps)
        text = f"Attack the {enemy.type.name} in hex {enemy.hex} with {name}, firing {weapon}"
        return Forecast(text + f" first in a salvo of {later + 1}" * bool(later) + ".", _arrow(start, at[enemy.id]))
    weapons = tally(state.weapon(aircraft, id_).name for id_ in step.counters)
    there = {each.type.name: each for each in state.active if each.hex == step.hex}
    lone = next(iter(there.values())) if len(there) == 1 else None
    what, end = (f"the {lone.type.name} in ", at[lone.id]) if lone else ("", centre(step.hex))
    return Forecast(f"Attack {what}hex {step.hex} with {name}, firing {weapons}.", _arrow(start, end))
