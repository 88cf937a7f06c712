"""What the controls of several questions share."""

from counterfire.gamebase.controls import Controls
from counterfire.games.air_power.rules.wild_dice import SOURCES
from counterfire.games.air_power.state import Battle


def own_pieces(controls: Controls[Battle]) -> list[str]:
    pieces = controls.scene.pieces
    return [piece.id for piece in pieces if piece.seat == controls.seat and "ap-flying" not in piece.styles]


def enemy_pieces(controls: Controls[Battle]) -> list[str]:
    return [piece.id for piece in controls.state.pieces() if piece.side != controls.seat]


def wild_buttons(controls: Controls[Battle], note: str) -> None:
    for source, name in SOURCES.items():
        controls.button(f"Spend a {name}", f"add {source}", note)
