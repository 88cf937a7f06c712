"""The table and the models, on paper."""

from functools import cache

from counterfire.gamebase.open_table import models
from counterfire.gamebase.open_table.painting import OPEN_TABLE
from counterfire.gamebase.printing.art import Art, framed, turned
from counterfire.gamebase.printing.marks import Drawing, Mark


@cache
def art() -> Art:
    styles = "".join((models.ART / name).read_text(encoding="utf-8") for name in ("paper.css", "models.css"))
    return Art(OPEN_TABLE.drawings(), styles)


def picture(name: str, nation: str) -> Drawing:
    """A model for a card, facing right."""
    return framed([turned(_model(name, nation), 90)], art().box(models.symbol(name, nation)))


def piece(name: str, nation: str, facing: int) -> Drawing:
    """A model for a plan of the table."""
    return framed([turned(_model(name, nation), facing)], (-32, -32, 64, 64))


def _model(name: str, nation: str) -> list[Mark]:
    hull, styles = models.symbol(name, nation), " ".join(models.styles(name, nation))
    return [mark for part in (hull, f"{hull}-turret") for mark in art().symbol(part, styles, "#6d7a78")]
