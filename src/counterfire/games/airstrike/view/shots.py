"""Controls for fire, at range and in overruns."""

from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.view.controls import Controls
from counterfire.games.airstrike.view.geometry import trail
from counterfire.games.airstrike.words import name
from counterfire.scene import Offer, Shape


def fire_phase(controls: Controls) -> None:
    battle = controls.battle
    exposed = _mark_targets(controls)
    volleys = (Volley(controls.seat, target).with_everyone(battle) for target in exposed)
    wasteful = any(volley.main_strike(battle).column != TOO_WEAK for volley in volleys)
    controls.button("End fire", "end", primary=not wasteful, warning="Some units can still fire." if wasteful else "")
    controls.hint("fire")


def overrun_target(controls: Controls) -> None:
    # Everyone is in one hex, where buttons are easier than a stack.
    for target in _mark_targets(controls):
        controls.button(f"Fire at {controls.battle.units[target].name}", f"target {target}")
    controls.hint("overrun")


def volley(controls: Controls, question: Volley) -> None:
    battle, scene = controls.battle, controls.scene
    target = battle.units[question.target]
    joined = {gun.unit for gun in question.guns}
    spare = question.spare(battle)
    for unit in battle.force(controls.seat):
        weapon = next((gun.name for gun in spare if gun.unit == unit.id), "")
        style = "selected" if unit.id in joined else "ready" if weapon else ""
        controls.offer(unit, Offer((f"with {weapon or unit.id}",)), style)
    for enemy in battle.enemies(controls.seat) if controls.can_restart else ():
        controls.offer(enemy, Offer((f"target {enemy.id}",), restart=True))
    controls.offer(target, None, "target aimed")
    scene.under += [Shape("line-of-fire", trail([battle.units[unit].hex, target.hex])) for unit in sorted(joined)]
    if question.guns:
        controls.button("Fire", "fire", primary="fire" in controls.choices)
    if "all" in controls.choices:
        controls.button("Add everyone", "all", primary=not question.guns)
    for gun in spare:
        controls.button(f"Add {name(battle.setting, gun.name)}", f"with {gun.name}")
        if gun.barrels > 1:
            part = "squad" if battle.units[gun.unit].type.infantry else "gun"
            controls.button(f"Add one {part} of {name(battle.setting, gun.name)}", f"one {gun.name}")
    controls.hint("overrun" if question.overrun else "volley")


def _mark_targets(controls: Controls) -> list[str]:
    """Every unit can be clicked, so that the refusal can say why it is no target."""
    exposed = [choice.removeprefix("target ") for choice in controls.choices if choice != "end"]
    for unit in controls.battle.units.values():
        controls.offer(unit, Offer((f"target {unit.id}",)), "target" if unit.id in exposed else "")
    return exposed
