"""What never changes during a game: its scenario, cards and values, and what follows from them."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from counterfire.engine import Roll, draw
from counterfire.games.air_assault.field import Ridges, ridges_of
from counterfire.games.air_assault.scenario import ScenarioFile
from counterfire.games.air_assault.values import (
    LEVELS,
    AircraftType,
    CampaignCard,
    Situation,
    Skills,
    Values,
    Weapon,
)

CARGO = "cargo"
"""The task of an aircraft that flies cargo, in place of a target's id."""
BUILT_IN = ("cannon", "cannon-2", "cannon-3")


@lru_cache(maxsize=4096)
def type_of(counter: str) -> str:
    """A counter's id is its type and a number, as in `tank-3`."""
    return counter.rpartition("-")[0]


def number_of(counter: str) -> int:
    return int(counter.rpartition("-")[2])


@dataclass(frozen=True, eq=False)
class Setting:
    """What a game is played with."""

    scenario: ScenarioFile
    values: Values
    campaign: CampaignCard
    situation: Situation | None
    target: str = ""
    """The one target, if this is a single mission."""
    boxed: bool = False
    """The player means to fly with the box (H-2). It only decides which way is offered first."""

    @cached_property
    def skills(self) -> dict[str, list[Skills]]:
        """Each pilot's card at each level."""
        profiles = {id_: self.values.profiles[pilot.profile] for id_, pilot in self.values.pilots.items()}
        return {id_: [profile.levels[level] for level in LEVELS] for id_, profile in profiles.items()}

    @cached_property
    def drone(self) -> Skills:
        return Skills(evasive=self.values.figures.drone_evasive.value, okay=99, shaken=99)

    @cached_property
    def guns(self) -> dict[str, dict[str, Weapon]]:
        """Each type's built-in guns, as weapons."""
        return {id_: built_in_guns(kind) for id_, kind in self.values.aircraft.items()}

    @cached_property
    def carried(self) -> dict[str, dict[str, Weapon]]:
        """The counters that each type's card allows."""
        weapons = self.values.weapons.items()
        return {
            type_id: {id_: weapon for id_, weapon in weapons if _allows(kind, id_, weapon)}
            for type_id, kind in self.values.aircraft.items()
        }

    @cached_property
    def cups(self) -> dict[str, Roll]:
        """The cups and the deck whose draws go straight back (T-14, T-44, T-66)."""
        values = self.values
        copies = {
            "light": {id_: face.copies for id_, face in values.hits.items() if face.side == "light"},
            "heavy": {id_: face.copies for id_, face in values.hits.items() if face.side == "heavy"},
            "ground": {id_: counter.copies for id_, counter in values.ground_hits.items()},
            "events": {id_: card.copies for id_, card in values.events.items()},
        }
        return {cup: draw(id_ for id_ in items for _ in range(items[id_])) for cup, items in copies.items()}


@lru_cache(maxsize=256)
def ridges_of_tiles(setting: Setting, tiles: tuple[str, ...]) -> Ridges:
    return ridges_of([setting.values.tiles[tile].ridges for tile in tiles])


def _allows(kind: AircraftType, id_: str, weapon: Weapon) -> bool:
    """Any transport takes soldiers (AA-2), and what may carry a gun may carry the pair (AA-9)."""
    return kind.transport > 0 if weapon.kind == "soldier" else id_ in kind.weapons or weapon.carried_as in kind.weapons


def built_in_guns(kind: AircraftType) -> dict[str, Weapon]:
    return {id_: _gun(kind, hit) for id_, hit in zip(BUILT_IN, kind.cannon, strict=False)}


def _gun(kind: AircraftType, hit: int) -> Weapon:
    """T-36, and the gunship's reach (T-62)."""
    name = f"Gun ({hit}+)" if len(kind.cannon) > 1 else "Cannon"
    gun = Weapon(name=name, source=kind.source, kind="cannon", weight=1, ordnance=0, hit=hit, stock=0, targets="any")
    return replace(gun, max_range=1, independent=True) if kind.gunship else gun
