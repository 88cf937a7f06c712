"""The map, cut into pages that overlap a little."""

from math import ceil

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

OVERLAP = 8 * mm
CAPTION = 14
_FORM = "map"


def map_pages(drawing: Drawing, width: float, height: float) -> list["MapPage"]:
    """For a frame of this size, row by row."""
    height -= CAPTION
    across, down = (
        max(1, ceil((whole - OVERLAP) / (part - OVERLAP))) for whole, part in _spans(drawing, width, height)
    )
    return [MapPage(drawing, (width, height), (x, y), (across, down)) for y in range(down) for x in range(across)]


def _spans(drawing: Drawing, width: float, height: float) -> list[tuple[float, float]]:
    return [(drawing.width, width), (drawing.height, height)]


class MapPage(Flowable):
    def __init__(self, drawing: Drawing, room: tuple[float, float], tile: tuple[int, int], tiles: tuple[int, int]):
        super().__init__()
        self.drawing, self.tile, self.tiles = drawing, tile, tiles
        self.width, self.height = room[0], room[1] + CAPTION
        # Equal shares, so that no page holds a mere sliver.
        spans = zip(_spans(drawing, *room), tiles, strict=True)
        self.stride = [(whole - OVERLAP) / count for (whole, _), count in spans]

    def draw(self) -> None:
        canvas, (x, y), (across, down) = self.canv, self.tile, self.tiles
        if not canvas.hasForm(_FORM):
            canvas.beginForm(_FORM, 0, 0, self.drawing.width, self.drawing.height)
            renderPDF.draw(self.drawing, canvas, 0, 0)
            canvas.endForm()
        caption = f"Map: row {y + 1} of {down}, column {x + 1} of {across}."
        canvas.setFont("Helvetica", 8)
        canvas.drawString(0, self.height - 9, f"{caption} Cut along the frame, and lay it over the pages before it.")
        width, height = (stride + OVERLAP for stride in self.stride)
        top = self.height - CAPTION
        frame = canvas.beginPath()
        frame.rect(0, top - height, width, height)
        canvas.saveState()
        canvas.setLineWidth(0.2)
        canvas.clipPath(frame, stroke=1)
        canvas.translate(-x * self.stride[0], top - self.drawing.height + y * self.stride[1])
        canvas.doForm(_FORM)
        canvas.restoreState()
