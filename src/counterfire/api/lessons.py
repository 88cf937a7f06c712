"""Guided lessons: a game's first scenario, with a coach who explains each thing as it comes up."""

from functools import cache

from counterfire.api import catalogue
from counterfire.files.disk import read_toml
from counterfire.files.schema import Id, Label, Prose, Schema, validate


class Step(Schema):
    """The coach shows the first step that is due and not done. So it keeps up with a player who wanders.

    A step with neither `when` nor `after` opens the lesson. If the player acts before it, it waits for a quiet moment.
    A step's text must be true whenever it is due, so it names nothing that is only sometimes on the screen.
    """

    title: Label
    text: Prose
    when: tuple[Id, ...] = ()
    """It is due only at these topics of the scene, and done once the player has acted on it. Otherwise Next ends it."""
    after: str = ""
    """It is due only once this regular expression is found in the log, whose lines are searched as "RULE text"."""
    until: str = ""
    """It is no longer due once this one is found there."""
    points_at: str = ""
    """What it marks: a piece's id, or "scores", "trays", "odds", "main", "ending", "suggest" or "log"."""


class Lesson(Schema):
    """A game's `data/lesson.toml`."""

    scenario: Label
    seat: Id
    seed: int | None = None
    """The dice are as fair as any, but this seed is chosen so that the first turn shows what the lesson teaches."""
    steps: tuple[Step, ...]


@cache
def lessons() -> dict[str, Lesson]:
    paths = {title.id: title.folder / "data" / "lesson.toml" for title in catalogue.titles().values()}
    return {game: validate(Lesson, read_toml(path)) for game, path in paths.items() if path.exists()}
