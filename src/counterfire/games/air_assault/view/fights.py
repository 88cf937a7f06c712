"""Controls for attacks, soldiers, cover and the questions that cards ask."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Forecast, Offer, Shape
from counterfire.gamebase.wording import percent
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import shots, soldiers
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare, fair_game
from counterfire.games.air_assault.rules.question import playable
from counterfire.games.air_assault.state import OBJECTIVE, SEAT, AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.view import counters, warnings
from counterfire.games.air_assault.view.board import around, centre, outline
from counterfire.games.air_assault.view.controls import everyone_button, repeating

_CROWD = 4


def _close_in(controls: Controls[AirAssaultState], hex_: int, others: Iterable[int] = ()) -> None:
    """A close-up of a crowded hex, unless there is also something to pick in another."""
    state = controls.state
    there = sum(each.hex == hex_ for each in state.active) + sum(each.hex == hex_ for each in state.deployed)
    if there >= _CROWD and set(others) <= {hex_}:
        controls.scene.close_up = around(hex_)


def _show_chances(controls: Controls[AirAssaultState], chances: dict[str, Fraction]) -> None:
    for id_, chance in chances.items():
        controls.scene.fit(id_, "aa-chance", badge=percent(chance))


def declare(controls: Controls[AirAssaultState], step: Declare) -> None:
    state, aircraft = controls.state, controls.state.aircraft[step.aircraft]
    controls.offer(aircraft.id, style="selected")
    controls.scene.under.append(Shape("aa-aimed", outline(centre(step.hex), 7)))
    armament, best = shots.armament(state, aircraft), dict[str, Fraction]()
    for weapon in (state.weapon(aircraft, id_) for id_ in set(step.counters or armament)):
        for enemy in fair_game(state, aircraft, weapon, step.hex):
            chance = shots.aircraft_shot(state, aircraft, weapon, enemy).chance
            best[enemy.id] = max(best.get(enemy.id, chance), chance)
    at = counters.places(state)
    for id_ in {at[id_]: id_ for id_ in sorted(best, key=best.__getitem__)}.values():
        controls.offer(id_, style="target aimed")
    _fire(controls, step)
    for id_ in dict.fromkeys(armament):
        # A button that has run out stays, or Fire would slide under the pointer.
        if f"add {id_}" in controls.choices or step.counters.count(id_) > 1:
            _weapon_button(controls, step, id_)
    _show_chances(controls, best)
    _close_in(controls, step.hex)
    controls.scene.topic = "weapons" if controls.words("add") else ""
    advice = "All that you add are spent, even if the first hits." if step.counters else "Pick a weapon."
    controls.scene.hint = advice * bool(controls.words("add"))


def _weapon_button(controls: Controls[AirAssaultState], step: Declare, id_: str) -> None:
    state, aircraft = controls.state, controls.state.aircraft[step.aircraft]
    weapon = state.weapon(aircraft, id_)
    left = f" ({shots.armament(state, aircraft).count(id_) - step.counters.count(id_)} left)"
    label = "Add " * bool(step.counters) + weapon.name + left * (weapon.kind == "weapon")
    chances = (
        f"{enemy.type.name} {percent(shots.aircraft_shot(state, aircraft, weapon, enemy).chance)}"
        for enemy in fair_game(state, aircraft, weapon, step.hex)
    )
    note = "" if id_ in step.counters else ", ".join(dict.fromkeys(chances))
    controls.scene.buttons.append(repeating(controls, label, f"add {id_}", note=note))


def _fire(controls: Controls[AirAssaultState], step: Declare) -> None:
    """If the first weapon has a choice of targets, each has its own Fire, so that none is asked for afterwards."""
    state, warning = controls.state, warnings.fire(controls.state, step)
    if "fire" not in controls.choices:
        return
    aircraft, first = state.aircraft[step.aircraft], ChooseTarget(step.aircraft, step.counters[0], step.hex)
    if state.weapon(aircraft, first.weapon).hex_attack or len(first.choices(state, SEAT)) < 2:
        controls.button("Fire", "fire", primary=True, warning=warning)
        return
    _targets(controls, first, ("fire",), warning)


def _targets(
    controls: Controls[AirAssaultState], step: ChooseTarget, before: tuple[str, ...] = (), warning: str = ""
) -> None:
    """Each enemy fires the weapon at itself, and each kind has a button. A guard's is folded behind any others."""
    state, aircraft, buttons = controls.state, controls.state.aircraft[step.aircraft], {}
    for enemy in step.enemies(state):
        offer = Offer((*before, f"target {enemy.id}"), warning=f"{warning} {warnings.GUARD * enemy.guard}".strip())
        controls.scene.fit(enemy.id, "target" * (not enemy.guard), offer=offer)
        where = f", hex {enemy.hex}" * (enemy.hex != step.hex)
        label = f"Fire at {enemy.type.name}{' (guard)' * enemy.guard}{' in cover' * enemy.cover}{where}"
        note = percent(shots.aircraft_shot(state, aircraft, state.weapon(aircraft, step.weapon), enemy).chance)
        buttons[label] = Button(label, offer, note * enemy.guard, primary=not enemy.guard)
    others = sum(button.primary for button in buttons.values())
    for button in buttons.values():
        controls.scene.buttons.append(replace(button, peer=others > 1, folded=bool(others) and not button.primary))


def choose_target(controls: Controls[AirAssaultState], step: ChooseTarget) -> None:
    state, aircraft = controls.state, controls.state.aircraft[step.aircraft]
    controls.offer(aircraft.id, style="selected")
    weapon, enemies = state.weapon(aircraft, step.weapon), step.enemies(state)
    _close_in(controls, step.hex, (enemy.hex for enemy in enemies))
    _targets(controls, step)
    others = [enemy for enemy in enemies if not enemy.guard]
    _show_chances(controls, {each.id: shots.aircraft_shot(state, aircraft, weapon, each).chance for each in others})
    controls.button("Hold fire", "hold", note="the weapon is still spent", primary=not others)
    controls.scene.hint = "Each weapon of a salvo has its own target." if others else "Only guards are left to hit."


def _name(state: AirAssaultState, id_: str) -> str:
    if id_ in state.soldiers:
        return state.soldiers[id_].type.name + " (weakened)" * state.soldiers[id_].flipped
    return state.card.objective if state.card and id_ == OBJECTIVE else state.enemies[id_].type.name


def _with_its_hex(enemy: Enemy) -> str:
    return f"{enemy.type.name}{' (guard)' * enemy.guard}, hex {enemy.hex}"


def shot_ahead(state: AirAssaultState, soldier: str, victim: str) -> Forecast:
    chance, at = soldiers.soldier_shot(state, state.soldiers[soldier], victim).chance, counters.places(state)
    text = f"Fire with the {_name(state, soldier)} at the {_name(state, victim)}: {percent(chance)}."
    return Forecast(text, (at[soldier], at[victim]))


def firefight(controls: Controls[AirAssaultState]) -> None:
    state = controls.state
    options: dict[tuple[str, str], tuple[Fraction, str, str]] = {}
    for soldier, victim in controls.words("shoot"):
        chance = soldiers.soldier_shot(state, state.soldiers[soldier], victim).chance
        here, enemy = state.soldiers[soldier].hex, state.enemies.get(victim)
        where = f" in hex {enemy.hex}" if enemy and enemy.hex != here else ""
        label = f"{_name(state, soldier)} at {_name(state, victim)}{where}"
        if chance:
            options.setdefault((label, victim), (chance, f"shoot {soldier} {victim}", victim))
    ranked = sorted(options.items(), key=lambda option: -option[1][0])
    best = {label: (chance, choice) for (label, _), (chance, choice, _) in reversed(ranked)}
    for index, label in enumerate(dict.fromkeys(label for (label, _), _ in ranked)):
        chance, choice = best[label]
        controls.button(f"{label}: {percent(chance)}", choice, primary=not index, folded=index > 0)
    for _, (_, choice, victim) in reversed(ranked):
        controls.offer(victim, choice, style="target")
    victims = {victim: chance for _, (chance, _, victim) in reversed(ranked)}
    _show_chances(controls, victims)
    hexes = [state.enemies[id_].hex if id_ in state.enemies else state.mission.objective_hex for id_ in victims]
    if hexes:
        _close_in(controls, hexes[0], hexes)
    elif state.deployed:
        _close_in(controls, state.deployed[0].hex)
    wasteful = bool(options)
    warning = "Your soldiers can still attack." * wasteful
    controls.button("Cease fire", "end", primary=not wasteful, warning=warning, folded=wasteful)
    controls.scene.elsewhere |= set(controls.choices)
    controls.scene.topic = "firefight"
    controls.scene.hint = "Click an enemy to take the best shot at it." if options else "No shot that is left can hit."


def extract(controls: Controls[AirAssaultState]) -> None:
    state, boarding = controls.state, controls.words("board")
    everyone = [choice for choice in controls.choices if choice.startswith("board ")]
    waiting = {id_ for each in state.on_map if _is_ready(each) for id_ in soldiers.waiting_in(state, each.hex)}
    all_fit = len(playable(state, everyone)) == len(waiting)
    going = state.mission.secured or bool(warnings.no_extraction(state))
    everyone_button(controls, "Everyone aboard" if all_fit else "Board all who fit", everyone, going)
    controls.button("Not yet", "end", primary=not going, warning=warnings.no_extraction(state))
    lifts = {aircraft for aircraft, _ in boarding}
    if len(hexes := {state.aircraft[id_].hex for id_ in lifts}) == 1:
        controls.scene.close_up = around(*hexes)
    controls.scene.topic = "extract"
    for (aircraft, name), id_ in {(aircraft, _name(state, id_)): id_ for aircraft, id_ in boarding[::-1]}.items():
        note = names.aircraft(state.values, aircraft) * (len(lifts) > 1)
        controls.button(f"Pick up {name}", f"board {aircraft} {id_}", note=note, folded=all_fit)
    for aircraft, id_ in controls.words("discard"):
        weapon = state.values.weapons[id_]
        note = f"frees {names.weight(weapon.weight)} on {names.aircraft(state.values, aircraft)}"
        warning = warnings.TANK * bool(weapon.turns)
        controls.button(f"Jettison {weapon.name}", f"discard {aircraft} {id_}", note=note, warning=warning)
    controls.scene.elsewhere |= set(controls.choices)
    controls.scene.hint = (
        "Soldiers count against the weight limit. Jettison ordnance to make room for the rest."
        if controls.words("discard")
        else "Pick them up once the objective is complete. It and every living soldier must fly home."
    )


def _is_ready(aircraft: Aircraft) -> bool:
    return bool(aircraft.type.transport) and soldiers.landed(aircraft)


def plain(controls: Controls[AirAssaultState]) -> None:
    """Any other question: a button for each choice, and a mark on what it names."""
    state = controls.state
    for choice in controls.choices:
        verb, *words = choice.split()
        if verb in ("cover", "remove"):
            enemy = state.enemies[words[0]]
            controls.offer(enemy.id, choice, style="target")
            controls.button(_with_its_hex(enemy), choice)
        elif verb == "hex":
            shape = Shape("lit", outline(centre(int(words[0])), 7), title=f"Hex {words[0]}", offer=Offer((choice,)))
            controls.scene.under.append(shape)
            controls.button(shape.title, choice)
        elif verb in ("discard", "spend") and words:
            weapon = state.values.weapons[words[1]]
            note = f"{names.weight(weapon.weight)}, {names.aircraft(state.values, words[0])}"
            controls.button(weapon.name, choice, note=note)
        elif verb == "commend":
            controls.button(state.values.pilots[words[0]].name, choice)
        elif verb == "fly":
            controls.offer(words[0], choice, style="target")
            controls.button(names.target(state.values, words[0]), choice)
        else:
            controls.button(verb.capitalize(), choice, primary=verb in ("search", "continue"))
