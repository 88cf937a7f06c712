"""The fire phase: one attack at a time, each begun by naming its target (O-17)."""

from dataclasses import dataclass

from counterfire.engine import Refusal
from counterfire.engine.errors import quoted
from counterfire.games.airstrike.battle import Battle, Unit
from counterfire.games.airstrike.rules import targets
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.victory import CheckForEnd
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.space.hexes import distance


@dataclass(frozen=True, slots=True)
class FirePhase(Order):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Pick an enemy unit to fire at."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        guns = targets.ready_guns(battle, seat, None)
        exposed = [unit for unit in battle.enemies(seat) if targets.bearing_on(battle, guns, unit, None)]
        return [*(f"target {unit.id}" for unit in exposed), "end"]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        verb, _, name = choice.partition(" ")
        if choice == "end":
            return None
        if verb == "move":
            return Refusal("This is the fire phase: units do not move now.", "O-1")
        if verb != "target":
            return self.not_offered(battle, seat, choice)
        if name not in battle.units:
            return Refusal(f"There is no unit {quoted(name)}.")
        return _why_not_target(battle, seat, battle.units[name])

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        if choice != "end":
            battle.push(Volley.declare(battle, seat, choice.removeprefix("target ")), CheckForEnd(), self)


def _why_not_target(battle: Battle, side: str, target: Unit) -> Refusal | None:
    if target.side == side:
        return Refusal(f"{target.name} is yours. Pick the enemy target first, then the units that fire at it.", "O-18")
    if not target.hex:
        return Refusal(f"{target.name} is off the map.", "AS-4.031")
    guns = targets.ready_guns(battle, side, None)
    if targets.bearing_on(battle, guns, target, None):
        return None
    if not guns:
        return Refusal("None of your units can fire now.", "O-17")
    # The gun that comes nearest to having the range gives the most useful reason.
    firers = {gun: battle.units[gun.unit] for gun in guns}
    best = min(guns, key=lambda gun: distance(firers[gun].hex, target.hex) - firers[gun].type.weapons[gun.weapon].range)
    return targets.why_no_shot(battle, best, target, None)
