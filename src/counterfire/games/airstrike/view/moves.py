"""Controls for the movement phases, ground units and copters."""

from counterfire.games.airstrike.battle import MOVEMENT, Unit
from counterfire.games.airstrike.rules import squads
from counterfire.games.airstrike.rules.moving import ChooseDestination, FlyOnOrStay, routes
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.view.controls import Controls
from counterfire.games.airstrike.view.geometry import area, trail
from counterfire.scene import Button, Offer, Shape
from counterfire.space.hexes import label

OVERRUN_WARNING = "Entering this hex starts an overrun, and the defenders fire first."


def movement_phase(controls: Controls) -> None:
    battle = controls.battle
    for unit in battle.force(controls.seat):
        choice = f"move {unit.id}"
        controls.offer(unit, Offer((choice,)), "ready" if choice in controls.choices else "")
    first = battle.phase == MOVEMENT
    controls.button("End movement" if first else "End turn", "end", primary="end" in controls.choices)
    # A counter offers to split or merge once it is picked, unless it has moved and so cannot be picked.
    controls.scene.elsewhere = {
        choice
        for choice in controls.choices
        if choice.startswith(("split", "merge")) and f"move {choice.split()[1]}" in controls.choices
    }
    for choice in controls.choices:
        if choice.startswith(("split", "merge")) and choice not in controls.scene.elsewhere:
            controls.button(_regrouping(controls, choice), choice)
    controls.hint("move" if first else "second-move")


def destination(controls: Controls, question: ChooseDestination | FlyOnOrStay) -> None:
    battle = controls.battle
    group = battle.survivors(question.units)
    leader = group[0]
    if leader.copter:
        controls.show_flak(leader)
    offers = _light_up(controls, group)
    controls.offer_other_movers()
    for enemy in battle.enemies(controls.seat):
        controls.offer(enemy, offers.get(enemy.hex, Offer((f"to {label(enemy.hex)}",))))
    for unit in group:
        controls.offer(unit, offers.get(unit.hex), "selected")
    _buttons(controls, leader)
    controls.scene.cell_choice = "to {}"
    controls.hint("overrun" if isinstance(question, FlyOnOrStay) else "copter" if leader.copter else "destination")


def _light_up(controls: Controls, group: list[Unit]) -> dict[int, Offer]:
    battle, offers = controls.battle, {}
    ways = [routes(battle, unit) for unit in group]
    for choice in controls.choices:
        if not choice.startswith("to "):
            continue
        hex_ = int(choice.removeprefix("to "))
        taken = [way[hex_] for way in ways if hex_ in way]
        fight = bool(taken) and contested(battle, group[0]._replace(landed=False), hex_)
        risky = any(route.hazard for route in taken)
        style, title = ("fight", "Overrun") if fight else ("risky", "Risk") if risky else ("", "Move to")
        path = trail(taken[0].path) if taken else ""
        offers[hex_] = Offer((choice,), trail=path, warning=OVERRUN_WARNING if fight else "")
        controls.scene.under.append(
            Shape(f"lit {style}", area([hex_]), title=f"{title} {hex_:04d}", offer=offers[hex_])
        )
    return offers


def _buttons(controls: Controls, leader: Unit) -> None:
    for choice in controls.choices:
        if choice.startswith("with "):
            controls.button(f"Bring {controls.battle.units[choice.removeprefix('with ')].name} along", choice)
    if "land" in controls.choices:
        controls.button("Land at the end", "land", "a landed copter is a ground unit")
    if "stay" in controls.choices:
        controls.button("Stay and fight to the end", "stay")
    if controls.can_restart and leader.type.infantry:
        for choice in squads.regroupings(controls.battle, leader):
            controls.scene.buttons.append(Button(_regrouping(controls, choice), Offer((choice,), restart=True)))


def _regrouping(controls: Controls, choice: str) -> str:
    verb, *ids = choice.split()
    names = " and ".join(controls.battle.units[unit].name for unit in ids)
    return f"Split a squad off {names}" if verb == "split" else f"Merge {names}"
