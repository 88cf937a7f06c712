"""Direct fire: who may fire at what, and with which dice."""

from dataclasses import replace
from functools import lru_cache
from itertools import compress
from typing import ClassVar, NamedTuple

from counterfire.engine import Note, Odds, Refusal, Step, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.attack import Attack, Target, dice_at, direct_reaction
from counterfire.games.air_power.dice import Pool, sliding
from counterfire.games.air_power.ground import DISC, apart
from counterfire.games.air_power.rules import wild_dice
from counterfire.games.air_power.rules.questions import SideQuestion
from counterfire.games.air_power.rules.shots import Resolve, Shot
from counterfire.games.air_power.state import Battle, Unit
from counterfire.games.air_power.values import Values
from counterfire.space import plane
from counterfire.space.plane import INCH


class Modifier(NamedTuple):
    text: str
    needs: int = 0
    dice: int = 0
    rule: str = "C-23"


MODIFIERS = {
    "close": Modifier("Close range: target number −1", needs=-1),
    "long": Modifier("Long range: target number +1", needs=1),
    "flank": Modifier("Flank or rear: target number −1", needs=-1),
    "ambush": Modifier("Ambush fire: +1 die", dice=1),
    "double": Modifier("Double move: −1 die", dice=-1),
    "triple": Modifier("Triple move: −2 dice", dice=-2),
    "charged": Modifier("After a charge that fell short: −1 die", dice=-1, rule="C-59"),
    "uphill": Modifier("Target uphill: −1 die", dice=-1),
    "wild": Modifier("Wild Die: +1 die", dice=1, rule="C-15"),
}


def notes(modifiers: tuple[str, ...]) -> tuple[Note, ...]:
    return tuple(Note(MODIFIERS[name].text, MODIFIERS[name].rule) for name in modifiers)


def dice_against(firer: Unit, target: Unit) -> int:
    return dice_at(firer.type, target.type)


def reach(firer: Unit, target: Unit) -> int:
    """C-22."""
    return ((target.type.target == "AT" and firer.type.anti_tank_range) or firer.type.range[2]) * INCH


def why_silent(firer: Unit) -> Refusal | None:
    if firer.suppressed:
        return Refusal(f"{firer.name} is suppressed, and cannot fire.", "C-20")
    return Refusal(f"{firer.name} has already fired this turn.", "C-20") if firer.fired else None


def why_not_fire(battle: Battle, firer: Unit, target: Unit) -> Refusal | None:
    """C-20 to C-22, and the arc of C-54."""
    if refusal := why_silent(firer):
        return refusal
    if not dice_against(firer, target):
        return Refusal(f"{firer.name} has no dice that can hurt {target.name}.", "C-21")
    if (gap := apart(firer.at, target.at)) > (limit := reach(firer, target)):
        return Refusal(f"{target.name} is {plane.inches(gap)} away, and the range is {plane.inches(limit)}.", "C-22")
    if firer.type.fires_ahead and plane.ahead_of(firer.at, firer.facing, target.at) < 0:
        return Refusal(f"{firer.name} fires only to its front.", "C-54")
    return None if battle.sees(firer.at, target.at) else Refusal(f"{target.name} is out of sight.", "C-20")


def direct_fire(
    battle: Battle, firer: Unit, target: Unit, moves: int = 1, rule: str = "C-23", charged: bool = False
) -> Shot:
    """C-23."""
    modifiers = _modifiers(battle, firer, target, moves) + ("charged",) * charged
    attack = direct_attack(battle.values, dice_against(firer, target), modifiers, battle.as_target(target))
    return Shot(firer.id, firer.side, target.id, attack, rule, firer.at, modifiers)


def direct_attack(values: Values, dice: int, modifiers: tuple[str, ...], target: Target) -> Attack:
    return Attack(_modified(dice, values.fire.needs, modifiers), direct_reaction(values, target))


@lru_cache(maxsize=1024)
def _modified(dice: int, needs: int, modifiers: tuple[str, ...]) -> Pool:
    changes = [MODIFIERS[name] for name in modifiers]
    return sliding(dice + sum(each.dice for each in changes), needs + sum(each.needs for each in changes))


def _modifiers(battle: Battle, firer: Unit, target: Unit, moves: int) -> tuple[str, ...]:
    """C-23, with the range bands of C-22."""
    gap, (close, effective, _) = apart(firer.at, target.at), firer.type.range
    cases = {
        "close": gap <= close * INCH,
        "long": gap > effective * INCH,
        "flank": target.type.target == "AT" and plane.ahead_of(target.at, target.facing, firer.at) < DISC // 2,
        "ambush": firer.ambush,
        "double": moves == 2,
        "triple": moves == 3,
        "uphill": battle.ground.high(target.at) and not battle.ground.high(firer.at),
    }
    return tuple(compress(cases, cases.values()))


def mark_fired(battle: Battle, name: str) -> None:
    """C-20."""
    battle.put(battle.units[name].but(fired=True, ambush=False))


@immutable
class Aim(SideQuestion):
    """Shows the odds before a shot is confirmed. `first` holds the steps between declaring it and rolling it."""

    shot: Shot
    first: tuple[Step[Battle], ...] = ()
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        target = battle.piece(self.shot.target)
        return f"{battle.units[self.shot.firer].name} aims at {target.name if target else 'the aircraft'}."

    def odds(self, battle: Battle) -> list[Odds]:
        reaction = Note(f"Reaction Dice, with any cover: {self.shot.attack.reaction}", "C-24")
        return [replace(self.shot.odds(battle), notes=(*notes(self.shot.modifiers), reaction))]

    def candidates(self, battle: Battle) -> tuple[str, ...]:
        return ("fire", *wild_dice.CHOICES)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["add", source]:
                return wild_dice.why_not_spend(battle, self.side, source, "wild" in self.shot.modifiers)
        return None if words == ["fire"] else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        shot = self.shot
        if words == ["fire"]:
            mark_fired(battle, shot.firer)
            battle.push(*self.first, Resolve(shot))
            return
        wild_dice.spend(battle, self.side, words[1])
        attack = shot.attack._replace(dice=shot.attack.dice.plus(1))
        battle.push(self.but(shot=shot._replace(attack=attack, modifiers=(*shot.modifiers, "wild"))))
