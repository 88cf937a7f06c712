"""Aerial reconnaissance (C-53)."""

from collections.abc import Iterator
from typing import ClassVar

from counterfire.engine import Action, Chance, Odds, Refusal, Roll, Rolled, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.dice import Pool
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules.concealment import LookAbout, RevealBlind, come_out, spottable
from counterfire.games.air_power.rules.flak import MeetFlak, flak_odds
from counterfire.games.air_power.rules.questions import SideQuestion, why_off_table
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.state import Battle, Blind, Flight, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point


def likely_places(battle: Battle, side: str) -> list[Point]:
    """Over each enemy Blind, each piece of cover and the objective."""
    names, features = list(spottable(battle, side)), battle.ground.features
    places = [battle.blinds[name].at if name in battle.blinds else features[name].middle for name in names]
    return [battle.ground.clamped(at) for at in (*places, battle.setting.objective.middle)]


def hiding_dice(battle: Battle, at: Point, vehicle: bool) -> Pool:
    """C-53: what a piece in that place rolls against a search."""
    values = battle.values
    return Pool(values.concealment.hiding + values.fire.cover_dice(battle.ground.cover(at, vehicle)), values.fire.needs)


@immutable
class ChooseSearch(SideQuestion):
    aircraft: str
    placed: bool = False
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        reach = battle.values.air.recon_range
        return f'It searches within {reach}". {"Fly here, or pick another place" if self.placed else "Pick a place"}.'

    def odds(self, battle: Battle) -> list[Odds]:
        return flak_odds(battle, battle.flight) if battle.flight else []

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (
            ["search"] if self.placed else (f"over {plane.write_point(at)}" for at in likely_places(battle, self.side))
        )

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["over", place]:
                return why_off_table(battle, place)
        return None if words == ["search"] and self.placed else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if at := plane.read_point(words[-1]):
            kind = battle.values.aircraft[self.aircraft]
            sortie = Sortie(battle.values.air.recon_dice, kind.reaction, kind.cohesion)
            battle.flight = Flight(self.side, self.aircraft, at, sortie)
            battle.push(self.but(placed=True))
        elif battle.flight:
            battle.log("recon", "C-53", side=self.side, at=list(battle.flight.at))
            battle.push(MeetFlak(), Search(), Leave(), LookAbout())


@immutable
class Search(Chance[Battle]):
    def roll(self, battle: Battle) -> Roll:
        assert battle.flight
        sortie = battle.flight.sortie
        return Pool(sortie.dice_left if sortie.flies_on else 0, battle.values.fire.needs).roll()

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        if not (flight := battle.flight) or not flight.sortie.flies_on:
            return
        enemy, successes = battle.setting.enemy(flight.side), rolled.tally["hit"]
        battle.log("search", "C-53", rolled.faces, side=flight.side, successes=successes)
        # Hidden units roll first. A Blind can raise a question, and steps still pending then would give them away.
        concealed: list[Unit | Blind] = [
            *battle.in_hiding(enemy),
            *(b for b in battle.blinds.values() if b.side == enemy),
        ]
        near = (piece for piece in concealed if apart(piece.at, flight.at) <= battle.values.air.recon_range * INCH)
        battle.push(*(Resist(enemy, piece.id, successes) for piece in near))


@immutable
class Resist(Chance[Battle]):
    """Only its owner sees a hidden unit's roll, unless it fails."""

    side: str
    piece: str
    successes: int

    def roll(self, battle: Battle) -> Roll:
        piece = battle.own(self.side, self.piece)
        assert piece
        return hiding_dice(battle, piece.at, isinstance(piece, Unit) and piece.type.vehicle).roll()

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        found, blind = self.successes > rolled.tally["hit"], self.piece in battle.blinds
        seen_by = None if found or blind else (self.side,)
        battle.log("resist", "C-53", rolled.faces, seen_by, unit=self.piece, successes=rolled.tally["hit"])
        if found and blind:
            battle.push(RevealBlind(self.piece, "C-53"))
        elif found:
            come_out(battle, self.side, self.piece, ambush=False, rule="C-53")


@immutable
class Leave(Action[Battle]):
    """AP-11."""

    def run(self, battle: Battle) -> None:
        if battle.flight and battle.flight.sortie.flies_on:
            battle.log("leave", "AP-11", side=battle.flight.side)
        battle.flight = None
