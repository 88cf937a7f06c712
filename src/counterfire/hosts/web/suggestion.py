"""What the `veteran` bot would do next in a person's place, and why."""

from collections.abc import Iterator
from random import Random

from counterfire.api.sitting import Sitting
from counterfire.engine import IllegalChoice, Json, Refusal
from counterfire.engine import view as views
from counterfire.gamebase.bots.veteran import Veteran


def suggestion(sitting: Sitting, seat: str) -> Json:
    """One whole order, and in words what it does and why. Like the bot, it reads only the seat's view."""
    bot, choices, reason = Veteran(sitting.match.rules, sitting.title.adviser()), list[str](), ""
    seen = views.view(sitting.match, seat)
    if not seen.asked:
        raise IllegalChoice(Refusal("There is nothing for you to decide now."))
    while not choices or seen.drafting:
        advice = bot.advise(seen, Random(0))
        reason = reason or advice.reason
        for choice in advice.choices:
            choices.append(choice)
            if not (seen := views.preview(sitting.match, seat, choices)).drafting:
                break
    lines = [line.text for line in views.lines(sitting.match.rules, seen.events, seat)]
    lines = lines or [f"{', then '.join(_clicks(sitting, seat, choices))}."]
    return {"choices": choices, "lines": [*lines, *(odds.title for odds in seen.odds), f"Why: {reason}"]}


def _clicks(sitting: Sitting, seat: str, choices: list[str]) -> Iterator[str]:
    """Each choice by the name of what a player would click for it or, failing that, in the notation."""
    for made, choice in enumerate(choices):
        scene = sitting.title.scene(views.preview(sitting.match, seat, choices[:made]))
        named = [(piece.offer, piece.card.title) for piece in scene.pieces]
        named += [(shape.offer, shape.title) for shape in (*scene.under, *scene.over)]
        named += [(button.offer, button.label) for button in scene.buttons]
        yield next((name for offer, name in named if name and offer and offer.choices == (choice,)), choice)
