"""Holding the objective (C-56), capturing it (C-57), and who wins."""

from counterfire.engine import Action, Result, immutable
from counterfire.games.air_power.rules.concealment import LookAbout, RevealBlind, come_out
from counterfire.games.air_power.state import Battle


def holder(battle: Battle) -> str | None:
    """The side that alone has units in the objective, enough of them unsuppressed (C-56). Only units in view count."""
    region = battle.setting.objective.region
    there = [unit for unit in battle.units.values() if region.holds(unit.at)]
    enough = sum(not unit.suppressed for unit in there) >= battle.setting.scenario.objective.units
    return there[0].side if enough and len({unit.side for unit in there}) == 1 else None


def show_objective(battle: Battle) -> None:
    """Reveal the hidden units and Blinds in the objective, as they count toward who holds it (C-56)."""
    region = battle.setting.objective.region
    for side in battle.armies:
        for unit in (unit for unit in battle.in_hiding(side) if region.holds(unit.at)):
            come_out(battle, side, unit.id, ambush=False, rule="C-56")
    battle.push(*(RevealBlind(blind.id, "C-56") for blind in battle.blinds.values() if region.holds(blind.at)))


def next_captor(battle: Battle) -> str | None:
    """The side that has the objective to capture, if the scenario has an attacker (C-57)."""
    attacker = battle.setting.scenario.attacker
    return battle.setting.enemy(battle.captor) if attacker and battle.captor else attacker


def about_to_capture(battle: Battle) -> str | None:
    """The side that would capture the objective if the pulse ended now (C-57)."""
    taker = next_captor(battle)
    return taker if taker and holder(battle) == taker else None


@immutable
class Capture(Action[Battle]):
    """After each pulse. The objective is the defender's until the attacker first takes it (C-57)."""

    shown: bool = False

    def run(self, battle: Battle) -> None:
        if not (taker := about_to_capture(battle)):
            return
        if self.shown:
            _capture(battle, taker)
        else:
            battle.push(LookAbout(), self.but(shown=True))
            show_objective(battle)


def _capture(battle: Battle, side: str) -> None:
    figures, army = battle.values.take_and_hold, battle.armies[side]
    gained = figures.morale if army.morale else figures.morale_if_broken
    battle.armies[side] = army.but(morale=army.morale + gained)
    battle.log(
        "capture", "C-57", side=side, target=battle.setting.objective.id, gained=gained, left=army.morale + gained
    )
    if battle.captor:
        loser = battle.armies[battle.captor]
        left = max(0, loser.morale - gained)
        battle.armies[battle.captor] = loser.but(morale=left)
        battle.log("morale", "C-57", side=battle.captor, lost=loser.morale - left, left=left)
    battle.captor = side


def result(battle: Battle) -> Result | None:
    """At the end of a turn."""
    setting, name = battle.setting, battle.setting.objective.name
    standing = tuple(side for side, army in battle.armies.items() if army.morale)
    if not standing:
        return Result((), "A draw: both sides' morale has collapsed.")
    if len(standing) == 1:
        return Result(standing, f"{setting.sides[standing[0]].name} victory: the enemy's morale has collapsed.")
    racer, last = setting.scenario.objective.side, battle.turn >= setting.scenario.turns
    held_by, taker = holder(battle) if racer or last else None, racer or setting.scenario.attacker
    if held_by and taker in (None, held_by):
        return Result((held_by,), f"{setting.sides[held_by].name} victory: they hold {name}.")
    if last and taker:
        winner, failure = setting.enemy(taker), f"did not take {name} in time" if racer else f"does not hold {name}"
        return Result((winner,), f"{setting.sides[winner].name} victory: the enemy {failure}.")
    return Result((), f"A draw: neither side holds {name} alone.") if last else None
