"""Before the first turn: the second side buys and sets up, and then the first (O-102, O-103)."""

from typing import ClassVar

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.games.airstrike.rules import carrying, mauve, standing
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.placing import waiting
from counterfire.games.airstrike.rules.zones import suggested_hex, why_not_start, zone
from counterfire.games.airstrike.state import OFF_MAP, SET_UP, Battle, Unit
from counterfire.space import hexes


def begin_muster(battle: Battle) -> None:
    battle.unmustered, battle.phase = False, SET_UP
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
    standing_orders = standing.Switches()

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        if left := sum(_has_a_hex(battle, unit) for unit in unplaced(battle, self.side)):
            return f"Set up your force: {left} still to place. Pick a unit, or take the suggested set-up."
        return "Your force is set up. Pick a unit to move it, or begin."

    def candidates(self, battle: Battle) -> list[str]:
        force, units = battle.force(self.side), battle.survivors(self.units)
        carriers = [unit for unit in force if unit.type.hold or unit.type.troop_bay or unit.type.shelters]
        loads = [f"stow {unit.id} {carrier.id}" for unit in units for carrier in carriers]
        loads += [f"mauve {unit.id}" for unit in force]
        if self._unfinished(battle):
            return ["suggest", *(f"place {unit.id}" for unit in unplaced(battle, self.side)), *loads]
        # With a second answer, the player gets a last look at the set-up.
        return ["done", *loads, *[f"place {unit.id}" for unit in units if self._can_place(battle, unit)][:1]]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        verb, *names = words
        units = [unit for unit in battle.survivors(tuple(names)) if unit.side == self.side]
        match verb, units if len(units) == len(names) else None:
            case "suggest", [] if self._unfinished(battle):
                return None
            case "done", []:
                return Refusal("Place all your units first.", "O-103") if self._unfinished(battle) else None
            case "place", [unit]:
                return None if self._can_place(battle, unit) else Refusal(f"{unit.name} stays as it is.", "O-103")
            case "stow", [unit, carrier]:
                return self._why_not_stow(battle, unit, carrier)
            case "mauve", [unit]:
                return mauve.why_not_arm(battle, unit)
        return NOT_NOW

    def carry_out(self, battle: Battle, words: Words) -> None:
        verb, *names = words
        if verb == "done":
            self._finish(battle)
            return
        battle.push(self)
        if verb == "suggest":
            self._suggest(battle)
        elif verb == "place":
            battle.push(Place(names[0]))
        elif verb == "stow":
            carrying.put_aboard(battle, *battle.survivors(tuple(names)))
        else:
            mauve.arm(battle, battle.units[names[0]])

    def _can_place(self, battle: Battle, unit: Unit) -> bool:
        return unit.id in self.units and not unit.aboard and _has_a_hex(battle, unit)

    def _unfinished(self, battle: Battle) -> bool:
        return any(_has_a_hex(battle, unit) for unit in unplaced(battle, self.side))

    def _why_not_stow(self, battle: Battle, unit: Unit, carrier: Unit) -> Refusal | None:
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

    def candidates(self, battle: Battle) -> list[str]:
        return [f"to {hex_:04d}" for hex_ in zone(battle, battle.units[self.unit].side)]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        hex_ = hexes.parse(" ".join(words[1:])) if words[0] == "to" else None
        if hex_ is None or hex_ not in battle.map.grid:
            return NOT_NOW
        unit = battle.units[self.unit]
        return None if hex_ == unit.hex else why_not_start(battle, unit, hex_)

    def carry_out(self, battle: Battle, words: Words) -> None:
        battle.update(battle.units[self.unit], hex=int(words[1]))
