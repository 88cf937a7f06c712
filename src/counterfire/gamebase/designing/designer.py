"""What a game tells the editor. This base gives forms for every key, beside the game's own board."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from types import MappingProxyType
from typing import Any

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Problem
from counterfire.gamebase.designing.vocabulary import Field, Page, Stroke, Thing
from counterfire.gamebase.designing.work import GROUND, Work, look_up
from counterfire.gamebase.scene import Board, Point

ABOUT = tuple(f"scenario.{key}" for key in ("title", "summary", "briefing", "minutes"))
"""The fields of the page About. Another package's game may lack some."""


class Designer:
    """One is made for each look at the work, and for each edit. An edit changes `work`, or raises BadInput."""

    ground = ""
    """The kind of part that is edited with the scenario, such as "map"."""
    ground_path = ""
    """Where the scenario names that part."""
    starts: Mapping[str, str] = MappingProxyType({})
    """What a new scenario may start from, such as a blank map, with each one's name."""
    hidden: frozenset[str] = frozenset()
    """The endings of paths that no form shows, as for `look_up`."""
    shows_battlefield = True
    """If its board is something else, Test lays the heat map on a picture of the game's own board."""

    @classmethod
    def drawn_name(cls) -> str:
        """What a draft calls the ground that was drawn in it. Saving gives it a name of its own."""
        return f"drawn-{cls.ground}.toml"

    def __init__(self, work: Work) -> None:
        self.work = work

    @classmethod
    def new(cls, start: str, seed: int, values: Any) -> dict[str, str]:
        """The texts of a new scenario's files. They must fit the schemas, but need not be playable."""
        raise BadInput("A scenario of this game starts as a copy of another.")

    @classmethod
    def unfiled_ground(cls, name: str, scenario: Json) -> str:
        """The text of a ground that has no file, if that is the name of one."""
        return ""

    def seats(self) -> list[str]:
        """The sides' ids, in the order of their colours."""
        return []

    def board(self) -> Board | None:
        """The ground, also of work that has problems. With none, the game's board is shown while it can be played."""
        return None

    def board_depends_on(self) -> object:
        """The board is drawn again only when this changes."""
        return self.work.files.get(GROUND)

    def things(self) -> Iterable[Thing]:
        return ()

    def pages(self) -> list[Page]:
        """Any key that they leave out goes on a last page."""
        return []

    def menus(self) -> Mapping[str, Mapping[Any, str]]:
        """The names of the values that a field may have, by the ending of its path. For a table, they are its keys."""
        return {}

    def hides(self, path: str) -> bool:
        return bool(look_up(path, dict.fromkeys(self.hidden, True)))

    def reworded(self, field: Field) -> Field:
        """A field that was made from a schema, as its form should show it."""
        return field

    def placed(self, problem: Problem) -> Problem:
        """A problem, with the place and the words that suit the editor rather than a file."""
        return problem

    def fresh(self, path: str) -> Any:
        """A new entry for that list, or a value for that absent key. With none, the least that fits is made."""
        return None

    def cautions(self) -> Iterable[tuple[str, str]]:
        """The path and the words of whatever does not keep it from being played, but is surely not meant."""
        return ()

    def spots(self, problem: Problem) -> list[Point]:
        """Where on the board a problem is, unless it is some thing's or some field's."""
        return []

    def use(self, stroke: Stroke) -> str | None:
        """Gives the path of a thing to select."""
        raise BadInput("There is no such tool.")

    def drag(self, path: str, handle: str, start: Point, end: Point) -> str | None:
        """A thing was dragged, by a handle or whole. Gives its new path, if that has changed."""
        raise BadInput("That cannot be moved.")

    def fill_in(self, path: str, value: Any) -> str | None:
        """A field was changed. None empties it. Gives its thing's new path, if that has changed."""
        if value is None:
            self.work.remove(path)
        else:
            self.work.put(path, value)
        return None

    def ground_changed(self, before: Json) -> None:
        """Another map or table was picked."""

    def add(self, path: str, entry: Any) -> str:
        """Gives the path of the list's new entry."""
        return self.work.append(path, entry)

    def remove(self, path: str) -> None:
        self.work.remove(path)

    def duplicate(self, path: str) -> str:
        """Gives the path of a second entry like this one."""
        entry: Json = deepcopy(self.work.get(path))
        return self.work.append(path.rpartition(".")[0], entry)
