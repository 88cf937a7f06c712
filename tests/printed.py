"""A scenario's printed pages, and the words on them."""

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.gamebase.printing.pages import lay_out, texts


def started(scenario, **options):
    return GameSession.start(catalogue.find_scenario(str(scenario)), 0, options)


def printed(scenario, paper="a4", **options):
    session = started(scenario, **options)
    return lay_out(session.title.printout(session.match.state), paper)


def words(*pages):
    return " ".join(" ".join(text.words for text in texts(pages)).split())
