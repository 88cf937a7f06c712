"""The `recruit` bot: `regular` with a beginner's faults."""

from collections.abc import Callable

from counterfire.engine import Decision
from counterfire.gamebase.bots import OpenBot
from counterfire.games.airstrike.bots.regular import RegularBot
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.planes import ChooseSpeed, Flight
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import SECOND_MOVE, Battle, number_of

_OVERLOOKS = 3
"""It overlooks one target in so many."""


class RecruitBot(OpenBot[Battle]):
    """It fires everything at the first enemy in reach, and bombs the first that it flies over.

    It overlooks some targets, flies slowly, and leaves a GEV where it fired from.
    """

    def answerer(self) -> Callable[[Battle, Decision[Battle], str, Callable[[], list[str]]], str]:
        regular = RegularBot().answerer()

        def answer(battle: Battle, question: Decision[Battle], seat: str, listing: Callable[[], list[str]]) -> str:
            return _habit(battle, question, listing) or regular(battle, question, seat, listing)

        return answer


def _habit(battle: Battle, question: Decision[Battle], listing: Callable[[], list[str]]) -> str:
    match question:
        case MovementPhase() if battle.phase == SECOND_MOVE and not battle.setting.side(battle.side).exit:
            return "end" if question.allows(battle, "end") else _a_plane(battle, listing())
        case ChooseSpeed():
            return f"speed {question.speeds(battle)[0]}"
        case Flight() if _over_an_enemy(battle, question) and question.allows(battle, "bomb"):
            return "bomb"
        case FirePhase():
            return _first_target(battle, listing())
        case Volley() if question.spare(battle) and aimed_at(battle, question.target).side:
            whole = question.with_everyone(battle).guns
            return next((f"with {gun.name}" for gun in whole if gun not in question.guns), "fire")
    return ""


def _over_an_enemy(battle: Battle, flight: Flight) -> bool:
    below = [unit for unit in battle.at(flight.course.hex) if not unit.flying]
    return bool(below) and all(unit.side != battle.side and not unit.type.building for unit in below)


def _a_plane(battle: Battle, choices: list[str]) -> str:
    return next(choice for choice in choices if choice.startswith("move ") and battle.units[choice[5:]].plane)


def _first_target(battle: Battle, choices: list[str]) -> str:
    """Each turn it overlooks some of the enemy. An Ogre is hard to miss."""
    shots = [choice for choice in choices if _worth_a_shot(battle, choice)]
    seen = [shot for shot in shots if "/" in shot or (number_of(shot) + battle.turn) % _OVERLOOKS]
    return seen[0] if seen else "end" if shots else ""


def _worth_a_shot(battle: Battle, choice: str) -> bool:
    """Buildings are left to `regular`, which knows the ones to spare."""
    verb, _, mark = choice.partition(" ")
    if verb != "target" or aimed_at(battle, mark).type.building:
        return False
    return Volley(battle.side, mark).with_everyone(battle).main_strike(battle).column != TOO_WEAK
