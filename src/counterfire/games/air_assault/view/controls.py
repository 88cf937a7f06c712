"""The kinds of button that several of Air Assault's screens use."""

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Offer
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.state import AirAssaultState


def card_button(
    controls: Controls[AirAssaultState], label: str, choice: str, primary: bool = False, warning: str = ""
) -> list[Button]:
    """A button for a card, or none if its choice is not legal."""
    return [Button(label, Offer((choice,), warning=warning), primary=primary)] if choice in controls.choices else []


def repeating(
    controls: Controls[AirAssaultState], label: str, choice: str, name: str = "", note: str = "", primary: bool = False
) -> Button:
    """A button that is pressed many times in a row. `name` is for one whose choice changes between presses."""
    return Button(label, Offer((choice,)), note, primary, name or choice, barred=choice not in controls.choices)


def everyone_button(
    controls: Controls[AirAssaultState],
    label: str,
    choices: list[str],
    primary: bool,
    warning: str = "",
    folded: bool = False,
) -> None:
    """Add a button that gives as many of these choices as are legal, one after another."""
    if accepted := playable(controls.state, choices):
        offer = Offer(tuple(accepted), warning=warning)
        controls.scene.buttons.append(Button(label, offer, primary=primary, folded=folded))
