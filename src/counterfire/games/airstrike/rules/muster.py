"""Before the first turn: the second side buys and sets up, and then the first (O-102, O-103)."""

from typing import ClassVar

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.airstrike.rules import carrying, mauve, standing
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.placing import waiting
from counterfire.games.airstrike.rules.zones import suggested_hex, why_not_start, zone
from counterfire.games.airstrike.state import OFF_MAP, SET_UP, Battle, Unit
from counterfire.space import hexes


def begin_muster(battle: Battle) -> None:
    battle.mustered, battle.phase = True, SET_UP
    for side in battle.setting.scenario.sides:
        battle.push(*([Buy(side.id)] if side.buy else []), *([BeginDeployment(side.id)] if side.set_up else []))


def unplaced(battle: Battle, side: str) -> list[Unit]:
    return [unit for unit in battle.force(side) if not (unit.hex or unit.edge or unit.aboard)]


@immutable
class BeginDeployment(Action[Battle]):
    side: str

    def run(self, battle: Battle) -> None:
        battle.push(Deploy(self.side, tuple(unit.id for unit in unplaced(battle, self.side))))


@immutable
class Deploy(Order):
    """`place` picks a unit, `stow` loads it, `mauve` arms an aircraft, `suggest` places the rest, and `done` ends.

    A unit that is placed may be placed again, though the choices list only the others.
    """

    side: str
    units: tuple[str, ...]

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        if left := len(self._placeable(battle)):
            return f"Set up your force: {left} still to place. Pick a unit, or take the suggested set-up."
        return "Your force is set up. Pick a unit to move it, or begin."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        left, force = self._placeable(battle), battle.force(seat)
        choices = ["suggest", *(f"place {unit.id}" for unit in left)] if left else ["done"]
        carriers = [unit for unit in force if unit.type.hold or unit.type.troop_bay or unit.type.shelters]
        pairs = ((unit, carrier) for unit in battle.survivors(self.units) for carrier in carriers)
        choices += [f"stow {a.id} {b.id}" for a, b in pairs if not self.why_not_stow(battle, a, b)]
        choices += [f"mauve {unit.id}" for unit in force if not mauve.why_not_arm(battle, unit)]
        # With a second answer, the player gets a last look at the set-up.
        return choices if left else choices + [f"place {name}" for name in self._free(battle)[:1]]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        verb, *names = choice.split(" ")
        units = [unit for unit in battle.survivors(tuple(names)) if unit.side == seat]
        if choice in self.choices(battle, seat):
            return None
        if verb == "standing":
            return standing.why_not_order(choice)
        if choice == "done":
            return Refusal("Place all your units first.", "O-103")
        if len(units) != len(names) or (verb, len(units)) not in (("place", 1), ("stow", 2), ("mauve", 1)):
            return self.not_offered(battle, seat, choice)
        if verb == "place":
            return None if names[0] in self._free(battle) else Refusal(f"{units[0].name} stays as it is.", "O-103")
        return self.why_not_stow(battle, *units) if verb == "stow" else mauve.why_not_arm(battle, units[0])

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        verb, *names = choice.split()
        if verb == "done":
            self._finish(battle)
            return
        battle.push(self)
        if verb == "suggest":
            self._suggest(battle)
        elif verb == "standing":
            standing.order(battle, seat, choice)
        elif verb == "place":
            battle.push(Place(names[0]))
        elif verb == "stow":
            carrying.put_aboard(battle, *battle.survivors(tuple(names)))
        else:
            mauve.arm(battle, battle.units[names[0]])

    def _free(self, battle: Battle) -> list[str]:
        return [unit.id for unit in battle.survivors(self.units) if not unit.aboard and _has_a_hex(battle, unit)]

    def _placeable(self, battle: Battle) -> list[Unit]:
        return [unit for unit in unplaced(battle, self.side) if _has_a_hex(battle, unit)]

    def why_not_stow(self, battle: Battle, unit: Unit, carrier: Unit) -> Refusal | None:
        if unit.id not in self.units or unit.aboard or carrier.aboard or unit.id == carrier.id:
            return Refusal("Only a unit that you are setting up can be put aboard, and only once.", "O-103")
        return carrying.why_no_berth(battle, carrier, unit)

    def _suggest(self, battle: Battle) -> None:
        for number, unit in enumerate(unplaced(battle, self.side)):
            battle.update(unit, hex=suggested_hex(battle, unit, number))

    def _finish(self, battle: Battle) -> None:
        """A unit for which the area has no room enters by the edge instead, if it can move."""
        for unit in unplaced(battle, self.side):
            if unit.type.move:
                battle.add(waiting(battle, unit, 1))
            else:
                battle.remove(unit)
        battle.log("set-up", "O-103", side=self.side)


def _has_a_hex(battle: Battle, unit: Unit) -> bool:
    return unit.hex != OFF_MAP or any(not why_not_start(battle, unit, hex_) for hex_ in zone(battle, unit.side))


@immutable
class Place(Order):
    unit: str
    drafting: ClassVar[bool] = True

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (battle.units[self.unit].side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Pick a hex for {battle.units[self.unit].name} to start in."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        unit = battle.units[self.unit]
        return [
            f"to {hex_:04d}" for hex_ in zone(battle, seat) if hex_ == unit.hex or not why_not_start(battle, unit, hex_)
        ]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        hex_ = hexes.parse(choice.removeprefix("to ")) if choice.startswith("to ") else None
        if hex_ is None or hex_ not in battle.map.grid:
            return self.not_offered(battle, seat, choice)
        unit = battle.units[self.unit]
        return None if hex_ == unit.hex else why_not_start(battle, unit, hex_)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        battle.update(battle.units[self.unit], hex=int(choice.removeprefix("to ")))
