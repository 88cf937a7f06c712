"""What the `veteran` bot would do next in a person's place, and why."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from random import Random
from typing import Any

from counterfire.api.autoplay import whole_order
from counterfire.api.session import GameSession
from counterfire.engine import IllegalChoice, Json, Refusal
from counterfire.engine import view as views
from counterfire.engine.history import Row
from counterfire.files.records import Header
from counterfire.gamebase.bots.veteran import Veteran
from counterfire.gamebase.scene import Drag, Offer, Piece, Point, Scene, Shape
from counterfire.service.bots import wants_dice
from counterfire.service.screens import forecast

MOST_LINES = 3
"""Of what the log would tell after a button."""
MOST_AHEAD = 4
"""Orders that are tried, to find what dice are taken up for."""
_INCHES = "([0-9.]+)"

Marks = tuple[list[Piece], list[Piece], list[tuple[Point, ...]]]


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
    choices += _sequel(session, seat, advise, choices)
    said = told(session, seat, choices, reasons[0])
    if not said["heaps"] or said["actors"] or said["spots"]:
        return said
    # Taking up dice changes nothing on the board, so the board shows what they are wanted for.
    actors, targets, ways = _marks_ahead(session, seat, advise, choices)
    *lines, why = said["lines"]
    if actors or targets:
        lines.append(
            f"Next comes {f'an order for {_listed(actors)}' if actors else f'an attack on {_listed(targets)}'}."
        )
    marks = {"actors": [own.id for own in actors], "ways": ways, "spots": _unled(actors, targets)}
    return said | marks | {"lines": [*lines, why]}


def _marks_ahead(
    session: GameSession, seat: str, advise: Callable[[views.View[Any]], list[str]], given: list[str]
) -> Marks:
    """Those of the first order after this one that has any, if no roll or secret comes between."""
    for _ in range(MOST_AHEAD):
        if not views.preview(session.match, seat, given).asked:
            break
        start, given = len(given), [*given, *whole_order(session, seat, advise, after=given)]
        stages = (views.preview(session.match, seat, given[:n]) for n in range(start, len(given) + 1))
        if any(marks := _marks([session.title.scene(stage) for stage in stages], seat)):
            return marks
    return [], [], []


def _unled(actors: list[Piece], targets: list[Piece]) -> list[Point]:
    """An attack from off the board has no arrow to show its target."""
    return [] if actors else [target.at for target in targets]


def _sequel(
    session: GameSession, seat: str, advise: Callable[[views.View[Any]], list[str]], choices: list[str]
) -> list[str]:
    """The next choice too, if the screen offers the last only together with it, as it does Fire with its target."""
    offers = session.title.scene(views.preview(session.match, seat, choices[:-1])).offers()
    sequels = [list(offer.choices[1:]) for offer in offers if offer.choices[0] == choices[-1]]
    if {len(each) for each in sequels} != {1} or not (seen := views.preview(session.match, seat, choices)).asked:
        return []
    return sequel if (sequel := advise(seen)[:1]) in sequels else []


def told(session: GameSession, seat: str, choices: list[str], reason: str) -> Json:
    """An order in words, and its marks on the board."""
    stages = [views.preview(session.match, seat, choices[:n]) for n in range(len(choices) + 1)]
    scenes = [session.title.scene(stage) for stage in stages]
    actors, targets, ways = _marks(scenes, seat)
    logged = [line.text for line in views.lines(session.match.rules, stages[-1].events, seat)]
    first = "".join(logged[:1])
    if ahead := forecast(session, seat, choices):
        lines, ways = [ahead.text], [ahead.way] * bool(ahead.way)
    elif not choices[1:] and not _names(first, actors) and (pressed := _pressed(scenes[0], choices[0])):
        # The log may tell only what follows, such as the rest of an enemy's move.
        lines = [f"Choose “{pressed}”.", *logged[:MOST_LINES]]
    elif actors and targets and not _names(first, targets):
        lines = [f"{_listed(actors)} {'attack' if actors[1:] else 'attacks'} {_listed(targets)}.", *logged]
    elif logged and (not choices[1:] or not actors or _names(first, actors)):
        lines = logged
    elif (clicks := list(_clicks(scenes, choices))) and choices[1:] and (targets or {*clicks} & {*choices}):
        # The prompt of an order that awaits its last click sums the order up.
        lines = [stages[-2].prompt]
    else:
        picked = [click for click in clicks if click not in (actor.card.title for actor in actors)]
        lines = [f"Choose {', then '.join(f'“{click}”' for click in picked or clicks)}."]
    if actors and not _names(lines[0], actors):
        lines[0] = f"{_listed(actors)}: {lines[0]}"
    # An arrow shows its own end.
    places = [] if any(way[1:] for way in ways) else list(_places(scenes, choices))
    return {
        "choices": choices,
        "lines": [*_once_each(lines), f"Why: {reason}"],
        "actors": [own.id for own in actors],
        "ways": ways,
        "spots": [place.at for place in places if not place.path] or _unled(actors, targets),
        "areas": [place.path for place in places if place.path],
        "heaps": _heaps_taken(scenes[0], scenes[-1], seat),
    }


def _heaps_taken(before: Scene, after: Scene, seat: str) -> list[str]:
    """The names of the heaps in the seat's tray that an order takes dice from."""
    had, left = (
        {
            heap.name: len(heap.dice)
            for tray in scene.trays
            if tray.seat == seat
            for heap in tray.heaps
            if not heap.in_hand
        }
        for scene in (before, after)
    )
    return [name for name, dice in had.items() if left.get(name, 0) < dice]


def _once_each(lines: list[str]) -> Iterator[str]:
    """Several units of one kind may do the same thing, one after another."""
    for line, run in groupby(lines):
        count = len(list(run))
        yield f"{line.removesuffix('.')} ({count} times)." if count > 1 else line


def _names(words: str, pieces: list[Piece]) -> bool:
    return any(piece.card.title.partition(",")[0] in words for piece in pieces)


def _listed(pieces: list[Piece]) -> str:
    *others, last = dict.fromkeys(piece.card.title for piece in pieces)
    return f"{', '.join(others)} and {last}" if others else last


def _marks(scenes: list[Scene], seat: str) -> Marks:
    """The pieces that act in an order, their targets, and the ways that they move and fire."""
    moves = [effect for effect in scenes[-1].effects if effect.kind == "move"]
    held = [{piece.id for piece in scene.pieces if "selected" in piece.styles} for scene in scenes]
    # The last scene may already have the next piece in hand.
    acting = (set[str]().union(*held[:-1]) or held[-1]) | {move.piece for move in moves}
    actors = [piece for piece in scenes[0].pieces if piece.id in acting and piece.seat == seat]
    starts = {actor.id: () if "off-board" in actor.styles else (actor.at,) for actor in actors}
    ways = [tuple(dict.fromkeys((*starts[move.piece], *move.points))) for move in moves if move.piece in starts]
    aimed = ([piece for piece in scene.pieces if "aimed" in piece.styles] for scene in reversed(scenes))
    targets = next((pieces for pieces in aimed if pieces), [])
    return actors, targets, ways + [(actor.at, target.at) for actor in actors for target in targets]


def _places(scenes: list[Scene], choices: list[str]) -> Iterator[Shape]:
    """The points of the bare board, and the shapes on it, that a player would click for these choices."""
    for n, (scene, choice) in enumerate(zip(scenes, choices, strict=False)):
        drags = filter(None, (scene.tap, *(piece.drag for piece in scene.pieces)))
        if at := next(filter(None, (_dropped_at(drag, choice) for drag in drags)), None):
            yield Shape("", at=at)
            continue
        for shape in (*scene.under, *scene.over):
            offered = list(shape.offer.choices) if shape.offer else []
            if offered and offered == choices[n : n + len(offered)]:
                yield shape
                break


def _dropped_at(drag: Drag, choice: str) -> Point | None:
    point = re.fullmatch(re.escape(drag.drop).replace(r"\{x\}", _INCHES).replace(r"\{y\}", _INCHES), choice)
    return (float(point[1]) * drag.scale, float(point[2]) * drag.scale) if point else None


def _buttons(scene: Scene) -> Iterator[tuple[Offer, str]]:
    """A button on a sheet's card is named with the card. A panel's buttons are switches, which the log tells better."""
    yield from ((button.offer, button.label) for button in scene.buttons)
    for card in (card for sheet in scene.sheets for card in sheet.cards):
        yield from ((button.offer, f"{card.title}: {button.label}") for button in card.buttons)


def _pressed(scene: Scene, choice: str) -> str:
    return next((name for offer, name in _buttons(scene) if offer.choices == (choice,)), "")


def _clicks(scenes: list[Scene], choices: list[str]) -> Iterator[str]:
    """Name each run of a choice by what a player would click for it or, if nothing carries it, by its notation."""
    for choice, run in groupby(zip(scenes, choices, strict=False), key=itemgetter(1)):
        (scene, _), *again = run
        named: list[tuple[Offer | None, str]] = [*_buttons(scene)]
        named += [(piece.offer, piece.card.title) for piece in scene.pieces]
        named += [(shape.offer, shape.title) for shape in (*scene.under, *scene.over)]
        carriers = [(len(offer.choices), name) for offer, name in named if name and offer and choice in offer.choices]
        _, name = min(carriers, key=itemgetter(0), default=(0, choice))
        yield f"{len(again) + 1} × {name}" if again else name
