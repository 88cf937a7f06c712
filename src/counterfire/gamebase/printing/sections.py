"""The parts of a printout that every game has: its briefing, and its rules and tables for reference."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from counterfire.gamebase.printing.blocks import Block, Figure, Grid, Heading, Paragraph
from counterfire.gamebase.printing.marks import SEAT_COLOURS, Drawing
from counterfire.gamebase.printing.pages import Printout, Section
from counterfire.gamebase.title import Briefing, Table, Title

HOUSE_VALUES = Paragraph("A figure marked * is a house value.", note=True)
_ASIDES = re.compile(r" \((From [^)]*|.)\)")
"""Where a rule was found, and the sign that the screen has for a marker."""


def briefing(
    title: Title[Any],
    told: Briefing,
    sides: Mapping[str, Iterable[Block]],
    terms: Iterable[Block] = (),
    more: Iterable[Block] = (),
    pictures: Sequence[Drawing] = (),
) -> Section:
    """`terms` follow the story, each seat's own blocks follow its aim, and `more` follows the victory conditions."""
    blocks: list[Block] = [Figure(pictures, 64)] if pictures else []
    blocks += [Paragraph(told.text or told.summary), *terms]
    for number, seat in enumerate(told.seats):
        blocks += [Heading(seat.name, SEAT_COLOURS[number % len(SEAT_COLOURS)]), Paragraph(seat.aim)]
        blocks += sides.get(seat.id, ())
    if told.victory:
        blocks += [Heading("Victory"), Grid(("", ""), [(fact.label, fact.value) for fact in told.victory])]
    blocks += [*more, Paragraph(f"{title.credit} This is an unofficial fan work.", note=True)]
    return Section(told.title, blocks, f"{title.name} briefing", one_sheet=True)


def rules(title: Title[Any], topics: Mapping[str, str]) -> Iterator[Block]:
    """Under each heading, the rulebook's own words for the rules whose ids it lists."""
    known = {rule.id: rule for chapter in title.chapters() for rule in chapter.rules}
    for heading, ids in topics.items():
        yield Heading(heading)
        yield from (
            Paragraph(_ASIDES.sub("", known[id_].text), f"{known[id_].title.rstrip('.')}.") for id_ in ids.split()
        )


def tables(listed: Iterable[Table]) -> Iterator[Block]:
    for table in (table for table in listed if table.rows):
        cells = [[fact.value + "*" * (fact.source == "house") for fact in row] for row in table.rows]
        yield Heading(table.title)
        yield Grid([fact.label for fact in table.rows[0]], cells)


def printout_of(title: Title[Any], state: Any) -> Printout:
    return title.printout(state) or plain_printout(title, state)


def plain_printout(title: Title[Any], state: Any) -> Printout:
    """For a game that describes no printout of its own."""
    told = title.briefing(state)
    chapters = {chapter.title: " ".join(rule.id for rule in chapter.rules) for chapter in title.chapters()}
    reference = Section("Rules", list(rules(title, chapters)), title.name, columns=2, size=9)
    return Printout(told.title, title.name, [briefing(title, told, {}), *[reference] * bool(chapters)])
