"""Fitting a scene out with what a seat may do. What is legal comes from the question, and is never worked out here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Self

from counterfire.engine import flow
from counterfire.engine.outlook import Outlook
from counterfire.engine.steps import S
from counterfire.engine.view import View
from counterfire.gamebase.scene import Button, Drag, Offer, Scene


@dataclass(frozen=True, slots=True)
class Controls(Generic[S]):
    state: S
    seat: str
    choices: list[str]
    """There are none if the seat is not asked."""
    scene: Scene
    can_restart: bool
    """The order in hand is only a draft, so a click on another piece may drop it."""
    hints: Mapping[str, str]
    """The scenario's advice for this seat, by topic."""

    @classmethod
    def of(cls, view: View[S], scene: Scene, hints: Iterable[tuple[str, str]] = ()) -> Self:
        """Of two hints on one topic, the first is shown."""
        by_topic = dict(reversed(list(hints)))
        return cls(view.state, view.seat or "", view.choices, scene, view.drafting and view.from_the_top, by_topic)

    def words(self, verb: str) -> list[list[str]]:
        """The rest of each legal choice that starts with this verb."""
        return [words[1:] for words in map(str.split, self.choices) if words[0] == verb]

    def why_not(self, choice: str) -> str:
        refusal = flow.refusal(self.state, self.seat, choice) if self.choices else None
        return refusal.reason if refusal else ""

    def button(
        self, label: str, choice: str, note: str = "", primary: bool = False, warning: str = "", **more: Any
    ) -> None:
        """Add a button, if its choice is legal. `more` are its other fields."""
        if choice in self.choices:
            self.scene.buttons.append(Button(label, Offer((choice,), warning=warning), note, primary, **more))

    def offer(
        self,
        piece: str,
        *choices: str,
        style: str = "",
        drag: Drag | None = None,
        restart: bool = False,
        warning: str = "",
    ) -> None:
        """An offer need not be legal, as its refusal then says why not. The piece takes the style only if it is."""
        marked = style if not choices or restart or choices[0] in self.choices else ""
        offer = Offer(choices, restart, warning=warning) if choices else None
        self.scene.fit(piece, marked, offer=offer, drag=drag)

    def leave_out(self, verb: str) -> None:
        """Give these choices no buttons, since they are only a sample of what the pointer can pick."""
        self.scene.elsewhere |= {choice for choice in self.choices if choice.startswith(f"{verb} ")}

    def hint(self, topic: str) -> None:
        self.scene.topic, self.scene.hint = topic, self.hints.get(topic, "")


def end_button(label: str, offer: Offer, ahead: Outlook, waste: str = "", whole: str = "End turn") -> Button:
    """Ends a phase, or is called `whole` if that ends the turn. If Undo could not mend the `waste`, it asks first."""
    note = "may end your turn" if ahead.may_end and not ahead.ends else ""
    label = whole if ahead.ends else label
    offer = replace(offer, warning=f"{waste} {label}?") if waste and ahead.final else offer
    return Button(label, offer, note, primary=True, ends=True)


def more_and_less(more: Button, less: Button) -> list[Button]:
    """A pair such as Buy and Sell, of which a barred one is shown only to keep the other in its place."""
    return [more, less] if not less.barred else [] if more.barred else [more]


def could_still(names: Iterable[str], deed: str) -> str:
    """A sentence such as "3 units can still move, such as GEV 8", or nothing if there are no names."""
    first, *others = [*dict.fromkeys(names)] or [""]
    if others[1:]:
        return f"{len(others) + 1} units can still {deed}, such as {first}."
    return f"{' and '.join([first, *others])} can still {deed}." if first else ""
