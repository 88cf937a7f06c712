"""A side's zones, trays, Blinds and units, as things on the editor's table."""

from collections.abc import Iterator
from dataclasses import replace

from counterfire.engine import Secret
from counterfire.gamebase.designing.vocabulary import Handle, Thing
from counterfire.gamebase.open_table.drawing import path as path_through
from counterfire.gamebase.open_table.drawing import xy
from counterfire.gamebase.open_table.features import Spot, point
from counterfire.gamebase.scene import Card, Piece, Shape
from counterfire.games.air_power.designer.home import TRAY_FAR, TRAY_NEAR, TRAYS, Home
from counterfire.games.air_power.scenario import Side, UnitEntry
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.games.air_power.view.pieces import blind_piece, unit_piece

_PITCH = 1.8
_TRAY_LABEL = 7
"""The inches of a tray that its name takes."""
_UNIT_HINT = "Drag it about the table, on to a Blind, or into the tray of hidden units or of reserves."
_BLIND_HINT = "Drag units on to it to hide them there. With none it is a dummy."


def zones(side: Side, path: str, home: Home, colour: str) -> Iterator[Thing]:
    depths = {"deploy": (side.deploy, "Deployment zone", f"{side.name} deployment:", "", 0.2)}
    if side.hidden or side.force:
        depths["hide"] = (side.hide, "Hiding zone", f"{side.name} hidden units:", "dashed", 0.8)
    for key, (inches, name, words, style, along) in reversed(depths.items()):
        out = min(inches, home.deep)
        label = Shape("ap-caption", text=f'{words} {inches}"', at=home.shown(home.long * along, max(0.8, out - 1)))
        shapes = Shape(f"marked-zone {style} {colour}", home.band(0, out)), label
        at, hint = home.shown(home.long / 2, out), "Drag its front line to make it deeper or shallower."
        grip = home.band(0 if key == "deploy" else out - 1.5, out + 0.5)
        yield Thing(
            f"{path}.{key}", name, at, shapes=shapes, grip=grip, handles=(Handle("depth", at, hint),), hint=hint
        )
    for key, name in TRAYS.items():
        first, last = home.tray(key)
        at = home.shown(first + _TRAY_LABEL / 2, (TRAY_NEAR + TRAY_FAR) / 2)
        tray = Shape(f"marked-zone dashed {colour}", home.band(TRAY_NEAR, TRAY_FAR, first, last))
        yield Thing(f"{path}.{key}_tray", name, at, shapes=(tray, Shape("ap-caption", text=name, at=at)))


def pieces(battle: Battle, side: Side, path: str, home: Home, first_blind: int) -> Iterator[Thing]:
    """The battle has no units: it is only what they are drawn in."""

    def unit(place: str, entry: UnitEntry, at: Spot, where: str = "") -> Thing:
        piece = _piece(battle, side, entry, at, where)
        return Thing(f"{path}.{place}", piece.card.title, piece.at, piece, hint=_UNIT_HINT)

    for n, placed in enumerate(side.units):
        yield unit(f"units.{n}", placed, placed.at)
    for n, blind in enumerate(side.blinds):
        name, (along, out) = blind_name(first_blind + n), home.measure(blind.at)
        row = [home.spot(along + _PITCH * (m - (len(blind.units) - 1) / 2), out + 2.2) for m in range(len(blind.units))]
        ties = Shape("ap-zone", "".join(path_through([point(blind.at), point(at)]) for at in row))
        piece = blind_piece(Blind("", side.id, name, point(blind.at), Secret((side.id,), None)))
        piece = replace(
            piece,
            caption=name if blind.units else f"{name}: a dummy",
            styles=tuple(style for style in piece.styles if style != "nameless"),
        )
        yield Thing(f"{path}.blinds.{n}", name, piece.at, piece, (ties,), hint=_BLIND_HINT)
        yield from (unit(f"blinds.{n}.units.{m}", entry, row[m], "hidden") for m, entry in enumerate(blind.units))
    for key, entries in (("hidden", side.hidden), ("reserves", side.reserves)):
        first, last = home.tray(key)
        pitch = min(_PITCH, (last - first - _TRAY_LABEL) / max(1, len(entries)))
        for n, entry in enumerate(entries):
            at = home.spot(first + _TRAY_LABEL + pitch * (n + 0.5), (TRAY_NEAR + TRAY_FAR) / 2)
            yield unit(f"{key}.{n}", entry, at, "hidden" * (key == "hidden"))


def blind_name(number: int) -> str:
    return f"Blind {chr(ord('A') + number)}"


def _piece(battle: Battle, side: Side, entry: UnitEntry, at: Spot, where: str) -> Piece:
    if not (kind := battle.values.units.get(entry.type)):
        return Piece("", xy(point(at)), side.id, "", "?", "", Card(entry.type))
    unit = Unit("", side.id, kind.name, kind, 0).but(at=point(at), facing=battle.setting.forward(side.id))
    badge = entry.quality * (entry.quality != "regular")
    return replace(unit_piece(battle, unit, where=where), card=Card(kind.name), reach="", badge=badge)
