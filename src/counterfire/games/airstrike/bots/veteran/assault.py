"""What comes of entering an enemy's hex: an overrun, a dogfight or a ram."""

from collections.abc import Iterator
from typing import NamedTuple

from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.kinds import OGRE_RATE, chances_at
from counterfire.games.airstrike.bots.veteran.payoff import tread_worth
from counterfire.games.airstrike.rules import ogres, ramming, targets
from counterfire.games.airstrike.rules.overrun import fights
from counterfire.games.airstrike.rules.strength import Gun, Overrun, defence, gun_strength
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex

_ROUNDS = 4
_MOST_LIVES = 9


class Assault(NamedTuple):
    victims: dict[str, float]
    """The share of each enemy's worth that it destroys."""
    loss: float
    carried: float
    """The chance that the hex is taken."""


class _Life(NamedTuple):
    """A vehicle or a squad, which one hit destroys (O-62)."""

    unit: Unit
    defence: float
    guns: tuple[float, ...]


def assault(appraisal: Appraisal, unit: Unit, hex_: Hex) -> Assault | None:
    """Nothing, if the fight is not worth thinking of."""
    battle = appraisal.battle
    if battle.setting.scenario.ramming and not (unit.plane or unit.copter):
        return _ram(appraisal, unit, hex_)
    there = [other for other in battle.at(hex_) if other.side != unit.side and fights(unit, other)]
    there += [troops for other in there if not other.flying for troops in battle.survivors(other.load)]
    there = [other for other in there if not other.type.building]
    if not there or unit.copter or unit.load or any(other.ogre for other in there):
        return None
    unit, overrun = unit.but(hex=hex_), Overrun(hex_, unit.side, ())
    own = list(_lives(battle, unit, there, overrun))
    theirs = [life for other in there for life in _lives(battle, other, [unit], overrun)]
    if len(theirs) > _MOST_LIVES or not own[0].guns:
        return None
    victims = dict.fromkeys((other.id for other in there), 0.0)
    lost = carried = 0.0
    for (own_dead, their_dead), chance in _fight(battle, own, theirs, 1 if unit.plane else _ROUNDS).items():
        lost += chance * own_dead / len(own)
        carried += chance * (their_dead == len(theirs))
        for life in theirs[:their_dead]:
            victims[life.unit.id] += chance / life.unit.squads
    if unit.ogre:
        return Assault(victims, 1.3 * OGRE_RATE * sum(sum(life.guns) for life in theirs), carried)
    return Assault(victims, lost * appraisal.worth(unit), carried)


def _lives(battle: Battle, unit: Unit, foes: list[Unit], overrun: Overrun) -> Iterator[_Life]:
    guns = []
    for name, weapon in unit.type.weapons.items():
        kept = weapon.shots and unit.side == overrun.attacker
        if not (kept or any(targets.why_immune(battle, unit, weapon, foe, overrun) for foe in foes)):
            guns += [gun_strength(battle, Gun(unit.id, name, 1), foes[0], overrun).value] * ogres.working(unit, name)
    against = float("inf") if unit.ogre else defence(battle, unit, overrun).value
    yield from [_Life(unit, against, tuple(guns))] * unit.squads


def _fight(battle: Battle, own: list[_Life], theirs: list[_Life], rounds: int) -> dict[tuple[int, int], float]:
    """The chance of each count of dead, own and theirs. The defender fires first."""
    states = {(0, 0): 1.0}
    for _ in range(rounds):
        after: dict[tuple[int, int], float] = {}
        for (own_dead, their_dead), chance in states.items():
            for lost, first in _fire(battle, theirs[their_dead:], own[own_dead:]).items():
                for slain, second in _fire(battle, own[own_dead + lost :], theirs[their_dead:]).items():
                    state = own_dead + lost, their_dead + slain
                    after[state] = after.get(state, 0) + chance * first * second
        states = after
    return states


def _fire(battle: Battle, firers: list[_Life], foes: list[_Life]) -> dict[int, float]:
    """The chance of each number of kills. Guns join until they reach even odds."""
    guns, kills, pooled = [gun for life in firers for gun in life.guns], {0: 1.0}, 0.0
    for number, gun in enumerate(guns if foes else (), 1):
        pooled += gun
        if pooled < foes[0].defence and number < len(guns):
            continue
        after: dict[int, float] = {}
        for dead, chance in kills.items():
            hit = sum(chances_at(battle, pooled, foes[dead].defence)) if dead < len(foes) else 0
            for count, share in (dead, 1 - hit), (dead + 1, hit):
                if share > 1e-9:
                    after[count] = after.get(count, 0) + chance * share
        kills, pooled = after, 0
    return kills


def _ram(appraisal: Appraisal, unit: Unit, hex_: Hex) -> Assault | None:
    """Only Ogres and superheavies ram to advantage."""
    victim = ramming.victim_in(appraisal.battle, unit, hex_)
    if not victim or not unit.type.size or victim.type.size or victim.type.building:
        return None
    if victim.type.infantry:
        return Assault({victim.id: ramming.can_crush(unit) / victim.squads}, 0, 1)
    helpless = victim.type.command_post or victim.disabled or not victim.type.move
    treads = victim.type.defence if victim.type.command_post else victim.type.rammed_treads
    return Assault({victim.id: 1 if helpless else 0.8}, treads * tread_worth(appraisal, unit) * unit.ogre, 1)
