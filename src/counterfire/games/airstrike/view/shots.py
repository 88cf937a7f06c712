"""Controls for fire, at range and in overruns."""

from dataclasses import replace

from counterfire.gamebase.controls import Controls, end_button
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.games.airstrike.log_text import name
from counterfire.games.airstrike.rules import ogres
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.cruise import PlotMissile
from counterfire.games.airstrike.rules.strength import Gun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.view import warnings
from counterfire.games.airstrike.view.controls import after_ending
from counterfire.games.airstrike.view.geometry import area, centre, midway, trail
from counterfire.space.hexes import direction, distance

_INTERCEPTIONS = {
    "intercept": ("Intercept", "lasers that fire miss their next attack"),
    "intercept guns": ("Guns only", "lasers keep their next attack"),
    "intercept all": ("Use missiles too", "they are spent"),
    "hold": ("Hold fire", ""),
}


def fire_phase(controls: Controls[Battle]) -> None:
    battle = controls.state
    exposed = _mark_targets(controls)
    volleys = (Volley(controls.seat, target).with_everyone(battle) for target in exposed)
    wasteful = any(volley.main_strike(battle).column != TOO_WEAK for volley in volleys)
    end = end_button("End fire", Offer(("end",)), after_ending(controls), "Some units can still fire." * wasteful)
    controls.scene.buttons.append(replace(end, primary=not wasteful))
    for mark in exposed:
        if "/" in mark:
            controls.button(f"Fire at {name(battle.setting, mark)}", f"target {mark}")
    for unit in battle.force(controls.seat):
        if f"launch {unit.id}" in controls.choices:
            controls.offer(unit.id, f"launch {unit.id}", style="ready")
            controls.button(f"Launch from {unit.name}", f"launch {unit.id}", "a cruise missile")
    controls.button("Attack terrain or a bridge", "raze")
    controls.hint("fire")


def overrun_target(controls: Controls[Battle]) -> None:
    # Everyone is in one hex, where buttons are easier than a stack.
    for target in _mark_targets(controls):
        controls.button(f"Fire at {name(controls.state.setting, target)}", f"target {target}")
    controls.hint("overrun")


def volley(controls: Controls[Battle], question: Volley) -> None:
    battle, scene = controls.state, controls.scene
    target = aimed_at(battle, question.target)
    joined = {gun.unit for gun in question.guns}
    spare = question.spare(battle)
    for unit in battle.force(controls.seat):
        weapon = next((gun.name for gun in spare if gun.unit == unit.id), "")
        style = "selected" if unit.id in joined else "ready" if weapon else ""
        scene.fit(unit.id, style, offer=Offer((f"with {weapon or unit.id}",)))
    for enemy in battle.enemies(controls.seat) if controls.can_restart else ():
        scene.fit(enemy.id, offer=_retarget(_first_mark(enemy)))
    controls.offer(target.id, style="target aimed")
    scene.under += [Shape("line-of-fire", trail([battle.units[unit].hex, target.hex])) for unit in sorted(joined)]
    _volley_buttons(controls, question, spare)
    if target.ogre and controls.can_restart:
        others = (mark for mark in ogres.marks(target) if mark != question.target)
        scene.buttons += [Button(f"Aim at {mark.partition('/')[2]}", _retarget(mark)) for mark in others]
    controls.hint("overrun" if question.overrun else "volley")


def _retarget(mark: str) -> Offer:
    return Offer((f"target {mark}",), restart=True)


def _volley_buttons(controls: Controls[Battle], question: Volley, spare: list[Gun]) -> None:
    battle = controls.state
    if question.guns:
        legal = "fire" in controls.choices
        futile = legal and all(strike.column == TOO_WEAK for strike in question.strikes(battle))
        warning = "This attack is too weak to do any harm." if futile else warnings.volley(battle, question)
        controls.scene.buttons.append(Button("Fire", Offer(("fire",), warning=warning), primary=legal and not warning))
    controls.button("Add everyone", "all", primary=not question.guns)
    for gun in spare:
        controls.button(f"Add {name(battle.setting, gun.name)}", f"with {gun.name}")
        if f"one {gun.name}" in controls.choices:
            part = "squad" if battle.units[gun.unit].type.infantry else "gun"
            label, choice = f"Add one {part} of {name(battle.setting, gun.name)}", f"one {gun.name}"
            controls.scene.buttons.append(Button(label, Offer((choice,)), repeats=choice))


def raze(controls: Controls[Battle]) -> None:
    for choice in controls.choices:
        verb, _, what = choice.partition(" ")
        offer, places = Offer((choice,)), what.split("/")
        if verb == "cut":
            controls.button(f"{controls.state.units[what].name}: cut the road", choice)
        elif len(places) == 1:
            controls.scene.under.append(Shape("lit fight", area([int(what)]), title=f"Fire at {what}", offer=offer))
        else:
            start, end = (centre(int(place)) for place in places)
            angle = 60 * direction(*map(int, places))
            at, title = midway(start, midway(start, end)), f"Fire at the bridge at {what}"
            controls.scene.over.append(Shape("arrow", symbol="arrow", at=at, angle=angle, title=title, offer=offer))
    controls.scene.cell_choice = "target {}"


def plot_missile(controls: Controls[Battle], question: PlotMissile) -> None:
    battle, scene = controls.state, controls.scene
    for unit in battle.units.values():
        scene.fit(unit.id, "selected" if unit.id == question.crawler else "", offer=Offer((f"to {unit.hex:04d}",)))
    if question.legs:
        _missile_path(controls, question.path)
        warning = warnings.explosion(battle, controls.seat, question.path[-1])
        controls.button(f"Explode in {question.path[-1]:04d}", "explode", primary=not warning, warning=warning)
    scene.cell_choice = "to {}"
    scene.elsewhere.update(controls.choices)


def intercept(controls: Controls[Battle], path: tuple[int, ...] = ()) -> None:
    if path:
        _missile_path(controls, path)
    for choice in controls.choices:
        label, note = _INTERCEPTIONS[choice]
        controls.button(label, choice, note, primary=choice == "intercept")


def overrun_ram(controls: Controls[Battle]) -> None:
    controls.button("Fight on", "hold", primary=True)
    for choice in controls.choices[1:]:
        rammer, victim = controls.state.survivors(tuple(choice.split()[1:]))
        warning = warnings.ram(rammer)
        note = "it will be destroyed" if warning else ""
        controls.button(f"{rammer.name}: ram {victim.name}", choice, note, warning=warning)


def _missile_path(controls: Controls[Battle], path: tuple[int, ...]) -> None:
    """The shading deepens toward the explosion."""
    grid = controls.state.map.grid
    rings = (area(hex_ for hex_ in grid if distance(hex_, path[-1]) <= radius) for radius in (5, 3, 2, 0))
    controls.scene.under += [*(Shape("as-blast", ring) for ring in rings), Shape("line-of-fire", trail(path))]


def _first_mark(unit: Unit) -> str:
    return ogres.marks(unit)[-1] if ogres.marks(unit) else unit.id


def _mark_targets(controls: Controls[Battle]) -> list[str]:
    """Every unit can be clicked, so that the refusal can say why it is no target. An Ogre offers its treads."""
    exposed = [choice.removeprefix("target ") for choice in controls.choices if choice.startswith("target ")]
    for unit in controls.state.units.values():
        controls.offer(unit.id, f"target {_first_mark(unit)}", style="target")
    return exposed
