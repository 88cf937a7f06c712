"""Where the rare weapons go: cruise missiles, bombs on Ogres, Agent Mauve, and fire at the ground."""

from counterfire.games.airstrike.bots import memory
from counterfire.games.airstrike.bots.worth import strike_worth, worth
from counterfire.games.airstrike.rules import blast, bombs, cruise, interception
from counterfire.games.airstrike.rules.bombs import SplitLoad
from counterfire.games.airstrike.rules.cruise import PlotMissile
from counterfire.games.airstrike.rules.ogres import parts
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex, distance

LEAST_BLAST = 10.0
"""A cruise missile is kept for a blast that is worth this much, until the last turn."""


def blast_worth(battle: Battle, side: str, centre: Hex) -> float:
    gain = 0.0
    for unit in battle.units.values():
        if unit.hex and distance(unit.hex, centre) <= blast.RADIUS:
            strikes = blast.strikes_on(battle, unit, centre)
            harm = (
                worth(unit)
                if unit.hex == centre
                else min(worth(unit), sum(abs(strike_worth(battle, s)) for s in strikes))
            )
            gain += -harm if unit.side == side else harm
    return gain


def best_blast(battle: Battle, crawler: Unit) -> str:
    """The choice of where to fly, or nothing if the missile should be kept."""
    side, plot = crawler.side, PlotMissile(crawler.id, (crawler.hex,))

    def expected(hex_: Hex) -> float:
        path = (crawler.hex, *cruise.leg(battle, crawler.hex, hex_))
        tries = interception.planned(interception.shots(battle, battle.opponent(side), path), "intercept")
        return gains[hex_] * float(interception.odds(tries).chances["gets through"])

    gains = {int(choice[3:]): blast_worth(battle, side, int(choice[3:])) for choice in plot.choices(battle, side)}
    best = max(sorted(gains, key=gains.__getitem__)[-3:], key=expected)
    least = LEAST_BLAST if battle.turn < battle.setting.scenario.turns else 0
    return f"to {best:04d}" if expected(best) > least else ""


def load_worth(battle: Battle, plane: Unit, hex_: Hex) -> float:
    known = memory.page_for_stack(battle, plane.side, hex_)
    if known is None:
        return _load_worth(battle, plane, hex_)
    if "bombload" not in known:
        known["bombload"] = _load_worth(battle, plane, hex_)
    return float(known["bombload"])


def _load_worth(battle: Battle, plane: Unit, hex_: Hex) -> float:
    gain = sum(strike_worth(battle, strike) for strike in bombs.unit_strikes(battle, plane, hex_))
    for ogre in (unit for unit in battle.at(hex_) if unit.ogre):
        gain += max(strike_worth(battle, bombs.part_strike(battle, plane, ogre, part, 0)) for part in parts(ogre))
    return gain


def best_share(battle: Battle, question: SplitLoad, choices: list[str]) -> str:
    """The share that earns most for its strength, and the largest of those."""
    plane, ogre = battle.units[question.plane], battle.units[question.ogres[0]]

    def rate(choice: str) -> tuple[float, int]:
        _, part, share = choice.split()
        gain = strike_worth(battle, bombs.part_strike(battle, plane, ogre, part, int(share)))
        return round(gain / int(share), 6), int(share)

    return max((choice for choice in choices if choice != "drop"), key=rate, default="drop")


def gas_worth(battle: Battle, side: str, hex_: Hex) -> float:
    caught = (each for unit in battle.at(hex_) if not unit.flying for each in (unit, *battle.survivors(unit.load)))
    return sum(
        worth(unit) * (0.5 if unit.type.infantry else 0.3) * (-1 if unit.side == side else 1)
        for unit in caught
        if not (unit.ogre or unit.type.building)
    )


def best_cloud(battle: Battle, unit: Unit, choices: list[str]) -> str:
    clouds = [choice for choice in choices if choice.startswith("gas ")]
    best = max(clouds, key=lambda choice: gas_worth(battle, unit.side, int(choice[-4:])), default="")
    gain = gas_worth(battle, unit.side, unit.hex) + gas_worth(battle, unit.side, int(best[-4:])) if best else 0
    return best if gain > 1.5 else ""


def ground_target(battle: Battle, side: str, choices: list[str]) -> str:
    """Guns with nothing better to do fire at a bridge that the enemy wants, or a town that hides him."""
    wanted = {int(goal.at) for goal in battle.setting.side(battle.opponent(side)).objectives}
    marks = [hex_ for hex_ in wanted if battle.map.river_bridge(hex_)]
    marks += [unit.hex for unit in battle.enemies(side) if battle.map.terrain[unit.hex] == "town" and not unit.flying]
    clear = (hex_ for hex_ in sorted(marks) if all(unit.side != side for unit in battle.at(hex_)))
    return next((choice for hex_ in clear if (choice := f"target {hex_:04d}") in choices), "")
