"""A game's rule reference, in our own words."""

from pathlib import Path

from counterfire.files.disk import read_toml
from counterfire.files.schema import Label, Prose, Schema, Source, validate


class Rule(Schema):
    """`ruling` is our own decision where the source is silent, so it is always a house rule."""

    id: Label
    title: Label
    source: Source
    text: Prose
    ruling: Prose = ""


class Chapter(Schema):
    title: Label
    rules: tuple[Rule, ...]


def read_rulebook(path: Path) -> list[Chapter]:
    return [validate(Chapter, chapter) for chapter in read_toml(path)["chapters"]]
