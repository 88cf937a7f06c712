"""The fire phase: one attack at a time, each begun by naming its target (O-17)."""

from counterfire.engine import Refusal, immutable
from counterfire.engine.errors import quoted
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.games.airstrike.rules import cruise, ogres, razing, standing, targets
from counterfire.games.airstrike.rules.jumps import Aftermath
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import distance


@immutable
class FirePhase(Order):
    standing_orders = standing.Switches()

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Pick an enemy unit to fire at."

    def candidates(self, battle: Battle) -> list[str]:
        side = battle.side
        exposed = [
            enemy for enemy in targets.within_range(battle, side) if targets.guns_on(battle, side, enemy.id, None)
        ]
        launches = [f"launch {unit.id}" for unit in battle.force(side) if unit.type.cruise_missile]
        return [*[f"target {mark}" for enemy in exposed for mark in ogres.marks(enemy)], *launches, "raze", "end"]

    def offers_several(self, battle: Battle) -> bool:
        return targets.has_a_shot(battle, battle.side)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        name = " ".join(words[1:])
        match words:
            case ["target", *_]:
                if not (target := battle.units.get(name.partition("/")[0])):
                    return Refusal(f"There is no unit {quoted(name)}.")
                return _why_not_target(battle, battle.side, target) or targets.why_no_such_part(target, name)
            case ["end"]:
                return None
            case ["raze"]:
                return razing.why_not_raze(battle)
            case ["launch", *_]:
                unit = own_unit(battle, battle.side, name)
                return unit if isinstance(unit, Refusal) else cruise.why_not_launch(battle, unit)
            case ["move", *_]:
                return Refusal("This is the fire phase: units do not move now.", "O-1")
        return NOT_NOW

    def carry_out(self, battle: Battle, words: Words) -> None:
        match words:
            case ["target", mark]:
                battle.push(Volley.declare(battle, battle.side, mark), Aftermath(), self)
            case ["launch", name]:
                battle.push(cruise.PlotMissile(name, (battle.units[name].hex,)), Aftermath(), self)
            case ["raze"]:
                battle.push(razing.Raze(), Aftermath(), self)


def _why_not_target(battle: Battle, side: str, target: Unit) -> Refusal | None:
    if target.side == side:
        return Refusal(f"{target.name} is yours. Pick the enemy target first, then the units that fire at it.", "O-18")
    if not target.hex:
        return Refusal(f"{target.name} is off the map.", "AS-4.031")
    if targets.guns_on(battle, side, target.id, None):
        return None
    if not (guns := targets.ready_guns(battle, side, None)):
        return Refusal("None of your units can fire now.", "O-17")
    # The gun that comes nearest to having the range gives the most useful reason.
    firers = {gun: battle.units[gun.unit] for gun in guns}
    best = min(guns, key=lambda gun: distance(firers[gun].hex, target.hex) - firers[gun].type.weapons[gun.weapon].range)
    return targets.why_no_shot(battle, best, target, None)
