"""What all questions share, and the standing orders that answer some of them in advance."""

from abc import abstractmethod
from collections.abc import Iterable

from counterfire.engine import Decision, Refusal, Secret, immutable
from counterfire.engine.errors import quoted
from counterfire.games.air_power.battle import Battle

MATTERS = ("units", "hidden", "flak", "reaction")
"""Opportunity fire by units in view, and by hidden ones; fire at aircraft; Wild Dice on Reaction Checks."""
ASK, AUTO, HOLD = STANCES = ("ask", "auto", "hold")


def stance(battle: Battle, side: str, matter: str) -> str:
    """That a player is asked is public. Whether the rest fire or hold is not."""
    if matter in battle.armies[side].asks:
        return ASK
    return HOLD if matter in battle.holds[side].open(battle) else AUTO


def _set_stance(battle: Battle, side: str, matter: str, chosen: str) -> None:
    stances = {each: stance(battle, side, each) for each in MATTERS} | {matter: chosen}
    battle.armies[side] = battle.armies[side]._replace(asks=tuple(each for each in MATTERS if stances[each] == ASK))
    battle.holds[side] = Secret((side,), tuple(each for each in MATTERS if stances[each] == HOLD))
    battle.log("standing", "C-32", seen_by=(side,), side=side, matter=matter, stance=chosen)


@immutable
class Question(Decision[Battle]):
    """A choice reaches a question as words. Standing orders may be changed between orders, but are never listed."""

    side: str

    @abstractmethod
    def candidates(self, battle: Battle, /) -> Iterable[str]:
        """Choices worth testing."""

    @abstractmethod
    def why_not(self, battle: Battle, words: list[str], /) -> Refusal | None: ...

    @abstractmethod
    def carry_out(self, battle: Battle, words: list[str], /) -> None: ...

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.side,)

    def choices(self, battle: Battle, seat: str) -> list[str]:
        return [choice for choice in dict.fromkeys(self.candidates(battle)) if self.allows(battle, choice)]

    def allows(self, battle: Battle, choice: str) -> bool:
        return not self.why_not(battle, choice.split(" "))

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        match words := choice.split(" "):
            case ["standing", matter, chosen] if matter in MATTERS and chosen in STANCES:
                return Refusal("Finish this order first.") if self.drafting else None
        return self.why_not(battle, words)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        if (words := choice.split(" "))[0] == "standing":
            _set_stance(battle, seat, *words[1:])
            battle.push(self)
        else:
            self.carry_out(battle, words)

    def not_now(self, battle: Battle, words: list[str]) -> Refusal:
        return Refusal(f"{quoted(' '.join(words))} is not a choice now. {self.prompt(battle, self.side)}")


def not_yours(name: str, rule: str) -> Refusal:
    return Refusal(f"You have no {quoted(name)} that could do that.", rule)


def not_in_view(name: str, rule: str) -> Refusal:
    """The same for a unit that is hidden, on a Blind or imaginary."""
    return Refusal(f"No enemy {quoted(name)} is in view.", rule)


def not_a_place(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} is not a place on the table; give inches east and south, as in 12.5,30.", "C-1")
