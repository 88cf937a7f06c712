"""A scenario with its options settled."""

from dataclasses import dataclass

from counterfire.games.air_power.ground import OUTWARD, Feature, Ground
from counterfire.games.air_power.scenario import ScenarioFile, Side
from counterfire.games.air_power.values import Values


@dataclass(frozen=True, slots=True, eq=False)
class Setting:
    """What never changes during a battle."""

    scenario: ScenarioFile
    values: Values
    ground: Ground
    sides: dict[str, Side]
    air_power: bool
    poor_weather: bool
    as_rolled: bool
    army_morale: bool

    @property
    def objective(self) -> Feature:
        return self.ground.features[self.scenario.objective.area]

    def enemy(self, side: str) -> str:
        first, second = self.sides
        return second if side == first else first

    def homeward(self, side: str) -> int:
        return OUTWARD[self.sides[side].edge]

    def forward(self, side: str) -> int:
        return (self.homeward(side) + 180) % 360
