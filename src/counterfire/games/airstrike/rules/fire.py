"""The fire phase: one attack at a time, each begun by naming its target (O-17)."""

from counterfire.engine import Refusal, immutable
from counterfire.engine.errors import quoted
from counterfire.games.airstrike.rules import cruise, ogres, razing, standing, targets
from counterfire.games.airstrike.rules.jumps import Aftermath
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import distance


@immutable
class FirePhase(Order):
    def prompt(self, battle: Battle, seat: str) -> str:
        return "Pick an enemy unit to fire at."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        choices = [f"target {mark}" for unit in battle.once(targets.exposed, seat) for mark in ogres.marks(unit)]
        crawlers = [unit for unit in battle.units.values() if unit.side == seat and unit.type.cruise_missile]
        choices += [f"launch {unit.id}" for unit in crawlers if not cruise.why_not_launch(battle, unit)]
        if battle.setting.terrain_damage and not razing.why_not_raze(battle, seat):
            choices.append("raze")
        return [*choices, "end"]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        verb, _, name = choice.partition(" ")
        if choice in ("end", "raze"):
            return razing.why_not_raze(battle, seat) if choice == "raze" else None
        if verb == "standing":
            return standing.why_not_order(choice)
        if verb == "move":
            return Refusal("This is the fire phase: units do not move now.", "O-1")
        if verb == "launch":
            unit = own_unit(battle, seat, name)
            return unit if isinstance(unit, Refusal) else cruise.why_not_launch(battle, unit)
        if verb != "target":
            return self.not_offered(battle, seat, choice)
        if not (target := battle.units.get(name.partition("/")[0])):
            return Refusal(f"There is no unit {quoted(name)}.")
        return _why_not_target(battle, seat, target) or targets.why_no_such_part(target, name)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        verb, _, name = choice.partition(" ")
        if verb == "end":
            return
        battle.push(Aftermath(), self)
        if verb == "standing":
            standing.order(battle, seat, choice)
        elif verb == "launch":
            battle.push(cruise.PlotMissile(name, (battle.units[name].hex,)))
        else:
            battle.push(razing.Raze() if verb == "raze" else Volley.declare(battle, seat, name))


def _why_not_target(battle: Battle, side: str, target: Unit) -> Refusal | None:
    if target.side == side:
        return Refusal(f"{target.name} is yours. Pick the enemy target first, then the units that fire at it.", "O-18")
    if not target.hex:
        return Refusal(f"{target.name} is off the map.", "AS-4.031")
    if targets.guns_on(battle, side, target, None):
        return None
    if not (guns := targets.ready_guns(battle, side, None)):
        return Refusal("None of your units can fire now.", "O-17")
    # The gun that comes nearest to having the range gives the most useful reason.
    firers = {gun: battle.units[gun.unit] for gun in guns}
    best = min(guns, key=lambda gun: distance(firers[gun].hex, target.hex) - firers[gun].type.weapons[gun.weapon].range)
    return targets.why_no_shot(battle, best, target, None)
