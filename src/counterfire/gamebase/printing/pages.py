"""A printout, and its pages on a given paper."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from counterfire.gamebase.printing.blocks import Block, Room, Strip, stacked, typeset
from counterfire.gamebase.printing.lettering import RESPELLED, is_respelled, shrunk
from counterfire.gamebase.printing.marks import AMBER, BLACK, GREY, MM, Group, Mark, Text, moved, rule

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210 * MM, 297 * MM), "letter": (612, 792)}
MARGIN = 12 * MM
_FOOT = 20
_GUTTER = 12
_SMALLEST_TEXT = 7
_CARD_SCALES = (0.95, 0.9)


@dataclass(frozen=True)
class Section:
    """It begins a new page."""

    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    colour: str = AMBER
    columns: int = 1
    size: float = 10
    """Of its text."""
    one_sheet: bool = False
    """Its text is made smaller, within reason, until it all fits on one page."""
    cards: bool = False
    """It is drawn up to a tenth smaller, if that saves its second or third page."""


@dataclass(frozen=True)
class Printout:
    title: str
    game: str
    sections: Sequence[Section]


class Pages(NamedTuple):
    title: str
    width: float
    height: float
    pages: list[Group]


def lay_out(printout: Printout, paper: Paper) -> Pages:
    width, height = PAPERS[paper]
    room = Room(width - 2 * MARGIN, height - 2 * MARGIN - _FOOT, 0)
    bodies = [page for section in printout.sections for page in _fitted(section, room)]
    name, pages = f"{printout.game}: {printout.title}", []
    for number, body in enumerate(bodies, 1):
        foot = room.height + _FOOT - 1
        body.append(shrunk(Text(name, 0, foot, 7.5, "text", GREY), 0.8 * room.width))
        body.append(Text(f"Page {number} of {len(bodies)}", room.width, foot, 7.5, "text", GREY, 1))
        if any(is_respelled(text.words) for text in texts(body)):
            body.append(Text(RESPELLED, 0, foot - 9, 7.5, "bold"))
        pages.append(moved(body, MARGIN, MARGIN))
    return Pages(printout.title, width, height, pages)


def texts(marks: Iterable[Mark]) -> Iterator[Text]:
    for mark in marks:
        if isinstance(mark, Text):
            yield mark
        elif isinstance(mark, Group):
            yield from texts(mark.marks)


def _fitted(section: Section, room: Room) -> list[list[Mark]]:
    pages = smaller = _pages(section, room._replace(size=(size := section.size)))
    while section.one_sheet and len(smaller) == 2 and size > _SMALLEST_TEXT:
        smaller = _pages(section, room._replace(size=(size := size - 0.25)))
    for scale in _CARD_SCALES if section.cards and len(pages) in (2, 3) else ():
        fewer = _pages(section, Room(room.width / scale, room.height / scale, section.size))
        if len(fewer) < len(pages):
            return [[moved(page, 0, 0, scale)] for page in fewer]
    return pages if smaller[1:] else smaller


def _pages(section: Section, room: Room) -> list[list[Mark]]:
    top, pitch = _top(section, room.width), (room.width + _GUTTER) / section.columns
    column = room._replace(width=pitch - _GUTTER)
    strips = [strip for block in section.blocks for strip in block.strips(column)]
    pages: list[list[Mark]] = [list(top.marks)]
    for number, filled in enumerate(_columns(strips, column.height, [top.height] * section.columns)):
        page, place = divmod(number, section.columns)
        pages += [[]] * (page == len(pages))
        pages[page].append(moved(stacked(filled).marks, place * pitch, 0 if page else top.height))
    return pages


def _top(section: Section, width: float) -> Strip:
    if not section.title:
        return Strip(0, [])
    size = max(14, shrunk(Text(section.title, 0, 0, 28, "display"), width - 1).size)
    subtitle = typeset([(section.subtitle, "text")], 10.5, width, GREY) if section.subtitle else ()
    words = stacked([*typeset([(section.title, "display")], size, width), *subtitle])
    line = words.height + 4
    return Strip(line + 10, [*words.marks, rule(0, line, width, BLACK, 0.6), rule(0, line, 64, section.colour, 3)])


def _columns(strips: Sequence[Strip], height: float, taken: list[float]) -> list[list[Strip]]:
    """The first columns are shorter, by what the title has `taken`."""
    columns: list[list[Strip]] = [[]]
    left = height - taken[0]
    for run in _runs(strips):
        whole = stacked(run)._replace(gap=run[0].gap)
        if columns[-1] and whole.gap + whole.height > left:
            columns.append([run[0].head] if run[0].head else [])
            left = height - sum(taken[len(columns) - 1 : len(columns)]) - sum(own.height for own in columns[-1])
        if whole.height > left:
            # Not even an empty column holds it, so it is made smaller rather than cut off.
            whole = Strip(left, [moved(whole.marks, 0, 0, left / whole.height)])
        left -= whole.height + whole.gap * bool(columns[-1])
        columns[-1].append(whole)
    return columns


def _runs(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    run: list[Strip] = []
    for strip in strips:
        run.append(strip)
        if not strip.keep:
            yield run
            run = []
    yield from [run] * bool(run)
