"""Anti-aircraft fire (AP-6, C-51, C-52)."""

from collections.abc import Iterator

from counterfire.engine import Action, Odds, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import chances, fire
from counterfire.games.air_power.rules.concealment import come_out
from counterfire.games.air_power.rules.questions import ASK, AUTO, SideQuestion, not_yours, stance
from counterfire.games.air_power.rules.shots import Resolve, Shot
from counterfire.games.air_power.state import AIRCRAFT, Battle, Flight, Unit
from counterfire.space.plane import INCH, Point


def why_no_flak(unit: Unit, at: Point) -> Refusal | None:
    if not unit.type.flak:
        return Refusal(f"{unit.name} is no anti-aircraft unit.", "C-51")
    if refusal := fire.why_silent(unit):
        return refusal._replace(rule="C-51")
    if apart(unit.at, at) > unit.type.flak_range * INCH:
        return Refusal(f'The aircraft is more than {unit.type.flak_range}" from {unit.name}.', "C-52")
    return None


def known_flak(battle: Battle, attacker: str, at: Point) -> list[Unit]:
    """The enemy's units in view that could fire at an aircraft here."""
    return [unit for unit in battle.enemies(attacker) if not why_no_flak(unit, at)]


def flak_odds(battle: Battle, flight: Flight) -> list[Odds]:
    if not (guns := known_flak(battle, flight.side, flight.at)):
        return []
    sorties = chances.through_flak(battle.values, flight.sortie, [gun.type.flak for gun in guns])
    return [Odds(f"Your aircraft, under fire from {', '.join(gun.name for gun in guns)}", chances.fates(sorties))]


def _guns(battle: Battle, side: str) -> list[Unit]:
    """The side's guns that can fire at the aircraft. Hidden ones come last, so they are revealed only if needed."""
    assert battle.flight
    return [unit for unit in (*battle.force(side), *battle.in_hiding(side)) if not why_no_flak(unit, battle.flight.at)]


def _shot(battle: Battle, side: str, name: str) -> Shot:
    assert battle.flight
    gun = come_out(battle, side, name, ambush=False, rule="C-52")
    return Shot(gun.id, side, AIRCRAFT, battle.flight.sortie.flak(battle.values, gun.type.flak), "AP-6", gun.at)


@immutable
class MeetFlak(Action[Battle]):
    def run(self, battle: Battle) -> None:
        flight = battle.flight
        if not flight or not flight.sortie.flies_on:
            return
        side = battle.setting.enemy(flight.side)
        order = stance(battle, side, "flak")
        # A side with a hidden gun is asked wherever that gun is, so that the question tells nothing.
        hidden_gun = any(battle.roster[name].type.flak for name in battle.armies[side].hiding)
        if order == ASK and (hidden_gun or known_flak(battle, flight.side, flight.at)):
            battle.push(FireFlak(side))
        elif order == AUTO and (guns := _guns(battle, side)):
            shot = _shot(battle, side, guns[0].id)
            fire.mark_fired(battle, shot.firer)
            battle.push(Resolve(shot), self)


@immutable
class FireFlak(SideQuestion):
    def prompt(self, battle: Battle, seat: str) -> str:
        ask = "Pick a unit to fire at it, or hold." if _guns(battle, self.side) else "None of your flak can fire at it."
        return f"An enemy aircraft is coming in. {ask}"

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (f"fire {gun.id}" for gun in _guns(battle, self.side))
        yield "hold"

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["fire", name] if battle.flight:
                gun = battle.own(self.side, name)
                on_table = name not in battle.reserves
                return why_no_flak(gun, battle.flight.at) if isinstance(gun, Unit) and on_table else not_yours("C-51")
        return None if words == ["hold"] else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words != ["hold"]:
            battle.push(fire.Aim(self.side, _shot(battle, self.side, words[1])), MeetFlak())
