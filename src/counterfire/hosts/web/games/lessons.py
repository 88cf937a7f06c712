"""A guided lesson is an ordinary game, which the lobby leaves out of its lists. Each new one replaces the last."""

from contextlib import suppress

from counterfire.api.lessons import lessons
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.hosts.web.services import AllServices
from counterfire.service.club.members import Member
from counterfire.service.errors import NoSuchGame
from counterfire.service.invitations import Known, opened_by

_NOTE = "lesson"
TEACHER = "recruit"


def start(services: AllServices, member: Member | None, game: str) -> str:
    """Gives the pupil's link."""
    if not (lesson := lessons().get(game)):
        raise BadInput(unknown("lesson", game, lessons()))
    if earlier := services.notes.get(note := _note(member, game)):
        with suppress(NoSuchGame):
            services.store.remove(earlier)
    link = services.club.start(member, lesson.scenario, lesson.seat, TEACHER, seed=lesson.seed)
    services.notes.put(note, services.games.find(link).id)
    return link


def game_ids(services: AllServices) -> set[str]:
    """Everybody's."""
    return set(services.notes.all_of(_NOTE).values())


def begun(services: AllServices, member: Member | None) -> dict[str, Known]:
    """This pupil's unfinished lessons, by game."""
    noted = services.notes.all_of(_NOTE)
    ids = {noted[note]: game for game in lessons() if (note := _note(member, game)) in noted}
    found = opened_by(services.games, [member.link_to(own) if member else own for own in ids])
    return {ids[known.game.id]: known for known in found if not known.game.over}


def _note(member: Member | None, game: str) -> str:
    return f"{_NOTE} {game} {member.id if member else 'host'}"
