"""Agent Mauve (AS-8.02 to AS-8.04)."""

from collections.abc import Iterable, Iterator

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.airstrike.rules.movement_action import MovementAction
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.state import MOVEMENT, Battle, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex


def why_not_arm(battle: Battle, unit: Unit) -> Refusal | None:
    """Before play, a bombload or a transport's whole hold is swapped for one shot."""
    if not battle.setting.agent_mauve:
        return Refusal("Agent Mauve needs both players' agreement: the option agent_mauve.", "AS-8.04")
    if unit.bombloads or (unit.type.hold and not unit.load and not unit.mauve):
        return None
    return Refusal(f"{unit.name} has no load to swap for Agent Mauve.", "AS-8.02")


def arm(battle: Battle, unit: Unit) -> Unit:
    return battle.update(unit, mauve=unit.mauve + 1, bombloads=max(0, unit.bombloads - 1))


def flanks(battle: Battle, unit: Unit) -> list[str]:
    """The cloud lies across the line of flight."""
    beside = (hexes.step(unit.hex, (unit.facing + turn) % 6) for turn in (1, 2, 4, 5))
    return [f"{hex_:04d}" for hex_ in beside if hex_ in battle.map.grid] if unit.mauve and unit.hex else []


def release(battle: Battle, unit: Unit, flank: str) -> None:
    """AS-8.02, AS-8.03."""
    cloud, gone = (unit.hex, int(flank)), battle.player_turn + 2 * battle.setting.values.figures.cloud_turns.value
    battle.update(unit, mauve=unit.mauve - 1)
    battle.clouds += tuple((hex_, gone) for hex_ in cloud)
    battle.log("cloud", "AS-8.02", side=unit.side, unit=unit.id, hexes=list(cloud))
    battle.push(*attacks(battle, [victim for hex_ in cloud for victim in battle.at(hex_)]))


def attacks(battle: Battle, units: Iterable[Unit]) -> Iterator[Strike]:
    """AS-8.02: on these units and their passengers, each at most once in a game turn."""
    for unit in units:
        for victim in () if unit.flying else battle.survivors((unit.id, *unit.load)):
            if not (victim.ogre or victim.type.building or victim.gassed == battle.turn):
                battle.update(victim, gassed=battle.turn)
                yield Strike.at_odds(battle, "gas", victim, "1-1" if victim.type.infantry else "1-2")


def met(battle: Battle, unit: Unit, path: tuple[Hex, ...]) -> list[Strike]:
    """AS-8.03: the attacks on a unit that has just come this way. A copter meets only the cloud that it lands in."""
    entered = path[-1:] if unit.copter else path[1:]
    return list(attacks(battle, [unit])) if any(hex_ in entered for hex_, _ in battle.clouds) else []


@immutable
class Linger(Action[Battle]):
    """AS-8.03: at the start of a turn, old clouds clear and the rest attack the side's units in them."""

    def run(self, battle: Battle) -> None:
        if cleared := [hex_ for hex_, gone in battle.clouds if gone <= battle.player_turn]:
            battle.clouds = tuple(cloud for cloud in battle.clouds if cloud[1] > battle.player_turn)
            battle.log("cloud-clears", "AS-8.03", hexes=cleared)
        caught = [unit for hex_, _ in battle.clouds for unit in battle.at(hex_) if unit.side == battle.side]
        battle.push(*attacks(battle, caught))


def _why_not_release(battle: Battle, unit: Unit, _: str) -> Refusal | None:
    if not (unit.copter and unit.flying and unit.spent and battle.phase == MOVEMENT):
        return Refusal("Agent Mauve is dropped in flight, on a hex that the aircraft has flown into.", "AS-8.02")
    return None


_NO_CLOUD = Refusal(
    "An aircraft with Agent Mauve lays it on its hex and a neighbour off its line of flight.", "AS-8.02"
)
ACTIONS: tuple[MovementAction, ...] = (
    MovementAction(
        "gas", "gas", "{unit}: drop Agent Mauve here and on {what}", _NO_CLOUD, flanks, _why_not_release, release
    ),
)
