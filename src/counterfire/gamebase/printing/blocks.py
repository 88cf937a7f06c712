"""What a printout is made of: headings, paragraphs, tables, boxes to tick and drawings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from counterfire.gamebase.printing.lettering import Run, lines, width_of
from counterfire.gamebase.printing.marks import BLACK, GREY, RULED, Drawing, Face, Ink, Mark, Text, box, moved, rule

LEADING = 1.25
SHORT_TABLE = 8
"""A table of up to so many rows is not split between pages."""


class Room(NamedTuple):
    """An empty column of a page, and the size of its text."""

    width: float
    height: float
    size: float


class Strip(NamedTuple):
    """A line, a row or the like, which is never split between pages."""

    height: float
    marks: Sequence[Mark]
    gap: float = 0
    """The space above it, unless it is at the top of a column."""
    keep: bool = False
    """It stays with the next."""
    head: "Strip | None" = None
    """What is repeated above it, if it is at the top of a column."""


class Block(Protocol):
    def strips(self, room: Room) -> Iterable[Strip]: ...


def stacked(strips: Iterable[Strip]) -> Strip:
    marks: list[Mark] = []
    top = 0.0
    for strip in strips:
        top += strip.gap * bool(marks)
        marks.append(moved(strip.marks, 0, top))
        top += strip.height
    return Strip(top, marks)


def typeset(runs: Iterable[Run], size: float, width: float, colour: str = BLACK) -> Iterator[Strip]:
    for line in lines(runs, size, width):
        marks, x = [], 0.0
        for words, face in line:
            marks.append(Text(words, x, 0.92 * size, size, face, colour))
            x += width_of(words, size, face)
        yield Strip(LEADING * size, marks)


@dataclass(frozen=True)
class Heading:
    text: str
    colour: str = BLACK

    def strips(self, room: Room) -> Iterator[Strip]:
        words = stacked(typeset([(self.text, "display")], 1.5 * room.size, room.width, self.colour))
        yield words._replace(gap=1.1 * room.size, keep=True)


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""
    """Words in bold that begin it."""
    note: bool = False
    """It is small and grey."""

    def strips(self, room: Room) -> Iterator[Strip]:
        size, colour = (0.85 * room.size, GREY) if self.note else (room.size, BLACK)
        lead = self.lead and f"{self.lead} "
        for part in filter(str.strip, self.text.splitlines()):
            first, *rest = typeset([(lead, "bold"), (part, "text")], size, room.width, colour)
            yield first._replace(gap=(0.7 if self.note else 0.35) * size, keep=bool(rest))
            yield from rest
            lead = ""


@dataclass(frozen=True)
class Grid:
    """A table."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    shares: Sequence[float] = ()
    """The columns' widths. With these it is a form to fill in, with tall cells and lines between them."""
    bold: Sequence[int] = (0,)
    """The columns that are in bold."""

    def strips(self, room: Room) -> Iterator[Strip]:
        size = 0.88 * room.size
        widths = self._widths(room.width, size)
        head = self._row(self.columns, widths, size, head=True)
        if any(self.columns):
            yield head._replace(gap=0.7 * size, keep=True)
        for number, row in enumerate(self.rows, 1):
            keep = number < len(self.rows) <= SHORT_TABLE
            yield self._row(row, widths, size)._replace(keep=keep, head=head if any(self.columns) else None)

    def _widths(self, whole: float, size: float) -> list[float]:
        """Each column has room for its longest word, and the rest goes to those with the longest lines."""
        if self.shares:
            return [whole * share / sum(self.shares) for share in self.shares]
        least, most = [], []
        for index, (name, *cells) in enumerate(zip(self.columns, *self.rows, strict=True)):
            face: Face = "bold" if index in self.bold else "text"
            words = [width_of(word, size, face) for cell in cells for word in cell.split(" ")]
            words += [width_of(word, size, "bold") for word in name.split(" ")]
            least.append(min(max(words), whole / 3) + size)
            longest = max([width_of(name, size, "bold"), *(width_of(cell, size, face) for cell in cells)])
            most.append(max(least[-1], min(longest, whole) + size))
        if sum(least) >= whole:
            return [whole * width / sum(least) for width in least]
        if sum(most) <= whole:
            # Columns that are far apart are hard to read across, so the last takes most of what is spare.
            widths = [width + min(3 * size, (whole - sum(most)) / len(most)) for width in most[:-1]]
            return [*widths, whole - sum(widths)]
        share = (whole - sum(least)) / (sum(most) - sum(least))
        return [low + share * (high - low) for low, high in zip(least, most, strict=True)]

    def _row(self, cells: Sequence[str], widths: Sequence[float], size: float, head: bool = False) -> Strip:
        marks: list[Mark] = []
        x, height, inset = 0.0, 2.3 * size * bool(self.shares and not head), 0.3 * size * bool(self.shares)
        for index, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            face: Face = "bold" if head or index in self.bold else "text"
            words = stacked(typeset([(cell, face)], size, width - 0.6 * size, GREY if head else BLACK))
            marks.append(moved(words.marks, x + inset, 0.55 * size if inset and not head else 0.2 * size))
            x, height = x + width, max(height, words.height + (0.9 if inset and not head else 0.35) * size)
        if self.shares and not head:
            marks += (box(sum(widths[:at]), 0, width, height, Ink(stroke=RULED)) for at, width in enumerate(widths))
        return Strip(height, [*marks, rule(0, height, x, BLACK, 0.7) if head else rule(0, height, x)])


@dataclass(frozen=True)
class Boxes:
    """Boxes to cross off, each with its label in it."""

    caption: str
    labels: Sequence[str]

    def strips(self, room: Room) -> Iterator[Strip]:
        side, pitch = 1.5 * room.size, 1.7 * room.size
        caption = stacked(typeset([(self.caption, "bold")], 0.88 * room.size, room.width))
        yield caption._replace(gap=0.35 * room.size, keep=True)
        across = max(1, int(room.width // pitch))
        for first in range(0, len(self.labels), across):
            marks: list[Mark] = []
            for index, label in enumerate(self.labels[first : first + across]):
                marks.append(box(index * pitch, 1, side, side, Ink(stroke=BLACK, width=0.6)))
                marks.append(Text(label, index * pitch + side / 2, 1 + 0.68 * side, side / 2, "text", GREY, 0.5))
            yield Strip(pitch, marks)


@dataclass(frozen=True)
class Together:
    """Blocks that stay on one page."""

    blocks: Sequence[Block]

    def strips(self, room: Room) -> Iterator[Strip]:
        strips = [strip for block in self.blocks for strip in block.strips(room)]
        yield stacked(strips)._replace(gap=strips[0].gap)


@dataclass(frozen=True)
class Figure:
    """Drawings side by side, as wide as the column, and no higher than this."""

    drawings: Sequence[Drawing]
    highest: float

    def strips(self, room: Room) -> Iterator[Strip]:
        pitch = (room.width + room.size) / len(self.drawings)
        width = pitch - room.size
        height = min(self.highest, max(width * own.height / own.width for own in self.drawings))
        marks = [own.fitted(index * pitch, 0, width, height) for index, own in enumerate(self.drawings)]
        yield Strip(height + 0.5 * room.size, marks, 0.8 * room.size)
