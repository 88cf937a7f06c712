"""Attacks on buildings, and what they do to those inside (O-88, O-89, AS-7.07, AS-7.08)."""

from counterfire.engine import Json, immutable
from counterfire.games.airstrike.rules.combat_results import AUTOMATIC, TOO_WEAK, UNHARMED, Attack
from counterfire.games.airstrike.rules.losses import lose
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import Battle, Unit


def lose_sp(battle: Battle, building: Unit, sp: int) -> int:
    """AS-7.07: each full 25 SP of the turn is an attack on the squads inside. Returns the points that it scores."""
    sp, step = min(sp, building.sp), battle.setting.values.figures.collateral.value
    shocks = (building.battered + sp) // step - building.battered // step
    garrison = battle.survivors(building.load)
    battle.push(*(Strike.at_odds(battle, "collateral", unit, "1-1") for _ in range(shocks) for unit in garrison))
    if sp == building.sp:
        return lose(battle, building, 1)
    battle.update(building, sp=building.sp - sp, battered=building.battered + sp)
    return 0


@immutable
class StructureStrike(Strike):
    """O-88: it hits with no roll, for twice its strength in the open. A blast rolls for each 5 SP (O-80)."""

    @property
    def column(self) -> str:
        return self.fixed or (AUTOMATIC if self.strength >= 1 else TOO_WEAK)

    @property
    def rule(self) -> str:
        return "O-80" if self.fixed else "O-89" if self.kind == "overrun" else "O-88"

    def sp(self, battle: Battle) -> int:
        if self.fixed:
            return 5
        screened = battle.map.terrain[self.victim(battle).hex] in ("town", "forest")
        return int(self.strength * (1 if screened else 2))

    def attack(self, battle: Battle) -> Attack:
        faces = tuple("D" if result == "X" else "NE" for result in self.table(battle))
        return Attack(faces, self.sp(battle) >= self.victim(battle).sp)

    def suffer(self, battle: Battle, fate: str) -> int:
        return 0 if fate == UNHARMED else lose_sp(battle, self.victim(battle), self.sp(battle))

    def wording(self, battle: Battle) -> Json:
        how = "Each X takes 5 SP" if self.fixed else "A hit takes twice its strength in SP; in town or forest, once"
        harm = f"loses {self.sp(battle)} of its {self.victim(battle).sp} SP"
        return {"frail": "", "harm": harm, "how": [how, self.rule]}
