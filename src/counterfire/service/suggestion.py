"""What the `veteran` bot would do next in a person's place, and why."""

from collections.abc import Iterator, Sequence
from random import Random

from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice, Json, Refusal
from counterfire.engine import view as views
from counterfire.engine.history import Row
from counterfire.files.records import Header
from counterfire.gamebase.bots.veteran import Veteran
from counterfire.service.bots import wants_dice


def from_record(header: Header, rows: Sequence[Row], seat: str) -> Json:
    if wants_dice(session := GameSession.resume(header, rows)):
        raise IllegalChoice(Refusal("The dice come first."))
    return suggestion(session, seat)


def suggestion(session: GameSession, seat: str) -> Json:
    """One whole order, and in words what it does and why. Like the bot, it reads only the seat's view."""
    bot, choices, reason = Veteran(session.match.rules, session.title.adviser()), list[str](), ""
    seen = views.view(session.match, seat)
    if not seen.asked:
        raise IllegalChoice(Refusal("There is nothing for you to decide now."))
    while not choices or seen.drafting:
        advice = bot.advise(seen, Random(0))
        reason = reason or advice.reason
        for choice in advice.choices:
            choices.append(choice)
            if not (seen := views.preview(session.match, seat, choices)).drafting:
                break
    lines = [line.text for line in views.lines(session.match.rules, seen.events, seat)]
    lines = lines or [f"{', then '.join(_clicks(session, seat, choices))}."]
    return {"choices": choices, "lines": [*lines, *(odds.title for odds in seen.odds), f"Why: {reason}"]}


def _clicks(session: GameSession, seat: str, choices: list[str]) -> Iterator[str]:
    """Name each choice by what a player would click for it or, if nothing carries it, by its notation."""
    for made, choice in enumerate(choices):
        scene = session.title.scene(views.preview(session.match, seat, choices[:made]))
        named = [(piece.offer, piece.card.title) for piece in scene.pieces]
        named += [(shape.offer, shape.title) for shape in (*scene.under, *scene.over)]
        named += [(button.offer, button.label) for button in scene.buttons]
        yield next((name for offer, name in named if name and offer and offer.choices == (choice,)), choice)
