"""Controls for attacks, soldiers, cover and the questions that cards ask."""

from fractions import Fraction

from counterfire.gamebase.scene import Offer, Shape
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import shots, soldiers
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare
from counterfire.games.air_assault.state import OBJECTIVE, SEAT, Tour
from counterfire.games.air_assault.view import reference, warnings
from counterfire.games.air_assault.view.board import centre, outline
from counterfire.games.air_assault.view.controls import Controls


def declare(controls: Controls, step: Declare) -> None:
    tour, aircraft = controls.tour, controls.tour.aircraft[step.aircraft]
    controls.mark(aircraft.id, "selected")
    controls.scene.under.append(Shape("aa-aimed", outline(centre(step.hex), 7)))
    controls.add("Fire", "fire", primary=True, warning=warnings.fire(tour, step))
    armament = shots.armament(tour, aircraft)
    for (id_,) in controls.words("add"):
        weapon = tour.weapon(aircraft, id_)
        left = f" ({armament.count(id_) - step.counters.count(id_)} left)" * (weapon.kind == "weapon")
        chances = (
            f"{tour.unit(enemy).name} {float(shots.aircraft_shot(tour, aircraft, weapon, enemy).chance):.0%}"
            for enemy in shots.targets(tour, aircraft, weapon, step.hex)
        )
        note = ", ".join(dict.fromkeys(chances))
        controls.scene.buttons.append(controls.repeating(f"{weapon.name}{left}", f"add {id_}", note=note))
    controls.scene.hint = "Name every counter before you roll: all are spent. Each picks its target as its turn comes."


def choose_target(controls: Controls, step: ChooseTarget) -> None:
    tour, aircraft = controls.tour, controls.tour.aircraft[step.aircraft]
    controls.mark(aircraft.id, "selected")
    for enemy in step.enemies(tour):
        choice, warning = f"target {enemy.id}", warnings.GUARD * enemy.guard
        controls.mark(enemy.id, "target", Offer((choice,), warning=warning))
        chance = shots.aircraft_shot(tour, aircraft, tour.weapon(aircraft, step.weapon), enemy).chance
        label = f"{tour.unit(enemy).name}{' (guard)' * enemy.guard}, hex {enemy.hex}"
        controls.add(label, choice, note=f"{float(chance):.0%}", warning=warning)
    controls.add("Hold fire", "hold", note="a weapon counter is still spent")


def _name(tour: Tour, id_: str) -> str:
    if id_ in tour.soldiers:
        return tour.squad(tour.soldiers[id_]).name + " (flipped)" * tour.soldiers[id_].flipped
    return tour.card.objective if tour.card and id_ == OBJECTIVE else tour.unit(tour.enemies[id_]).name


def firefight(controls: Controls) -> None:
    tour = controls.tour
    options: dict[tuple[str, int], tuple[Fraction, str, str]] = {}
    for soldier, victim in controls.words("shoot"):
        chance = soldiers.soldier_shot(tour, tour.soldiers[soldier], victim).chance
        here, enemy = tour.soldiers[soldier].hex, tour.enemies.get(victim)
        where = f" in hex {enemy.hex}" if enemy and enemy.hex != here else ""
        label = f"{_name(tour, soldier)} at {_name(tour, victim)}{where}"
        options.setdefault((label, here), (chance, f"shoot {soldier} {victim}", victim))
    ranked = sorted(options.items(), key=lambda option: -option[1][0])
    for index, ((label, _), (chance, choice, _)) in enumerate(ranked):
        controls.add(f"{label}: {float(chance):.0%}", choice, primary=not index and chance > 0)
    for _, (_, choice, victim) in reversed(ranked):
        controls.mark(victim, "target", Offer((choice,)))
    wasteful = any(chance for chance, _, _ in options.values())
    controls.add("Cease fire", "end", primary=not wasteful, warning="Your soldiers can still attack." * wasteful)
    controls.scene.elsewhere |= set(controls.choices)
    controls.scene.hint = f"Your task: {reference.task(tour.card)}" if tour.card else ""


def extract(controls: Controls) -> None:
    tour, boarding = controls.tour, controls.words("board")
    trial, everyone = tour.copy(), []
    for words in boarding:
        choice = " ".join(["board", *words])
        if controls.question and not controls.question.refusal(trial, SEAT, choice):
            controls.question.apply(trial, SEAT, choice)
            everyone.append(choice)
    going = tour.mission.secured or bool(warnings.no_extraction(tour))
    controls.add("Everyone aboard", *everyone, primary=going)
    controls.add("Not yet", "end", primary=not going, warning=warnings.no_extraction(tour))
    lifts = {aircraft for aircraft, _ in boarding}
    for (aircraft, name), id_ in {(aircraft, _name(tour, id_)): id_ for aircraft, id_ in boarding[::-1]}.items():
        note = names.aircraft(tour.values, aircraft) * (len(lifts) > 1)
        controls.add(f"Pick up {name}", f"board {aircraft} {id_}", note=note)
    controls.scene.elsewhere |= set(controls.choices)
    controls.scene.hint = "Extract once the objective is complete. It and every living soldier must fly home."


def plain(controls: Controls) -> None:
    """Any other question: a button for each choice, and a mark on what it names."""
    tour = controls.tour
    for choice in controls.choices:
        verb, *words = choice.split()
        if verb in ("cover", "remove"):
            enemy = tour.enemies[words[0]]
            controls.mark(enemy.id, "target", Offer((choice,)))
            controls.add(f"{tour.unit(enemy).name}{' (guard)' * enemy.guard}, hex {enemy.hex}", choice)
        elif verb == "hex":
            shape = Shape("lit", outline(centre(int(words[0])), 7), title=f"Hex {words[0]}", offer=Offer((choice,)))
            controls.scene.under.append(shape)
            controls.add(shape.title, choice)
        elif verb in ("discard", "spend") and words:
            weapon = tour.values.weapons[words[1]]
            controls.add(weapon.name, choice, note=f"{weapon.weight} WP, {names.aircraft(tour.values, words[0])}")
        elif verb == "commend":
            controls.add(tour.values.pilots[words[0]].name, choice)
        elif verb == "fly":
            controls.add(names.target(tour.values, words[0]), choice)
        else:
            controls.add(verb.capitalize(), choice, primary=verb in ("search", "continue"))
