"""The `odds air-power` command."""

import re
from typing import Annotated, get_args

from counterfire.engine import BadInput, Note, Odds
from counterfire.engine.errors import quoted, unknown
from counterfire.games.air_power.attack import Target, air_attack, air_notes
from counterfire.games.air_power.rules import chances
from counterfire.games.air_power.values import MOST_DICE, Cover, Values

COVERS: dict[str, Cover] = {cover: cover for cover in get_args(Cover)}
_OVERLAP = Note("These chances overlap. The game and its pages count each attack once, under the worst that it does")


def odds(
    values: Values,
    /,
    *,
    attack_dice: Annotated[int, "The aircraft's Attack Dice."],
    reaction: Annotated[str, "The target's Reaction Dice: one value or two, as in 6D or 8D/6D."] = "",
    cover: Annotated[str, "The target's cover: light, medium or heavy."] = "none",
    blind: Annotated[bool, "The target is a Blind."] = False,
) -> Odds:
    """One air attack on a fresh target, after any flak. Friendly fire leaves the target unharmed."""
    if not 1 <= attack_dice <= MOST_DICE:
        raise BadInput(f"--attack-dice is from 1 to {MOST_DICE}, not {quoted(attack_dice)}")
    if (cover := cover.strip().lower() or "none") not in COVERS:
        raise BadInput(unknown("cover", cover, COVERS))
    if blind == bool(reaction):
        raise BadInput("give either --reaction, as in 8D/6D, or --blind: a Blind has Reaction Dice of its own (AP-12)")
    if blind and cover != "none":
        raise BadInput("a Blind gets no cover dice (C-49); leave out --cover")
    target = None if blind else Target(_reaction_dice(reaction), COVERS[cover])
    attack = air_attack(values, attack_dice, target)
    title = f"{attack.dice} against {attack.reaction}"
    notes = (*air_notes(attack, target), _OVERLAP)
    return Odds(title, chances.listed(attack, target.left if target else 1), notes)


def _reaction_dice(text: str) -> tuple[int, ...]:
    found = re.fullmatch(r"\s*([0-9]{1,2})\s*d?\s*(?:/\s*([0-9]{1,2})\s*d?\s*)?", text.lower())
    dice = tuple(int(value) for value in found.groups() if value) if found else ()
    if not dice or max(dice) > MOST_DICE:
        raise BadInput(f"--reaction is one value or two of up to {MOST_DICE}D, as in 6D or 8D/6D, not {quoted(text)}")
    return dice
