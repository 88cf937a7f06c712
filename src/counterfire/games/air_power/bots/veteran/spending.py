"""What a spare die costs, and when one is worth adding to a roll."""

from counterfire.games.air_power.bots.veteran import effects
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.rules import wild_dice
from counterfire.games.air_power.rules.shots import Shot


def cheapest(outlook: Outlook) -> tuple[str, float]:
    """The choice that spends the cheapest spare die, and its price. A Wild Die or a 6 could buy a Staff Order."""
    battle, price = outlook.battle, outlook.stakes.staff_order
    choice = next(iter(wild_dice.on_offer(battle, outlook.side)), "")
    army = battle.armies[outlook.side]
    lapses = choice != "add staff" and army.staff >= army.command_dice
    return choice, price / 2 if lapses else price


def added(outlook: Outlook, gain: float) -> list[str]:
    """The choice that adds a die to a roll, if it gains more than it costs. The last are kept for orders."""
    choice, price = cheapest(outlook)
    return [choice] if choice and gain > max(price, outlook.weights.staff * 0.45) else []


def on_a_shot(outlook: Outlook, shot: Shot) -> list[str]:
    target = outlook.battle.units.get(shot.target)
    if not target or "wild" in shot.modifiers or not cheapest(outlook)[0]:
        return []
    attacks = shot.attack, shot.attack._replace(dice=shot.attack.dice.plus(1))
    plain, helped = (outlook.harm(effects.of_attack(attack, target), target) for attack in attacks)
    return added(outlook, helped - plain)


def on_a_reaction(outlook: Outlook, shot: Shot) -> list[str]:
    if not (target := outlook.battle.units.get(shot.target)):
        return []
    attacks = shot.attack, shot.attack._replace(reaction=shot.attack.reaction.plus(1))
    plain, helped = (outlook.harm(effects.of_attack(attack, target), target) for attack in attacks)
    return added(outlook, plain - helped)
