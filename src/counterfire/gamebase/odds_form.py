"""What a game asks and answers on its odds page. Each question joins the form, and gives back what was entered."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from counterfire.engine import Odds
from counterfire.engine.errors import quoted


class Answer(NamedTuple):
    headline: Mapping[str, Fraction | float]
    """Up to three figures, which stay in view. A fraction is a chance, and a float an average."""
    tables: Sequence[Odds]
    """One that has no chances is a part of the working."""

    @classmethod
    def of(cls, odds: Odds) -> "Answer":
        return cls(dict([(name, chance) for name, chance in odds.chances.items() if chance][:3]), [odds])


class Piece(NamedTuple):
    """An entry of a menu of units. It is pictured as the card of that id in that table of the values."""

    id: str
    name: str
    table: str
    shelf: str
    like: str = ""
    """The card that pictures it, if it has none of its own."""


def pieces(table: str, entries: Mapping[str, Any], shelf: str) -> list[Piece]:
    return [Piece(id_, entry.name, table, shelf) for id_, entry in entries.items()]


@dataclass(slots=True)
class Ask:
    kind: Literal["tick", "choice", "number", "figure", "text"]
    name: str
    label: str
    value: str
    usual: str = ""
    menu: Mapping[str, str] = field(default_factory=dict)
    bounds: tuple[int, int, int] = (0, 0, 1)
    """The least, the most, and what a press of its buttons adds."""
    faulty: bool = False


class Questions:
    """An entry that cannot be read is noted as a fault, and the usual value is given so that the form goes on."""

    def __init__(self, form: "OddsForm", title: str, prefix: str = "") -> None:
        self.form, self.title, self.prefix = form, title, prefix
        self.asks: list[Ask] = []
        self.note = ""

    @property
    def changed(self) -> bool:
        return any(ask.value not in ("", ask.usual) for ask in self.asks)

    def tick(self, name: str, label: str, usual: bool = False) -> bool:
        ask = self._ask("tick", name, label, str(int(usual)))
        ask.value = "0" if (ask.value or ask.usual) == "0" else "1"
        return ask.value == "1"

    def choice(self, name: str, label: str, menu: Mapping[str, str], usual: str = "") -> str:
        """What was chosen for another unit may not be on this one's menu, and then gives way to the usual."""
        ask = self._ask("choice", name, label, usual or next(iter(menu)))
        ask.menu, ask.value = menu, ask.value if ask.value in menu else ask.usual
        return ask.value

    def count(self, name: str, label: str, usual: int, least: int, most: int) -> int:
        return int(self._number(self._ask("number", name, label, str(usual)), (least, most, 1), whole=True))

    def length(self, name: str, label: str, usual: float, most: int, step: int) -> float:
        return self._number(self._ask("number", name, label, f"{usual:g}"), (0, most, step), whole=False)

    def figure(self, name: str, label: str, ours: int, least: int, most: int) -> int:
        """A box that is left empty unless the player's book differs from our values."""
        return int(self._number(self._ask("figure", name, label, str(ours)), (least, most, 1), whole=True))

    def text(self, name: str, label: str, usual: str = "") -> str:
        return self._ask("text", name, label, usual).value or usual

    def _ask(self, kind: Any, name: str, label: str, usual: str) -> Ask:
        self.asks.append(ask := Ask(kind, self.prefix + name, label, self.form.entered(self.prefix + name), usual))
        return ask

    def _number(self, ask: Ask, bounds: tuple[int, int, int], whole: bool) -> float:
        """Books print a score as 3+, dice as 7D and a range as 16"."""
        ask.bounds, (least, most, _) = bounds, bounds
        if not ask.value:
            return float(ask.usual)
        try:
            number = float(ask.value.rstrip('+dD"″”').replace(",", ".").replace("−", "-"))
        except ValueError:
            number = least - 1
        if least <= number <= most and (number.is_integer() or not whole):
            return number
        ask.faulty, kind = True, "a whole number" if whole else "a number"
        fault = f"“{ask.label}” takes {kind} from {least} to {most}, not {quoted(ask.value)}."
        self.form.faults.append(f"{self.title}: {fault}")
        return float(ask.usual)


class Row(Questions):
    """One sort of unit, with its own questions and the figures that a player's book may correct."""

    def __init__(self, form: "OddsForm", name: str, piece: Piece) -> None:
        super().__init__(form, piece.name, f"{name}.")
        self.name, self.piece, self.id = name, piece, piece.id
        self.book = Questions(form, piece.name, f"{name}.book.")


class Panel(Questions):
    """One side of the attack."""

    def __init__(self, form: "OddsForm", title: str) -> None:
        super().__init__(form, title)
        self.rows: list[Row] = []
        self.folds: list[Questions] = []
        self.menu: dict[str, Piece] = {}
        self.spare = self.adding = ""
        """The name of the next row, if there is room for one, and the words on the button that adds it."""
        self.optional = False

    def unit(self, name: str, menu: Iterable[Piece], usual: str) -> Row:
        return self.units(name, menu, usual, 1, "")[0]

    def units(self, name: str, menu: Iterable[Piece], usual: str, most: int, adding: str) -> list[Row]:
        """Without a `usual` unit there may be no row at all."""
        self.menu, self.adding, self.optional = {piece.id: piece for piece in menu}, adding, not usual
        slots = [name, *(f"{name}{number}" for number in range(2, most + 1))]
        for slot in filter(self.form.entered, slots):
            if piece := self.menu.get(self.form.entered(slot)):
                self.rows.append(Row(self.form, slot, piece))
            else:
                self.form.faults.append(f"{self.title}: there is no {quoted(self.form.entered(slot))} on this menu.")
        if usual and not self.rows:
            self.rows.append(Row(self.form, name, self.menu.get(usual) or next(iter(self.menu.values()))))
        self.spare = next((slot for slot in slots if slot not in [row.name for row in self.rows]), "")
        return self.rows

    def fold(self, title: str) -> Questions:
        """Questions that few need."""
        self.folds.append(Questions(self.form, title))
        return self.folds[-1]


class OddsForm:
    """A game asks all its questions before it works out the odds, so that the form is whole if those are refused."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self._entries = entries
        self.panels: list[Panel] = []
        self.faults: list[str] = []

    def entered(self, name: str) -> str:
        return self._entries.get(name, "").strip()

    def panel(self, title: str) -> Panel:
        self.panels.append(Panel(self, title))
        return self.panels[-1]
