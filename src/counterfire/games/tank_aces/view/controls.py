"""What the controls of every question share."""

from collections.abc import Iterable
from dataclasses import dataclass

from counterfire.engine.outlook import outlook
from counterfire.gamebase.controls import could_still, end_button
from counterfire.gamebase.open_table.drawing import box_path, circle, path, to_face, xy
from counterfire.gamebase.scene import Button, Offer, Scene, Shape
from counterfire.games.tank_aces.rules.menus import END, Options
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.rules.turn import AssaultStep, BeginStep, MovementStep, ShootingStep, StartingStep
from counterfire.games.tank_aces.scenario import Topic
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.games.tank_aces.view import pieces
from counterfire.space import plane

STEPS_OF_A_TURN = (StartingStep, MovementStep, ShootingStep, AssaultStep)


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

    def button(self, label: str, choice: str, note: str = "", primary: bool = False) -> None:
        self.scene.buttons.append(Button(label, Offer((choice,)), note, primary))

    def end(self, label: str, waste: str, settle: tuple[str, ...] = (), whole: str = "End turn") -> Button:
        ahead = outlook(self.battle, self.seat, [*settle, END], (*STEPS_OF_A_TURN, BeginStep))
        return end_button(label, Offer((END,), settle=settle), ahead, waste, whole)

    def could_still(self, options: Options, deed: str, *verbs: str) -> str:
        able = (option.team for choice, option in options.items() if choice.partition(" ")[0] in verbs)
        return could_still((self.battle.teams[team].name for team in able if team), deed)

    def buttons(self, options: Options, end: Button | None = None) -> None:
        carried = {offer.choices[0] for offer in self.scene.offers()}
        for choice, option in options.items():
            if end and choice == END:
                self.scene.buttons.append(end)
            elif choice not in carried:
                self.button(option.label, choice, primary=choice in (END, "keep"))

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
            self.scene.buttons.append(Button(label, Offer((f"face {(facing + turn) % 360}",)), repeats=label))

    def hint(self, topic: Topic) -> None:
        self.scene.hint = next((hint.text for hint in self.battle.setting.scenario.hints if hint.when == topic), "")
