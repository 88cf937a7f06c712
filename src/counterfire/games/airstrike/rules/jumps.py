"""Airborne jumps and bail-outs (AS-6.01 to AS-6.05, AS-4.037)."""

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.airstrike.rules import mauve, standing
from counterfire.games.airstrike.rules.groups import GroupStrike
from counterfire.games.airstrike.rules.losses import destroy
from counterfire.games.airstrike.rules.movement_action import MovementAction
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.overrun import BeginOverrun, contested
from counterfire.games.airstrike.rules.stacking import why_no_room
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.victory import end_if_wiped_out
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex


def why_not_jump(battle: Battle, unit: Unit, hex_: Hex) -> Refusal | None:
    """AS-6.01, AS-6.05."""
    if not unit.type.jumps:
        return Refusal("Only Airborne jumps.", "AS-6.01")
    if unit.type.mode not in battle.map.kind(hex_).cost:
        return Refusal(f"Nobody jumps into a {battle.map.terrain[hex_]}.", "AS-6.04")
    if any(other.side != unit.side and other.holds_ground for other in battle.at(hex_)):
        return Refusal("Nobody jumps where there is an enemy, on the ground or in the air.", "AS-6.05")
    return why_no_room(battle, [unit], hex_, flying=False)


def jump(battle: Battle, unit: Unit, hex_: Hex) -> None:
    """AS-6.02: they land at the end of their owner's next turn."""
    lands = battle.player_turn + (2 if unit.side == battle.side else 1)
    battle.update(battle.disembark(unit), hex=hex_, lands=lands)
    battle.log("jump", "AS-6.02", side=unit.side, unit=unit.id, hex=hex_)


@immutable
class Landings(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.push(*(Land(unit.id) for unit in battle.units.values() if unit.lands == battle.player_turn))


@immutable
class Land(Action[Battle]):
    """AS-6.04, AS-6.05: rough ground hurts, and an enemy that has come beneath them is overrun."""

    unit: str

    def run(self, battle: Battle) -> None:
        if not (unit := battle.units.get(self.unit)):
            return
        unit = battle.update(unit, lands=0)
        battle.log("land", "AS-6.02", side=unit.side, unit=unit.id, hex=unit.hex)
        if contested(battle, unit, unit.hex) and not battle.setting.scenario.ramming:
            battle.push(BeginOverrun((unit.id,), to_the_end=True))
        battle.push(*mauve.met(battle, unit, (0, unit.hex)))
        if battle.map.terrain[unit.hex] != "clear":
            battle.push(Strike.at_odds(battle, "drop", unit, "1-2"))


@immutable
class Aftermath(Action[Battle]):
    """After each order, troops whose bomber was shot down bail out, and the battle may be over."""

    def run(self, battle: Battle) -> None:
        if not battle.falling:
            end_if_wiped_out(battle)
            return
        falling, battle.falling = battle.survivors(battle.falling), ()
        battle.push(self)
        for bomber in reversed(dict.fromkeys(unit.aboard for unit in falling)):
            troops = [unit for unit in falling if unit.aboard == bomber]
            battle.push(_bail_out_strike(battle, troops), *(BailOut(unit.id) for unit in troops))


def _bail_out_strike(battle: Battle, troops: list[Unit]) -> Strike:
    """AS-4.037: one roll for all who were aboard."""
    if len(troops) == 1:
        return Strike.at_odds(battle, "bail-out", troops[0], "1-1")
    return GroupStrike.at_odds(battle, "bail-out", troops[0], "1-1").but(members=tuple(unit.id for unit in troops))


def drop_zones(battle: Battle, unit: Unit) -> list[Hex]:
    """The plane's hex or, if they may not jump there, its neighbours; clear ground first."""
    if not why_not_jump(battle, unit, unit.hex):
        return [unit.hex]
    open_ = [near for near in battle.map.neighbours[unit.hex] if not why_not_jump(battle, unit, near)]
    return sorted(open_, key=lambda near: battle.map.terrain[near] != "clear")


@immutable
class BailOut(Action[Battle]):
    """AS-4.037."""

    unit: str

    def run(self, battle: Battle) -> None:
        if not (unit := battle.units.get(self.unit)):
            return
        if not (zones := drop_zones(battle, unit)):
            destroy(battle, unit, "AS-4.037")
        elif standing.applies(battle, unit.side, standing.BAIL_OUTS):
            jump(battle, unit, zones[0])
        else:
            battle.push(ChooseDropZone(unit.id))


@immutable
class ChooseDropZone(Order):
    unit: str
    closed = True

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (battle.units[self.unit].side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"{battle.units[self.unit].name} has bailed out. Pick a hex for it to come down in."

    def candidates(self, battle: Battle) -> list[str]:
        return [f"to {hexes.label(hex_)}" for hex_ in drop_zones(battle, battle.units[self.unit])]

    def not_now(self, battle: Battle, words: Words) -> Refusal:
        return Refusal("They come down in an open hex next to the plane's.", "AS-4.037")

    def carry_out(self, battle: Battle, words: Words) -> None:
        jump(battle, battle.units[self.unit], int(words[1]))


def _if_in_a_copter(battle: Battle, unit: Unit) -> list[str]:
    return [""] if unit.hex and battle.units[unit.aboard].copter else []


def _why_not_now(battle: Battle, unit: Unit, _: str) -> Refusal | None:
    if battle.phase != MOVEMENT or battle.units[unit.aboard].landed:
        return Refusal("Troops jump from a flying copter, at any point of its move.", "AS-6.03")
    return why_not_jump(battle, unit, unit.hex)


def _jump(battle: Battle, unit: Unit, _: str) -> None:
    jump(battle, unit, unit.hex)


_NOT_ABOARD = Refusal("Airborne jumps from a transport copter, or from a bomber as it flies.", "AS-6.01")
ACTIONS: tuple[MovementAction, ...] = (
    MovementAction("jump", "passenger", "{unit}: jump", _NOT_ABOARD, _if_in_a_copter, _why_not_now, _jump),
)
