"""The squadron log, to fill in by hand."""

from collections.abc import Iterator

from counterfire.gamebase.printing.blocks import Block, Grid, Heading, Paragraph
from counterfire.gamebase.printing.pages import Section
from counterfire.gamebase.wording import tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.state import AirAssaultState
from counterfire.games.air_assault.values import LEVELS

_DAYS_ACROSS = 7
_PILOTS, _AIRCRAFT = 10, 6
"""The blank lines in a campaign's log."""


def squadron_log(state: AirAssaultState) -> Section:
    setting = state.setting
    if not (situation := setting.situation):
        return Section("Squadron log", list(_of_mission(state)), names.target(state.values, setting.target))
    subtitle = f"{setting.campaign.name}, {situation.name}: {names.so(situation.so)} to begin with"
    return Section("Squadron log", list(_of_campaign(situation.days)), subtitle, one_sheet=True)


def _of_campaign(days: int) -> Iterator[Block]:
    for first in range(1, days + 1, _DAYS_ACROSS):
        heads = [f"Day {day}" for day in range(first, min(days + 1, first + _DAYS_ACROSS))]
        blank, shares = [""] * len(heads), [7 / len(heads)] * len(heads)
        totals = ("Special Condition", "Targets", "Option points left", "Victory points")
        yield Heading("The days")
        yield Grid(("", *heads), [(name, *blank) for name in totals], (1.7, *shares))
        yield Heading("Pilots, and their stress each evening")
        yield Grid(("Pilot", "Level", "XP", *heads), [("", "", "", *blank)] * _PILOTS, (2.2, 1.3, 1, *shares))
    yield Heading("Aircraft")
    yield Grid(("Aircraft", "Cost", "Damage"), [("", "", "")] * _AIRCRAFT, (2, 1, 7))


def _of_mission(state: AirAssaultState) -> Iterator[Block]:
    values, figures = state.values, state.figures
    flights, crews = [], []
    for aircraft in state.aircraft.values():
        name = values.pilots[aircraft.pilot].name if aircraft.pilot else "–"
        load = tally(values.weapons[id_].name for id_ in aircraft.load)
        flights.append((names.aircraft(values, aircraft.id), name, load, "", ""))
        if aircraft.pilot:
            crews.append((name, LEVELS[state.pilots[aircraft.pilot].level].capitalize(), "", "", ""))
    yield Heading("Aircraft")
    yield Grid(("Aircraft", "Pilot", "Load", "Spent", "Damage"), flights, (1.2, 1, 3, 2, 2))
    if crews:
        yield Heading("Pilots")
        yield Grid(("Pilot", "Level", "Stress", "XP", "Fate"), crews, (1.2, 1, 3, 2, 2))
    yield Heading("Over the target")
    caption = f"There is fuel for {figures.loiter_turns.value} turns, and for what scouts, cards and tanks add."
    turns = [*map(str, range(1, figures.most_turns.value + 1))]
    yield Paragraph(caption)
    columns = ("Turn", "Pop-ups and cover", "Destroyed", "Hits taken")
    yield Grid(columns, [(turn, "", "", "") for turn in turns], (0.5, 3, 3, 3))
    yield Heading("Debriefing")
    yield Grid(("Result", "Victory points", "Notes"), [("", "", "")], (2, 1, 4))
