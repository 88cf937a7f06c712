"""The two kinds of question: a menu of things to do, and the draft of an order."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, NamedTuple, Self

from counterfire.engine import Action, Decision, Refusal, Step, immutable
from counterfire.engine.errors import quoted
from counterfire.games.tank_aces.state import Battle

END, GO = "end", "go"

STANDING_ORDERS = {
    "hits": {"auto": "Allocate hits for me", "ask": "Ask me to allocate hits"},
    "edges": {"fate": "Ask when a tank's fate is at stake", "always": "Ask after every roll", "never": "Never ask"},
}
"""The first of each is the default."""


def standing_order(battle: Battle, seat: str, topic: str) -> str:
    return battle.standing_orders.get(f"{seat} {topic}") or next(iter(STANDING_ORDERS[topic]))


class Option(NamedTuple):
    label: str
    steps: tuple[Step[Battle], ...] = ()
    team: str = ""
    """The team that it is about."""
    stays: bool = False
    """The menu comes back afterwards."""


Options = dict[str, Option]


@immutable
class Question(Decision[Battle]):
    seat: str

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.seat,)


@immutable
class Menu(Question):
    """Standing orders may be given at any menu. They are not listed, since they are no part of the play."""

    @abstractmethod
    def options(self, battle: Battle) -> Options: ...

    def offered(self, battle: Battle) -> Options:
        """Its options, without working them out again if they have just been listed."""
        return battle.listed[1] if battle.listed and battle.listed[0] is self else self.options(battle)

    def option(self, battle: Battle, choice: str) -> Option | None:
        return self.offered(battle).get(choice)

    def why_not(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        """The rule that keeps a choice off the menu, if one can be named."""
        return None

    def choices(self, battle: Battle, seat: str) -> list[str]:
        battle.listed = listed = self, self.options(battle)
        return list(listed[1])

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        verb, _, rest = choice.partition(" ")
        if rest in STANDING_ORDERS.get(verb, ()) or self.option(battle, choice):
            return None
        return self.why_not(battle, verb, rest) or not_offered(choice)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        verb, _, rest = choice.partition(" ")
        if verb in STANDING_ORDERS:
            battle.standing_orders[f"{seat} {verb}"] = rest
            battle.push(self)
        elif option := self.option(battle, choice):
            battle.listed = None
            battle.push(*option.steps, *([self] if option.stays else []))


@immutable
class Draft(Question):
    """Each choice revises the order, until `go` gives it. A revision is legal if the order that it makes is."""

    drafting: ClassVar[bool] = True

    @abstractmethod
    def revised(self, battle: Battle, verb: str, rest: str) -> Self | None: ...

    @abstractmethod
    def fault(self, battle: Battle) -> Refusal | None: ...

    @abstractmethod
    def give(self, battle: Battle) -> None: ...

    def missing(self, battle: Battle) -> Refusal | None:
        """What the order still needs."""
        return None

    def legal(self, battle: Battle, choices: Iterable[str]) -> list[str]:
        return [choice for choice in choices if not self.refusal(battle, self.seat, choice)]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        if choice == GO:
            return self.missing(battle)
        verb, space, rest = choice.partition(" ")
        revised = self.revised(battle, verb, rest) if rest or not space else None
        return revised.fault(battle) if revised else not_offered(choice)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        verb, _, rest = choice.partition(" ")
        if revised := choice != GO and self.revised(battle, verb, rest):
            battle.push(revised)
        else:
            self.give(battle)


def not_offered(choice: str) -> Refusal:
    return Refusal(f"{quoted(choice)} is not a choice now.")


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
    """Into reserve or ambush, or out of the game."""

    teams: tuple[str, ...]
    where: str
    rule: str

    def run(self, battle: Battle) -> None:
        battle.put(*(battle.teams[team]._replace(where=self.where) for team in self.teams))
        battle.log(f"sent-{self.where}", self.rule, teams=list(self.teams))


def talent_options(battle: Battle, seat: str) -> Options:
    talents = battle.setting.players[seat].talents
    return {choice: option for talent in talents for choice, option in talent.options(battle, seat).items()}
