"""What the controls of every question share."""

from dataclasses import dataclass

from counterfire.engine.outlook import Outlook, outlook
from counterfire.gamebase.scene import Button, Offer, Scene, Shape
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.scenario import Topic
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.view.counters import covered
from counterfire.games.airstrike.view.geometry import area


@dataclass(frozen=True, slots=True)
class Controls:
    """A scene that is being fitted out for the seat that must decide."""

    battle: Battle
    seat: str
    choices: list[str]
    scene: Scene
    can_restart: bool
    """The order in hand is only a draft, so a click on another unit may drop it."""

    def offer(self, unit: Unit, offer: Offer | None, style: str = "") -> None:
        self.scene.fit(unit.id, style, offer=offer)

    def button(self, label: str, choice: str, note: str = "", primary: bool = False, warning: str = "") -> None:
        self.scene.buttons.append(Button(label, Offer((choice,), warning=warning), note, primary))

    def after_ending(self) -> Outlook:
        return outlook(self.battle, self.seat, ["end"], (MovementPhase, FirePhase))

    def offer_other_movers(self) -> None:
        if self.can_restart:
            for unit in self.battle.force(self.seat):
                self.offer(unit, Offer((f"move {unit.id}",), restart=True))

    def show_flak(self, aircraft: Unit) -> None:
        """Hatch what the enemy's AA guns cover from where they stand."""
        guns = [
            unit
            for unit in self.battle.enemies(self.seat)
            if any(weapon.anti_aircraft for weapon in unit.type.weapons.values())
            and unit.recovers <= self.battle.player_turn + 1
        ]
        under_fire = {hex_ for gun in guns for hex_ in covered(self.battle, gun, aircraft.but(landed=False))}
        self.scene.under.append(Shape("flak", area(sorted(under_fire))))

    def hint(self, topic: Topic) -> None:
        for hint in self.battle.setting.scenario.hints:
            if hint.when == topic and hint.side in (None, self.seat) and hint.turn in (None, self.battle.turn):
                self.scene.hint = hint.text
                return
