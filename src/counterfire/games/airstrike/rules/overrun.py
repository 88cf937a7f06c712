"""Overruns (O-60 to O-69), and the part that aircraft take in them (AS-4.023, AS-4.038, AS-4.054)."""

from dataclasses import dataclass

from counterfire.engine import Action, Refusal
from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.rules import targets
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.strength import Overrun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.space.hexes import Hex


def fights(entering: Unit, other: Unit) -> bool:
    """Whether the other unit takes part in an overrun that this one starts. Bombers, having no gun, never do."""
    if other.plane:
        return entering.flying and bool(other.type.weapons)
    return other.flying or not entering.plane


def starts_overrun(entering: Unit, enemy: Unit) -> bool:
    if entering.plane and not entering.type.weapons:
        return False
    return fights(entering, enemy) and (entering.flying or not enemy.flying)


def contested(battle: Battle, entering: Unit, hex_: Hex) -> bool:
    return any(unit.side != entering.side and starts_overrun(entering, unit) for unit in battle.at(hex_))


@dataclass(frozen=True, slots=True)
class BeginOverrun(Action[Battle]):
    """Aircraft fight one round as they enter. Ground units, and copters that stay, fight to the end."""

    unit: str
    to_the_end: bool

    def run(self, battle: Battle) -> None:
        leader = battle.units[self.unit]
        present = [unit for unit in battle.at(leader.hex) if fights(leader, unit)]
        fighting = [unit for unit in present if not (self.to_the_end and unit.plane)]
        if all(unit.side == leader.side for unit in fighting):
            return
        overrun = Overrun(leader.hex, leader.side, tuple(unit.id for unit in fighting))
        rule = "AS-4.054" if leader.plane else "AS-4.023" if leader.copter else "O-60"
        facts = {"hex": leader.hex, "units": list(overrun.units), "to_the_end": self.to_the_end}
        battle.log("overrun-begins", rule, (), None, side=leader.side, **facts)
        battle.push(OverrunRound(overrun, self.to_the_end))


@dataclass(frozen=True, slots=True)
class OverrunRound(Action[Battle]):
    """O-62: the defender fires, then the attacker, until one side is gone or neither can do harm (O-69)."""

    overrun: Overrun
    to_the_end: bool

    def run(self, battle: Battle) -> None:
        for unit in battle.survivors(self.overrun.units):
            battle.update(unit, fired=())
        attacker = self.overrun.attacker
        rounds = [FireRound(self.overrun, side) for side in (battle.opponent(attacker), attacker)]
        if any(round_.targets(battle) for round_ in rounds):
            battle.push(*rounds, *([self] if self.to_the_end else []))
        elif len({unit.side for unit in battle.survivors(self.overrun.units)}) == 2:
            battle.log("stand-off", "O-69", hex=self.overrun.hex)


@dataclass(frozen=True, slots=True)
class FireRound(Action[Battle]):
    """One side fires until no attack that could do harm is left."""

    overrun: Overrun
    side: str

    def targets(self, battle: Battle) -> list[str]:
        enemies = [unit for unit in battle.survivors(self.overrun.units) if unit.side != self.side]
        volleys = [Volley(self.side, unit.id, self.overrun).with_everyone(battle) for unit in enemies]
        return [volley.target for volley in volleys if volley.main_strike(battle).column != TOO_WEAK]

    def run(self, battle: Battle) -> None:
        exposed = self.targets(battle)
        if len(exposed) > 1:
            battle.push(OverrunTarget(self), self)
        elif exposed:
            battle.push(self)
            volley = Volley.declare(battle, self.side, exposed[0], self.overrun)
            if volley.spare(battle):
                battle.push(volley)
            else:
                volley.fire(battle)


@dataclass(frozen=True, slots=True)
class OverrunTarget(Order):
    round: FireRound

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.round.side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Overrun in {self.round.overrun.hex:04d}: pick an enemy unit to fire at."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        return [f"target {name}" for name in self.round.targets(battle)]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        if choice in self.choices(battle, seat):
            return None
        overrun = self.round.overrun
        target = battle.units.get(choice.removeprefix("target ")) if choice.startswith("target ") else None
        if target is None or target.side == seat or target.id not in overrun.units:
            return Refusal(f"Finish the overrun in {overrun.hex:04d} first: pick an enemy that is in it.", "O-60")
        guns = targets.ready_guns(battle, seat, overrun)
        if targets.bearing_on(battle, guns, target, overrun):
            return Refusal(f"What is left to fire cannot reach 1-2 against {target.name}.", "O-62")
        return targets.why_no_shot(battle, guns[0], target, overrun)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        battle.push(Volley.declare(battle, seat, choice.removeprefix("target "), self.round.overrun))
