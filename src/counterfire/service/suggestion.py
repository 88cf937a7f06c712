"""What the `veteran` bot would do next in a person's place, and why."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from counterfire.api.autoplay import whole_order
from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice, Json, Refusal
from counterfire.engine import view as views
from counterfire.engine.history import Row
from counterfire.files.records import Header
from counterfire.gamebase.bots.veteran import Veteran
from counterfire.gamebase.scene import Piece, Point, Scene, Shape
from counterfire.service.bots import wants_dice
from counterfire.service.screens import forecast


def from_record(header: Header, rows: Sequence[Row], seat: str) -> Json:
    if wants_dice(session := GameSession.resume(header, rows)):
        raise IllegalChoice(Refusal("The dice come first."))
    return suggestion(session, seat)


def suggestion(session: GameSession, seat: str) -> Json:
    """One whole order, and in words what it does and why. Like the bot, it reads only the seat's view."""
    if seat not in session.match.waiting:
        raise IllegalChoice(Refusal("There is nothing for you to decide now."))
    bot, reasons = Veteran(session.match.rules, session.title.adviser()), list[str]()

    def advise(seen: views.View[Any]) -> list[str]:
        advice = bot.advise(seen, Random(0))
        reasons.append(advice.reason)
        return advice.choices

    choices = whole_order(session, seat, advise)
    seen, reason = views.preview(session.match, seat, choices), reasons[0]
    scenes = [session.title.scene(views.preview(session.match, seat, choices[:n])) for n in range(len(choices) + 1)]
    lines = [line.text for line in views.lines(session.match.rules, seen.events, seat)]
    lines = lines or [f"{odds.title}." for odds in seen.odds] or [f"{', then '.join(_clicks(scenes, choices))}."]
    actors, ways = _marks(scenes)
    if ahead := forecast(session, seat, choices):
        lines, ways = [ahead.text], [ahead.way]
    if actors and not any(actor.card.title.partition(",")[0] in lines[0] for actor in actors):
        lines[0] = f"{', '.join(actor.card.title for actor in actors)}: {lines[0]}"
    # An arrow shows its own end.
    places = [] if any(way[1:] for way in ways) else list(_places(scenes, choices))
    return {
        "choices": choices,
        "lines": [*lines, f"Why: {reason}"],
        "actors": [own.id for own in actors],
        "ways": ways,
        "spots": [place.at for place in places if not place.path],
        "areas": [place.path for place in places if place.path],
    }


def _marks(scenes: list[Scene]) -> tuple[list[Piece], list[tuple[Point, ...]]]:
    """The pieces that act in an order, and the ways that they move and fire, from the scenes that it passes through."""
    moves = [effect for effect in scenes[-1].effects if effect.kind == "move"]
    marked = [piece for scene in scenes for piece in scene.pieces if {"selected", "aimed"} & {*piece.styles}]
    acting = {piece.id for piece in marked if "selected" in piece.styles} | {move.piece for move in moves}
    actors = [piece for piece in scenes[0].pieces if piece.id in acting]
    starts = {actor.id: () if "off-board" in actor.styles else (actor.at,) for actor in actors}
    ways = [tuple(dict.fromkeys((*starts[move.piece], *move.points))) for move in moves if move.piece in starts]
    target = next((piece for piece in reversed(marked) if "aimed" in piece.styles), None)
    return actors, ways + [(actor.at, target.at) for actor in actors if target]


def _places(scenes: list[Scene], choices: list[str]) -> Iterator[Shape]:
    """The points of the bare board, and the shapes on it, that a player would click for these choices."""
    for n, (scene, choice) in enumerate(zip(scenes, choices, strict=False)):
        if scene.tap and (point := re.fullmatch(scene.tap.drop.format(x="([0-9.]+)", y="([0-9.]+)"), choice)):
            yield Shape("", at=(float(point[1]) * scene.tap.scale, float(point[2]) * scene.tap.scale))
            continue
        for shape in (*scene.under, *scene.over):
            offered = list(shape.offer.choices) if shape.offer else []
            if offered and offered == choices[n : n + len(offered)]:
                yield shape
                break


def _clicks(scenes: list[Scene], choices: list[str]) -> Iterator[str]:
    """Name each choice by what a player would click for it or, if nothing carries it, by its notation."""
    for scene, choice in zip(scenes, choices, strict=False):
        named = [(piece.offer, piece.card.title) for piece in scene.pieces]
        named += [(shape.offer, shape.title) for shape in (*scene.under, *scene.over)]
        named += [(button.offer, button.label) for button in scene.buttons]
        yield next((name for offer, name in named if name and offer and offer.choices == (choice,)), choice)
