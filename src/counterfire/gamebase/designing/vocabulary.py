"""What the editor can show. One page draws it, and knows no game. Points are in the board's units."""

from dataclasses import dataclass
from typing import Any, Literal

from counterfire.gamebase.scene import Piece, Point, Shape

Way = Literal["stroke", "box", "stamp", "press"]
Choice = tuple[Any, str]
"""A value, and its name in a menu."""


@dataclass(frozen=True, slots=True)
class Handle:
    """A point of the selected thing that is dragged by itself, such as a corner."""

    id: str
    at: Point
    title: str
    style: str = ""
    """"spare" is for one that becomes a new corner when it is dragged, and "turn" for one that turns the thing."""
    ties: tuple[Point, ...] = ()
    """While it is dragged, a line joins it to each of these."""


@dataclass(frozen=True, slots=True)
class Thing:
    """A part of the scenario that is on the board. A click opens its form, and a drag moves it. The last is on top."""

    path: str
    name: str
    at: Point
    piece: Piece | None = None
    shapes: tuple[Shape, ...] = ()
    grip: str = ""
    """The outline by which it is picked up, if it has no piece. With neither, it is only drawn."""
    handles: tuple[Handle, ...] = ()
    hint: str = ""
    """What can be done with it, which is shown while it is selected."""


@dataclass(frozen=True, slots=True)
class Nib:
    """One width of a brush. A width of 0 leaves no stroke, as when a click fills a region."""

    id: str
    name: str
    width: float


@dataclass(frozen=True, slots=True)
class Tool:
    """Its way is how it is used on the board:

    - a "stroke" gives the points that the pointer was dragged through, or the one that was clicked;
    - a "box" gives two opposite corners, or the one point that was clicked;
    - a "stamp" gives one point, and may also be dragged there from its shelf;
    - a "press" acts at once, with no point, unless it has a picture and is dragged to one.
    """

    id: str
    name: str
    way: Way
    hint: str = ""
    symbol: str = ""
    """A unit's drawing, which is shown in its seat's colour."""
    picture: tuple[Shape, ...] = ()
    """Or else a picture, in the board's own styles."""
    box: tuple[float, float, float, float] = (-40, -30, 80, 60)
    """The part of the picture that is shown."""
    nibs: tuple[Nib, ...] = ()
    stays: bool = False
    """It stays in hand, with handles on what it has just made, as that needs no form filled in."""


@dataclass(frozen=True, slots=True)
class Shelf:
    name: str
    tools: tuple[Tool, ...]
    folded: bool = False


@dataclass(frozen=True, slots=True)
class Field:
    """One control of a form, or a group of them. Most are made from the schemas."""

    path: str
    label: str
    kind: Literal["text", "prose", "number", "switch", "menu", "group"]
    value: Any = None
    help: str = ""
    choices: tuple[Choice, ...] = ()
    """A menu's, or those that may be added to a group."""
    least: float | None = None
    most: float | None = None
    whole: bool = True
    fields: tuple["Field", ...] = ()
    adds: str = ""
    """The label of a group's control that adds to it, or that makes it if it is absent."""
    removable: bool = False
    listed: bool = False
    """It is an entry of a list."""


@dataclass(frozen=True, slots=True)
class Page:
    """A tab beside the board."""

    name: str
    shelves: tuple[Shelf, ...] = ()
    fields: tuple[str | Field, ...] = ()
    """A path stands for the form that its schema gives."""
    lists: tuple[str, ...] = ()
    """The things under these paths are listed on the page, and left out of its forms."""
    seat: str = ""
    text: str = ""
    fold: str = ""
    """If it has this label, the form is folded away above the shelves. Otherwise it lies open below them."""
    builder: str = ""
    """The label of a link to the game's force builder."""


@dataclass(frozen=True, slots=True)
class Stroke:
    """One use of a tool."""

    tool: str
    points: tuple[Point, ...]
    nib: str
    seed: int
    """For a tool that makes something at random."""
