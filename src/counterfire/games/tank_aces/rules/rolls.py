"""Rolling for a check: the dice, the re-rolls that rules give, then Tactical Edges (TA-B10, TA-B11)."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter

from counterfire.engine import Action, Chance, Json, Note, Refusal, Roll, Rolled, Secret, immutable
from counterfire.games.tank_aces.rules.checks import COMMANDERS_REROLL, PASS, Check
from counterfire.games.tank_aces.rules.questions import Menu, Option, Options, standing_order
from counterfire.games.tank_aces.state import Battle, Hand, Team

EDGE_FITS = {
    "letters-from-home": "motivation",
    "field-manuals": "skill",
    "ammo-dump": "firepower",
    "experimental-optics": "hit",
    "armour-plates": "save",
}
"""Visit from the General fits any die."""
JOINED = "joined"
"""Marks a team whose platoon the ace has joined, until the step ends (F-47)."""


def edge_name(edge: str) -> str:
    return " ".join(word if word in ("from", "the") else word.title() for word in edge.split("-"))


@immutable
class RollStep(Action[Battle]):
    """A step that rolls for a check and acts on the result. Dice that could change nothing are not rolled."""

    who: str
    """The team, or the seat, that rolls."""

    @abstractmethod
    def check(self, battle: Battle) -> Check | None:
        """None if the roll is no longer called for."""

    @abstractmethod
    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None: ...

    def dice_against(self, battle: Battle, side: str, results: tuple[str, ...]) -> list[int]:
        """The dice that this side would like rolled again."""
        ours = side == battle.setting.side_of(self.who)
        return [die for die, result in enumerate(results) if (result == PASS) != ours]

    def die_words(self, die: int, face: int) -> tuple[str, str]:
        """How a choice names one of the dice, and how its button does."""
        return str(face), f"the {face}"

    def at_stake(self, battle: Battle, results: tuple[str, ...]) -> str:
        """A sentence on what follows if these results stand, where the roll's own name does not tell."""
        return ""

    def working(self, battle: Battle) -> list[Note]:
        """The sum behind the score that is needed, for the log."""
        return []

    def run(self, battle: Battle) -> None:
        if check := self.check(battle):
            if check.certain:
                self.outcome(battle, check.classes[:1] * check.dice)
            else:
                battle.push(Throw(self, check, (0,) * check.dice, tuple(range(check.dice)), check.rule))


@immutable
class TeamTest(RollStep):
    """One die for one team."""

    def passed(self, battle: Battle, team: Team) -> None:
        return

    def failed(self, battle: Battle, team: Team) -> None:
        return

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        (self.passed if PASS in results else self.failed)(battle, battle.teams[self.who])


@immutable
class Throw(Chance[Battle]):
    step: RollStep
    check: Check
    faces: tuple[int, ...]
    rolling: tuple[int, ...]
    rule: str
    final: tuple[int, ...] = ()
    """Dice that an Edge has re-rolled."""

    @property
    def results(self) -> tuple[str, ...]:
        return tuple(self.check.classes[face - 1] for face in self.faces)

    def dice_against(self, battle: Battle, seat: str) -> list[int]:
        """Those that went against the seat, and that an Edge could still re-roll."""
        against = self.step.dice_against(battle, battle.setting.side_of(seat), self.results)
        return [die for die in against if die not in self.final]

    def tell(self, battle: Battle, kind: str, faces: tuple[int, ...]) -> None:
        facts: Json = {"who": self.step.who, "what": self.check.what, "needed": self.check.needed}
        if notes := self.step.working(battle):
            facts["notes"] = [[note.text, note.rule] for note in notes]
        battle.log(kind, self.rule, faces, None, **facts, results=list(self.results))

    def roll(self, battle: Battle) -> Roll:
        return Roll(self.check.classes, len(self.rolling))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        first, fresh, check = not any(self.faces), dict(zip(self.rolling, rolled.faces, strict=True)), self.check
        faces = tuple([fresh.get(die, face) for die, face in enumerate(self.faces)])
        thrown = Throw(self.step, check, faces, self.rolling, self.rule, self.final)
        thrown.tell(battle, "roll" if first else "re-roll", rolled.faces)
        if again := first and check.most and check.rerolls(Counter(thrown.results)):
            dice = [die for die, result in enumerate(thrown.results) if result == check.again]
            if check.why == COMMANDERS_REROLL and not battle.teams[self.step.who].ace:
                battle.mark([self.step.who], JOINED)
            battle.push(thrown.but(rolling=tuple(dice[:again]), rule=check.why))
        else:
            AskForEdges(thrown, tuple(battle.hands)).run(battle)


@immutable
class AskForEdges(Action[Battle]):
    throw: Throw
    seats: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        for index, seat in enumerate(self.seats):
            if not self.asks(battle, seat):
                continue
            question = SpendEdge(seat, self.throw, self.seats[index + 1 :])
            if standing_order(battle, seat, "edges") == "auto" and battle.setting.side_of(seat) != battle.side:
                return battle.push(*question.options(battle)[question.usual_choice(battle)].steps)
            if not battle.setting.open_edges or len(question.options(battle)) > 1:
                return battle.push(question)
        return self.throw.step.outcome(battle, self.throw.results)

    def asks(self, battle: Battle, seat: str) -> bool:
        """Only public facts count, so the pause says nothing of which Edges he holds."""
        throw, order = self.throw, standing_order(battle, seat, "edges")
        if not battle.hands[seat].size or len(throw.final) == len(throw.faces) or order == "never":
            return False
        ours = battle.setting.side_of(seat) == battle.setting.side_of(throw.step.who)
        kind, fateful = throw.check.kind, throw.check.fateful
        matters = (fateful or kind in ("skill", "motivation", "hit")) if ours else (fateful and kind != "hit")
        return order == "always" or (matters and bool(throw.dice_against(battle, seat)))


@immutable
class SpendEdge(Menu):
    throw: Throw
    others: tuple[str, ...]

    def prompt(self, battle: Battle, seat: str) -> str:
        stake = self.throw.step.at_stake(battle, self.throw.results)
        return f"{stake} Spend a Tactical Edge to have a die rolled again?".strip()

    def options(self, battle: Battle) -> Options:
        """Each Edge that fits the roll (TA-B10), on each die that no Edge has re-rolled (TA-B11)."""
        throw, options = self.throw, {}
        free = [die for die in range(len(throw.faces)) if die not in throw.final]
        dice = {throw.step.die_words(die, throw.faces[die]): die for die in free}
        for edge in battle.hands[self.seat].edges.open(battle):
            fits = EDGE_FITS.get(edge, throw.check.kind) == throw.check.kind
            for (word, name), die in dice.items() if fits else ():
                again = throw.but(rolling=(die,), rule="TA-B10", final=(*throw.final, die))
                label = f"{edge_name(edge)}: re-roll {name}"
                options[f"spend {edge} {word}"] = Option(label, (Discard(self.seat, edge, shown=True), again))
        return options | {"keep": Option("Let it stand", (AskForEdges(throw, self.others),))}

    def remedies(self, battle: Battle) -> dict[str, str]:
        """Each choice that re-rolls a die that went against him, with its Edge. Visit from the General comes last."""
        throw, options = self.throw, self.options(battle)
        bad = [throw.step.die_words(die, throw.faces[die])[0] for die in throw.dice_against(battle, self.seat)]
        edges = sorted(battle.hands[self.seat].edges.open(battle), key=lambda edge: edge not in EDGE_FITS)
        return {choice: edge for edge in edges for die in bad if (choice := f"spend {edge} {die}") in options}

    def usual_choice(self, battle: Battle) -> str:
        """The first remedy, but Visit from the General is kept for a fateful roll."""
        remedies, fateful = self.remedies(battle), self.throw.check.fateful
        return next((choice for choice, edge in remedies.items() if edge in EDGE_FITS or fateful), "keep")

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        final = [self.throw.step.die_words(die, self.throw.faces[die])[0] for die in self.throw.final]
        if verb == "spend" and rest.partition(" ")[2] in final:
            return Refusal("That die is the result of another Edge, and is final.", "TA-B11")
        return Refusal("You hold no such Edge that fits this roll.", "TA-B10") if verb == "spend" else None


def hold(battle: Battle, seat: str, edges: list[str]) -> None:
    battle.hands[seat] = Hand(len(edges), Secret(battle.setting.who_sees_edges_of(seat), tuple(sorted(edges))))


@immutable
class Discard(Action[Battle]):
    seat: str
    edge: str
    shown: bool = False

    def __repr__(self) -> str:
        return f"Discard({self.seat})"

    def run(self, battle: Battle) -> None:
        edges = list(battle.hands[self.seat].edges.open(battle))
        edges.remove(self.edge)
        battle.pile = Secret((), tuple(sorted((*battle.pile.open(battle), self.edge))))
        hold(battle, self.seat, edges)
        if self.shown:
            battle.log("edge-spent", "TA-B10", seat=self.seat, edge=self.edge)
