"""An Ogre's record sheet: a box for each weapon and each tread unit (O-32, O-33)."""

from collections.abc import Sequence
from math import ceil

from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib import colors
from reportlab.platypus import Flowable, KeepTogether, Spacer

from counterfire.games.airstrike.printing.typeset import text
from counterfire.games.airstrike.state import Unit

BOX = 15
BOXES_ACROSS = 24


def record_sheet(ogre: Unit) -> Flowable:
    sheet = ogre.type
    parts: list[Flowable] = [text(f"{ogre.name}: size {sheet.size}, {ogre.points} points", "heading")]
    for name, weapon in sheet.weapons.items():
        figures = f"attack {weapon.attack}, range {weapon.range}, defence {weapon.defence}"
        parts += _row(f"{name.capitalize()}: {figures}", [""] * weapon.barrels)
        if weapon.shots and weapon.shots > weapon.barrels:
            parts += _row("Its missiles", [""] * weapon.shots)
    for move in range(sheet.move[0], 0, -1):
        treads = [left for left in range(sheet.treads, 0, -1) if ceil(left * sheet.move[0] / sheet.treads) == move]
        parts += _row(f"Treads left: move {move}", [str(left) for left in treads])
    return KeepTogether(parts)


def _row(caption: str, labels: Sequence[str]) -> list[Flowable]:
    lines = ceil(len(labels) / BOXES_ACROSS)
    boxes = Drawing(BOXES_ACROSS * (BOX + 2), lines * (BOX + 2))
    for index, label in enumerate(labels):
        x, y = index % BOXES_ACROSS * (BOX + 2), (lines - 1 - index // BOXES_ACROSS) * (BOX + 2)
        box = Rect(x, y, BOX, BOX)
        box.fillColor, box.strokeWidth = colors.white, 0.6
        boxes.add(box)
        boxes.add(String(x + BOX / 2, y + 5, label, fontName="Helvetica", fontSize=7, textAnchor="middle"))
    return [text(caption, "column"), boxes, Spacer(0, 3)]
