"""Ogres' record sheets, and attacks on their weapons and treads (O-32 to O-37)."""

from math import ceil

from counterfire.engine import Action, Json, immutable
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK, UNHARMED, Attack
from counterfire.games.airstrike.rules.losses import destroy
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import Battle, Unit

TREADS = "treads"


def movement(ogre: Unit) -> int:
    """O-33."""
    return ceil(ogre.treads * ogre.type.move[0] / ogre.type.treads)


def intact(unit: Unit, name: str) -> int:
    """How many of a weapon are left. An external missile is gone once it is fired."""
    weapon = unit.type.weapons[name]
    gone = unit.expended if weapon.shots == weapon.barrels else unit.wrecked
    return weapon.barrels - gone.count(name)


def working(unit: Unit, name: str) -> int:
    """O-36: a rack needs a missile to fire."""
    shots = unit.type.weapons[name].shots
    return max(0, min(intact(unit, name), shots - unit.expended.count(name))) if shots else intact(unit, name)


def parts(ogre: Unit) -> list[str]:
    return [name for name in ogre.type.weapons if intact(ogre, name) > 0] + [TREADS] * bool(ogre.treads)


def marks(unit: Unit) -> list[str]:
    """O-34: the names under which it can be attacked."""
    return [f"{unit.id}/{part}" for part in parts(unit)] if unit.ogre else [unit.id]


def lose_treads(battle: Battle, ogre: Unit, treads: int) -> int:
    treads = min(treads, ogre.treads)
    return _score(battle, battle.update(ogre, treads=ogre.treads - treads), treads)


def lose_weapon(battle: Battle, ogre: Unit, name: str) -> int:
    """O-36: a rack takes an internal missile with it."""
    weapon = ogre.type.weapons[name]
    missile = (name,) if ogre.expended.count(name) < (weapon.shots or 0) else ()
    ogre = battle.update(ogre, wrecked=(*ogre.wrecked, name), expended=ogre.expended + missile)
    return _score(battle, ogre, weapon.points)


def _score(battle: Battle, ogre: Unit, points: int) -> int:
    """O-100: lost parts score, up to the worth of the whole Ogre."""
    points = min(points, ogre.points)
    battle.update(ogre, points=ogre.points - points)
    battle.score[battle.opponent(ogre.side)] += points
    battle.push(CheckOgre(ogre.id))
    return points


@immutable
class CheckOgre(Action[Battle]):
    """O-37: with no treads and nothing to fire, it is destroyed."""

    unit: str

    def run(self, battle: Battle) -> None:
        ogre = battle.units.get(self.unit)
        if ogre and not ogre.treads and not any(working(ogre, name) for name in ogre.type.weapons):
            destroy(battle, ogre, "O-37")


@immutable
class WeaponStrike(Strike):
    """O-34: only an X destroys a weapon, even in an overrun."""

    def stands(self, battle: Battle) -> bool:
        ogre, _, weapon = self.target.of.partition("/")
        return ogre in battle.units and intact(battle.units[ogre], weapon) > 0

    def attack(self, battle: Battle) -> Attack:
        return Attack(tuple("X" if result == "X" else "NE" for result in self.table(battle)), False)

    def suffer(self, battle: Battle, fate: str) -> int:
        return 0 if fate == UNHARMED else lose_weapon(battle, self.victim(battle), self.target.of.partition("/")[2])

    def wording(self, battle: Battle) -> Json:
        return {"frail": "", "only": ["Only an X destroys an Ogre's weapon", "O-34"]}


@immutable
class TreadStrike(Strike):
    """O-35: always at 1-1, and an X takes as many treads as the attack is strong."""

    in_town: bool = False

    @property
    def column(self) -> str:
        return self.fixed or ("1-1" if self.strength else TOO_WEAK)

    @property
    def treads(self) -> int:
        """A halved strength is rounded down, to at least 1 (AS-4.053). A blast takes 5 at a time (O-80)."""
        return 5 if self.fixed else max(1, int(self.strength))

    @property
    def rule(self) -> str:
        return "O-80" if self.fixed else "O-35"

    def stands(self, battle: Battle) -> bool:
        ogre = battle.units.get(self.target.of.partition("/")[0])
        return bool(ogre and ogre.treads)

    def attack(self, battle: Battle) -> Attack:
        faces = enumerate(self.table(battle), 1)
        return Attack(
            tuple("D" if to == "X" and (face == 6 or not self.in_town) else "NE" for face, to in faces), False
        )

    def suffer(self, battle: Battle, fate: str) -> int:
        return 0 if fate == UNHARMED else lose_treads(battle, self.victim(battle), self.treads)

    def wording(self, battle: Battle) -> Json:
        treads = min(self.treads, self.victim(battle).treads)
        how = "Treads in a town are hit only on a 6" if self.in_town else f"Treads are hit by an X at {self.column}"
        return {"frail": "", "harm": f"loses {treads} tread{'s' * (treads > 1)}", "how": [how, self.rule]}
