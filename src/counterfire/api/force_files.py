"""A user's force files, as the force builder keeps them and takes them into battle."""

from typing import Any, NamedTuple

import tomlkit

from counterfire.api.user_content import OWN, WITH_FORCE, UserContent
from counterfire.engine import BadInput, Json
from counterfire.files import disk
from counterfire.files.folders import plain_name, unused_name
from counterfire.files.schema import problems_in
from counterfire.files.value_forms import id_from
from counterfire.gamebase.title import Briefing, Option, Title


class Fit(NamedTuple):
    """Whether a scenario can be played with a force."""

    briefing: Briefing
    key: str = ""
    """Opens the scenario with the force in it."""
    seat: str = ""
    limit: int | None = None
    note: str = ""
    options: tuple[Option, ...] = ()
    """Those that bear on the note."""
    why_not: str = ""


def save(own: UserContent, force: Json, file: str = "") -> str:
    """With no `file`, the force gets a new one, named after it. Returns the file's name."""
    if file in own.names():
        document = tomlkit.parse(disk.read_bytes(own.path(file), disk.MAX_TOML_BYTES).decode("utf-8-sig"))
    else:
        document, file = tomlkit.document(), unused_name(f"{id_from(force['name']) or 'force'}.toml", own.names())
    # Only what has changed is written, so a file that was typed keeps its other comments.
    for key in set(document) - set(force):
        del document[key]
    document.update({key: _written(value) for key, value in force.items() if document.get(key) != value})
    own.put({file: tomlkit.dumps(document).encode()})
    return plain_name(file)


def saved_as(own: UserContent, game: str, force: Json) -> str:
    """The file that holds this very force, if any does."""
    return next((file for file in own.forces(game) if own.beside(file) == force), "")


def _written(value: Any) -> Any:
    """A list of purchases has a line for each."""
    if not isinstance(value, list):
        return value
    lines = tomlkit.array().multiline(True)
    for row in value:
        lines.append(line := tomlkit.inline_table())
        line.update(row)
    return lines


def fits(own: UserContent, title: Title[Any], file: str) -> list[Fit]:
    """Each of the game's scenarios. Those that take the force come first, the nearest to its size first of all."""
    found = []
    for key, scenario in own.all_scenarios().items():
        if scenario.title is title:
            try:
                fielded = own.fielded(file, key)
                battle = own.scenario(with_force := f"{WITH_FORCE}{file}/{key}")
                options = tuple(each for each in title.options(battle.content) if each.key in fielded.options)
                found.append(Fit(battle.briefing, with_force, fielded.seat, fielded.limit, fielded.note, options))
            except BadInput as error:
                found.append(Fit(scenario.briefing, why_not=str(problems_in(error)[0]._replace(within=()))))
    return sorted(found, key=lambda fit: (bool(fit.why_not), fit.limit is None, fit.limit or 0, OWN in fit.key))
