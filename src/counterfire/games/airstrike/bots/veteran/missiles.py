"""Where a cruise missile is to burst, and the way there past the fewest guns."""

from typing import NamedTuple

from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.coverage import coverage
from counterfire.games.airstrike.bots.veteran.payoff import payoff
from counterfire.games.airstrike.rules import blast, cruise, interception
from counterfire.games.airstrike.rules.cruise import PlotMissile
from counterfire.games.airstrike.state import Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex

_LEAST_BLAST = 14
"""While it is safe and there is time, a missile waits for a blast that is worth this much."""
_AIMS_TRIED, _RICHEST = 4, 12
_DETOUR = 6


class Launch(NamedTuple):
    worth: float
    legs: list[str]


def best_launch(appraisal: Appraisal, plot: PlotMissile) -> Launch:
    battle, start = appraisal.battle, plot.path[-1]
    harms: dict[tuple[str, int], float] = {}
    richest = sorted(appraisal.prey, key=lambda enemy: -enemy.points)[:_RICHEST]
    centres = sorted({near for enemy in richest for near in (enemy.hex, *battle.map.neighbours[enemy.hex])})
    gains = {centre: _blast_worth(appraisal, centre, harms) for centre in centres}
    aims = [at for at in sorted(gains, key=lambda at: -gains[at]) if plot.allows(battle, f"to {at:04d}")]
    best = Launch(0, [])
    for aim in aims[:_AIMS_TRIED]:
        turns = [hexes.ahead(aim, way, _DETOUR) for way in range(6)] if plot.legs + 2 <= cruise.MOST_LEGS else []
        for way in [(aim,), *((turn, aim) for turn in turns if turn in battle.map.terrain and turn != start)]:
            if gains[aim] > best.worth and (worth := gains[aim] * _gets_through(appraisal, plot, way)) > best.worth:
                best = Launch(worth, [f"to {hex_:04d}" for hex_ in way])
    return best


def worth_launching(appraisal: Appraisal, crawler: Unit, launch: Launch) -> bool:
    battle = appraisal.battle
    threatened = crawler.hex in coverage(battle, crawler.side).masks(battle, False)
    hunted = any(cruise.loaded(enemy) for enemy in appraisal.enemies)
    return launch.worth > (0 if threatened or not appraisal.turns_left else _LEAST_BLAST / (1 + hunted))


def _gets_through(appraisal: Appraisal, plot: PlotMissile, way: tuple[Hex, ...]) -> float:
    battle = appraisal.battle
    for hex_ in way:
        if not plot.allows(battle, f"to {hex_:04d}"):
            return 0
        plot = plot.but(path=(*plot.path, *cruise.leg(battle, plot.path[-1], hex_)), legs=plot.legs + 1)
    shots = interception.shots(battle, battle.opponent(appraisal.side), plot.path)
    return float(interception.odds(interception.planned(shots, "intercept")).chances["gets through"])


def _blast_worth(appraisal: Appraisal, centre: Hex, harms: dict[tuple[str, int], float]) -> float:
    far, gain = hexes.distances(centre), 0.0
    for unit in appraisal.battle.units.values():
        if unit.hex and not unit.aboard and far[unit.hex] <= blast.RADIUS:
            if (key := (unit.id, far[unit.hex])) not in harms:
                harms[key] = _harm(appraisal, unit, centre)
            gain += harms[key]
    return gain


def _harm(appraisal: Appraisal, unit: Unit, centre: Hex) -> float:
    harm = appraisal.worth(unit) + appraisal.menace(unit)
    if unit.hex != centre:
        strikes = blast.strikes_on(appraisal.battle, unit, centre)
        harm = min(harm, sum(abs(payoff(appraisal, strike)) for strike in strikes))
    return -harm if unit.side == appraisal.side else harm
