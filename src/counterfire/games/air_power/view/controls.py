"""Putting offers on a scene."""

from dataclasses import dataclass

from counterfire.games.air_power.battle import Battle
from counterfire.games.air_power.rules.wild_dice import SOURCES
from counterfire.games.air_power.scenario import Topic
from counterfire.scene import Button, Drag, Offer, Scene


@dataclass(slots=True)
class Controls:
    battle: Battle
    seat: str
    choices: list[str]
    scene: Scene
    can_restart: bool

    def offer(
        self,
        name: str,
        *choices: str,
        style: str = "",
        drag: Drag | None = None,
        restart: bool = False,
        warning: str = "",
    ) -> None:
        """An offer need not be legal: its refusal then says why not. The piece is marked only if it is."""
        marked = style if not choices or restart or choices[0] in self.choices else ""
        offer = Offer(choices, restart, warning=warning) if choices else None
        self.scene.fit(name, marked, offer=offer, drag=drag)

    def own(self) -> list[str]:
        return [piece.id for piece in self.scene.pieces if piece.seat == self.seat and "ap-flying" not in piece.styles]

    def enemy(self) -> list[str]:
        return [piece.id for piece in self.battle.pieces() if piece.side != self.seat]

    def button(self, label: str, choice: str, note: str = "", primary: bool = False, warning: str = "") -> None:
        if choice in self.choices:
            self.scene.buttons.append(Button(label, Offer((choice,), warning=warning), note, primary))

    def wild_buttons(self, note: str) -> None:
        for source, name in SOURCES.items():
            self.button(f"Spend a {name}", f"add {source}", note)

    def leave_out(self, verb: str) -> None:
        """These choices are a sample of what the pointer can pick."""
        self.scene.elsewhere |= {choice for choice in self.choices if choice.startswith(f"{verb} ")}

    def hint(self, topic: Topic) -> None:
        hints = self.battle.setting.scenario.hints
        self.scene.hint = next(
            (hint.text for hint in hints if hint.when == topic and hint.side in (None, self.seat)), ""
        )
