"""Fitting a scene out with what the player may do."""

from dataclasses import dataclass

from counterfire.gamebase.scene import Button, Offer, Scene
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.state import SEAT, AirAssaultState


@dataclass(frozen=True, slots=True)
class Controls:
    state: AirAssaultState
    scene: Scene
    question: Question | None = None
    choices: tuple[str, ...] = ()

    def words(self, verb: str) -> list[list[str]]:
        """The rest of each legal choice that starts with this verb."""
        return [words[1:] for words in map(str.split, self.choices) if words[0] == verb]

    def button(
        self, label: str, *choices: str, note: str = "", primary: bool = False, warning: str = ""
    ) -> list[Button]:
        """A button, or none if its first choice is not legal."""
        if not choices or choices[0] not in self.choices:
            return []
        return [Button(label, Offer(choices, warning=warning), note, primary)]

    def repeating(self, label: str, choice: str, name: str = "", note: str = "", primary: bool = False) -> Button:
        """`name` is for a button whose choice changes from one press to the next."""
        return Button(label, Offer((choice,)), note, primary, name or choice, barred=choice not in self.choices)

    def add(self, label: str, *choices: str, note: str = "", primary: bool = False, warning: str = "") -> None:
        self.scene.buttons += self.button(label, *choices, note=note, primary=primary, warning=warning)

    def why_not(self, choice: str) -> str:
        refusal = self.question.refusal(self.state, SEAT, choice) if self.question else None
        return refusal.reason if refusal else ""

    def mark(self, piece_id: str, style: str, offer: Offer | None = None) -> None:
        self.scene.fit(piece_id, style, offer=offer)
