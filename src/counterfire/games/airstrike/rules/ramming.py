"""Ramming (O-48 to O-59, O-90)."""

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, immutable
from counterfire.games.airstrike.rules import ogres
from counterfire.games.airstrike.rules.disabled import disable
from counterfire.games.airstrike.rules.losses import destroy_with_passengers, lose
from counterfire.games.airstrike.rules.orders import dice, total
from counterfire.games.airstrike.rules.strength import Modifier, Strength, defence, submerged
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.structures import lose_sp
from counterfire.games.airstrike.state import MOVEMENT, RIDING, Battle, Unit


def why_not_ram(battle: Battle, unit: Unit, victim: Unit) -> Refusal | None:
    heavy = unit.type.size > 0
    if unit.flying or victim.flying:
        return Refusal("Aircraft neither ram nor are rammed.", "AS-4.023")
    if unit.disabled or unit.stuck or (unit.ogre and not unit.treads) or unit.aboard:
        return Refusal(f"{unit.name} cannot move, so it cannot ram.", "O-48")
    if unit.type.infantry or victim.type.infantry:
        return Refusal("Infantry neither rams nor is rammed.", "O-48")
    if heavy:
        return _why_no_more_rams(unit, victim)
    if submerged(battle, victim):
        return Refusal("Only an Ogre or superheavy can ram what is under water.", "O-23")
    if not (unit.type.ram_building_dice if victim.type.building else unit.type.ram_treads):
        return Refusal(f"{unit.name} is too light to ram {victim.name}.", "O-59")
    if unit.type.mode != "gev" and not (victim.ogre or victim.type.building):
        return Refusal("Only Ogres, superheavies and GEVs ram ordinary vehicles.", "O-57")
    if unit.used and battle.phase != MOVEMENT and unit.side == battle.side:
        return Refusal("A GEV that has fired may not ram in its second move.", "O-57")
    return None


def _why_no_more_rams(unit: Unit, victim: Unit) -> Refusal | None:
    if unit.did.count("ram") + (2 if victim.ogre else 1) > 2:
        return Refusal(f"{unit.name} may ram twice in a turn, or once if it rams an Ogre.", "O-48")
    return None


def can_crush(unit: Unit) -> bool:
    """O-54."""
    arms = unit.type.weapons.items()
    return unit.type.size > 0 and any(arm.antipersonnel and ogres.intact(unit, name) for name, arm in arms)


def victim_in(battle: Battle, unit: Unit, hex_: int) -> Unit | None:
    """What a unit runs into there: an Ogre before another vehicle, and that before infantry."""
    enemies = [
        other for other in battle.at(hex_) if other.side != unit.side and other.holds_ground and not other.flying
    ]
    return min(enemies, key=lambda other: (not other.ogre, other.type.infantry), default=None)


def why_no_entry(battle: Battle, group: list[Unit], hex_: int) -> Refusal | None:
    """Under ramming rules, a ground unit enters an enemy's hex only to ram or crush."""
    unit = group[0]
    if not (victim := victim_in(battle, unit, hex_)):
        return None
    if len(group) > 1:
        return Refusal("Units ram one at a time.", "O-48")
    return None if victim.type.infantry and unit.type.size else why_not_ram(battle, unit, victim)


@immutable
class Ram(Action[Battle]):
    unit: str
    victim: str

    def run(self, battle: Battle) -> None:
        if len(pair := battle.survivors((self.unit, self.victim))) < 2:
            return
        unit, victim = pair
        if victim.type.infantry:
            _crush(battle, unit, victim)
            return
        battle.log("rams", "O-48", side=unit.side, unit=unit.id, other=victim.id, hex=victim.hex)
        unit = battle.update(unit, did=unit.did + ("ram",) * (2 if victim.ogre else 1))
        if victim.ogre or victim.type.building:
            _ram_ogre_or_building(battle, unit, victim)
        elif unit.type.size:
            _run_over(battle, unit, victim)
        else:
            _ram_as_gev(battle, unit, victim)


def _crush(battle: Battle, unit: Unit, infantry: Unit) -> None:
    if can_crush(unit):
        points = lose(battle, infantry, 1)
        battle.log("crush", "O-54", side=unit.side, unit=unit.id, other=infantry.id, hex=unit.hex, points=points)


def _ram_ogre_or_building(battle: Battle, unit: Unit, victim: Unit) -> None:
    """O-55, O-56, O-90: the victim takes the O-59 damage, and the rammer pays for it."""
    rule = "O-90" if victim.type.building else "O-55" if unit.ogre else "O-56"
    if unit.ogre:
        battle.push(Crash(unit.id, 0, rule, 5 if victim.type.building or victim.type.size > unit.type.size else 3))
    elif unit.type.size:
        battle.push(Strike.at_odds(battle, "crash", unit, "1-1"))
    else:
        destroy_with_passengers(battle, unit, rule)
    if victim.type.building:
        battle.push(Crash(victim.id, unit.type.ram_building_dice, "O-59"))
    else:
        battle.push(Crash(victim.id, unit.type.ram_dice, "O-59", unit.type.ram_treads))


def _run_over(battle: Battle, unit: Unit, victim: Unit) -> None:
    """O-49, O-50, O-52."""
    post = victim.type.command_post
    if unit.ogre and (treads := victim.type.defence if post else victim.type.rammed_treads):
        battle.push(Crash(unit.id, 0, "O-52" if post else "O-50", treads))
    if victim.type.size:
        battle.push(Strike.at_odds(battle, "crash", victim, "1-1"))
    elif (post or victim.disabled or not victim.type.move or victim.copter) and not victim.load:
        destroy_with_passengers(battle, victim, "O-52" if post else "O-49")
    else:
        battle.push(RunOver(victim.id))


def _ram_as_gev(battle: Battle, unit: Unit, victim: Unit) -> None:
    """O-57: twice its own strength, and its riders'."""
    guns = [Strength(unit.id, _gun(unit), (Modifier("ramming", "O-57", 2),))]
    guns += [Strength(rider.id, _gun(rider)) for rider in battle.survivors(unit.load)]
    battle.push(Strike("ram", unit.side, tuple(guns), defence(battle, victim)))
    destroy_with_passengers(battle, unit, "O-57")


def _gun(unit: Unit) -> int:
    return unit.squads * sum(weapon.attack for weapon in unit.type.weapons.values())


@immutable
class RunOver(Chance[Battle]):
    """O-49, O-58: one roll for the vehicle and its riders."""

    victim: str

    def roll(self, battle: Battle) -> Roll:
        return Roll(("disabled",) * 3 + ("destroyed",) * 3)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        victim, points = battle.units[self.victim], 0
        for rider in battle.survivors(victim.load):
            if rider.berth == RIDING:
                points += lose(battle, battle.disembark(rider), 1 if rolled.only == "disabled" else rider.squads)
        victim = battle.units[self.victim]
        outcome = "destroyed" if victim.disabled or victim.copter else rolled.only
        if outcome == "destroyed":
            points += lose(battle, victim, 1)
        else:
            disable(battle, victim)
        facts = {"hex": victim.hex, "outcome": outcome, "points": points}
        battle.log("run-over", "O-49", rolled.faces, None, side=victim.side, unit=victim.id, **facts)


@immutable
class Crash(Chance[Battle]):
    """An Ogre loses treads, or a building SP: so many dice, and so many more."""

    unit: str
    dice: int
    rule: str
    more: int = 0

    def roll(self, battle: Battle) -> Roll:
        return dice(self.dice if self.unit in battle.units else 0)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        if unit := battle.units.get(self.unit):
            amount = min(total(rolled) + self.more, unit.treads or unit.sp)
            points = (ogres.lose_treads if unit.ogre else lose_sp)(battle, unit, amount)
            facts = {"hex": unit.hex, "amount": amount, "of": "treads" if unit.ogre else "SP", "points": points}
            gone = unit.id not in battle.units
            battle.log("wear", self.rule, rolled.faces, None, side=unit.side, unit=unit.id, gone=gone, **facts)
