"""What `regular`'s planes fly for."""

from counterfire.games.airstrike.bots import missions, ordnance, raiding
from counterfire.games.airstrike.bots.navigating import Navigator
from counterfire.games.airstrike.bots.outlook import Outlook
from counterfire.games.airstrike.bots.worth import boldness, worth
from counterfire.games.airstrike.rules import jumps
from counterfire.games.airstrike.rules.overrun import contested
from counterfire.games.airstrike.rules.planes import Flight
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex

CAUTION = 0.7


class Pilot(Navigator):
    caution = CAUTION

    def __init__(self, battle: Battle, plane: Unit) -> None:
        super().__init__(battle, plane)
        outlook, self.enemies = Outlook(battle, plane), battle.enemies(plane.side)
        self.outlook = outlook
        self.turns_left = battle.setting.scenario.turns - battle.turn
        self.press = max(0.5, boldness(battle, plane.side)) if self.turns_left else 0
        self.bomb_worth = self._bomb_worth() if plane.bombloads or plane.mauve else {}
        self.drop_zones = self._drop_zones() if plane.load else {}
        self.goals = self.bomb_worth | self.drop_zones
        for gain, enemy, _ in outlook.prey[:4]:
            self.goals[enemy.hex] = max(gain, self.goals.get(enemy.hex, gain))
        self.leaving = -(3 + 4 * self.press) if self.goals and self.turns_left else 0
        """Off the map it is safe, but misses a turn."""
        self.eventful = self._eventful()
        self.aim_at(self.goals)

    def steer(self, flight: Flight, speed: str, choices: list[str]) -> str:
        if len(choices) == 1:
            return choices[0]
        if "bomb" in choices and flight.course.hex in self.bomb_worth:
            return "bomb"
        for choice in choices:
            if choice.startswith("jump ") and flight.course.hex in self.drop_zones:
                return choice
        if self.plane.mauve and (cloud := ordnance.best_cloud(self.battle, self.battle.units[self.plane.id], choices)):
            return cloud
        return self.best_way(flight.course, choices, speed)

    def _bomb_worth(self) -> dict[Hex, float]:
        """The hexes that are worth a load. Near the end, any is."""
        battle = self.battle
        gains = {
            hex_: ordnance.load_worth(battle, self.plane, hex_) + raiding.load_worth(battle, self.plane, hex_)
            if self.plane.bombloads
            else ordnance.gas_worth(battle, self.plane.side, hex_)
            for hex_ in dict.fromkeys([*(enemy.hex for enemy in self.enemies), *raiding.sites(battle, self.plane.side)])
        }
        least = 0.5 * max(gains.values(), default=0) if self.turns_left > 1 else 0
        return {hex_: gain for hex_, gain in gains.items() if gain > max(least, 0)}

    def _drop_zones(self) -> dict[Hex, float]:
        """Open ground by the troops' goal or, with none, by the enemy."""
        battle, troops = self.battle, self.battle.units[self.plane.load[0]]
        goals = missions.goals(battle, self.plane) or [enemy.hex for enemy in self.enemies if not enemy.flying][:1]
        near = {hex_ for goal in goals for hex_ in hexes.within(goal, 2) if hex_ in battle.map.terrain}
        return {
            hex_: 12.0 if battle.map.terrain[hex_] == "clear" else 8.0
            for hex_ in near
            if not jumps.why_not_jump(battle, troops, hex_)
        }

    def _eventful(self) -> dict[Hex, tuple[float, float]]:
        loads = min(self.plane.bombloads + self.plane.mauve, 1.7)
        aircraft = [enemy.hex for enemy in self.enemies if enemy.flying] if self.plane.type.weapons else []
        dogfights = {hex_ for hex_ in aircraft if contested(self.battle, self.plane, hex_)}
        return {
            hex_: (
                max(self.drop_zones.get(hex_, 0), self.bomb_worth.get(hex_, 0) * loads),
                0.4 * worth(self.plane) if hex_ in dogfights else 0,
            )
            for hex_ in (*self.bomb_worth, *self.drop_zones, *dogfights)
        }
