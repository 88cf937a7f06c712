"""Cards and counters to cut out. They touch, so that one cut serves two."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from counterfire.gamebase.printing.blocks import Block, Paragraph, Room, Strip, stacked, typeset
from counterfire.gamebase.printing.lettering import shrunk, width_of
from counterfire.gamebase.printing.marks import BLACK, GREY, RULED, Drawing, Ink, Mark, Text, box, moved, rule, tint
from counterfire.gamebase.scene import Fact

_INSET = 8
_SIZE = 8
_CUT = Ink(stroke="#8b908d", width=0.4, dashes=(3, 2))


@dataclass(frozen=True)
class PrintedCard:
    title: str
    subtitle: str
    picture: Drawing
    colour: str
    figures: Sequence[Sequence[Fact]] = ()
    """Rows of large figures, each over its label."""
    facts: Sequence[Fact] = ()
    more: Sequence[Block] = ()
    corner: str = ""
    """A few letters beside the title, such as how many there are."""
    source: str = ""
    """Of the figures that are not among its facts."""

    def face(self, width: float, picture_height: float) -> Strip:
        strips = [self._top(width), Strip(picture_height, [self.picture.fitted(0, 0, width, picture_height)], 3)]
        strips += (self._row(row, width) for row in self.figures if row)
        blocks = [*(Paragraph(fact.value, fact.label and f"{fact.label}:") for fact in self.facts), *self.more]
        return stacked([*strips, *(strip for block in blocks for strip in block.strips(Room(width, 0, _SIZE)))])

    @property
    def has_house_values(self) -> bool:
        return "house" in {self.source, *(fact.source for facts in (*self.figures, self.facts) for fact in facts)}

    def _top(self, width: float) -> Strip:
        beside = width - width_of(f" {self.corner}", 14, "display")
        size = max(10, shrunk(Text(self.title, 0, 0, 14, "display"), beside - 1).size)
        title = stacked(typeset([(self.title, "display")], size, beside))
        title = title._replace(height=max(title.height, 17))
        top = stacked([title, *typeset([(self.subtitle, "text")], 7.5, width, GREY)])
        corner = Text(self.corner, width, 13, 14, "display", self.colour, 1)
        return Strip(top.height + 3, [*top.marks, corner, rule(0, top.height + 2, width, self.colour, 1.4)])

    def _row(self, row: Sequence[Fact], width: float) -> Strip:
        pitch = (width + 2) / len(row)
        marks: list[Mark] = []
        for index, fact in enumerate(row):
            middle = (index + 0.5) * pitch - 1
            marks.append(box(index * pitch, 0, pitch - 2, 25, Ink(tint(self.colour, 0.08))))
            marks.append(shrunk(Text(fact.value, middle, 14, 14, "display", BLACK, 0.5), pitch - 4))
            marks.append(shrunk(Text(fact.label, middle, 22, 6.8, "text", GREY, 0.5), pitch - 3))
        return Strip(25, marks, 2)


@dataclass(frozen=True)
class Deck:
    """All its cards are the size that the fullest needs."""

    cards: Sequence[PrintedCard]
    across: int = 3
    picture_height: float = 56

    def strips(self, room: Room) -> Iterator[Strip]:
        width = room.width / self.across
        faces = [card.face(width - 2 * _INSET, self.picture_height) for card in self.cards]
        footnote = 7 * any(card.has_house_values for card in self.cards)
        height = max((face.height for face in faces), default=0) + 2 * _INSET + footnote - 3
        for first in range(0, len(faces), self.across):
            marks: list[Mark] = []
            for index in range(first, min(len(faces), first + self.across)):
                x = (index - first) * width
                marks += [box(x, 0, width, height, _CUT), moved(faces[index].marks, x + _INSET, _INSET - 3)]
                if self.cards[index].has_house_values:
                    marks.append(Text("Has house values", x + width - _INSET, height - 5, 6, "text", GREY, 1))
            yield Strip(height, marks, room.size * (not first))


@dataclass(frozen=True)
class Counters:
    """Square drawings, each printed with this side."""

    faces: Sequence[Drawing]
    side: float

    def strips(self, room: Room) -> Iterator[Strip]:
        across = int(room.width // self.side)
        for first in range(0, len(self.faces), across):
            marks: list[Mark] = []
            for index, face in enumerate(self.faces[first : first + across]):
                place = (index * self.side, 0, self.side, self.side)
                marks += [face.fitted(*place), box(*place, Ink(stroke=RULED))]
            yield Strip(self.side, marks, room.size * (not first))
