"""Artillery, in its simple form (C-34)."""

from collections.abc import Iterator
from typing import ClassVar

from counterfire.engine import Note, Odds, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.attack import barrage
from counterfire.games.air_power.dice import Opposed
from counterfire.games.air_power.rules import chances, wild_dice
from counterfire.games.air_power.rules.questions import SideQuestion, not_in_view
from counterfire.games.air_power.rules.rolls import OpposedRoll, opposed
from counterfire.games.air_power.rules.shots import Resolve, Shot
from counterfire.games.air_power.state import Battle
from counterfire.space.plane import Point


def why_no_battery(battle: Battle, side: str) -> Refusal | None:
    if not battle.setting.sides[side].artillery_dice:
        return Refusal("You have no artillery in this battle.", "C-34")
    if battle.armies[side].failed:
        return Refusal("A Command Failure has cost you this turn's artillery.", "C-6")
    return wild_dice.why_not_spend(battle, side, "staff")


def why_no_artillery(battle: Battle, side: str) -> Refusal | None:
    if refusal := why_no_battery(battle, side):
        return refusal
    return None if any(observed(battle, side)) else Refusal("None of your units has an enemy in sight.", "C-34")


def in_sight(battle: Battle, side: str, at: Point) -> bool:
    return any(unit.side == side and battle.sees(unit.at, at) for unit in battle.units.values())


def observed(battle: Battle, side: str) -> Iterator[str]:
    """The enemy units and Blinds that a unit in view can see."""
    return (piece.id for piece in battle.pieces() if piece.side != side and in_sight(battle, side, piece.at))


def response(battle: Battle, side: str) -> Opposed:
    return opposed(battle, battle.setting.sides[side].artillery_dice, battle.values.command.opposition)


def shelling(battle: Battle, side: str, target: str) -> Shot:
    unit = battle.units.get(target)
    return Shot("artillery", side, target, barrage(battle.values, battle.as_target(unit) if unit else None), "C-34")


@immutable
class CallArtillery(SideQuestion):
    target: str = ""
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        piece = battle.piece(self.target)
        return f"Call artillery on {piece.name}, for a Staff Order." if piece else "Pick a target for the artillery."

    def odds(self, battle: Battle) -> list[Odds]:
        if not self.target:
            return []
        odds, answers = shelling(battle, self.side, self.target).odds(battle), chances.wins(response(battle, self.side))
        shares = {name: chance * answers for name, chance in odds.chances.items()}
        shares["no effect"] += 1 - answers
        return [
            Odds(
                odds.title,
                shares,
                (Note(f"These allow for the battery, which answers {float(answers):.0%} of calls", "C-34"),),
            )
        ]

    def candidates(self, battle: Battle) -> list[str]:
        return ["fire"] if self.target else [f"target {name}" for name in observed(battle, self.side)]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["target", name]:
                return None if name in observed(battle, self.side) else not_in_view("C-34")
        return None if words == ["fire"] and self.target else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words == ["fire"]:
            wild_dice.spend(battle, self.side, "staff")
            battle.log("call", "C-34", side=self.side, target=self.target)
            battle.push(Respond(self.side, response(battle, self.side), self.target))
        else:
            battle.push(self.but(target=words[1]))


@immutable
class Respond(OpposedRoll):
    target: str

    def settle(self, battle: Battle, margin: int) -> None:
        if margin > 0:
            battle.push(Resolve(shelling(battle, self.side, self.target)))
        else:
            battle.log("no-answer", "C-34", side=self.side)
