"""The odds page: several units' fire, or one bombload, at one target."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from counterfire.engine import Note, Odds
from counterfire.gamebase.card_set import names_of
from counterfire.gamebase.odds_form import Answer, OddsForm, Panel, Piece, Row
from counterfire.games.airstrike import calculator
from counterfire.games.airstrike.log_text import part_name
from counterfire.games.airstrike.rules.ogres import TREADS
from counterfire.games.airstrike.values import UnitType, Values

_SQUADS, _BOMBS = 3, "bombload"
_SHELVES = ("Ground", "Infantry", "Aircraft", "Ogres", "Buildings")


class _Book:
    """The values, which gain a type of unit for each row whose figures a player has changed."""

    def __init__(self, values: Values) -> None:
        self.values = values

    def type_for(self, row: Row, kind: UnitType) -> str:
        if kind == self.values.units[row.id]:
            return row.id
        self.values = self.values.model_copy(update={"units": self.values.units | {f"own-{row.name}": kind}})
        return f"own-{row.name}"


def odds_page(values: Values, form: OddsForm) -> Answer:
    book, menu = _Book(values), sorted(_menu(values), key=lambda piece: _SHELVES.index(piece.shelf))
    armed = [piece for piece in menu if _weapons(values.units[piece.id])]
    rows = form.panel("Firing").units("attacker", armed, "heavy-tank", 5, "Add others that fire")
    attackers = [attacker for row in rows for attacker in _ask_attackers(book, row)]
    panel = form.panel("Target")
    row = panel.unit("target", menu, "gev")
    target, landed = _ask_target(book, row)
    terrain = _ask_terrain(values, panel, values.units[row.id], landed)
    odds = calculator.worded_odds(book.values, attackers, target, terrain, landed)
    return Answer.of(_unnumbered(odds, values))


def _unnumbered(odds: Odds, values: Values) -> Odds:
    """A game tells its units apart by numbers, which those on a real table do not have."""
    numbered = re.compile(rf"({'|'.join(re.escape(kind.name) for kind in values.units.values())}) \d+(?=:| \()")
    plain = (Note(numbered.sub(r"\1", note.text), note.rule) for note in odds.notes)
    runs = [(note, len(list(run))) for note, run in groupby(plain)]
    notes = [Note(f"{count} × {note.text}", note.rule) if count > 1 else note for note, count in runs]
    return Odds(numbered.sub(r"\1", odds.title), odds.chances, (*notes, Note("Range and arc are taken as met")))


def _menu(values: Values) -> Iterator[Piece]:
    for id_, kind in values.units.items():
        shelves = (True, kind.infantry, kind.mode in ("copter", "plane"), kind.treads, kind.building)
        yield Piece(id_, kind.name, "units", [shelf for shelf, on in zip(_SHELVES, shelves, strict=True) if on][-1])


def _weapons(kind: UnitType) -> dict[str, str]:
    names = [name for name, weapon in kind.weapons.items() if not weapon.overrun_only]
    return {name: part_name(name).capitalize() for name in names + [_BOMBS] * bool(kind.bombloads)}


def _ask_attackers(book: _Book, row: Row) -> list[str]:
    """As the calculator names them."""
    kind, weapons = book.values.units[row.id], _weapons(book.values.units[row.id])
    name = row.choice("weapon", "It uses", weapons) if len(weapons) > 1 else next(iter(weapons))
    if name == _BOMBS:
        figures = book.values.figures
        load = replace(figures.bombload, value=row.book.figure("bombload", "Bombload", figures.bombload.value, 1, 99))
        book.values = book.values.model_copy(update={"figures": figures.model_copy(update={"bombload": load})})
        row.note = f"A bombload of strength {load.value}"
        return [f"{row.id}/{name}"]
    weapon = kind.weapons[name]
    attack = row.book.figure(f"{name}-attack", "Attack strength", weapon.attack, 0, 99)
    type_id = book.type_for(row, replace(kind, weapons=kind.weapons | {name: replace(weapon, attack=attack)}))
    barrels = f"{weapon.barrels} guns of " if weapon.barrels > 1 and not kind.treads else ""
    row.note = f"{barrels}attack {attack}{' a squad' * kind.infantry}, range {weapon.range}".capitalize()
    count = row.count("count", "Squads" if kind.infantry else "How many fire", 1, 1, 20)
    if kind.infantry:
        return [f"{type_id}:{min(left, _SQUADS)}" for left in range(count, 0, -_SQUADS)]
    return [f"{type_id}/{name}"] * count


def _ask_target(book: _Book, row: Row) -> tuple[str, bool]:
    """The target as the calculator names it, and whether it is a copter on the ground."""
    kind = book.values.units[row.id]
    if kind.building:
        row.note = f"{kind.sp} structure points"
        return row.id, False
    if kind.treads:
        parts = {name: part_name(name).capitalize() for name in (*kind.weapons, TREADS)}
        if (part := row.choice("part", "Aim at", parts)) == TREADS:
            row.note = f"{kind.treads} tread units"
            return f"{row.id}/{part}", False
        defence = row.book.figure(f"{part}-defence", "Defence", kind.weapons[part].defence, 0, 99)
        row.note, weapons = f"Defence {defence}", kind.weapons | {part: replace(kind.weapons[part], defence=defence)}
        return f"{book.type_for(row, replace(kind, weapons=weapons))}/{part}", False
    defence = row.book.figure("defence", "Defence", kind.defence, 0, 99)
    row.note = f"Defence {defence}{' a squad' * kind.infantry}"
    squads = f":{row.count('squads', 'Squads', 1, 1, _SQUADS)}" if kind.infantry else ""
    landed = kind.mode == "copter" and row.tick("landed", "On the ground")
    return book.type_for(row, replace(kind, defence=defence)) + squads, landed


def _ask_terrain(values: Values, panel: Panel, kind: UnitType, landed: bool) -> str:
    flying = kind.mode == "plane" or (kind.mode == "copter" and not landed)
    return "clear" if flying else panel.choice("terrain", "Its hex", names_of(values.terrain), "clear")
