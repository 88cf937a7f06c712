"""The sequence of a turn (C-5): Command Dice, Air Power Dice, Air Mission Dice, pulses and the end."""

from counterfire.engine import Action, Chance, Roll, Rolled, immutable
from counterfire.gamebase.declaring import refreshed
from counterfire.games.air_power import chains
from counterfire.games.air_power.dice import FACES, Pool
from counterfire.games.air_power.rules import deployment, morale
from counterfire.games.air_power.rules.concealment import LookAbout, RevealBlind, come_out
from counterfire.games.air_power.rules.pulses import NextPulse
from counterfire.games.air_power.state import Battle


def begin_turn(battle: Battle) -> None:
    battle.push(
        *(() if battle.turn else (*deployment.steps(battle), LookAbout())), StartTurn(), CommandDice(), EndTurn()
    )


@immutable
class StartTurn(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.turn, battle.phase = battle.turn + 1, "pulses"
        battle.log("turn", "C-5", turn=battle.turn)


@immutable
class CommandDice(Chance[Battle]):
    """Both sides roll at once, the first side's dice first (C-6, C-9). Aircraft follow, if they are in play (AP-1)."""

    def roll(self, battle: Battle) -> Roll:
        return Roll(FACES, sum(army.command_dice for army in battle.armies.values()))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        first, second = battle.setting.sides
        split = battle.armies[first].command_dice
        faces = {first: rolled.faces[:split], second: rolled.faces[split:]}
        for side, own in faces.items():
            failed = chains.fails(own)
            battle.log("failure" if failed else "command", "C-6" if failed else "C-7", tuple(sorted(own)), side=side)
        if all(map(chains.fails, faces.values())):
            battle.log("both-fail", "C-6")
        elif chains.precedence(faces[first]) == chains.precedence(faces[second]):
            battle.log("tie", "C-9")
            battle.push(self)
        else:
            for side, own in faces.items():
                tray = chains.tray_of(own, faces[battle.setting.enemy(side)])
                battle.armies[side] = battle.armies[side].but(tray=tray, failed=chains.fails(own))
            leader = max(faces, key=lambda side: chains.precedence(faces[side]))
            battle.log("first", "C-9", side=leader)
            battle.push(*[AirPowerDice()] * battle.setting.air_power, NextPulse(leader))


def air_power_dice(battle: Battle, side: str) -> int:
    return max(0, battle.armies[side].air_power_dice - battle.values.air.poor_weather * battle.setting.poor_weather)


@immutable
class AirPowerDice(Chance[Battle]):
    """The side with more successes has air superiority (C-42), and its lead in aircraft (AP-2, C-43)."""

    def roll(self, battle: Battle) -> Roll:
        return Pool(sum(air_power_dice(battle, side) for side in battle.armies), battle.values.fire.needs).roll()

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        first, second = battle.setting.sides
        split, successes = air_power_dice(battle, first), {}
        for side, faces in ((first, rolled.faces[:split]), (second, rolled.faces[split:])):
            successes[side] = Rolled(rolled.roll, faces).tally["hit"]
            if faces:
                battle.log("air-power", "AP-2", faces, side=side, successes=successes[side])
        if lead := successes[first] - successes[second]:
            battle.push(AirMissionDice(first if lead > 0 else second, min(abs(lead), battle.values.air.most_aircraft)))
        else:
            battle.log("empty-sky", "C-43")


@immutable
class AirMissionDice(Chance[Battle]):
    """AP-3, C-44."""

    side: str
    aircraft: int

    def roll(self, battle: Battle) -> Roll:
        return Roll(FACES, self.aircraft)

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        army = battle.armies[self.side]
        battle.armies[self.side] = army.but(tray=army.tray.with_missions(rolled.faces))
        battle.log("missions", "AP-3", tuple(sorted(rolled.faces)), side=self.side, count=self.aircraft)


@immutable
class EndTurn(Action[Battle]):
    def run(self, battle: Battle) -> None:
        battle.armies = {side: refreshed(army) for side, army in battle.armies.items()}
        battle.units = {name: refreshed(unit) for name, unit in battle.units.items()}
        battle.reserves = {name: refreshed(unit) for name, unit in battle.reserves.items()}
        battle.blinds = {name: refreshed(blind) for name, blind in battle.blinds.items()}
        battle.push(Judge())
        if battle.turn >= battle.setting.scenario.turns or morale.holder(battle) == (
            battle.setting.scenario.objective.side or ""
        ):
            _show_objective(battle)


def _show_objective(battle: Battle) -> None:
    """Reveal the hidden units and Blinds in the objective, as they count toward who holds it (C-56)."""
    region = battle.setting.objective.region
    for side in battle.armies:
        for unit in (unit for unit in battle.in_hiding(side) if region.holds(unit.at)):
            come_out(battle, side, unit.id, ambush=False, rule="C-56")
    battle.push(*(RevealBlind(blind.id, "C-56") for blind in battle.blinds.values() if region.holds(blind.at)))


@immutable
class Judge(Action[Battle]):
    def run(self, battle: Battle) -> None:
        if result := morale.result(battle):
            battle.finish(result)
