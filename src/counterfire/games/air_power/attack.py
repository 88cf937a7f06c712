"""An attack as a small value that dice advance. Play, the odds and the table aid all use it."""

from functools import cache
from typing import Literal, NamedTuple

from counterfire.engine import Note, Roll, Tally
from counterfire.games.air_power.dice import Pool, in_words, with_sixes
from counterfire.games.air_power.values import Aircraft, Cover, UnitType, Values

Kind = Literal["direct", "artillery", "interdiction"]
ATTACKING, REACTING, SETTLED, STRAYED = range(4)


class Target(NamedTuple):
    """What the dice need to know of a unit."""

    reaction: tuple[int, ...]
    cover: Cover = "none"
    suppressed: bool = False
    left: int = 3
    """The Disruption that would disperse it."""


class Attack(NamedTuple):
    dice: Pool
    reaction: Pool
    kind: Kind = "direct"
    stray_needs: int = 0
    """The target number if this becomes friendly fire, or 0 if it cannot, as it is not an air attack."""
    stage: int = ATTACKING
    hits: int = 0
    sixes: int = 0
    """Once the target has reacted, `hits` and `sixes` are those that it did not match."""
    suppresses: bool = False

    def roll(self) -> Roll | None:
        if self.stage == ATTACKING:
            return _attack_roll(self.dice, self.stray_needs)
        return with_sixes(self.reaction) if self.stage == REACTING else None

    def after(self, tally: Tally) -> "Attack":
        """More 1s than 6s from an aircraft is friendly fire (AP-14). Only a target that is hit reacts (C-24)."""
        sixes = tally.get("six", 0)
        successes = tally.get("hit", 0) + sixes
        if self.stage == REACTING:
            return self._after_reaction(self.hits - successes, self.sixes - sixes)
        if tally["one"] > sixes:
            return self._replace(stage=STRAYED, hits=successes + tally["near"], sixes=sixes)
        return self._replace(stage=REACTING if successes else SETTLED, hits=successes, sixes=sixes)

    def _after_reaction(self, hits: int, sixes: int) -> "Attack":
        """Unmatched 6s suppress (C-27), matched ones too for artillery (C-34), and never a Blind (C-38)."""
        dice, reaction, kind, stray_needs = self[:4]
        if kind == "interdiction":
            sixes = 0
        suppresses = sixes >= 0 if kind == "artillery" else sixes > 0
        hits, sixes = hits if hits > 0 else 0, sixes if sixes > 0 else 0
        return Attack(dice, reaction, kind, stray_needs, SETTLED, hits, sixes, suppresses)

    @property
    def friendly_fire(self) -> bool:
        return self.stage == STRAYED

    @property
    def disruption(self) -> int:
        """C-26."""
        return self.hits if self.stage == SETTLED and self.kind != "interdiction" else 0

    @property
    def suppressions(self) -> int:
        """What a Blind takes (AP-12)."""
        return self.hits if self.stage == SETTLED and self.kind == "interdiction" else 0

    @property
    def forces_back(self) -> bool:
        """C-28."""
        return self.suppresses and self.disruption > 0


@cache
def _attack_roll(pool: Pool, stray_needs: int) -> Roll:
    classes = with_sixes(pool).classes
    if not stray_needs:
        return Roll(classes, pool.dice)
    # A face that misses a Blind may still hit a friend, if the dice stand as they were rolled.
    rest = ("near" if name == "miss" and face >= stray_needs else name for face, name in enumerate(classes[1:], 2))
    return Roll(("one", *rest), pool.dice)


def dice_at(firer: UnitType | Aircraft, target: UnitType | None) -> int:
    """C-21. A `target` of None is a Blind, which takes Firepower dice, as what it holds is not known (AP-12)."""
    return firer.anti_tank if target and target.target == "AT" else firer.firepower


def direct_reaction(values: Values, target: Target) -> Pool:
    """C-24, C-25."""
    return _reaction(values, target.reaction[0], target)


def overhead_reaction(values: Values, target: Target) -> Pool:
    """Against aircraft and artillery: the lowest value (AP-8), and no light cover (AP-9)."""
    return _reaction(values, min(target.reaction), target._replace(cover="none") if target.cover == "light" else target)


def _reaction(values: Values, dice: int, target: Target) -> Pool:
    fire = values.fire
    return Pool(dice + fire.cover_dice(target.cover), fire.suppressed_needs if target.suppressed else fire.needs)


def interdiction(values: Values, dice: int) -> Attack:
    """AP-12, C-38."""
    air = values.air
    return Attack(Pool(dice, air.blind_needs), Pool(air.blind_reaction, air.blind_needs), "interdiction")


def air_attack(values: Values, dice: int, target: Target | None) -> Attack:
    """AP-7. A `target` of None is a Blind."""
    needs = values.air.needs
    attack = Attack(Pool(dice, needs), overhead_reaction(values, target)) if target else interdiction(values, dice)
    return attack._replace(stray_needs=needs)


def friendly_fire(values: Values, strayed: Attack, friend: Target, as_rolled: bool) -> Attack:
    """The same dice against a friend, with no second check (AP-14)."""
    attack = Attack(Pool(strayed.dice.dice, values.air.needs), overhead_reaction(values, friend))
    return attack.after(Tally(hit=strayed.hits - strayed.sixes, six=strayed.sixes)) if as_rolled else attack


def barrage(values: Values, target: Target | None) -> Attack:
    """C-34. A `target` of None is a Blind."""
    dice = values.fire.artillery
    if target is None:
        return interdiction(values, dice)
    return Attack(Pool(dice, values.fire.needs), overhead_reaction(values, target), "artillery")


def air_notes(attack: Attack, target: Target | None) -> tuple[Note, ...]:
    """How an air attack's dice come about."""
    stray = Note("More 1s than 6s is friendly fire", "AP-14")
    if target is None:
        return Note(f"Against a Blind: {attack.dice}. It rolls {attack.reaction}; hits only suppress", "AP-12"), stray
    notes = [
        Note(f"Attack Dice: {attack.dice}", "AP-7"),
        Note(f"Lowest Reaction Dice: {min(target.reaction)}", "AP-8"),
    ]
    if target.cover == "light":
        notes.append(Note("Light cover gives nothing against aircraft", "AP-9"))
    elif target.cover != "none":
        notes.append(
            Note(f"{target.cover.capitalize()} cover: +{in_words(attack.reaction.dice - min(target.reaction))}", "C-19")
        )
    if target.suppressed:
        notes.append(Note(f"Suppressed: it needs {attack.reaction.needs}+", "C-24"))
    return (*notes, stray)
