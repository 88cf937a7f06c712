"""What the controls of every question share."""

from collections.abc import Iterable
from dataclasses import dataclass

from counterfire.games.tank_aces.battle.rules.menus import END, Options
from counterfire.games.tank_aces.battle.rules.placing import Zone
from counterfire.games.tank_aces.battle.scenario import Topic
from counterfire.games.tank_aces.battle.state import Battle, Team
from counterfire.games.tank_aces.view import pieces
from counterfire.open_table.drawing import box_path, circle, path, to_face, xy
from counterfire.scene import Button, Offer, Scene, Shape
from counterfire.space import plane


@dataclass(frozen=True, slots=True)
class Controls:
    """A scene that is being fitted out for the seat that must decide."""

    battle: Battle
    seat: str
    choices: list[str]
    scene: Scene
    can_restart: bool
    """The order in hand is only a draft, so a click on another team may drop it."""

    def show(self, teams: Iterable[Team]) -> None:
        """Where the draft would put them."""
        shown = {team.id: pieces.piece(self.battle, team) for team in teams}
        self.scene.pieces = [piece for piece in self.scene.pieces if piece.id not in shown] + list(shown.values())

    def button(self, label: str, choice: str, note: str = "", primary: bool = False, warning: str = "") -> None:
        self.scene.buttons.append(Button(label, Offer((choice,), warning=warning), note, primary))

    def buttons(self, options: Options, warning: str = "") -> None:
        carried = {offer.choices[0] for offer in self.scene.offers()}
        for choice, option in options.items():
            if choice not in carried:
                last = choice in (END, "keep")
                self.button(option.label, choice, primary=last, warning=warning if last else "")

    def suggest(self) -> None:
        """The sampled places, which also serve the keyboard."""
        for choice in self.choices:
            if at := plane.read_point(choice.partition(" ")[2]):
                self.scene.under.append(Shape("dot", symbol="dot", at=xy(at), title=choice, offer=Offer((choice,))))

    def zone(self, zone: Zone) -> None:
        self.scene.under.append(Shape("range", "".join(map(box_path, zone.boxes))))
        if zone.from_centre:
            self.scene.under.append(Shape("ta-danger", circle(self.battle.setting.ground.centre, zone.from_centre)))

    def facing_handle(self, at: plane.Point, facing: int) -> None:
        grip = plane.step(at, facing, 330)
        self.scene.over.append(Shape("route", path((plane.step(at, facing, 150), grip))))
        self.scene.over.append(Shape("handle", symbol="ta-turn", at=xy(grip), angle=facing, drag=to_face(at)))
        for label, turn in (("Turn left", -30), ("Turn right", 30)):
            self.button(label, f"face {(facing + turn) % 360}")

    def hint(self, topic: Topic) -> None:
        self.scene.hint = next((hint.text for hint in self.battle.setting.scenario.hints if hint.when == topic), "")
