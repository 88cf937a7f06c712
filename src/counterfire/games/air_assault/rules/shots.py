"""One roll to destroy one target: what may be attacked, the modifiers and the odds (T-32 to T-37)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple, Self

from counterfire.engine import Note, Odds, Refusal, Roll, Tally, outcomes
from counterfire.games.air_assault import field
from counterfire.games.air_assault.rules import special_notes
from counterfire.games.air_assault.rules.pilots import fitness
from counterfire.games.air_assault.setting import Setting, type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.values import EnemyType, Values, Weapon

Modifier = tuple[str, int, str]
"""What it is for, its size and its rule."""

IN_COVER = Refusal("A unit in cover can only be attacked from its own hex.", "T-26")
_HITTABLE = {
    "ground": ("vehicle", "structure", "infantry"),
    "vehicles-and-structures": ("vehicle", "structure"),
    "air": ("helicopter",),
    "any": ("vehicle", "structure", "infantry", "helicopter"),
}


class Throw(NamedTuple):
    """Dice of which any one destroys the target by reaching the number. There is no automatic hit or miss."""

    needed: int
    dice: int
    destroyed: bool | None = None

    @property
    def dice_to_roll(self) -> Roll:
        return _to_hit(self.needed, self.dice)

    def roll(self) -> Roll | None:
        return self.dice_to_roll if self.destroyed is None else None

    def after(self, tally: Tally) -> Self:
        return type(self)(self.needed, self.dice, tally["hit"] > 0)


@lru_cache(maxsize=256)
def _to_hit(needed: int, dice: int) -> Roll:
    return Roll(tuple(["hit" if face >= needed else "miss" for face in range(1, 11)]), dice)


@cache
def chance(needed: int, dice: int = 1) -> Fraction:
    return sum((share for end, share in outcomes(Throw(needed, dice)).items() if end.destroyed), Fraction(0))


class Shot(NamedTuple):
    number: int
    modifiers: tuple[Modifier, ...]
    dice: int = 1

    @property
    def bonus(self) -> int:
        return sum([size for _, size, _ in self.modifiers])

    @property
    def throw(self) -> Throw:
        return Throw(self.number - self.bonus, self.dice)

    @property
    def chance(self) -> Fraction:
        return chance(self.number - self.bonus, self.dice)

    def odds(self, title: str) -> Odds:
        chances = {"destroyed": self.chance, "unharmed": 1 - self.chance}
        return Odds(f"{title}: needs {self.throw.needed}+", chances, notes(self.number, self.modifiers))


def notes(number: int, modifiers: Iterable[Modifier]) -> tuple[Note, ...]:
    basis = Note(f"Its attack number is {number}, so a ten-sided die must come to {number} or more", "T-35")
    return (basis, *(Note(f"{size:+} {why}", rule) for why, size, rule in modifiers))


def at_enemy(values: Values, weapon: Weapon, unit_id: str, firer: Iterable[Modifier], flipped: bool = False) -> Shot:
    """T-35. A pair of guns rolls two dice (T-64), and a flipped soldier has another number (T-65)."""
    unit = values.enemies[unit_id]
    target = (f"against {unit.name}", 0 if unit_id in weapon.ignores else unit.modifier, "T-35")
    modifiers = tuple([modifier for modifier in (*firer, target) if modifier[1]])
    return Shot(weapon.back_hit if flipped else weapon.hit, modifiers, weapon.dice)


def at_friend(weapon: Weapon, firer: list[Modifier]) -> Shot:
    """AA-35: the pilot's skill, which comes first, is subtracted."""
    (_, skill, _), *others = firer
    modifiers = (("skill, which spares friends", -skill, "AA-35"), *others)
    return Shot(weapon.hit, tuple(modifier for modifier in modifiers if modifier[1]), weapon.dice)


def firer_modifiers(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon, range_: int) -> list[Modifier]:
    """The pilot's skill, and then all else that does not depend on the target (T-35, T-36, T-62)."""
    kind, skills, penalty = aircraft.type, state.skills(aircraft.pilot), state.figures.penalty.value
    stand_off = range_ > 0 or kind.gunship
    found = [("Stand-Off skill", skills.stand_off, "T-35") if stand_off else ("Strike skill", skills.strike, "T-35")]
    if weapon.kind == "cannon":
        found.append(("Cannon damage", -penalty * aircraft.damaged("cannon"), "T-36"))
    elif stand_off:
        found.append(("Display damage", -penalty * aircraft.damaged("display"), "T-45"))
    else:
        found.append(("HUD damage", -penalty * aircraft.damaged("hud"), "T-45"))
    if stand_off:
        spotting = max([other.type.spotter for other in state.on_map if other.id != aircraft.id], default=0)
        found += [(f"{kind.name} sensors", kind.stand_off, "T-62"), ("a drone is spotting", spotting, "T-62")]
        found.append(("today's condition", state.today.get("stand-off", 0), "T-9"))
        found.append(("the battalion's special note", special_notes.in_mission(state, "stand-off"), "T-68"))
    return [
        *found,
        ("Shaken", -penalty * (fitness(state, aircraft.pilot) == "shaken"), "T-52"),
        ("Attack hit", -aircraft.attack_penalty, "T-45"),
        ("today's condition", state.today.get("attack", 0), "T-9"),
    ]


def aircraft_shot(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon, enemy: Enemy) -> Shot:
    firer = firer_modifiers(state, aircraft, weapon, field.distance(aircraft.hex, enemy.hex))
    return at_enemy(state.values, weapon, type_of(enemy.id), firer)


def why_silent(state: AirAssaultState, aircraft: Aircraft) -> Refusal | None:
    if aircraft.pilot and state.pilots[aircraft.pilot].wounded:
        return Refusal("A wounded pilot cannot attack.", "T-45")
    return Refusal("An Unfit pilot cannot attack.", "T-52") if fitness(state, aircraft.pilot) == "unfit" else None


def why_out_of_reach(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon, hex_: int) -> Refusal | None:
    """Range (T-23), altitude (T-37), attack angle (T-33), sight (T-32) and passing hits (T-45)."""
    range_ = field.distance(aircraft.hex, hex_)
    if not weapon.min_range <= range_ <= weapon.max_range:
        return _out_of_range(weapon.name, weapon.min_range, weapon.max_range, range_)
    if weapon.altitude == ("low" if aircraft.high else "high"):
        return Refusal(f"The {weapon.name} is used from {weapon.altitude.capitalize()}.", "T-37")
    if not weapon.independent and hex_ not in field.attack_angle(aircraft.hex, aircraft.place):
        return Refusal(f"Hex {hex_} is outside its attack angle.", "T-33")
    if range_ and not aircraft.high and not field.clear_at_low(state.ridges, aircraft.hex, hex_):
        return Refusal(f"A ridge hides hex {hex_} from Low.", "T-32")
    barred = "no-cannon" if weapon.kind == "cannon" else "no-stand-off" if range_ else "no-strike"
    return Refusal("A hit bars that kind of attack this turn.", "T-45") if barred in aircraft.effects else None


@lru_cache(maxsize=1024)
def _out_of_range(weapon: str, least: int, most: int, range_: int) -> Refusal:
    """Most hexes are out of range of most weapons, so each such refusal is worded once."""
    reach = f"{least} to {most}" if most > least else most
    return Refusal(f"The {weapon} has range {reach}, and that is range {range_}.", "T-23")


def why_immune(weapon: Weapon, unit: EnemyType) -> Refusal | None:
    if unit.kind in _HITTABLE[weapon.targets]:
        return None
    return Refusal(f"{weapon.name} cannot attack {unit.name}.", "T-65" if weapon.kind == "soldier" else "T-37")


def why_not_target(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon, enemy: Enemy) -> Refusal | None:
    return why_out_of_reach(state, aircraft, weapon, enemy.hex) or why_safe(aircraft, weapon, enemy)


def why_safe(aircraft: Aircraft, weapon: Weapon, enemy: Enemy) -> Refusal | None:
    """Why the weapon cannot attack this unit, though it reaches its hex."""
    if enemy.cover and enemy.hex != aircraft.hex and not aircraft.type.gunship:
        return IN_COVER
    return why_immune(weapon, enemy.type)


def armament(state: AirAssaultState, aircraft: Aircraft) -> tuple[str, ...]:
    """Its built-in guns, and each counter that attacks."""
    return _armament(state.setting, aircraft.id, aircraft.load)[0]


def weapons(state: AirAssaultState, aircraft: Aircraft) -> Mapping[str, Weapon]:
    """Each kind of weapon in its `armament`."""
    return _armament(state.setting, aircraft.id, aircraft.load)[1]


@lru_cache(maxsize=512)
def _armament(setting: Setting, aircraft: str, load: tuple[str, ...]) -> tuple[tuple[str, ...], dict[str, Weapon]]:
    guns, listed = setting.guns[type_of(aircraft)], setting.values.weapons
    ids = (*guns, *[id_ for id_ in load if listed[id_].kind in ("weapon", "cannon")])
    return ids, {id_: listed.get(id_) or guns[id_] for id_ in ids}


def targets(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon, hex_: int) -> list[Enemy]:
    """What this weapon could attack, as part of an attack that is aimed at this hex."""
    near = [enemy for enemy in state.active if weapon.independent or enemy.hex == hex_]
    return [enemy for enemy in near if not why_not_target(state, aircraft, weapon, enemy)]


def why_no_target(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon, hex_: int) -> Refusal | None:
    """If the weapon has no `targets`, why it cannot attack the first unit in the hex."""
    if targets(state, aircraft, weapon, hex_):
        return None
    return next((why_not_target(state, aircraft, weapon, each) for each in state.active if each.hex == hex_), None)


def distinct(enemies: Iterable[Enemy]) -> list[Enemy]:
    """One of each set of active units that nothing tells apart."""
    return list({(type_of(each.id), each.hex, each.origin, each.cover): each for each in enemies}.values())
