"""What the controls of several questions share."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Offer, Scene
from counterfire.games.air_power.rules.questions import AUTO, stance
from counterfire.games.air_power.rules.shots import Shot
from counterfire.games.air_power.rules.wild_dice import SOURCES
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.view.trays import SPENT_AS_WILD

_MOST_IN_VIEW = 5
"""Buttons, besides the main one and the one that ends something."""


def own_pieces(controls: Controls[Battle]) -> list[str]:
    pieces = controls.scene.pieces
    return [piece.id for piece in pieces if piece.seat == controls.seat and "ap-flying" not in piece.styles]


def enemy_pieces(controls: Controls[Battle]) -> list[str]:
    return [piece.id for piece in controls.state.pieces() if piece.side != controls.seat]


def as_followers(controls: Controls[Battle], names: Iterable[str]) -> None:
    """A group stands so close that only its leader has room for a name and for sights."""
    for name in names:
        controls.scene.fit(name, "ap-follower", caption="")


def shortcut(controls: Controls[Battle], label: str, *choices: str, note: str = "", trail: str = "") -> None:
    """A button that gives a whole order. The caller has seen that it is legal."""
    controls.scene.buttons.append(Button(label, Offer(choices, trail=trail), note))


def harms(battle: Battle, shot: Shot) -> Fraction:
    return 1 - shot.odds(battle).chances["no effect"]


def spends_wild_dice_unasked(controls: Controls[Battle]) -> bool:
    """Whether a hit on the seat's unit or aircraft would now take a Wild Die, by its standing order (C-15)."""
    battle, side = controls.state, controls.seat
    return bool(battle.armies[side].tray.wild) and stance(battle, side, "reaction") == AUTO


def wild_buttons(controls: Controls[Battle], note: str, folded: bool = False) -> None:
    for source, name in SOURCES.items():
        controls.button(f"Spend a {name}", f"add {source}", note, dice=(SPENT_AS_WILD[source],), folded=folded)


def fold(scene: Scene) -> None:
    """Put the buttons that are too many under More, which is not worth having for one alone."""
    plain = [button for button in scene.buttons if not (button.primary or button.ends)]
    folded = [button for button in plain if button.folded]
    folded += [button for button in plain if not button.folded][_MOST_IN_VIEW:]
    scene.buttons = [replace(button, folded=len(folded) > 1 and button in folded) for button in scene.buttons]
