"""The vocabulary in which a game describes its screen. One renderer draws it, and knows no rule.

`style` is a CSS class and `symbol` the id of an SVG symbol, from the renderer's own set or the game's art.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from math import cos, radians, sin
from typing import Any, TypeVar

from counterfire.engine import Value, immutable

T = TypeVar("T")
Point = tuple[float, float]


@immutable
class Offer:
    """What a click adds to the order being drafted. It need not be legal: the refusal then says why not."""

    choices: tuple[str, ...]
    restart: bool = False
    """Drop the draft first."""
    trail: str = ""
    """A path that is drawn while the pointer is over it."""
    warning: str = ""
    """The player must agree to this first."""
    settle: tuple[str, ...] = ()
    """Choices that complete the order being drafted, which is given before this one begins."""


@immutable
class Drag:
    """A choice that is made with the pointer. While it moves, the page shows the preview of where it is."""

    drop: str
    """The choice, with {x} and {y} for the point in inches, or {angle} for its bearing from the pivot."""
    scale: float
    """Board units to an inch."""
    offer: Offer = Offer(())
    """The choices that come before `drop`."""
    pivot: Point = (0, 0)


@immutable
class Shape:
    """A path, a symbol or a text. One that carries an offer is a control, and `title` names it."""

    style: str
    path: str = ""
    symbol: str = ""
    text: str = ""
    at: Point = (0, 0)
    angle: float = 0
    title: str = ""
    offer: Offer | None = None
    drag: Drag | None = None


@immutable
class Die:
    """A die at rest. It shows its pips, or else a drawing about 22 units across."""

    face: int = 0
    symbol: str = ""
    style: str = ""


@immutable
class Heap:
    """Dice that lie together. `name` is printed under them if there is room, and `title` says what they are in full."""

    name: str
    title: str
    dice: tuple[Die, ...]
    in_hand: bool = False


@immutable
class Tray:
    """The dice that a side has left to spend, which are always in view."""

    seat: str
    heaps: tuple[Heap, ...]
    note: str = ""


@immutable
class Button:
    label: str
    offer: Offer
    note: str = ""
    primary: bool = False
    repeats: str = ""
    """A stable name for a button that is pressed many times in a row, so that no quick click is lost."""
    barred: bool = False
    """The button is disabled. It is still shown, so that its neighbour does not slide under the pointer."""
    ends: bool = False
    """It ends a phase or a turn, and so stands apart from the button that confirms an order."""
    onto: str = ""
    """The title of another card. Dropping this button's card on that one presses the button."""
    dice: tuple[Die, ...] = ()
    """The dice that it picks up or spends."""
    folded: bool = False
    """It is seldom wanted, so the action bar keeps it under More."""
    peer: bool = False
    """It is one of a row of primary buttons that keep their order, so none of them is the main one."""


@immutable
class Fact:
    label: str
    value: str
    source: str = ""
    gauge: tuple[int, int] | None = None
    """An amount and its maximum, drawn as a bar."""
    boxes: int = 0
    """The gauge is drawn as a record sheet's boxes instead, so many to a row, with the lost ones crossed off."""


@immutable
class Card:
    title: str
    facts: tuple[Fact, ...] = ()
    rule: str = ""
    seat: str = ""
    text: str = ""
    symbol: str = ""
    styles: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    picture: tuple[Shape, ...] = ()
    """Drawn over its symbol, in that symbol's units."""


@immutable
class Sheet:
    """A spread of cards, for what is not done on the board, such as buying a force."""

    title: str
    cards: tuple[Card, ...]
    text: str = ""
    style: str = ""
    """If the first sheet's style has "beside", all lie beside the board instead of over it."""


@immutable
class Score:
    """A figure that is always in view, such as a side's points or the fuel that is left."""

    label: str
    value: str
    needs: str = ""
    """What is still wanted, in a few words, as in "needs 12 more"."""
    seat: str = ""
    gauge: tuple[int, int] | None = None


@immutable
class Budget:
    """What a buyer has left and has bought, which stays in view above the cards."""

    left: tuple[Score, ...]
    bought: tuple[Button, ...] = ()
    """A button for each purchase, which gives it back."""


@immutable
class Cell:
    """A named part of the board, such as a hex."""

    id: str
    at: Point
    card: Card


@immutable
class Board:
    """What never changes during a game."""

    bounds: tuple[float, float, float, float]
    shapes: list[Shape]
    cells: list[Cell]
    cell_outline: str


@immutable
class Piece(Value):
    """A counter. Pieces with the same `at` form a stack, the last on top.

    A model with the style "nameless" has its caption only close in, or while it is selected, a target, pointed at or
    given the style "named". On a distant board that holds for every piece but an "objective", and a target is unnamed.
    A counter with the style "captioned" has its caption beside it, as a model has. A round piece with the style
    "enlarged" is drawn larger from afar: a counter where it has room, and models all alike, stepping aside for one
    another. A "magnified" model does that too, but only on a distant board, and is otherwise to scale. A piece with
    the style "off-board" is waiting to enter, and one with "aside" is shown whole or not at all.
    """

    id: str
    at: Point
    seat: str
    symbol: str
    caption: str
    figures: str
    card: Card
    facing: float | None = None
    badge: str = ""
    styles: tuple[str, ...] = ()
    offer: Offer | None = None
    reach: str = ""
    """A path that shows what it threatens, drawn while it is inspected."""
    size: Point | None = None
    """Width and length. A piece with a size is drawn as a model, to scale and rotated, instead of as a counter."""
    drag: Drag | None = None
    turret: float | None = None
    """The bearing of a model's turret, measured as `facing` is. Its drawing is the symbol's id with "-turret" added."""
    health: tuple[int, int] | None = None
    """What is left of it and its full strength, drawn as a bar."""


@immutable
class Effect:
    """An event as motion and sound.

    A `move` takes the piece along the points. A `shot` goes from the first point to the last, in the style of a
    "tracer", "missile", "flak" or "bomb", or else as a shell. `dice` land beside the point, or in the middle of
    the window if there is none. The next `burst` shows in its text what they decided, in the style "destroyed",
    "damaged" or any other. A `card` is turned over.
    """

    kind: str
    points: tuple[Point, ...]
    piece: str = ""
    text: str = ""
    style: str = ""
    dice: tuple[int, ...] = ()
    card: Card | None = None
    actor: Piece | None = None
    """The piece that a `move` first puts on the board, if it is not there."""


@immutable
class Forecast:
    """What an order would do if nothing got in its way. It is shown during a drag, and by Suggest."""

    text: str
    way: tuple[Point, ...]
    over: tuple[Shape, ...] = ()


@dataclass(slots=True)
class Scene:
    turn: str
    seat: str
    """Whose turn it is."""
    phases: tuple[str, ...]
    phase: str
    pieces: list[Piece] = field(default_factory=list)
    under: list[Shape] = field(default_factory=list)
    """Overlays below the pieces."""
    over: list[Shape] = field(default_factory=list)
    panels: list[Card] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    """If there are any, they lie over the board until the player puts them aside."""
    buttons: list[Button] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    hint: str = ""
    topic: str = ""
    """A word for what the player is asked, such as "move", by which hints and lessons know their moment."""
    routine: str = ""
    """The label of a button that leaves the player's orders to Suggest, until a scene has another routine or none."""
    after_drop: Offer | None = None
    """Taken at once if a drop has led to this scene. It is for confirming an order that Undo could take back."""
    cell_choice: str = ""
    """The choice for a click on a cell that has no offer, with {} for the cell's id."""
    ground: list[Shape] = field(default_factory=list)
    """Scenery that changes during a game. It stays while an order is acted out."""
    cells: list[Cell] = field(default_factory=list)
    """The cells that have changed during the game. They replace the board's own."""
    tap: Drag | None = None
    """What a click on the bare board chooses."""
    elsewhere: set[str] = field(default_factory=set)
    """Legal choices that the scene leaves out on purpose, as it offers them at another moment."""
    scores: list[Score] = field(default_factory=list)
    budget: Budget | None = None
    trays: list[Tray] = field(default_factory=list)
    close_up: tuple[Point, ...] = ()
    """The camera fills the window with these points, and goes back when there are none."""
    in_view: tuple[Point, ...] = ()
    """In a window that is large enough, the camera shows all of these and stays there, even through a close-up."""
    key: list[Shape] = field(default_factory=list)
    """A sample of each kind of marker on the board, about 48 units across, whose title says what it means."""

    def fit(self, piece_id: str, style: str = "", **changes: Any) -> bool:
        """Add styles to a piece, and give it an offer or the like. Returns whether it is in the scene."""
        for index, piece in enumerate(self.pieces):
            if piece.id == piece_id:
                self.pieces[index] = piece.but(styles=(*piece.styles, *style.split()), **changes)
                return True
        return False

    def offers(self) -> list[Offer]:
        cards = [*self.panels, *(card for sheet in self.sheets for card in sheet.cards)]
        controls: list[Piece | Shape | Button] = [*self.pieces, *self.under, *self.over, *self.buttons]
        controls += [button for card in cards for button in card.buttons]
        controls += self.budget.bought if self.budget else ()
        return [control.offer for control in controls if control.offer and control.offer.choices]

    def list_remaining(self, choices: Iterable[str]) -> None:
        """Give a button to each choice that nothing carries, so that none is out of reach."""
        carried = {offer.choices[0] for offer in self.offers()}
        remaining = [choice for choice in choices if choice not in carried and choice not in self.elsewhere]
        self.buttons += [Button(choice.capitalize(), Offer((choice,))) for choice in remaining]


def line_through(points: Iterable[Point], close: bool = False) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in points) + ("Z" if close else "")


def toward(point: Point, degrees: float, length: float) -> Point:
    """The point that lies so far away on a bearing. Degrees run clockwise from north."""
    return round(point[0] + length * sin(radians(degrees)), 1), round(point[1] - length * cos(radians(degrees)), 1)


def memo_by_identity(draw: Callable[..., T], changing: object, *made_from: object) -> T:
    """Call `draw(changing, *made_from)`, or reuse its result for these same `made_from` objects.

    Most orders leave most pieces unchanged. `changing`, usually the state, is not part of the key, so whatever `draw`
    reads from it must follow from `made_from`.
    """
    slot = _slot(draw, *map(id, made_from))
    if not slot:
        # Holding the objects keeps their ids from being used again.
        slot[:] = draw(changing, *made_from), made_from
    drawn: T = slot[0]
    return drawn


@lru_cache(maxsize=32_768)
def _slot(*key: object) -> list[Any]:
    return []
