"""Filling in a game's odds page, below the web layer."""

from urllib.parse import parse_qsl

from counterfire.gamebase.odds_form import OddsForm


def answer(title, query):
    form = OddsForm(dict(parse_qsl(query)))
    found = title.odds_page(title.values(), form)
    assert form.faults == []
    return found


def table(found, heading):
    return next(odds.chances for odds in found.tables if odds.title.startswith(heading))
