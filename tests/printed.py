"""A scenario's printed pages, and the words on them."""

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.gamebase.printing.pages import lay_out, texts
from counterfire.gamebase.printing.sections import printout_of


def started(scenario, **options):
    return GameSession.start(catalogue.find_scenario(str(scenario)), 0, options)


def printed(scenario, paper="a4", **options):
    session = started(scenario, **options)
    return lay_out(printout_of(session.title, session.match.state), paper)


def words(*pages):
    return " ".join(" ".join(text.words for text in texts(pages)).split())
