"""What a seat may know. Everything here starts from the masked state, so it cannot leak."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from counterfire.engine import flow
from counterfire.engine.errors import Refusal
from counterfire.engine.events import Event, Line
from counterfire.engine.match import Match
from counterfire.engine.odds import Odds
from counterfire.engine.rules import Rules
from counterfire.engine.state import Hidden, Json
from counterfire.engine.steps import S


@dataclass(frozen=True, slots=True)
class View(Generic[S]):
    """A position as one seat sees it, perhaps after some choices that have not been played."""

    state: S
    seat: str | None
    events: tuple[Event, ...] = ()
    refusal: Refusal | None = None
    drafting: bool = False
    """The choices so far are the start of an order that needs more."""
    in_the_dark: bool = False
    """What follows depends on a secret, so the preview stops here."""
    from_the_top: bool = False
    """The draft began between orders, so the player may drop it and begin another."""

    @property
    def asked(self) -> bool:
        question = flow.decision(self.state)
        return bool(question and not self.in_the_dark and self.seat in question.seats(self.state))

    @property
    def choices(self) -> list[str]:
        question = flow.decision(self.state)
        return question.choices(self.state, self.seat) if question and self.seat and self.asked else []

    @property
    def prompt(self) -> str:
        question = flow.decision(self.state)
        return question.prompt(self.state, self.seat) if question and self.seat and self.asked else ""

    @property
    def odds(self) -> Sequence[Odds]:
        return self.state.steps[-1].odds(self.state) if self.state.steps and not self.in_the_dark else ()


def view(match: Match[S], seat: str | None) -> View[S]:
    return View(match.rules.mask(match.state, seat), seat)


def preview(match: Match[S], seat: str, choices: Sequence[str]) -> View[S]:
    """What would follow these choices, up to the next roll, secret or turn. It stops at a refused choice."""
    state = match.rules.mask(match.state, seat)
    drafting = in_the_dark = False
    from_the_top = not ((question := flow.decision(state)) and question.drafting)
    refusal = None
    for choice in choices:
        if in_the_dark:
            refusal = Refusal("What follows depends on something that you cannot see; give the order so far first.")
        if refusal := refusal or flow.refusal(state, seat, choice):
            break
        before = state.copy()
        before.logged = state.logged.copy()
        try:
            flow.answer(state, seat, choice)
            drafting, _ = flow.run_on(state, seat)
        except Hidden:
            state, drafting, in_the_dark = before, False, True
    events = tuple(event for event in state.events if event.shown_to(seat))
    return View(state, seat, events, refusal, drafting, in_the_dark, from_the_top)


def keeps_secrets(match: Match[S]) -> bool:
    """Whether the position or its history holds anything that not everyone may see."""
    rules = match.rules
    hidden_now = rules.dump(rules.mask(match.state, None)) != rules.dump(match.state)
    return hidden_now or any(event.seen_by is not None for row in match.rows for event in row.events)


def as_json(rules: Rules[S], seen: View[S]) -> Json:
    question = flow.decision(seen.state)
    result = seen.state.result
    return {
        "seat": seen.seat,
        "waiting": list(question.seats(seen.state)) if question and not seen.in_the_dark else [],
        "prompt": seen.prompt,
        "choices": seen.choices,
        "odds": [
            {"title": odds.title, "chances": {name: str(chance) for name, chance in odds.chances.items()}}
            for odds in seen.odds
        ],
        "result": result and {"winners": list(result.winners), "text": result.text},
        "state": rules.dump(seen.state),
    }


def lines(rules: Rules[S], events: Iterable[Event], seat: str | None) -> list[Line]:
    """The events that this seat may see, in words."""
    return [_line(rules, event) for event in events if event.shown_to(seat)]


def _line(rules: Rules[S], event: Event) -> Line:
    try:
        return rules.describe(event)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        # A stored event may come from another release, or from an edited file. The log must still open.
        facts = ", ".join(f"{name} {value}" for name, value in event.facts.items())
        return Line(f"{event.kind}: {facts}", event.rule, event.dice)
