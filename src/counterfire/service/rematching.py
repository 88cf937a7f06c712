"""Starting a rematch: the same scenario and options, with the user's current corrections to the values."""

from contextlib import suppress
from dataclasses import replace

from counterfire.api.scenario import Scenario, values_of
from counterfire.api.session import GameSession
from counterfire.api.user_content import OWN, UserContent
from counterfire.engine import BadInput, Json
from counterfire.files.overrides import differences
from counterfire.files.schema import validate


def rematch_of(session: GameSession, user_content: UserContent, typed_by: tuple[str, ...]) -> GameSession:
    """The same scenario and options from the start, with a new seed."""
    header, standard = session.header, session.title.values()

    def in_full(values: Json) -> Json:
        return validate(type(standard), values).in_full()

    played = in_full(header.content["values"])
    if sources := _sources(session, user_content):
        # A user's copy of a built-in scenario may differ from it in its values alone.
        scenario = min(sources, key=lambda each: len(differences(played, in_full(each.content["values"]))))
    else:
        today = values_of(session.title, user_content.overrides(header.game)).in_full()
        values = validate(type(standard), _brought_up_to_date(standard.in_full(), played, today))
        content = header.content | {"values": values.as_json()}
        scenario = Scenario(header.scenario, session.title, content, session.briefing)
    return GameSession.start(replace(scenario, id=header.scenario), None, header.options, typed_by)


def _sources(session: GameSession, user_content: UserContent) -> list[Scenario]:
    """The built-in or user's scenarios that match this game's content in everything but the values."""
    header, found = session.header, []
    own = OWN + header.scenario.partition("/")[2]
    for key in (header.scenario, f"{own}.toml", f"{own}.zip"):
        with suppress(BadInput):
            found.append(user_content.scenario(key))
    return [each for each in found if each.content | {"values": None} == header.content | {"values": None}]


def _brought_up_to_date(standard: Json, played: Json, today: Json) -> Json:
    """Update the values when the scenario's file is gone. A non-standard figure may be its own, so it is kept."""
    values = {}
    for key in played | today:
        usual, then, now = standard.get(key), played.get(key), today.get(key)
        if isinstance(usual, dict) and isinstance(then, dict) and isinstance(now, dict):
            values[key] = _brought_up_to_date(usual, then, now)
        elif key in (source := today if then == usual else played):
            values[key] = source[key]
    return values
