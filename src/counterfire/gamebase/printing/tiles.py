"""A map that is larger than a page, cut into pages that overlap a little."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import ceil

from counterfire.gamebase.printing.blocks import Room, Strip
from counterfire.gamebase.printing.marks import BLACK, GREY, MM, Drawing, Group, Ink, Mark, Text, box, moved

OVERLAP = 8 * MM
_CAPTION = 18


@dataclass(frozen=True)
class Tiles:
    drawing: Drawing
    scale: float
    """Points to a unit of the drawing."""

    def strips(self, room: Room) -> Iterator[Strip]:
        whole = self.scale * self.drawing.width - OVERLAP, self.scale * self.drawing.height - OVERLAP
        across = max(1, ceil(whole[0] / (room.width - OVERLAP)))
        down = max(1, ceil(whole[1] / (room.height - _CAPTION - OVERLAP)))
        # Equal shares, so that no page holds a mere sliver.
        wide, high = whole[0] / across, whole[1] / down
        frame = wide + OVERLAP, high + OVERLAP
        for y, x in product(range(down), range(across)):
            part = moved(self.drawing.marks, -x * wide, -y * high, self.scale)
            marks: list[Mark] = [
                Text(f"Map: row {y + 1} of {down}, column {x + 1} of {across}", 0, 11, 13, "display"),
                Text("Cut along the frame, and lay it over the pages before it.", room.width, 11, 8, "text", GREY, 1),
                moved([Group([part], window=frame), box(0, 0, *frame, Ink(stroke=BLACK, width=0.3))], 0, _CAPTION),
            ]
            yield Strip(room.height, marks)
