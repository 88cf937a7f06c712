"""The card of standing orders, beside the board."""

from counterfire.gamebase.scene import Button, Card, Offer
from counterfire.games.air_power import log_text
from counterfire.games.air_power.rules import questions
from counterfire.games.air_power.rules.turn import air_power_dice
from counterfire.games.air_power.state import Battle

_STANDING = (
    "What your side does without asking you; press one to change it. "
    "Wild Dice are spare dice, shown as purple stars, and one can help a unit to resist a hit."
)


def standing_orders(battle: Battle, side: str) -> Card:
    """A click moves an order on to its next setting."""
    buttons = []
    for matter in (each for each in (*questions.MATTERS, questions.PULSE) if _matters(battle, side, each)):
        now = questions.stance(battle, side, matter)
        stances = questions.stances_on(matter)
        following = stances[stances.index(now) - 1]
        offer = Offer((f"standing {matter} {following}",))
        buttons.append(Button(log_text.MATTERS[matter], offer, log_text.stance_in_words(matter, now)))
    return Card("Standing orders", rule="C-32", text=_STANDING, buttons=tuple(buttons))


def _matters(battle: Battle, side: str, matter: str) -> bool:
    """Whether a standing order could act in this battle."""
    if matter == "flak":
        enemy_flies = air_power_dice(battle, battle.setting.enemy(side))
        return bool(enemy_flies) and any(unit.side == side and unit.type.flak for unit in battle.roster.values())
    return matter != "hidden" or bool(battle.armies[side].hiding)
