"""What a battle is played with."""

from dataclasses import dataclass, field
from functools import partial

from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.scenario import ScenarioFile, Side
from counterfire.games.airstrike.values import Values


@dataclass(frozen=True, eq=False, slots=True)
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

    # Asked so often that they are kept.
    turn_seats: tuple[tuple[str], tuple[str]] = field(init=False)
    """Who plays the even player-turns, and the odd."""
    opponents: dict[str, str] = field(init=False)
    exit_edges: dict[str, dict[str, str]] = field(init=False)
    """By side and type of unit."""
    ground_stack: int = field(init=False)
    air_stack: int = field(init=False)
    air_room: int = field(init=False)
    """So many aircraft fit in a hex, whatever they are."""
    roomy: bool = field(init=False)
    """Only a crowd can keep a lone ground unit out of a hex that it reaches."""

    def __post_init__(self) -> None:
        (first, second), keep, figures = self.sides, partial(object.__setattr__, self), self.values.figures
        exits = {side.id: side.exit for side in self.scenario.sides if side.exit}
        keep("turn_seats", ((second,), (first,)))
        keep("opponents", {first: second, second: first})
        keep("exit_edges", {id_: dict.fromkeys(way.types or self.values.units, way.edge) for id_, way in exits.items()})
        keep("ground_stack", self.scenario.stacking or figures.ground_stack.value)
        keep("air_stack", figures.air_stack.value)
        bulks = [type_.sixths for type_ in self.values.units.values() if type_.mode in ("plane", "copter")]
        keep("air_room", 6 * self.air_stack // max([1, *bulks]))
        keep("roomy", self.ground_stack > 1 and not self.scenario.ramming)

    def side(self, id_: str) -> Side:
        return self.scenario.sides[self.sides.index(id_)]
