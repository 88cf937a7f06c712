"""The two kinds of question, a menu and the draft of an order, and the small steps that menus lead to."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple, Self

from counterfire.engine import Action, Refusal, Step, immutable
from counterfire.engine.errors import quoted
from counterfire.gamebase.question import Question, StandingOrders, Words
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane

END, GO = "end", "go"

STANDING_ORDERS = {
    "hits": {"auto": "Allocate hits for me", "ask": "Ask me to allocate hits"},
    "edges": {
        "fate": "Ask when a roll that matters goes against me",
        "auto": "Spend for me in the enemy's turn",
        "always": "Ask after every roll",
        "never": "Never ask",
    },
}
"""The first of each is the default."""


def standing_order(battle: Battle, seat: str, topic: str) -> str:
    return battle.standing_orders.get(f"{seat} {topic}") or next(iter(STANDING_ORDERS[topic]))


def to_place(at: plane.Point) -> str:
    """The choice that moves or puts something there."""
    return f"to {plane.write_point(at)}"


class SetStandingOrder:
    """A choice such as `hits ask`, which may be made at any menu."""

    def takes(self, words: Words) -> bool:
        return len(words) == 2 and words[1] in STANDING_ORDERS.get(words[0], ())

    def why_not(self, question: Question[Any], words: Words) -> None:
        return None

    def give(self, battle: Battle, seat: str, words: Words) -> None:
        battle.standing_orders[f"{seat} {words[0]}"] = words[1]


class Option(NamedTuple):
    label: str
    steps: tuple[Step[Battle], ...] = ()
    team: str = ""
    """The team that it is about."""
    stays: bool = False
    """The menu comes back afterwards."""


Options = dict[str, Option]


@immutable
class SeatQuestion(Question[Battle]):
    seat: str

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.seat,)

    def not_now(self, battle: Battle, words: Words) -> Refusal:
        return Refusal(f"{quoted(' '.join(words))} is not a choice now.")


@immutable
class Menu(SeatQuestion):
    """Its candidates are its options, each with the steps that it leads to."""

    closed = True
    standing_orders: ClassVar[StandingOrders[Battle] | None] = SetStandingOrder()

    @abstractmethod
    def options(self, battle: Battle) -> Options: ...

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        """Explains a choice that is not among the options, if a rule can be named. It is refused either way."""
        return None

    def candidates(self, battle: Battle) -> Iterable[str]:
        return self.options(battle)

    def not_now(self, battle: Battle, words: Words) -> Refusal:
        return self.why_unlisted(battle, words[0], " ".join(words[1:])) or SeatQuestion.not_now(self, battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        option = self.options(battle)[" ".join(words)]
        battle.push(*option.steps, *([self] if option.stays else []))


@immutable
class Draft(SeatQuestion):
    """Each choice revises the order, until `go` gives it. A revision is legal if the order that it makes is."""

    drafting = True

    @abstractmethod
    def revised(self, battle: Battle, words: Words) -> Self | None:
        """The order as this choice would leave it, or None if the choice means nothing here."""

    @abstractmethod
    def why_illegal(self, battle: Battle) -> Refusal | None:
        """The rule that the order breaks as it stands."""

    def why_incomplete(self, battle: Battle) -> Refusal | None:
        """What the order still needs before it can be given."""
        return None

    @abstractmethod
    def give(self, battle: Battle) -> None: ...

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        if words == [GO]:
            return self.why_incomplete(battle)
        revised = self.revised(battle, words)
        return revised.why_illegal(battle) if revised else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if revised := self.revised(battle, words):
            battle.push(revised)
        else:
            self.give(battle)


@immutable
class Count(Action[Battle]):
    name: str
    by: int = 1

    def run(self, battle: Battle) -> None:
        battle.counts[self.name] = battle.count(self.name) + self.by


@immutable
class Mark(Action[Battle]):
    teams: tuple[str, ...]
    marks: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        battle.mark(self.teams, *self.marks)


@immutable
class Send(Action[Battle]):
    """Sends teams into reserve or ambush, or out of the game."""

    teams: tuple[str, ...]
    where: str
    rule: str

    def run(self, battle: Battle) -> None:
        battle.put(*(battle.teams[team].but(where=self.where) for team in self.teams))
        battle.log(f"sent-{self.where}", self.rule, teams=list(self.teams))
