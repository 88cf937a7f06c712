"""Moving ground units and copters to a hex, alone or as a stack (O-38 to O-46, AS-4.021, AS-4.023)."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from typing import ClassVar

from counterfire.engine import Action, Refusal, immutable
from counterfire.engine.errors import quoted
from counterfire.games.airstrike.rules import exits, mauve, ramming
from counterfire.games.airstrike.rules.carrying import why_no_berth
from counterfire.games.airstrike.rules.disabled import HazardRoll
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.overrun import BeginOverrun, contested
from counterfire.games.airstrike.rules.reach import TO, Route, Way
from counterfire.games.airstrike.rules.routes import (
    aloft,
    points_left,
    reach_of,
    routes,
    why_immobile,
    why_no_landing,
    why_out_of_reach,
)
from counterfire.games.airstrike.rules.stacking import has_room, room_for_one, why_no_room
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import MOVEMENT, OFF_MAP, Battle, Unit
from counterfire.games.airstrike.view.log_text import listing
from counterfire.space import hexes
from counterfire.space.hexes import Hex


@immutable
class ChooseDestination(Order):
    """`with` brings a unit of the same stack along, `land` ends a copter's move on the ground, and `to` moves.

    `exit` leaves the map.
    """

    units: tuple[str, ...]
    landing: bool = False
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        names = listing([unit.name for unit in battle.survivors(self.units)])
        return f"Pick a hex for {names} to {'land in' if self.landing else 'move to'}."

    def destinations(self, battle: Battle) -> list[Hex]:
        group = battle.survivors(self.units)
        found = list(self._in_reach(battle, group))
        for hex_ in self._in_doubt(battle, group, found):
            if self._why_not_end(battle, group, hex_):
                found.remove(hex_)
        return found

    def _plain_moves(self, battle: Battle, leader: Unit) -> list[str]:
        """The destinations as choices, if it is plain that a move may end in any hex in reach. This only saves time."""
        if len(self.units) > 1 or not battle.setting.roomy:
            return []
        reach = reach_of(battle, leader)
        if leader.copter:
            plain = not (self.landing or leader.landed) and room_for_one(battle, leader, reach.routes.keys())
        else:
            plain = not battle.crowds or reach.routes.keys().isdisjoint(battle.crowds)
        return [*reach.choices] if plain else []

    def _leads_anywhere(self, battle: Battle) -> bool:
        group = battle.survivors(self.units)
        return not all(map(partial(self._why_not_end, battle, group), self._in_reach(battle, group)))

    def _in_reach(self, battle: Battle, group: list[Unit]) -> Iterable[Hex]:
        leader = group[0]
        found: Iterable[Hex] = routes(battle, leader)
        for unit in group[1:]:
            found = filter(routes(battle, unit).__contains__, found)
        if leader.copter and leader.hex and any(unit.landed != self.landing for unit in group):
            return chain(found, [leader.hex])
        return found

    def _in_doubt(self, battle: Battle, group: list[Unit], hexes: list[Hex]) -> list[Hex]:
        """Those hexes where the move might not be allowed to end. This only saves time."""
        leader, stacks = group[0], battle.stacks
        if self.landing or (len(group) > 1 and not has_room(battle, group, OFF_MAP, leader.copter)):
            return hexes.copy()
        occupied = stacks.keys() & hexes
        if battle.setting.scenario.ramming:
            return [*occupied]
        if leader.copter:
            return [hex_ for hex_ in occupied if not has_room(battle, group, hex_, flying=True)]
        room = battle.setting.ground_stack - len(group)
        return [hex_ for hex_ in occupied if len(stacks[hex_]) > room]

    def choices(self, battle: Battle, seat: str) -> list[str]:
        leader = battle.units[self.units[0]]
        choices = self._plain_moves(battle, leader) or [TO[hex_] for hex_ in self.destinations(battle)]
        for name in battle.stacks.get(leader.hex, ()):
            if name not in self.units and self._can_bring(battle, battle.units[name]):
                choices.append(f"with {name}")
        if leader.copter and not self.landing and ChooseDestination(self.units, True)._leads_anywhere(battle):
            choices.append("land")
        if exits.way_out(battle, leader) and not self._why_no_exit(battle):
            choices.append("exit")
        return choices

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        verb, _, name = choice.partition(" ")
        if hexes.parse(name) in self.destinations(battle) if verb == "to" else choice in self.choices(battle, seat):
            return None
        if choice == "exit":
            return self._why_no_exit(battle)
        if verb == "to":
            return self._why_not_to(battle, name)
        if verb == "with":
            unit = own_unit(battle, seat, name)
            if isinstance(unit, Refusal):
                return unit
            return self._why_not_bring(battle, unit) or Refusal("There is no hex that they can all reach.", "O-38")
        return self.not_offered(battle, seat, choice)

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        verb, _, name = choice.partition(" ")
        if verb == "to":
            self._move(battle, int(name))
        elif verb == "land":
            battle.push(self.but(landing=True))
        elif verb == "with":
            battle.push(self.but(units=(*self.units, name)))
        else:
            for unit in battle.survivors(self.units):
                route = exits.way_out(battle, unit)
                exits.leave(battle, unit, route.path if route else ())

    def _why_no_exit(self, battle: Battle) -> Refusal | None:
        if self.landing:
            return Refusal("A copter cannot land off the map.", "O-44")
        return exits.why_no_exit(battle, battle.survivors(self.units))

    def _move(self, battle: Battle, hex_: Hex) -> None:
        leader = battle.units[self.units[0]]
        if len(self.units) == 1 and hex_ not in battle.stacks and not battle.clouds:
            self._arrive(battle, leader, reach_of(battle, leader).routes[hex_])
        else:
            self._move_in_company(battle, leader, hex_)

    def _move_in_company(self, battle: Battle, leader: Unit, hex_: Hex) -> None:
        """With others, into others, or with Agent Mauve about."""
        group = battle.survivors(self.units)
        taken = [routes(battle, unit).get(hex_) or (False, False, 0, (hex_,)) for unit in group]
        occupied = hex_ in battle.stacks
        victim = ramming.victim_in(battle, leader, hex_) if occupied and _rams(battle, leader) else None
        if victim and victim.ogre and leader.ogre:
            # O-55: the rammer halts in the hex that it came from.
            _, _, cost, path = taken[0]
            taken = [Route(hazard=False, stops=True, cost=cost, path=path[:-1])]
        group = [self._arrive(battle, unit, route) for unit, route in zip(group, taken, strict=True)]
        gassed = _gassed(battle, group, taken) if battle.clouds else []
        if victim or (occupied and hex_ != leader.hex and contested(battle, group[0], hex_)):
            hazards = [HazardRoll(unit.id) for unit in group if unit.hazard]
            fight = ramming.Ram(leader.id, victim.id) if victim else BeginOverrun(self.units, not leader.copter)
            battle.push(*hazards, *gassed, fight, AfterOverrun(self.units))
        elif gassed:
            battle.push(*gassed)

    def _arrive(self, battle: Battle, unit: Unit, route: Way) -> Unit:
        hazard, stops, cost, path = route
        hex_, landing, copter, spare = path[-1], self.landing, unit.copter, points_left(battle, unit) - cost
        if len(path) > 1 or copter:
            bonus = spare < 0 and len(path) > 2
            rule = "O-44" if not unit.hex else "AS-4.021" if copter else _bonus_rule(battle, path) if bonus else "O-38"
            battle.log(
                "move",
                rule,
                side=unit.side,
                unit=unit.id,
                bonus=bonus,
                path=path,
                took_off=unit.landed,
                landed=landing,
            )
        unit = battle.disembark(unit) if unit.aboard else battle.units[unit.id]
        if unit.mauve and len(path) > 1 and path[-2]:
            unit = unit.but(facing=hexes.direction(path[-2], hex_))
        if hazard or stops or landing or unit.landed or unit.hazard or unit.halted or unit.edge or unit.due:
            risky = hazard or (landing and "gev" in battle.map.kind(hex_).disables)
            ground = battle.map.terrain[hex_] if risky else ""
            unit = unit.but(hazard=ground, halted=stops, landed=landing, edge="", due=0)
        others = battle.at(hex_) if hex_ in battle.stacks else ()
        arrived = bool(others) and not copter and _enemy_building(unit, others)
        pauses = spare > 0 and cost > 0 and not landing and _has_business(battle, unit, others)
        return battle.replace(unit, unit.but(hex=hex_, moved=not pauses, spent=unit.spent + cost, arrived=arrived))

    def _why_not_end(self, battle: Battle, group: list[Unit], hex_: Hex) -> Refusal | None:
        unsafe = why_no_landing(battle, group[0].side, hex_) if self.landing else None
        if self.landing and not unsafe and hex_ != group[0].hex and contested(battle, aloft(group[0]), hex_):
            unsafe = Refusal("An enemy fighter is there: fly in and fight it before you land.", "AS-4.023")
        if _rams(battle, group[0]):
            unsafe = ramming.why_no_entry(battle, group, hex_) or _why_no_run_up(battle, group[0], hex_)
        return unsafe or why_no_room(battle, group, hex_, flying=group[0].copter and not self.landing)

    def _why_not_bring(self, battle: Battle, unit: Unit) -> Refusal | None:
        leader = battle.units[self.units[0]]
        if unit.id in self.units:
            return Refusal(f"{unit.name} is coming already.")
        if (
            unit.side != leader.side
            or unit.hex != leader.hex
            or not unit.hex
            or unit.aboard
            or unit.plane
            or unit.copter != leader.copter
        ):
            return Refusal("Only ground units of one stack, or copters of one stack, move together.", "O-60")
        if leader.spent and leader.copter:
            return Refusal("Only the copters that fought can fly on.", "AS-4.023")
        return why_immobile(battle, unit)

    def _can_bring(self, battle: Battle, unit: Unit) -> bool:
        if unit.moved or self._why_not_bring(battle, unit):
            return False
        return ChooseDestination((*self.units, unit.id), self.landing)._leads_anywhere(battle)

    def _why_not_to(self, battle: Battle, name: str) -> Refusal:
        hex_ = hexes.parse(name)
        if hex_ is None or hex_ not in battle.map.grid:
            return Refusal(f"{quoted(name)} is not a hex of this map.")
        group = battle.survivors(self.units)
        for unit in group:
            if hex_ != unit.hex and hex_ not in routes(battle, unit):
                return why_out_of_reach(battle, unit, hex_)
        return self._why_not_end(battle, group, hex_) or Refusal(f"{group[0].name} is there already.")


def _gassed(battle: Battle, group: list[Unit], taken: list[Way]) -> list[Strike]:
    return [strike for unit, (*_, path) in zip(group, taken, strict=True) for strike in mauve.met(battle, unit, path)]


def _rams(battle: Battle, unit: Unit) -> bool:
    return battle.setting.scenario.ramming and not unit.copter


def _why_no_run_up(battle: Battle, unit: Unit, hex_: Hex) -> Refusal | None:
    if not unit.hex and unit.ogre and any(other.ogre for other in battle.at(hex_)):
        return Refusal("An Ogre must be on the map before it rams another.", "O-55")
    return None


def _enemy_building(unit: Unit, others: Sequence[Unit]) -> bool:
    return any(other.type.building and other.side != unit.side for other in others)


def _has_business(battle: Battle, unit: Unit, others: Sequence[Unit]) -> bool:
    """A unit keeps the rest of its move if it may set something down, pick it up, or enter a building on the way."""
    if unit.load or unit.mauve:
        return battle.phase == MOVEMENT
    return bool(others) and _has_business_with(battle, unit, others)


def _has_business_with(battle: Battle, unit: Unit, others: Sequence[Unit]) -> bool:
    if unit.type.infantry:
        return any(other.type.shelters for other in others)
    waiting = (other for other in others if other.side == unit.side and not (other.moved or other.spent))
    return bool(unit.type.riders) and any(not why_no_berth(battle, unit, other) for other in waiting)


def _bonus_rule(battle: Battle, path: tuple[Hex, ...]) -> str:
    surfaces = {battle.map.terrain[hex_] for hex_ in path}
    return "AS-2.11" if surfaces == {"sand"} else "O-42" if surfaces == {"water"} else "O-40"


@immutable
class AfterOverrun(Action[Battle]):
    """O-68: survivors may spend the rest of their move. Copters still among enemies must fly on now, or stay."""

    units: tuple[str, ...]

    def run(self, battle: Battle) -> None:
        group = battle.survivors(self.units)
        if group and group[0].copter and contested(battle, group[0], group[0].hex):
            battle.push(FlyOnOrStay(tuple(unit.id for unit in group)))
            return
        for unit in group:
            battle.update(unit, moved=not unit.copter and points_left(battle, unit) <= 0)


@immutable
class FlyOnOrStay(Order):
    """AS-4.023."""

    units: tuple[str, ...]

    def prompt(self, battle: Battle, seat: str) -> str:
        return "The first round is over. Pick a hex to fly on to, or stay and fight to the end."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        return [*(f"to {hex_:04d}" for hex_ in ChooseDestination(self.units).destinations(battle)), "stay"]

    def refusal(self, battle: Battle, seat: str, choice: str) -> Refusal | None:
        if choice.startswith("to "):
            return ChooseDestination(self.units).refusal(battle, seat, choice)
        return None if choice == "stay" else Refusal("The copters must fly on or stay and fight.", "AS-4.023")

    def apply(self, battle: Battle, seat: str, choice: str) -> None:
        if choice == "stay":
            battle.push(BeginOverrun(self.units, to_the_end=True))
        else:
            ChooseDestination(self.units).apply(battle, seat, choice)
