"""What the `regular` bot would do next in a person's place."""

from random import Random

from counterfire.api.sitting import Sitting
from counterfire.engine import IllegalChoice, Json, Refusal
from counterfire.engine import view as views


def suggestion(sitting: Sitting, seat: str) -> Json:
    """One whole order, and what it does in words. Like the bot, it reads only the seat's view."""
    bot, choices = sitting.title.regular_bot(), list[str]()
    seen = views.view(sitting.match, seat)
    if not seen.asked:
        raise IllegalChoice(Refusal("There is nothing for you to decide now."))
    while not choices or seen.drafting:
        for choice in bot.choose(seen, Random(0)):
            choices.append(choice)
            if not (seen := views.preview(sitting.match, seat, choices)).drafting:
                break
    lines = [line.text for line in views.lines(sitting.match.rules, seen.events, seat)]
    notation = f"{', '.join(choices).capitalize()}."
    return {"choices": choices, "lines": [*(lines or [notation]), *(odds.title for odds in seen.odds)]}
