"""Text and tables on paper. Text is escaped here, since a paragraph takes markup."""

from collections.abc import Sequence
from xml.sax.saxutils import escape

from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, Table

from counterfire.games.airstrike.printing.letters import printable

_STYLES = {
    "title": ParagraphStyle("title", fontName="Helvetica-Bold", fontSize=22, leading=26, spaceAfter=6),
    "heading": ParagraphStyle(
        "heading", fontName="Helvetica-Bold", fontSize=12, leading=15, spaceBefore=9, spaceAfter=3, keepWithNext=1
    ),
    "body": ParagraphStyle("body", fontName="Helvetica", fontSize=9.5, leading=12.5, spaceAfter=5),
    "cell": ParagraphStyle("cell", fontName="Helvetica", fontSize=7.5, leading=9),
    "column": ParagraphStyle("column", fontName="Helvetica-Bold", fontSize=7.5, leading=9),
}
_LONGEST_CELL = 1500
"""A longer one might not fit on a page."""


def text(words: str, style: str = "body") -> Paragraph:
    return Paragraph(escape(printable(words)).replace("\n", "<br/>"), _STYLES[style])


def table(columns: Sequence[str], rows: Sequence[Sequence[str]], width: float) -> Table:
    """Each column is as wide as its longest cell deserves."""
    needs = [min(60, max(map(len, cells))) + 4 for cells in zip(columns, *rows, strict=True)]
    unit = min(5, width / sum(needs))
    body = [[text(printable(cell)[:_LONGEST_CELL].replace("\n", " "), "cell") for cell in row] for row in rows]
    drawn = Table([[text(name, "column") for name in columns], *body], [unit * need for need in needs], repeatRows=1)
    drawn.hAlign = "LEFT"
    everywhere = ((0, 0), (-1, -1))
    drawn.setStyle(
        [
            ("VALIGN", *everywhere, "TOP"),
            *[(f"{side}PADDING", *everywhere, 2) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")],
            ("LINEBELOW", (0, 0), (-1, 0), 0.6, colors.black),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), [colors.white, colors.whitesmoke]),
        ]
    )
    return drawn
