"""Who may shoot at whom, with how many dice, and needing what (F-22, F-27 to F-29, F-37, F-39 to F-44)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from counterfire.engine import Note, Refusal
from counterfire.games.tank_aces.rules import command, movement, sight
from counterfire.games.tank_aces.rules.ability import abilities_of, has_rule
from counterfire.games.tank_aces.rules.arms import Arms
from counterfire.games.tank_aces.rules.checks import ALL, Check, needing
from counterfire.games.tank_aces.rules.hits import Hit, Strike, armour, facings_shown, hit_on, long_range
from counterfire.games.tank_aces.setting import Setting, Unit
from counterfire.games.tank_aces.state import BUSY, DOUBLED, FIRED, MOVED, PINNED, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH


class Gun(NamedTuple):
    """A weapon that is aimed, with its valid targets and its roll to hit."""

    team: str
    arms: Arms
    targets: tuple[str, ...]
    to_hit: Check
    notes: tuple[Note, ...]
    facing: str = ""
    """The armour that it strikes, if a rule fixes that."""
    picked: tuple[str, ...] = ()
    """Its targets of the model that the shooter tries to pick out (F-31)."""

    def strike(self, battle: Battle, target: Team) -> Strike:
        shooter = battle.teams[self.team]
        return Strike(*_struck(target, shooter, self.facing), long_range(battle, shooter, target), self.arms.anti_tank)

    def hit(self, battle: Battle, target: Team) -> Hit:
        shooter, arms = battle.teams[self.team], self.arms
        hull, turret, far, _ = self.strike(battle, target)
        hit = hit_on(battle, target, arms.anti_tank, arms.firepower, hull, shooter, far)
        other = hit if turret == hull else hit_on(battle, target, arms.anti_tank, arms.firepower, turret, shooter, far)
        return hit if other == hit else hit._replace(on_turret=other)


def _struck(target: Team, shooter: Team, fixed: str) -> tuple[str, str]:
    return (fixed, fixed) if fixed else facings_shown(target, shooter)


def weapons(battle: Battle, team: Team) -> Sequence[Arms]:
    """The main gun, then a vehicle's .50 cals as one, then its other machine-guns as one."""
    found = _as_listed(battle.setting, team.unit)
    for ability in abilities_of(battle, team):
        found = tuple([ability.arms(battle, team, arms) for arms in found])
    return found


@lru_cache(maxsize=128)
def _as_listed(setting: Setting, unit: Unit) -> tuple[Arms, ...]:
    kind, gun = unit.type, unit.type.gun
    steady = "full-rof-moving" in kind.rules
    found = [Arms(True, gun.range * INCH, gun.rof, gun.anti_tank, gun.firepower, steady)] if gun else []
    for name, roll, count in (("fifty-cal", "fifty-cal", kind.fifty_cals), ("machine-gun", "mg", kind.machine_guns)):
        if count and unit.tank:
            mg = setting.values.weapons[name]
            figures = mg.range * INCH, mg.rof, mg.anti_tank, mg.firepower
            found.append(Arms(False, *figures, steady=True, roll=roll, barrels=count))
    return tuple(found)


def has_moved(battle: Battle, team: Team) -> bool:
    """All count as moving in a Meeting Engagement's first turn (F-57). A Soviet platoon moves as one (F-42)."""
    opening = battle.played == 1 and team.unit.side == battle.first and battle.setting.meeting_engagement
    if opening or MOVED in team.marks:
        return True
    together = command.platoon(battle, team) if "hen-and-chicks" in team.unit.type.rules else ()
    return any(MOVED in mate.marks for mate in together)


def why_silent(battle: Battle, team: Team) -> Refusal | None:
    if FIRED in team.marks:
        return Refusal(f"{team.name} has already fired this turn.", "F-21")
    if BUSY in team.marks:
        doubled = DOUBLED in team.marks
        return Refusal(f"{team.name} has given up shooting this turn.", "F-17" if doubled else "F-21")
    if "awkward-layout" in team.unit.type.rules and has_moved(battle, team):
        return Refusal(f"{team.name} cannot move and fire.", "F-44")
    return why_unarmed(battle, team)


def why_unarmed(battle: Battle, team: Team) -> Refusal | None:
    """Why it cannot shoot at all, not even in defensive fire."""
    refusal = movement.why_stuck(team)
    for ability in abilities_of(battle, team):
        refusal = refusal or ability.why_silent(team)
    return refusal


def turned_to(battle: Battle, team: Team, target: Team) -> Team | None:
    """Turning on the spot to shoot is no move (F-10), but needs room."""
    turned = team.but(facing=plane.bearing(team.at, target.at))
    return None if movement.why_no_room(battle, turned, battle.on_table()) else turned


def must_turn(team: Team, target: Team) -> bool:
    return "hull-mounted" in team.unit.type.rules and sight.wholly_behind(team, target)


def sees(battle: Battle, team: Team, target: Team) -> bool:
    return not sight.lost_in_the_dark(battle, team, target) and sight.sight(battle, team, target) != sight.BLOCKED


def why_unseen(battle: Battle, team: Team, target: Team) -> Refusal | None:
    if sees(battle, team, target):
        return None
    if sight.lost_in_the_dark(battle, team, target):
        rule = "F-69" if battle.light == "fog" else "F-66"
        return Refusal(f"{team.name} sees only {plane.inches(team.sees)} this turn.", rule)
    if battle.smoke and sight.screened_off(battle, team, target):
        far = plane.inches(battle.length("smoke-sight"))
        return Refusal(f"{team.name} sees only {far} through the smoke screen.", "F-99")
    return Refusal(f"{team.name} has no line of sight to {target.name}.", "F-23")


def in_range(team: Team, arms: Arms, target: Team) -> bool:
    return team.within(arms.range, target)


def why_invalid(battle: Battle, team: Team, arms: Arms, target: Team) -> Refusal | None:
    if not in_range(team, arms, target):
        return Refusal(f"{target.name} is beyond the {plane.inches(arms.range)} range of {team.name}.", "F-22")
    if refusal := why_unseen(battle, team, target):
        return refusal
    if arms.main and not target.tank and "no-he" in team.unit.type.rules:
        return Refusal(f"The gun of {team.name} can hit only vehicles.", "F-44")
    if must_turn(team, target) and not turned_to(battle, team, target):
        return Refusal(f"{team.name} has no room to bring its gun to bear.", "F-22")
    return None


def lay(
    battle: Battle, team: Team, group: list[Team], stabiliser: bool | None = None, defensive: bool = False
) -> list[Gun]:
    """The team's weapons that can hit the first of a group. Machine-guns that could do no harm are left out."""
    guns: list[Gun] = []
    facing = "side" if defensive else ""
    for arms in (armed := weapons(battle, team)):
        useful = arms.main or _could_harm(battle, team, arms, group, facing)
        if not useful or why_invalid(battle, team, arms, group[0]):
            continue
        if not arms.main:
            # Beside the main gun each has ROF 1; without it, one has its full ROF (F-37).
            guns = [gun for gun in guns if not gun.arms.main or _beats_machine_guns(gun, group[0])]
            arms = arms._replace(rof=arms.barrels + (0 if guns else arms.rof - 1))
            # A single re-roll goes to the main gun if that fires, and otherwise to the machine-guns.
            arms = arms if guns else arms._replace(rerolls=armed[0].rerolls, why=armed[0].why)
        gun = aim(battle, team, arms, group, stabiliser, defensive)
        if gun.to_hit.needed < 7:
            guns.append(gun._replace(facing=facing) if facing else gun)
    return guns


def _could_harm(battle: Battle, team: Team, arms: Arms, group: list[Team], facing: str) -> bool:
    for target in group:
        if not target.armoured:
            return True
        thin = min(target.unit.type.front, target.unit.type.side) < arms.anti_tank
        if thin and any(armour(battle, target, own) < arms.anti_tank for own in _struck(target, team, facing)):
            return True
    return False


def _beats_machine_guns(gun: Gun, target: Team) -> bool:
    """Against troops the main gun is held back only if that gives more dice and Firepower does not matter."""
    return gun.to_hit.dice >= 2 or gun.arms.firepower <= 2 or target.unit.type.kind != "infantry"


def aim(
    battle: Battle, team: Team, arms: Arms, group: list[Team], stabiliser: bool | None, defensive: bool = False
) -> Gun:
    """One weapon, laid on the first of a group, which must be a valid target."""
    valid = [group[0], *[other for other in group[1:] if not why_invalid(battle, team, arms, other)]]
    moved = (not defensive and has_moved(battle, team)) or (PINNED in team.marks and not team.armoured)
    base = min([target.unit.hit_on for target in valid])
    all_far = all(long_range(battle, team, target) for target in valid)
    modifiers = _target_modifiers(battle, team, arms, valid, all_far) + _crew_modifiers(team, arms, valid[0], moved)
    dice, rate = _rate(battle, team, arms, moved, stabiliser, base + len(modifiers))
    notes: list[Note] = []
    for note in rate:
        (modifiers if note.text.startswith("+1") else notes).append(note)
    if all(DOUBLED in target.marks for target in valid):
        dice *= 2
        notes.append(Note("Twice the dice at a target that moved at the double", "F-17"))
    if arms.main and all_far and not moved and has_rule(battle, team, "semi-indirect"):
        arms = arms.rerolling(ALL, "Semi-indirect Fire: misses are re-rolled", "F-40")
    faces, fateful = needing(base + len(modifiers)), arms.main and valid[0].tank
    check = Check(arms.roll, "F-28", faces, "hit", dice, most=arms.rerolls, why=arms.why, fateful=fateful)
    notes = [Note(f"The target is hit on {base}+", "F-1"), *modifiers, *notes, *arms.notes]
    return Gun(team.id, arms, tuple([target.id for target in valid]), check, tuple(notes))


def _target_modifiers(battle: Battle, team: Team, arms: Arms, valid: list[Team], all_far: bool) -> list[Note]:
    """Each counts only if it is true of every valid target (F-29)."""
    notes = []
    if all_far:
        notes.append(Note(f"+1 for a range over {plane.inches(battle.length('long-range'))}", "F-28"))
    if not arms.ignores_concealment and all(sight.concealed(battle, team, target) for target in valid):
        smoke = sight.smoke_between(battle, team, valid[0])
        notes.append(Note("+1 as smoke conceals it", "F-98") if smoke else Note("+1 as it is Concealed", "F-25"))
        if all(sight.gone_to_ground(battle, target, team) for target in valid):
            low = Note("+1 as it has Gone to Ground", "F-26")
            notes.append(Note("+1 as smoke counts it as Gone to Ground", "F-98") if smoke else low)
    return notes


def _crew_modifiers(team: Team, arms: Arms, target: Team, moved: bool) -> list[Note]:
    rules, notes = team.unit.type.rules if arms.main else (), []
    for rule, name in (("slow-traverse", "Slow Traverse"), ("limited-vision", "Limited Vision")):
        if rule in rules and sight.wholly_behind(team.as_turret, target):
            notes.append(Note(f"+1 for {name}", "F-41"))
    if "hen-and-chicks" in rules and moved:
        notes.append(Note("+1 for Hen and Chicks", "F-42"))
    return notes


def _rate(
    battle: Battle, team: Team, arms: Arms, moved: bool, stabiliser: bool | None, score: int
) -> tuple[int, list[Note]]:
    """Unless the player says otherwise, the Stabiliser is used when it gives more hits."""
    if not moved or arms.steady:
        return arms.rof, []
    if arms.rof == 1:
        return 1, [Note("+1 for a ROF 1 weapon on the move", "F-27")]
    rules = team.unit.type.rules
    if "stabiliser" in rules and stabiliser is not False:
        if "smooth-ride" in rules and team.travelled <= battle.length("smooth-ride"):
            return arms.rof, [Note("Smooth Ride keeps the full ROF", "F-39")]
        if stabiliser or arms.rof * (6 - score) > arms.rof // 2 * (7 - score):
            return arms.rof, [Note("+1 for the Stabiliser, which keeps the full ROF", "F-39")]
    first_turn = battle.played == 1 and battle.setting.meeting_engagement and MOVED not in team.marks
    reason = Note("Half ROF in the first turn", "F-57") if first_turn else Note("Half ROF on the move", "F-27")
    return arms.rof // 2, [reason]


def armour_note(battle: Battle, gun: Gun, target: Team) -> Note:
    shooter = battle.teams[gun.team]
    if not target.armoured:
        return Note(f"{target.name} saves on {gun.hit(battle, target).save.needed}+", "F-82")
    (hull, turret), far = facings_shown(target, shooter), " +1 for range" if long_range(battle, shooter, target) else ""
    shown = f"{hull} armour {armour(battle, target, hull)}{far}"
    if turret != hull:
        shown = f"the hull's {shown} or, on 4+, the turret's {turret} armour {armour(battle, target, turret)}{far},"
    against = f"Anti-tank {gun.arms.anti_tank}, Firepower {gun.arms.firepower}+"
    return Note(f"{target.name}: {shown} against {against}", "F-32")
