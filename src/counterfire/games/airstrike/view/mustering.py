"""Controls for buying a force and setting it up."""

from collections import Counter

from counterfire.gamebase.controls import Controls, more_and_less
from counterfire.gamebase.scene import Budget, Button, Card, Fact, Offer, Score, Shape, Sheet
from counterfire.gamebase.wording import listing
from counterfire.games.airstrike.log_text import number
from counterfire.games.airstrike.rules import zones
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.muster import Deploy, Place
from counterfire.games.airstrike.state import Battle
from counterfire.games.airstrike.view import outlines
from counterfire.games.airstrike.view.counters import symbol
from counterfire.games.airstrike.view.geometry import area
from counterfire.games.airstrike.view.reference import unit_facts


def buy(controls: Controls[Battle], question: Buy) -> None:
    battle, types = controls.state, controls.state.setting.values.units
    left = []
    for infantry, what, unit in ((False, "armour units", 6), (True, "squads", 2)):
        purse, whole = question.purse(battle, infantry)
        if whole:
            left.append(Score(what, number(purse / unit), f"left of {whole // unit}", gauge=(purse, whole)))
    cards = tuple(_for_sale(controls, question, name) for name in question.on_sale(battle))
    controls.scene.sheets.append(Sheet("Buy your force", cards))
    basket = Counter(question.basket).items()
    bought = (Button(f"{count} × {types[name].name}", Offer((f"sell {name}",))) for name, count in basket)
    controls.scene.budget = Budget(tuple(left), tuple(bought))
    if "suggest" in controls.choices:
        force = question.suggested(battle).basket
        kinds = [f"{count} × {types[name].name}" for name, count in Counter(force).most_common()]
        note = listing(kinds if len(kinds) <= 2 else [*kinds[:2], "more"])
        controls.scene.buttons.append(Button("Take the suggested force", Offer(("suggest", "done")), note, True))
        controls.button("Fill up, and let me look", "suggest")
    if "done" in controls.choices:
        unspent = "suggest" in controls.choices
        controls.button("Done", "done", primary=not unspent, warning="You still have something to spend." * unspent)
    controls.hint("buy")


def _for_sale(controls: Controls[Battle], question: Buy, name: str) -> Card:
    type_, count = controls.state.setting.values.units[name], question.basket.count(name)
    attack, defence, move, cost, _ = unit_facts(type_)
    if type_.infantry:
        cost = Fact("Cost", f"{number(type_.sixths / 2)} of your squads")
    offered = (("Buy", f"buy {name}"), ("Sell", f"sell {name}"))
    pair = (Button(label, Offer((own,)), repeats=own, barred=own not in controls.choices) for label, own in offered)
    buttons = tuple(more_and_less(*pair))
    title = f"{type_.name} ×{count}" if count else type_.name
    seat = controls.seat if count else ""
    return Card(title, (attack, defence, move, cost), type_.rule, seat, symbol=symbol(name, type_), buttons=buttons)


def deploy(controls: Controls[Battle], question: Deploy) -> None:
    battle, scene = controls.state, controls.scene
    scene.under.append(Shape("as-zone", outlines.zone(frozenset(zones.zone(battle, controls.seat)))))
    for unit in battle.survivors(question.units):
        scene.fit(unit.id, "" if unit.hex else "ready", offer=Offer((f"place {unit.id}",)))
    controls.button("Set up for me", "suggest", "you can still move them", primary=True)
    controls.button("Begin", "done", primary=True)
    for choice in controls.choices:
        if choice.startswith("mauve "):
            controls.button(f"Give {battle.units[choice.split()[1]].name} Agent Mauve", choice, "in place of a load")
        elif choice.startswith("stow "):
            scene.elsewhere.add(choice)
    controls.hint("set-up")


def place(controls: Controls[Battle], question: Place) -> None:
    """A click on a carrier that has room puts the unit aboard."""
    battle, unit = controls.state, controls.state.units[question.unit]
    light_up(controls, "Start in")
    deployment = battle.steps[-2]
    assert isinstance(deployment, Deploy)
    for other in battle.force(controls.seat) if controls.can_restart else ():
        stow = f"stow {unit.id} {other.id}"
        if deployment.allows(battle, stow):
            controls.offer(other.id, stow, style="target", restart=True)
            controls.scene.buttons.append(Button(f"Put it aboard {other.name}", Offer((stow,), restart=True)))
        elif (beside := f"to {other.hex:04d}") in controls.choices:
            controls.offer(other.id, beside)
        else:
            controls.offer(other.id, f"place {other.id}", restart=True)
    controls.offer(unit.id, style="selected")


def light_up(controls: Controls[Battle], title: str) -> None:
    for choice in controls.choices:
        hex_ = choice.removeprefix("to ")
        controls.scene.under.append(Shape("lit", area([int(hex_)]), title=f"{title} {hex_}", offer=Offer((choice,))))
    controls.scene.cell_choice = "to {}"
