"""What all of Air Power's questions share, and the standing orders that answer some of them in advance."""

from typing import Any, get_args

from counterfire.engine import Refusal, Secret, immutable
from counterfire.engine.errors import quoted
from counterfire.gamebase.question import Question, Words
from counterfire.games.air_power.state import Battle, Blind, Matter, Unit
from counterfire.space import plane

MATTERS: tuple[Matter, ...] = get_args(Matter)
PULSE = "pulse"
"""One more standing order: whether a spent pulse ends by itself, or the player is asked."""
ASK, AUTO, HOLD = STANCES = ("ask", "auto", "hold")
OFF_TABLE = Refusal("That is off the table.", "C-1")


def stance(battle: Battle, side: str, matter: str) -> str:
    """A side's standing order on a matter. `ASK` is public, but which of `AUTO` and `HOLD` it chose is secret."""
    if matter == PULSE:
        return ASK if battle.armies[side].lingers else AUTO
    if matter in battle.armies[side].asks:
        return ASK
    return HOLD if matter in battle.armies[side].holds.open(battle) else AUTO


def stances_on(matter: str) -> tuple[str, ...]:
    return (ASK, AUTO) if matter == PULSE else STANCES if matter in MATTERS else ()


class Stances:
    """Standing orders such as `standing flak hold`, which may be changed between orders."""

    def takes(self, words: Words) -> bool:
        return len(words) == 3 and words[0] == "standing" and words[2] in stances_on(words[1])

    def why_not(self, question: Question[Any], words: Words) -> Refusal | None:
        return Refusal("Finish this order first.") if question.drafting else None

    def give(self, battle: Battle, side: str, words: Words) -> None:
        _, matter, chosen = words
        stances = {each: chosen if each == matter else stance(battle, side, each) for each in MATTERS}
        asks, holds = (tuple(each for each in MATTERS if stances[each] == wanted) for wanted in (ASK, HOLD))
        lingers = chosen == ASK if matter == PULSE else battle.armies[side].lingers
        battle.armies[side] = battle.armies[side].but(asks=asks, holds=Secret((side,), holds), lingers=lingers)
        battle.log("standing", "C-32", seen_by=(side,), side=side, matter=matter, stance=chosen)


@immutable
class SideQuestion(Question[Battle]):
    side: str
    standing_orders = Stances()

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.side,)


def not_yours(rule: str) -> Refusal:
    return Refusal("That is not a unit of yours that could do this now.", rule)


def already_activated(piece: Unit | Blind) -> Refusal:
    return Refusal(f"{piece.name} has already been activated this turn.", "C-12")


def not_in_view(rule: str) -> Refusal:
    """The refusal is the same whether the unit is hidden, is on a Blind or does not exist, so it tells nothing."""
    return Refusal("That is not an enemy unit in view.", rule)


def not_a_place(text: str) -> Refusal:
    """A click can give a point off the table. Only a program can give what is no point at all."""
    if plane.read_point(text):
        return OFF_TABLE
    return Refusal(f"{quoted(text)} is not a place on the table; give inches east and south, as in 12.5,30.", "C-1")


def why_off_table(battle: Battle, place: str) -> Refusal | None:
    return None if (at := plane.read_point(place)) and battle.ground.holds(at) else not_a_place(place)
