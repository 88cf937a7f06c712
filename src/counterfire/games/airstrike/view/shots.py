"""Controls for fire, at range and in overruns."""

from dataclasses import replace

from counterfire.gamebase.controls import end_button
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.games.airstrike.rules import ogres
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.cruise import PlotMissile
from counterfire.games.airstrike.rules.strength import Gun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Unit
from counterfire.games.airstrike.view import warnings
from counterfire.games.airstrike.view.controls import Controls
from counterfire.games.airstrike.view.geometry import area, centre, midway, trail
from counterfire.games.airstrike.view.log_text import name
from counterfire.space.hexes import direction, distance

_INTERCEPTIONS = {
    "intercept": ("Intercept", "lasers that fire miss their next attack"),
    "intercept guns": ("Guns only", "lasers keep their next attack"),
    "intercept all": ("Use missiles too", "they are spent"),
    "hold": ("Hold fire", ""),
}


def fire_phase(controls: Controls) -> None:
    battle = controls.battle
    exposed = _mark_targets(controls)
    volleys = (Volley(controls.seat, target).with_everyone(battle) for target in exposed)
    wasteful = any(volley.main_strike(battle).column != TOO_WEAK for volley in volleys)
    end = end_button("End fire", Offer(("end",)), controls.after_ending(), "Some units can still fire." * wasteful)
    controls.scene.buttons.append(replace(end, primary=not wasteful))
    for mark in exposed:
        if "/" in mark:
            controls.button(f"Fire at {name(battle.setting, mark)}", f"target {mark}")
    for unit in battle.force(controls.seat):
        if f"launch {unit.id}" in controls.choices:
            controls.offer(unit, Offer((f"launch {unit.id}",)), "ready")
            controls.button(f"Launch from {unit.name}", f"launch {unit.id}", "a cruise missile")
    if "raze" in controls.choices:
        controls.button("Attack terrain or a bridge", "raze")
    controls.hint("fire")


def overrun_target(controls: Controls) -> None:
    # Everyone is in one hex, where buttons are easier than a stack.
    for target in _mark_targets(controls):
        controls.button(f"Fire at {name(controls.battle.setting, target)}", f"target {target}")
    controls.hint("overrun")


def volley(controls: Controls, question: Volley) -> None:
    battle, scene = controls.battle, controls.scene
    target = aimed_at(battle, question.target)
    joined = {gun.unit for gun in question.guns}
    spare = question.spare(battle)
    for unit in battle.force(controls.seat):
        weapon = next((gun.name for gun in spare if gun.unit == unit.id), "")
        style = "selected" if unit.id in joined else "ready" if weapon else ""
        controls.offer(unit, Offer((f"with {weapon or unit.id}",)), style)
    for enemy in battle.enemies(controls.seat) if controls.can_restart else ():
        controls.offer(enemy, _retarget(_first_mark(enemy)))
    controls.offer(target, None, "target aimed")
    scene.under += [Shape("line-of-fire", trail([battle.units[unit].hex, target.hex])) for unit in sorted(joined)]
    _volley_buttons(controls, question, spare)
    if target.ogre and controls.can_restart:
        others = (mark for mark in ogres.marks(target) if mark != question.target)
        scene.buttons += [Button(f"Aim at {mark.partition('/')[2]}", _retarget(mark)) for mark in others]
    controls.hint("overrun" if question.overrun else "volley")


def _retarget(mark: str) -> Offer:
    return Offer((f"target {mark}",), restart=True)


def _volley_buttons(controls: Controls, question: Volley, spare: list[Gun]) -> None:
    battle = controls.battle
    if question.guns:
        legal = "fire" in controls.choices
        futile = legal and all(strike.column == TOO_WEAK for strike in question.strikes(battle))
        warning = "This attack is too weak to do any harm." if futile else warnings.volley(battle, question)
        controls.button("Fire", "fire", primary=legal and not warning, warning=warning)
    if "all" in controls.choices:
        controls.button("Add everyone", "all", primary=not question.guns)
    for gun in spare:
        controls.button(f"Add {name(battle.setting, gun.name)}", f"with {gun.name}")
        if gun.barrels > 1:
            part = "squad" if battle.units[gun.unit].type.infantry else "gun"
            label, choice = f"Add one {part} of {name(battle.setting, gun.name)}", f"one {gun.name}"
            controls.scene.buttons.append(Button(label, Offer((choice,)), repeats=choice))


def raze(controls: Controls) -> None:
    for choice in controls.choices:
        verb, _, what = choice.partition(" ")
        offer, places = Offer((choice,)), what.split("/")
        if verb == "cut":
            controls.button(f"{controls.battle.units[what].name}: cut the road", choice)
        elif len(places) == 1:
            controls.scene.under.append(Shape("lit fight", area([int(what)]), title=f"Fire at {what}", offer=offer))
        else:
            start, end = (centre(int(place)) for place in places)
            angle = 60 * direction(*map(int, places))
            at, title = midway(start, midway(start, end)), f"Fire at the bridge at {what}"
            controls.scene.over.append(Shape("arrow", symbol="arrow", at=at, angle=angle, title=title, offer=offer))
    controls.scene.cell_choice = "target {}"


def plot_missile(controls: Controls, question: PlotMissile) -> None:
    battle, scene = controls.battle, controls.scene
    for unit in battle.units.values():
        controls.offer(unit, Offer((f"to {unit.hex:04d}",)), "selected" if unit.id == question.crawler else "")
    if question.legs:
        _missile_path(controls, question.path)
        warning = warnings.explosion(battle, controls.seat, question.path[-1])
        controls.button(f"Explode in {question.path[-1]:04d}", "explode", primary=not warning, warning=warning)
    scene.cell_choice = "to {}"
    scene.elsewhere.update(controls.choices)


def intercept(controls: Controls, path: tuple[int, ...] = ()) -> None:
    if path:
        _missile_path(controls, path)
    for choice in controls.choices:
        label, note = _INTERCEPTIONS[choice]
        controls.button(label, choice, note, primary=choice == "intercept")


def overrun_ram(controls: Controls) -> None:
    controls.button("Fight on", "hold", primary=True)
    for choice in controls.choices[1:]:
        rammer, victim = controls.battle.survivors(tuple(choice.split()[1:]))
        warning = warnings.ram(rammer)
        note = "it will be destroyed" if warning else ""
        controls.button(f"{rammer.name}: ram {victim.name}", choice, note, warning=warning)


def _missile_path(controls: Controls, path: tuple[int, ...]) -> None:
    """The shading deepens toward the explosion."""
    grid = controls.battle.map.grid
    rings = (area(hex_ for hex_ in grid if distance(hex_, path[-1]) <= radius) for radius in (5, 3, 2, 0))
    controls.scene.under += [*(Shape("as-blast", ring) for ring in rings), Shape("line-of-fire", trail(path))]


def _first_mark(unit: Unit) -> str:
    return ogres.marks(unit)[-1] if ogres.marks(unit) else unit.id


def _mark_targets(controls: Controls) -> list[str]:
    """Every unit can be clicked, so that the refusal can say why it is no target. An Ogre offers its treads."""
    exposed = [choice.removeprefix("target ") for choice in controls.choices if choice.startswith("target ")]
    for unit in controls.battle.units.values():
        mark = _first_mark(unit)
        controls.offer(unit, Offer((f"target {mark}",)), "target" if mark in exposed else "")
    return exposed
