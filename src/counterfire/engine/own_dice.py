"""Players' own dice. A roll becomes a question, so what was typed is a choice in the record like any other."""

from counterfire.engine.chance import Roll, Rolled
from counterfire.engine.errors import Refusal
from counterfire.engine.steps import Chance, Decision, S
from counterfire.engine.values import immutable

ROLLED = "rolled"
ROLL_FOR_ME = "roll-for-me"


def typed_in(choice: str) -> tuple[int, ...]:
    """The faces in a choice such as "rolled 3 5". A stored choice may have been edited, so other words are skipped."""
    verb, *faces = choice.split(" ")
    return tuple(int(face) for face in faces if face.isdecimal()) if verb == ROLLED else ()


def ask(state: S, step: Chance[S], acting: str, typed_by: tuple[str, ...]) -> bool:
    """Ask the acting seat to type this roll or, between orders, the first seat that has its own dice.

    Returns False if nobody is asked, and the seed must roll.
    """
    seat, read_before = acting or typed_by[0], len(state.consulted)
    roll = step.roll(state)
    # Asking for a roll that depends on a secret would give the secret away.
    secret = len(state.consulted) > read_before or any(holders and seat not in holders for holders in state.consulted)
    if secret or seat not in typed_by or not (roll.by_hand and roll.dice):
        return False
    state.push(TypeDice(seat, roll))
    return True


@immutable
class TypeDice(Decision[S]):
    """Asks for the faces of a roll. The chance step that needs them is just below it on the stack."""

    seat: str
    roll: Roll

    @property
    def sides(self) -> int:
        return len(self.roll.classes)

    def seats(self, state: S) -> tuple[str, ...]:
        return (self.seat,)

    def prompt(self, state: S, seat: str) -> str:
        dice = "1 die" if self.roll.dice == 1 else f"{self.roll.dice} dice"
        return f"Roll {dice} with {self.sides} sides, and enter the result."

    def choices(self, state: S, seat: str) -> list[str]:
        alike = (f"{ROLLED}{f' {face}' * self.roll.dice}" for face in range(1, self.sides + 1))
        return [ROLL_FOR_ME, *alike]

    def refusal(self, state: S, seat: str, choice: str) -> Refusal | None:
        verb, *faces = choice.split(" ")
        known = {str(face) for face in range(1, self.sides + 1)}
        if choice == ROLL_FOR_ME or (verb == ROLLED and len(faces) == self.roll.dice and known.issuperset(faces)):
            return None
        return Refusal(f"Enter {self.roll.dice} of the numbers 1 to {self.sides}.")

    def apply(self, state: S, seat: str, choice: str) -> None:
        step = state.steps.pop()
        assert isinstance(step, Chance)
        if choice == ROLL_FOR_ME:
            state.push(FromTheSeed(step))
            return
        # Nobody knew these faces before, so undo stops here as it does at a secret.
        state.consulted.append(())
        step.resolve(state, Rolled(self.roll, typed_in(choice)))


@immutable
class FromTheSeed(Chance[S]):
    step: Chance[S]

    def roll(self, state: S) -> Roll:
        return self.step.roll(state)._replace(by_hand=False)

    def resolve(self, state: S, rolled: Rolled) -> None:
        self.step.resolve(state, rolled)
