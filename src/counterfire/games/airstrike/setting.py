"""What a battle is played with."""

from dataclasses import dataclass
from functools import cached_property

from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.scenario import ScenarioFile, Side
from counterfire.games.airstrike.values import Values


@dataclass(frozen=True, eq=False)
class Setting:
    """What never changes during a battle."""

    scenario: ScenarioFile
    map: HexMap
    values: Values
    sides: tuple[str, str]
    afterburners: bool = True
    forward_arc: int = 120
    mountains_block_air: bool = True
    agent_mauve: bool = False
    terrain_damage: bool = False
    standing_orders: bool = False
    buy_aircraft: bool = False
    budget: int = 0

    @cached_property
    def turn_seats(self) -> tuple[tuple[str], tuple[str]]:
        """Who plays the even player-turns, and the odd."""
        return (self.sides[1],), (self.sides[0],)

    @cached_property
    def opponents(self) -> dict[str, str]:
        return dict(zip(self.sides, self.sides[::-1], strict=True))

    @cached_property
    def exit_edges(self) -> dict[tuple[str, str], str]:
        """By side and type of unit."""
        exits = ((side.id, side.exit) for side in self.scenario.sides if side.exit)
        return {(side, id_): way.edge for side, way in exits for id_ in way.types or self.values.units}

    @cached_property
    def ground_stack(self) -> int:
        return self.scenario.stacking or self.values.figures.ground_stack.value

    @cached_property
    def roomy(self) -> bool:
        """Only a crowd can keep a lone ground unit out of a hex that it reaches."""
        return self.ground_stack > 1 and not self.scenario.ramming

    @cached_property
    def air_stack(self) -> int:
        return self.values.figures.air_stack.value

    def side(self, id_: str) -> Side:
        return self.scenario.sides[self.sides.index(id_)]
