"""A toy game with what Airstrike lacks: any number of seats, secret plots made side by side, a deck and an interrupt.

Each round, every seat plots a number in secret and draws a secret card. The round's leader may then guess the next
seat's plot, and that seat may answer a right guess by dodging, on a roll of 5 or 6. Cards score at the end.
"""

from dataclasses import dataclass

from counterfire.engine import Action, Chance, Decision, Line, Refusal, Result, Roll, Rules, Secret, State, draw

ROUNDS = 3
NUMBERS = ("1", "2", "3")


class Parlour(State):
    __slots__ = ("deck", "hands", "plots", "round", "score")

    def __init__(self, seats):
        super().__init__()
        self.round = 0
        self.score = dict.fromkeys(seats, 0)
        self.plots = {}
        self.hands = {seat: Secret((seat,), ()) for seat in seats}
        self.deck = Secret((), tuple(f"{rank}{suit}" for rank in "123456" for suit in "abcd"))

    def copy(self):
        twin = super().copy()
        twin.round, twin.deck = self.round, self.deck
        twin.score, twin.plots, twin.hands = dict(self.score), dict(self.plots), dict(self.hands)
        return twin


class Listed(Decision):
    __slots__ = ()

    def prompt(self, state, seat):
        return type(self).__name__

    def refusal(self, state, seat, choice):
        return None if choice in self.choices(state, seat) else Refusal("Not now.", "T-1")


@dataclass(frozen=True, slots=True)
class Plot(Listed):
    def seats(self, state):
        return tuple(seat for seat in state.score if seat not in state.plots)

    def choices(self, state, seat):
        return [f"plot {number}" for number in NUMBERS]

    def apply(self, state, seat, choice):
        state.plots[seat] = Secret((seat,), choice[-1])
        state.log("plot", "T-1", seen_by=(seat,), number=choice[-1])
        state.push(*([self] if self.seats(state) else []))


@dataclass(frozen=True, slots=True)
class Deal(Chance):
    seat: str

    def roll(self, state):
        return draw(state.deck.open(state))

    def resolve(self, state, rolled):
        state.deck = Secret((), tuple(card for card in state.deck.open(state) if card != rolled.only))
        state.hands[self.seat] = Secret((self.seat,), (*state.hands[self.seat].open(state), rolled.only))
        state.log("draw", "T-2", seen_by=(self.seat,), card=rolled.only)


@dataclass(frozen=True, slots=True)
class Guess(Listed):
    leader: str
    victim: str

    def seats(self, state):
        return (self.leader,)

    def choices(self, state, seat):
        return ["boast", "pass", *(f"guess {number}" for number in NUMBERS)]

    def apply(self, state, seat, choice):
        state.log("call", "T-3", choice=choice)
        if choice == "boast":
            state.push(Last(self))
        elif choice != "pass":
            right = state.plots[self.victim].open(state) == choice[-1]
            state.push(Dodge(self) if right else Last(self))


@dataclass(frozen=True, slots=True)
class Last(Listed):
    """Keeps the leader asked, so that undo has something to refuse."""

    guess: Guess

    def seats(self, state):
        return (self.guess.leader,)

    def choices(self, state, seat):
        return ["bow", "shrug"]

    def apply(self, state, seat, choice):
        state.log("call", "T-3", choice=choice)


@dataclass(frozen=True, slots=True)
class Dodge(Listed):
    """Only a seat that holds a card of 4 or more may dodge, but every seat is asked."""

    guess: Guess

    def seats(self, state):
        return (self.guess.victim,)

    def choices(self, state, seat):
        return ["accept", *(["dodge"] if any(card >= "4" for card in state.hands[seat].open(state)) else [])]

    def apply(self, state, seat, choice):
        state.push(DodgeRoll(self.guess.leader, 1 if choice == "dodge" else 0))


@dataclass(frozen=True, slots=True)
class DodgeRoll(Chance):
    leader: str
    dice: int

    def roll(self, state):
        return Roll(("hit",) * 4 + ("dodged",) * 2, self.dice)

    def resolve(self, state, rolled):
        state.score[self.leader] += 0 if rolled.tally["dodged"] else 5


@dataclass(frozen=True, slots=True)
class EndRound(Action):
    def run(self, state):
        state.plots = {}
        if state.round == ROUNDS:
            for seat, hand in state.hands.items():
                state.score[seat] += sum(int(card[0]) for card in hand.open(state))
            best = max(state.score.values())
            state.finish(Result(tuple(seat for seat in state.score if state.score[seat] == best), "Done"))


class ToyRules(Rules):
    def __init__(self, seats=3):
        self.seats = tuple("abcdefgh"[:seats])

    def set_up(self):
        return Parlour(self.seats)

    def begin_turn(self, state):
        leader, victim = (self.seats[(state.round + n) % len(self.seats)] for n in (0, 1))
        state.round += 1
        state.push(Plot(), *map(Deal, self.seats), Guess(leader, victim), EndRound())

    def mask(self, state, seat):
        twin = state.copy()
        twin.deck = state.deck.masked(seat)
        twin.hands = {holder: hand.masked(seat) for holder, hand in state.hands.items()}
        twin.plots = {holder: plot.masked(seat) for holder, plot in state.plots.items()}
        return twin

    def dump(self, state):
        def shown(secret):
            return list(secret.value) if isinstance(secret.value, tuple) else secret.value

        hidden = {
            name: {seat: shown(held) for seat, held in getattr(state, name).items()} for name in ("hands", "plots")
        }
        return {"round": state.round, "score": dict(state.score), "deck": shown(state.deck), **hidden}

    def restore(self, data):
        state = Parlour(self.seats)
        state.round, state.score, state.deck = data["round"], dict(data["score"]), Secret((), tuple(data["deck"]))
        state.hands = {seat: Secret((seat,), tuple(cards)) for seat, cards in data["hands"].items()}
        return state

    def describe(self, event):
        return Line(f"{event.kind} {' '.join(event.facts.values())}", event.rule)
