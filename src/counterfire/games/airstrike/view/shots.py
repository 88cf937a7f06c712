"""Controls for fire, at range and in overruns."""

from collections.abc import Container
from dataclasses import replace

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Offer, Shape
from counterfire.games.airstrike.log_text import name, part_name
from counterfire.games.airstrike.rules import ogres
from counterfire.games.airstrike.rules.aiming import aimed_at
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.cruise import PlotMissile
from counterfire.games.airstrike.rules.strength import Gun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.view import parts, warnings
from counterfire.games.airstrike.view.controls import ending
from counterfire.games.airstrike.view.geometry import area, centre, midway, trail
from counterfire.games.airstrike.view.prospects import chance_to_hit, show_chance
from counterfire.space.hexes import direction, distance

MOST_TO_ADD = 3
"""With more buttons than this that add a gun, they are folded away: the guns can be clicked on the map."""
FUTILE = "This attack is too weak to do any harm."
NO_GOOD_SHOT_HINT = "Your guns are too weak to harm any enemy in reach: an attack needs half its defence."
_INTERCEPTIONS = {
    "intercept": ("Intercept", "lasers that fire miss their next attack"),
    "intercept guns": ("Guns only", "lasers keep their next attack"),
    "intercept all": ("Use missiles too", "they are spent"),
    "hold": ("Hold fire", ""),
}


def fire_phase(controls: Controls[Battle]) -> None:
    battle = controls.state
    exposed = _exposed(controls)
    volleys = [Volley(controls.seat, target).with_everyone(battle) for target in exposed]
    chances = {volley.target: chance_to_hit(battle, volley) for volley in volleys}
    safe = {target for target, chance in chances.items() if not chance and "/" not in target}
    _mark_targets(controls, safe)
    wasteful = any(volley.main_strike(battle).column != TOO_WEAK for volley in volleys)
    end = ending(controls, "End fire", "Some units can still fire." * wasteful)
    controls.scene.buttons.append(replace(end, primary=not wasteful))
    _offer_parts(controls, exposed)
    for target in (target for target in exposed if target not in safe):
        show_chance(controls.scene, target, chances[target])
    for unit in battle.force(controls.seat):
        if f"launch {unit.id}" in controls.choices:
            controls.offer(unit.id, f"launch {unit.id}", style="ready")
            controls.button(f"Launch from {unit.name}", f"launch {unit.id}", "a cruise missile")
    controls.button("Attack terrain or a bridge", "raze")
    controls.hint("fire")
    if volleys and not wasteful:
        controls.scene.topic, controls.scene.hint = "", NO_GOOD_SHOT_HINT
    elif volleys and not controls.scene.hint:
        controls.scene.hint = "A gold badge is your chance to hit with every gun in reach."


def overrun_target(controls: Controls[Battle]) -> None:
    # Everyone is in one hex, where buttons are easier than a stack.
    exposed = _exposed(controls)
    _mark_targets(controls)
    _offer_parts(controls, exposed)
    for target in (mark for mark in exposed if "/" not in mark):
        controls.button(f"Fire at {name(controls.state.setting, target)}", f"target {target}")
    controls.hint("overrun")


def _offer_parts(controls: Controls[Battle], exposed: list[str]) -> None:
    """The parts of a lone Ogre are laid out. Of several, the one that is clicked lays out its own."""
    marks = [mark for mark in exposed if "/" in mark]
    owners = {aimed_at(controls.state, mark).id for mark in marks}
    if len(owners) == 1:
        parts.lay_out(controls.scene, controls.state, controls.state.units[owners.pop()])
    for mark in marks:
        if not controls.scene.fit(mark, "target", offer=Offer((f"target {mark}",))):
            _fold(controls, f"Fire at {name(controls.state.setting, mark)}", Offer((f"target {mark}",)))


def _fold(controls: Controls[Battle], label: str, offer: Offer) -> None:
    controls.scene.buttons.append(Button(label, offer, folded=True))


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
    if target.ogre:
        _other_parts(controls, question, target)
    for ogre in (unit for unit in battle.force(controls.seat) if unit.ogre):
        _own_guns(controls, question, ogre, spare)
    if _futile(controls, question):
        scene.hint = f"{FUTILE} {'Add more fire, or go' if spare else 'Go'} back."
    else:
        controls.hint("overrun" if question.overrun else "volley")


def _futile(controls: Controls[Battle], question: Volley) -> bool:
    legal = bool(question.guns) and "fire" in controls.choices
    return legal and all(strike.column == TOO_WEAK for strike in question.strikes(controls.state))


def _other_parts(controls: Controls[Battle], question: Volley, ogre: Unit) -> None:
    """Each shows the chance that the same guns would have against it, or all guns if none has joined."""
    battle, scene = controls.state, controls.scene
    parts.lay_out(scene, battle, ogre)
    for mark in ogres.marks(ogre):
        instead = question.but(target=mark)
        show_chance(scene, mark, chance_to_hit(battle, instead if instead.guns else instead.with_everyone(battle)))
        if mark == question.target:
            scene.fit(mark, "target aimed")
        elif controls.can_restart:
            scene.fit(mark, offer=_retarget(mark))


def _own_guns(controls: Controls[Battle], question: Volley, ogre: Unit, spare: list[Gun]) -> None:
    """A click on a firing Ogre's plate adds one gun of that kind."""
    firing = {gun.name: gun.barrels for gun in question.guns if gun.unit == ogre.id}
    waiting = [gun.name for gun in spare if gun.unit == ogre.id]
    if firing or waiting:
        parts.lay_out(controls.scene, controls.state, ogre)
    for gun in waiting:
        controls.offer(gun, f"one {gun}" if f"one {gun}" in controls.choices else f"with {gun}", style="ready")
    for gun, barrels in firing.items():
        controls.scene.fit(gun, "selected", badge=f"{barrels} firing")


def _retarget(mark: str) -> Offer:
    return Offer((f"target {mark}",), restart=True)


def _volley_buttons(controls: Controls[Battle], question: Volley, spare: list[Gun]) -> None:
    battle = controls.state
    if question.guns:
        legal = "fire" in controls.choices
        warning = FUTILE if _futile(controls, question) else warnings.volley(battle, question)
        controls.scene.buttons.append(Button("Fire", Offer(("fire",), warning=warning), primary=legal and not warning))
    controls.button("Add everyone", "all", primary=not question.guns)
    adding = [button for gun in spare for button in _adding(controls, gun)]
    many = len(adding) > MOST_TO_ADD - ("all" in controls.choices)
    controls.scene.buttons += [replace(button, folded=many) for button in adding]


def _adding(controls: Controls[Battle], gun: Gun) -> list[Button]:
    unit, whole, one = controls.state.units[gun.unit], name(controls.state.setting, gun.name), f"one {gun.name}"
    single = f"one {'squad' if unit.type.infantry else 'gun'} of {whole}"
    if unit.ogre and sum(other.ogre for other in controls.state.force(unit.side)) == 1:
        whole, single = f"{gun.barrels} × {part_name(gun.weapon)}", f"one {part_name(gun.weapon)}"
    buttons = [Button(f"Add {whole}", Offer((f"with {gun.name}",)))]
    return buttons + [Button(f"Add {single}", Offer((one,)), repeats=one)] * (one in controls.choices)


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
        controls.button("Explode here", "explode", primary=not warning, warning=warning)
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


def _exposed(controls: Controls[Battle]) -> list[str]:
    return [choice.removeprefix("target ") for choice in controls.choices if choice.startswith("target ")]


def _mark_targets(controls: Controls[Battle], safe: Container[str] = ()) -> None:
    """Every unit can be clicked, so that the refusal can say why it is no target. An Ogre offers its treads."""
    for unit in controls.state.units.values():
        controls.offer(unit.id, f"target {_first_mark(unit)}", style="" if unit.id in safe else "target")
