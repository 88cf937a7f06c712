"""Moving ground units and copters to a hex, alone or as a stack (O-38 to O-46, AS-4.021, AS-4.023)."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import ClassVar

from counterfire.engine import Action, Refusal, immutable
from counterfire.engine.errors import quoted
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.gamebase.wording import listing
from counterfire.games.airstrike.rules import exits, mauve, ramming
from counterfire.games.airstrike.rules.carrying import why_no_berth
from counterfire.games.airstrike.rules.disabled import HazardRoll
from counterfire.games.airstrike.rules.orders import Order, own_unit
from counterfire.games.airstrike.rules.overrun import BeginOverrun, contested
from counterfire.games.airstrike.rules.reach import Route, Way
from counterfire.games.airstrike.rules.routes import (
    aloft,
    first_steps,
    points_left,
    routes,
    why_immobile,
    why_no_landing,
    why_out_of_reach,
)
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit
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

    def candidates(self, battle: Battle) -> list[str]:
        group, in_reach = battle.once(_reach_of, self.units, self.landing)
        company = [f"with {name}" for name in battle.stacks.get(group[0].hex, ()) if name not in self.units]
        return [*map(_to, in_reach), *company, "land", "exit"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["to", name]:
                group, in_reach = battle.once(_reach_of, self.units, self.landing)
                if (hex_ := _hex_named(name)) is not None and hex_ in in_reach:
                    return self.why_not_end(battle, group, hex_)
                return self._why_unreached(battle, name)
            case ["to", *name]:
                return self._why_unreached(battle, " ".join(name))
            case ["with", *name]:
                return self._why_not_bring(battle, " ".join(name))
            case ["land"] if battle.units[self.units[0]].copter and not self.landing:
                return None if self.but(landing=True)._leads_anywhere(battle) else NOT_NOW
            case ["exit"]:
                return self._why_no_exit(battle)
        return NOT_NOW

    def carry_out(self, battle: Battle, words: Words) -> None:
        match words:
            case ["to", name]:
                self._move(battle, int(name))
            case ["with", name]:
                battle.push(self.but(units=(*self.units, name)))
            case ["land"]:
                battle.push(self.but(landing=True))
            case _:
                for unit in battle.survivors(self.units):
                    route = exits.way_out(battle, unit)
                    exits.leave(battle, unit, route.path if route else ())

    def has_an_answer(self, battle: Battle) -> bool:
        """For one unit. The hexes next to it are tried first, which mostly spares finding every route."""
        unit = battle.units[self.units[0]]
        for hex_ in first_steps(battle, unit):
            if not self.why_not_end(battle, [unit], hex_):
                return True
        return bool(self.choices(battle, unit.side))

    def _leads_anywhere(self, battle: Battle) -> bool:
        group, in_reach = _reach_of(battle, self.units, self.landing)
        return any(not self.why_not_end(battle, group, hex_) for hex_ in in_reach)

    def _why_no_exit(self, battle: Battle) -> Refusal | None:
        if self.landing:
            return Refusal("A copter cannot land off the map.", "O-44")
        return exits.why_no_exit(battle, battle.survivors(self.units))

    def _move(self, battle: Battle, hex_: Hex) -> None:
        group = battle.survivors(self.units)
        leader = group[0]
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

    def why_not_end(self, battle: Battle, group: list[Unit], hex_: Hex) -> Refusal | None:
        """Why the move may not end in this hex, which is in reach."""
        leader, unsafe = group[0], None
        if self.landing:
            unsafe = why_no_landing(battle, leader.side, hex_)
            if not unsafe and hex_ != leader.hex and contested(battle, aloft(leader), hex_):
                unsafe = Refusal("An enemy fighter is there: fly in and fight it before you land.", "AS-4.023")
        elif hex_ in battle.stacks and _rams(battle, leader):
            unsafe = ramming.why_no_entry(battle, group, hex_) or _why_no_run_up(battle, leader, hex_)
        return unsafe or why_no_room(battle, group, hex_, leader.copter and not self.landing)

    def _why_unreached(self, battle: Battle, name: str) -> Refusal | None:
        hex_ = hexes.parse(name)
        if hex_ is None or hex_ not in battle.map.terrain:
            return Refusal(f"{quoted(name)} is not a hex of this map.")
        group = battle.survivors(self.units)
        for unit in group:
            if hex_ != unit.hex and hex_ not in routes(battle, unit):
                return why_out_of_reach(battle, unit, hex_)
        return self.why_not_end(battle, group, hex_) or Refusal(f"{group[0].name} is there already.")

    def _why_not_bring(self, battle: Battle, name: str) -> Refusal | None:
        leader = battle.units[self.units[0]]
        if isinstance(unit := own_unit(battle, leader.side, name), Refusal):
            return unit
        if unit.id in self.units:
            return Refusal(f"{unit.name} is coming already.")
        if unit.hex != leader.hex or not unit.hex or unit.aboard or unit.plane or unit.copter != leader.copter:
            return Refusal("Only ground units of one stack, or copters of one stack, move together.", "O-60")
        if leader.spent and leader.copter:
            return Refusal("Only the copters that fought can fly on.", "AS-4.023")
        if refusal := why_immobile(battle, unit):
            return refusal
        can_go = self.but(units=(*self.units, name))._leads_anywhere(battle)
        return None if can_go else Refusal("There is no hex that they can all reach.", "O-38")


def _reach_of(battle: Battle, names: tuple[str, ...], landing: bool) -> tuple[list[Unit], Collection[Hex]]:
    """The units, and the hexes that they can all reach. A copter may stay in its hex in order to land or take off."""
    group = battle.survivors(names)
    leader = group[0]
    found: Collection[Hex] = routes(battle, leader)
    for unit in group[1:]:
        found = dict.fromkeys(filter(routes(battle, unit).__contains__, found))
    if leader.copter and leader.hex and any(unit.landed != landing for unit in group):
        return group, dict.fromkeys([*found, leader.hex])
    return group, found


@lru_cache(maxsize=10_000)
def _to(hex_: Hex) -> str:
    return f"to {hex_:04d}"


_hex_named = lru_cache(maxsize=10_000)(hexes.parse)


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

    def candidates(self, battle: Battle) -> list[str]:
        return [*ChooseDestination(self.units).candidates(battle), "stay"]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        if words[0] == "to" and words[1:]:
            return ChooseDestination(self.units).why_not(battle, words)
        return None if words == ["stay"] else Refusal("The copters must fly on or stay and fight.", "AS-4.023")

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words == ["stay"]:
            battle.push(BeginOverrun(self.units, to_the_end=True))
        else:
            ChooseDestination(self.units).carry_out(battle, words)
