"""Pages as SVG, for a browser to print. The classes of their text are in `client/pages/print/print.css`."""

from html import escape

from counterfire.gamebase.printing.lettering import left_of, printable
from counterfire.gamebase.printing.marks import MM, Group, Ink, Mark, Path, Text
from counterfire.gamebase.printing.pages import Pages

TRIM = 10 * MM
"""So much of each edge is left to the browser's own margin."""


def svg_pages(pages: Pages) -> list[str]:
    width, height = pages.width - 2 * TRIM, pages.height - 2 * TRIM - MM
    size = f'width="{width / MM:.2f}mm" height="{height / MM:.2f}mm"'
    view, writer = f'viewBox="{TRIM:.2f} {TRIM:.2f} {width:.2f} {height:.2f}"', _Writer()
    return [f"<svg {size} {view}>{writer.written(page)}</svg>" for page in pages.pages]


class _Writer:
    def __init__(self) -> None:
        self.shared: dict[int, str] = {}

    def written(self, mark: Mark) -> str:
        if isinstance(mark, Path):
            return f'<path d="{escape(mark.outline)}"{_attributes(mark.ink)}/>'
        if isinstance(mark, Text):
            return _text(mark)
        matrix = "matrix({:.4f} {:.4f} {:.4f} {:.4f} {:.2f} {:.2f})".format(*mark.matrix)
        return f'<g transform="{matrix}">{self._parts(mark)}</g>'

    def _parts(self, group: Group) -> str:
        if id(group) in self.shared:
            return f'<use href="#{self.shared[id(group)]}"/>'
        parts = "".join(map(self.written, group.marks))
        if group.window:
            parts = f'<svg width="{group.window[0]:.2f}" height="{group.window[1]:.2f}">{parts}</svg>'
        if group.shared:
            self.shared[id(group)] = f"shared-{len(self.shared)}"
            parts = f'<g id="{self.shared[id(group)]}">{parts}</g>'
        return parts


def _attributes(ink: Ink) -> str:
    fill = f' fill="{ink.fill or "none"}"' + ' fill-rule="evenodd"' * ink.even_odd
    if not ink.stroke:
        return fill
    dashes = f' stroke-dasharray="{" ".join(map(str, ink.dashes))}"' * bool(ink.dashes)
    ends = f'stroke-linecap="{ink.cap}" stroke-linejoin="{ink.join}"'
    return f'{fill} stroke="{ink.stroke}" stroke-width="{ink.width:g}" {ends}{dashes}'


def _text(text: Text) -> str:
    halo = f' stroke="#fff" stroke-width="{text.size / 4:.2f}"' * text.halo
    place = f'x="{left_of(text):.2f}" y="{text.y:.2f}" font-size="{text.size:.2f}"'
    return f'<text class="p-{text.face}" {place} fill="{text.colour}"{halo}>{escape(printable(text.words))}</text>'
