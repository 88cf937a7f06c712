"""Pages as a PDF. The libraries are slow to load and the browser edition lacks them, so import this only to use it."""

from functools import cache, lru_cache
from io import BytesIO

from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from counterfire.gamebase.printing.lettering import FONTS, left_of, printable
from counterfire.gamebase.printing.marks import Face, Group, Ink, Mark, Path, Text, channels
from counterfire.gamebase.printing.pages import Pages
from counterfire.gamebase.scene import Point

# Writing the compressed pages out as ASCII would make the file larger, and take a fifth of the time.
rl_config.useA85 = 0

_FAR = 30_000
"""No drawing reaches so far, in its own units."""
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")


def pdf(pages: Pages) -> bytes:
    # Without a first font of ours, the file would name Helvetica too. The library's types have that argument wrong.
    canvas = Canvas(file := BytesIO(), (pages.width, pages.height), initialFontName=_font("text"))  # type: ignore[arg-type]
    canvas.setTitle(pages.title)
    canvas.setAuthor("")
    canvas.setSubject("Print and play")
    canvas.setCreator("Counterfire")
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages.pages:
        canvas.transform(1, 0, 0, -1, 0, pages.height)
        _draw(canvas, page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@cache
def _font(face: Face) -> str:
    registerFont(TTFont(name := f"counterfire-{face}", FONTS / f"{face}.ttf"))
    return name


def _draw(canvas: Canvas, mark: Mark) -> None:
    if isinstance(mark, Path):
        _paint(canvas, mark)
    elif isinstance(mark, Text):
        _write(canvas, mark)
    else:
        canvas.addLiteral("q {:.4f} {:.4f} {:.4f} {:.4f} {:.2f} {:.2f} cm".format(*mark.matrix))
        if mark.window:
            canvas.addLiteral("0 0 {:.2f} {:.2f} re W n".format(*mark.window))
        _draw_parts(canvas, mark)
        canvas.addLiteral("Q")


def _draw_parts(canvas: Canvas, group: Group) -> None:
    name = f"shared{id(group)}"
    if not (group.shared and canvas.hasForm(name)):
        if group.shared:
            canvas.beginForm(name, -_FAR, -_FAR, _FAR, _FAR)
        for mark in group.marks:
            _draw(canvas, mark)
        if group.shared:
            canvas.endForm()
    if group.shared:
        canvas.doForm(name)


def _paint(canvas: Canvas, path: Path) -> None:
    """ReportLab's own paths cost several times as much as writing their operators."""
    ink = path.ink
    fill, stroke = (channels(colour or "#000000")[3] for colour in (ink.fill, ink.stroke))
    verb = ("B" if ink.stroke else "f") + "*" * ink.even_odd if ink.fill else "S"
    operators = f"q {_settings(ink)} {_operators(path.outline)} {verb} Q"
    if fill == stroke == 1:
        canvas.addLiteral(operators)
        return
    canvas.saveState()
    canvas.setFillAlpha(round(fill, 2))
    canvas.setStrokeAlpha(round(stroke, 2))
    canvas.addLiteral(operators)
    canvas.restoreState()


def _write(canvas: Canvas, text: Text) -> None:
    for halo in (True, False) if text.halo else (False,):
        canvas.addLiteral(f"q 1 G 1 j {text.size / 4:.2f} w 1 Tr" if halo else f"q {_rgb(text.colour)} rg")
        line = canvas.beginText()
        line.setFont(_font(text.face), text.size)
        line.setTextTransform(1, 0, 0, -1, left_of(text), text.y)
        line.textLine(printable(text.words))
        canvas.drawText(line)
        canvas.addLiteral("Q")


@lru_cache(maxsize=1024)
def _settings(ink: Ink) -> str:
    fill = f"{_rgb(ink.fill)} rg " if ink.fill else ""
    if not ink.stroke:
        return fill
    dashes = " ".join(f"{length:g}" for length in ink.dashes)
    ends = f"{_CAPS.index(ink.cap)} J {_JOINS.index(ink.join)} j"
    return f"{fill}{_rgb(ink.stroke)} RG {ink.width:g} w [{dashes}] 0 d {ends}"


@lru_cache(maxsize=1024)
def _rgb(colour: str) -> str:
    return "{:.3f} {:.3f} {:.3f}".format(*channels(colour))


@lru_cache(maxsize=1024)
def _operators(outline: str) -> str:
    parse_path(outline, pen := _Pen())
    return "\n".join(pen.operators)


class _Pen(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.operators: list[str] = []

    def _moveTo(self, at: Point) -> None:
        self.operators.append("{:.2f} {:.2f} m".format(*at))

    def _lineTo(self, at: Point) -> None:
        self.operators.append("{:.2f} {:.2f} l".format(*at))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.operators.append("{:.2f} {:.2f} {:.2f} {:.2f} {:.2f} {:.2f} c".format(*first, *second, *end))

    def _closePath(self) -> None:
        self.operators.append("h")
