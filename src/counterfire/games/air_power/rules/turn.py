"""The sequence of a turn (C-5): Command Dice, Air Power Dice, Air Mission Dice, pulses and the end."""

from counterfire.engine import Action, Chance, Roll, Rolled, immutable
from counterfire.gamebase.declaring import refreshed
from counterfire.games.air_power import chains
from counterfire.games.air_power.dice import FACES, Pool
from counterfire.games.air_power.rules import deployment, smoke, victory
from counterfire.games.air_power.rules.concealment import LookAbout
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
        return Roll(FACES, sum(_command_dice(battle, side) for side in battle.armies))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        first, second = battle.setting.sides
        split = _command_dice(battle, first)
        faces = {first: rolled.faces[:split], second: rolled.faces[split:]}
        for side, own in faces.items():
            _announce(battle, side, own)
        if all(map(chains.fails, faces.values())):
            battle.log("both-fail", "C-6")
        elif all(faces.values()) and chains.precedence(faces[first]) == chains.precedence(faces[second]):
            battle.log("tie", "C-9")
            battle.push(self)
        else:
            for side, own in faces.items():
                tray = chains.tray_of(own, faces[battle.setting.enemy(side)])
                idle = battle.sits_out(side) and not tray.wild
                battle.armies[side] = battle.armies[side].but(tray=tray, failed=chains.fails(own), finished=idle)
            leader = max(faces, key=lambda side: (not battle.sits_out(side), chains.precedence(faces[side])))
            battle.log("first", "C-9", side=leader)
            battle.push(LookAbout(), *[AirPowerDice()] * battle.setting.air_power, NextPulse(leader))


def _command_dice(battle: Battle, side: str) -> int:
    return 0 if battle.sits_out(side) else battle.armies[side].command_dice


def _announce(battle: Battle, side: str, faces: tuple[int, ...]) -> None:
    if battle.sits_out(side):
        battle.log("sits-out", "C-58", side=side)
    elif chains.fails(faces):
        battle.log("failure", "C-6", tuple(sorted(faces)), side=side)
        smoke.clear(battle, [screen for screen in battle.smoke if screen.side == side], "C-6")
    else:
        battle.log("command", "C-7", tuple(sorted(faces)), side=side)


def air_power_dice(battle: Battle, side: str) -> int:
    """Those that it rolls: fewer in poor weather, and none in a game without aircraft."""
    if not battle.setting.air_power:
        return 0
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
        lead = successes[first] - successes[second]
        if not lead:
            battle.log("empty-sky", "C-43")
        elif battle.sits_out(leader := first if lead > 0 else second):
            battle.log("grounded", "C-58", side=leader)
        else:
            battle.push(AirMissionDice(leader, min(abs(lead), battle.values.air.most_aircraft)))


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
        smoke.clear(battle, [screen for screen in battle.smoke if screen.last_turn <= battle.turn], "C-63")
        racer = battle.setting.scenario.objective.side
        if battle.turn >= battle.setting.scenario.turns or (racer and victory.holder(battle) == racer):
            victory.show_objective(battle)


@immutable
class Judge(Action[Battle]):
    def run(self, battle: Battle) -> None:
        if result := victory.result(battle):
            battle.finish(result)
