"""A game's SVG art as flat marks, for paper.

It reads the SVG and the plain class rules that the games' own art uses. A gradient becomes its average colour, a
pattern the colour of its ground, and what fades away, such as a shadow, is left out.
"""

import pathlib
import re
from collections.abc import Iterable, Iterator
from functools import reduce
from math import cos, radians, sin
from typing import Self
from xml.etree.ElementTree import Element, fromstring

from counterfire.gamebase.printing.marks import Drawing, Group, Ink, Mark, Matrix, Path, channels, from_channels, moved
from counterfire.gamebase.scene import Shape

Style = dict[str, str]
Box = tuple[float, float, float, float]

_INHERITED = ("fill", "stroke", "color", "--")
"""How the names of those properties begin that a drawing's parts take from it."""
_CLASSES = re.compile(r"(\.[\w-]+)+")
_VARIABLE = re.compile(r"var\((--[\w-]+)(?:, *(.*))?\)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")


class Art:
    def __init__(self, svg: str, css: str, shading: bool = True) -> None:
        """Without `shading`, every part that has an opacity is left out."""
        self.parts = {part.attrib["id"]: part for part in fromstring(f"<a>{svg}</a>").iter() if "id" in part.attrib}
        self.rules = sorted(_rules(css), key=lambda rule: len(rule[0]))
        self.shading = shading
        self._symbols: dict[tuple[str, str, str], list[Mark]] = {}
        self._styles: dict[str, Style] = {}

    @classmethod
    def in_folder(cls, folder: pathlib.Path, more_styles: str = "", shading: bool = True) -> Self:
        """From a game's `art.svg` and `art.css`."""
        svg, css = ((folder / name).read_text(encoding="utf-8") for name in ("art.svg", "art.css"))
        return cls(svg, css + more_styles, shading)

    def symbol(self, id_: str, classes: str = "", colour: str = "") -> list[Mark]:
        """`colour` is for the parts that have none of their own."""
        if (key := (id_, classes, colour)) not in self._symbols:
            style = {"fill": colour or "none", "color": colour or "#000"} | self._style(classes)
            self._symbols[key] = self._marks(self.parts[id_], style) if id_ in self.parts else []
        return self._symbols[key]

    def shapes(self, shapes: Iterable[Shape], colour: str = "") -> list[Mark]:
        """A board's paths and symbols, without its texts."""
        marks: list[Mark] = []
        for shape in shapes:
            if shape.symbol and (parts := self.symbol(shape.symbol, shape.style, colour)):
                marks.append(Group(parts, _matrix("translate({} {}) rotate({})".format(*shape.at, shape.angle))))
            elif shape.path:
                marks += self._painted(shape.path, {"fill": "none"} | self._style(shape.style))
        return marks

    def box(self, id_: str, otherwise: Box = (-22, -16, 44, 32)) -> Box:
        given = self.parts[id_].get("data-box", "") if id_ in self.parts else ""
        x, y, width, height = map(float, given.split()) if given else otherwise
        return x, y, width, height

    def picture(self, id_: str, over: Iterable[Shape] = ()) -> Drawing:
        """A card's symbol with what is drawn over it, as far as the symbol's box reaches."""
        return framed([*self.symbol(id_), *self.shapes(over, "#000")], self.box(id_))

    def _style(self, classes: str) -> Style:
        if classes not in self._styles:
            own = set(classes.split())
            self._styles[classes] = {k: v for needed, style in self.rules if needed <= own for k, v in style.items()}
        return self._styles[classes]

    def _marks(self, part: Element, inherited: Style) -> list[Mark]:
        own = part.attrib | self._style(part.get("class", ""))
        style = inherited | {name: value for name, value in own.items() if name.startswith(_INHERITED)}
        if _settled(own.get("display", ""), style) == "none" or ("opacity" in own and not self.shading):
            return []
        style["opacity"] = str(float(inherited.get("opacity", 1)) * float(own.get("opacity", 1)))
        tag, transform = part.tag.rpartition("}")[2], part.get("transform", "")
        if tag == "use":
            marks = self._marks(self.parts[part.attrib["href"][1:]], style)
            transform += f"translate({part.get('x', 0)} {part.get('y', 0)})" * ("x" in own or "y" in own)
        elif tag == "g":
            marks = [mark for child in part for mark in self._marks(child, style)]
        else:
            marks = self._painted(_outline(tag, part), style)
        return [Group(marks, _matrix(transform))] if transform and marks else marks

    def _painted(self, outline: str, style: Style) -> list[Mark]:
        fill, stroke = (self._colour(paint, style) for paint in ("fill", "stroke"))
        if not (fill or stroke):
            return []
        width, *dashes = _numbers(f"{style.get('stroke-width', 1)} {style.get('stroke-dasharray', '')}")
        ends = style.get("stroke-linecap", "butt"), style.get("stroke-linejoin", "miter")
        return [Path(outline, Ink(fill, stroke, width, tuple(dashes), *ends, style.get("fill-rule") == "evenodd"))]

    def _colour(self, paint: str, style: Style) -> str:
        value = _settled(style.get(paint, "none"), style)
        if value == "currentColor":
            value = style["color"]
        if value == "none":
            return ""
        if value.startswith("url"):
            *colour, opacity = _flat(self.parts[re.sub(r'^url\("?#|"?\)$', "", value)])
        else:
            *colour, opacity = _channels(value)
        opacity *= float(style.get(f"{paint}-opacity", 1)) * float(style.get("opacity", 1))
        return from_channels([*colour, opacity]) if opacity else ""


def framed(marks: Iterable[Mark], box: Box) -> Drawing:
    return Drawing(box[2], box[3], [moved(marks, -box[0], -box[1])])


def turned(marks: Iterable[Mark], degrees: float) -> Group:
    return Group(tuple(marks), _matrix(f"rotate({degrees})"))


def _rules(css: str) -> Iterator[tuple[set[str], Style]]:
    """Those whose selectors are only classes. The rest are for the screen."""
    for selectors, body in re.findall(r"([^{}]+)\{([^{}]*)\}", re.sub(r"(?s)/\*.*?\*/", "", css)):
        style = {name: value.strip() for name, value in re.findall(r"([\w-]+):([^;]+)", body)}
        for selector in map(str.strip, [] if "(" in selectors else selectors.split(",")):
            if _CLASSES.fullmatch(selector):
                yield set(selector.split(".")[1:]), style


def _settled(value: str, style: Style) -> str:
    while variable := _VARIABLE.fullmatch(value):
        value = style.get(variable[1]) or variable[2] or "none"
    return value


def _channels(colour: str) -> tuple[float, ...]:
    return channels(colour if len(colour) > 5 else "#" + "".join(2 * digit for digit in colour[1:]))


def _flat(paint: Element) -> tuple[float, ...]:
    if paint.tag.endswith("pattern"):
        return _channels(paint[0].get("fill", "#0000"))
    stops = [(*_channels(own.get("stop-color", "#000"))[:3], float(own.get("stop-opacity", 1))) for own in paint]
    if not min(stop[3] for stop in stops):
        return 0, 0, 0, 0
    return tuple(sum(shares) / len(stops) for shares in zip(*stops, strict=True))


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _outline(tag: str, part: Element) -> str:
    def length(*names: str) -> float:
        return float(next((part.attrib[name] for name in names if name in part.attrib), 0))

    if tag == "path":
        return part.attrib["d"]
    if tag == "rect":
        x, y, width, height = map(length, ("x", "y", "width", "height"))
        r = min(length("rx"), width / 2, height / 2)
        wide, high, arc = width - 2 * r, height - 2 * r, f"a{r:g} {r:g} 0 0 1"
        sides = f"h{wide:g}{arc} {r:g} {r:g}v{high:g}{arc} {-r:g} {r:g}h{-wide:g}{arc} {-r:g} {-r:g}v{-high:g}"
        return f"M{x + r:g} {y:g}{sides}{arc} {r:g} {-r:g}z" if r else f"M{x:g} {y:g}h{wide:g}v{high:g}h{-wide:g}z"
    wide, high = length("rx", "r"), length("ry", "r")
    half = f"a{wide:g} {high:g} 0 1 0"
    return f"M{length('cx') - wide:g} {length('cy'):g}{half} {2 * wide:g} 0{half} {-2 * wide:g} 0z"


def _matrix(transform: str) -> Matrix:
    steps = re.findall(r"(\w+)\(([^)]*)\)", transform)
    return reduce(_product, (_step(name, _numbers(numbers)) for name, numbers in steps))


def _step(name: str, numbers: list[float]) -> Matrix:
    if name == "translate":
        return 1, 0, 0, 1, numbers[0], sum(numbers[1:])
    if name == "scale":
        return numbers[0], 0, 0, numbers[-1], 0, 0
    if name == "rotate":
        c, s, (x, y) = cos(radians(numbers[0])), sin(radians(numbers[0])), numbers[1:] or (0, 0)
        return c, s, -s, c, x - c * x + s * y, y - s * x - c * y
    a, b, c, d, e, f = numbers
    return a, b, c, d, e, f


def _product(outer: Matrix, inner: Matrix) -> Matrix:
    (a, b, c, d, e, f), (g, h, i, j, k, m) = outer, inner
    return a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f
