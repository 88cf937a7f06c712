"""What the controls of several questions share."""

from collections.abc import Iterable
from dataclasses import replace

from counterfire.engine.outlook import Outlook, outlook
from counterfire.gamebase.controls import Controls, could_still, end_button
from counterfire.gamebase.open_table.drawing import circle, path, turning_handle, xy
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.games.tank_aces.log_text import place_name
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.rules.questions import END, Options
from counterfire.games.tank_aces.rules.turn import AssaultStep, BeginStep, MovementStep, ShootingStep, StartingStep
from counterfire.games.tank_aces.state import MOVEMENT, STORMED, Battle, Team
from counterfire.games.tank_aces.view import pieces
from counterfire.space import plane

STEPS_OF_A_TURN = (StartingStep, MovementStep, ShootingStep, AssaultStep)


def show(controls: Controls[Battle], teams: Iterable[Team]) -> None:
    """Draw these teams where the draft would put them."""
    shown, scene = {team.id: pieces.piece(controls.state, team) for team in teams}, controls.scene
    scene.pieces = [piece for piece in scene.pieces if piece.id not in shown] + list(shown.values())


def unlisted_button(controls: Controls[Battle], label: str, choice: str, note: str = "", folded: bool = False) -> None:
    """A button for a choice that a draft takes, but may leave out of the sample that it lists."""
    controls.scene.buttons.append(Button(label, Offer((choice,)), note, folded=folded))


def outlook_of(controls: Controls[Battle], *choices: str) -> Outlook:
    return outlook(controls.state, controls.seat, choices, (*STEPS_OF_A_TURN, BeginStep))


def why_the_turn_ends(battle: Battle) -> str:
    """The steps that follow are skipped when nobody can act in them."""
    return "nobody has a shot" if battle.step == MOVEMENT else ""


def end_step_button(
    controls: Controls[Battle], label: str, waste: str, settle: tuple[str, ...] = (), whole: str = "End turn"
) -> Button:
    ahead = outlook_of(controls, *settle, END)
    button = end_button(label, Offer((END,), settle=settle), ahead, waste, whole)
    return replace(button, note=why_the_turn_ends(controls.state)) if ahead.ends else button


def what_is_left(battle: Battle, options: Options) -> str:
    """What ending the step would give up. One who has tried for Stormtroopers has not overlooked them."""
    tried = any(STORMED in team.marks for team in battle.friends(battle.side))
    return (
        _who_could_still(battle, options, "fire", "fire", "bombard")
        or _who_could_still(battle, options, "assault", "assault")
        or _who_could_still(battle, options, "move", "move", *([] if tried else ["storm"]))
    )


def _who_could_still(battle: Battle, options: Options, deed: str, *verbs: str) -> str:
    able = (option.team for choice, option in options.items() if choice.partition(" ")[0] in verbs)
    return could_still((battle.teams[team].name for team in able if team), deed)


def sample_places(controls: Controls[Battle]) -> None:
    """A dot for each listed place, which also serves the keyboard."""
    places = ((choice, at) for choice in controls.choices if (at := plane.read_point(choice.partition(" ")[2])))
    for number, (choice, at) in enumerate(places, 1):
        title = f"Place {number}, {place_name(controls.state.setting, at)}"
        controls.scene.under.append(Shape("dot", symbol="dot", at=xy(at), title=title, offer=Offer((choice,))))


def mark_zone(controls: Controls[Battle], zone: Zone) -> None:
    controls.scene.under += [Shape("range", path(shape, True)) for shape in zone.shapes]
    if zone.from_centre:
        controls.scene.under.append(Shape("ta-danger", circle(controls.state.setting.ground.centre, zone.from_centre)))


def facing_handle(controls: Controls[Battle], at: plane.Point, facing: int, reach: int = 0) -> None:
    scene = controls.scene
    scene.over += turning_handle(controls.state.setting.ground.box, at, facing, reach)
    for label, turn in (("Turn left", -30), ("Turn right", 30)):
        scene.buttons.append(Button(label, Offer((f"face {(facing + turn) % 360}",)), repeats=label, folded=True))
