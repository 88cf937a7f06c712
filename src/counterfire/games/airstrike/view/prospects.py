"""The chances that are shown on enemies before an attack is declared."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from counterfire.gamebase.scene import Scene
from counterfire.gamebase.wording import percent
from counterfire.games.airstrike.rules import ogres, targets
from counterfire.games.airstrike.rules.combat_results import UNHARMED, chances
from counterfire.games.airstrike.rules.strength import Gun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.view.geometry import centre, trail
from counterfire.space.hexes import Hex, distance


class Prospect(NamedTuple):
    enemy: Unit
    stands: set[Hex]
    """The hexes from which it could be shot."""
    chance: float


def chance_to_hit(battle: Battle, volley: Volley) -> float:
    """Treads are attacked one unit at a time, and this is the chance of each."""
    return float(1 - chances(volley.main_strike(battle).attack(battle))[UNHARMED])


def show_chance(scene: Scene, piece: str, chance: float) -> None:
    scene.fit(piece, "as-chance", badge=percent(chance))


def prospects(battle: Battle, unit: Unit, hexes: Iterable[Hex]) -> Iterator[Prospect]:
    """What it could hurt from any of these hexes, firing alone with its first weapon that can."""
    ends, arms = list(hexes), unit.type.weapons
    ready = [name for name in arms if not arms[name].overrun_only and ogres.working(unit, name)]
    for enemy in battle.enemies(unit.side) if ready else ():
        name = next((name for name in ready if not targets.why_immune(battle, unit, arms[name], enemy, None)), None)
        if not name:
            continue
        near = (at for at in ends if targets.in_range(arms[name], distance(at, enemy.hex)))
        if stands := {at for at in near if targets.sees(battle, unit, at, unit.facing, arms[name], enemy)}:
            gun = Gun(unit.id, name, ogres.working(unit, name) * unit.squads)
            if chance := chance_to_hit(battle, Volley(unit.side, ogres.marks(enemy)[-1], None, (gun,))):
                yield Prospect(enemy, stands, chance)


def sight_lines(hex_: Hex, found: Iterable[Prospect]) -> str:
    """A line to each enemy that could be shot from there, and a ring round it."""
    seen = [prospect.enemy.hex for prospect in found if hex_ in prospect.stands]
    return "".join(trail((hex_, at)) + "M{:g} {:g}m0-42a42 42 0 1 0 .1 0".format(*centre(at)) for at in seen)
