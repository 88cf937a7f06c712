"""An activated aircraft: its mission (AP-4), and ground attack (C-48)."""

from collections.abc import Iterator
from typing import ClassVar

from counterfire.engine import Action, Note, Odds, Refusal, Tightened, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.attack import Target, air_attack, air_notes, dice_at
from counterfire.games.air_power.rules import chances, wild_dice
from counterfire.games.air_power.rules.concealment import LookAbout
from counterfire.games.air_power.rules.flak import MeetFlak, flak_odds, known_flak
from counterfire.games.air_power.rules.questions import SideQuestion, not_in_view
from counterfire.games.air_power.rules.reconnaissance import ChooseSearch, Leave
from counterfire.games.air_power.rules.shots import Resolve, Shot, closest_friends
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.state import AIRCRAFT, Battle, Blind, Flight, Unit


def why_no_special(battle: Battle, side: str) -> Refusal | None:
    return None if battle.armies[side].tray.specials else Refusal("You have no Special Air Mission.", "C-46")


def spend_special(battle: Battle, side: str) -> None:
    """C-46."""
    army = battle.armies[side]
    battle.armies[side] = army.but(tray=army.tray.less_special())
    battle.log("spend", "C-46", side=side, what="Special Air Mission", left=army.tray.specials - 1)


def flight_against(battle: Battle, side: str, target: Unit | Blind) -> Flight:
    """The aircraft's dice (C-55)."""
    name = battle.setting.sides[side].aircraft
    kind = battle.values.aircraft[name]
    dice = dice_at(kind, target.type if isinstance(target, Unit) else None)
    return Flight(side, name, target.at, Sortie(dice, kind.reaction, kind.cohesion))


def _target(battle: Battle, name: str) -> Target | None:
    return battle.as_target(battle.units[name]) if name in battle.units else None


def visible(battle: Battle, side: str) -> list[str]:
    """The enemies that an aircraft can attack (C-49)."""
    enemies = (piece for piece in battle.pieces() if piece.side != side)
    return [piece.id for piece in enemies if not battle.smoke_between(piece.at, piece.at)]


def why_no_mission(battle: Battle, side: str, specials_spent: int) -> Refusal | None:
    army = battle.armies[side]
    if visible(battle, side) or army.staff_ready or army.tray.specials > specials_spent:
        return None
    return Refusal("An aircraft would have no target in view, and you cannot pay for reconnaissance.", "C-47")


@immutable
class ChooseMission(SideQuestion):
    """Attack what is visible (AP-5, C-49) and not hidden (AP-13), pay for reconnaissance (AP-4), or go home (C-47)."""

    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        if not visible(battle, self.side):
            return "No enemy is in view. Pay for reconnaissance, or send the aircraft home."
        return "Pick an enemy unit or Blind for your aircraft to attack, anywhere on the table."

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (f"target {name}" for name in visible(battle, self.side))
        yield from ("recon staff", "recon special", "abort")

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["target", name]:
                rule = "AP-13" if name in battle.armies[battle.setting.enemy(self.side)].hiding else "AP-5"
                return None if name in visible(battle, self.side) else not_in_view(rule)
            case ["abort"] if visible(battle, self.side):
                return Tightened("An activated aircraft attacks, unless it flies reconnaissance.", "AP-4")
            case ["recon", "staff" | "special" as paid]:
                able = (
                    battle.armies[self.side].staff_ready if paid == "staff" else not why_no_special(battle, self.side)
                )
                return None if able else Refusal("Reconnaissance costs a Staff Order or a Special Air Mission.", "AP-4")
        return None if words == ["abort"] else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words[0] == "recon":
            if words[1] == "staff":
                wild_dice.spend(battle, self.side, "staff")
            else:
                spend_special(battle, self.side)
            battle.push(ChooseSearch(self.side, battle.setting.sides[self.side].aircraft))
        elif words[0] == "target" and (target := battle.piece(words[1])):
            battle.flight = flight_against(battle, self.side, target)
            battle.push(PlanAttack(self.side, target.id))
        else:
            battle.log("abort", "C-47", side=self.side)


@immutable
class PlanAttack(SideQuestion):
    """Shows the odds, with all flak in view, before the attack is confirmed. Special Air Missions add dice (C-46)."""

    target: str
    wild: bool = False
    drafting: ClassVar[bool] = True

    def prompt(self, battle: Battle, seat: str) -> str:
        target = battle.piece(self.target)
        assert battle.flight
        assert target
        return f"Your {battle.values.aircraft[battle.flight.type].name} lines up on {target.name}."

    def odds(self, battle: Battle) -> list[Odds]:
        flight, values, target = battle.flight, battle.values, _target(battle, self.target)
        assert flight
        guns = [gun.type.flak for gun in known_flak(battle, self.side, flight.at)]
        sorties = chances.through_flak(values, flight.sortie, guns)
        attack = air_attack(values, flight.sortie.dice, target)
        flak = "All flak in view is counted as firing first" if guns else "No flak in view can fire at it"
        notes = (*air_notes(attack, target), Note(f"{flak}. Hidden flak is not counted", "AP-6"))
        title = f"The target{', flak allowed for' if guns else ''}: {attack.dice} against {attack.reaction}"
        shares, friends = chances.on_target(values, sorties, target), closest_friends(battle, self.side, flight.at)
        if not friends:
            shares = {name.replace("friendly fire", "attack called off"): share for name, share in shares.items()}
        odds = [*flak_odds(battle, flight), Odds(title, shares, notes)]
        for friend in friends:
            shares = chances.on_friend(values, sorties, target, battle.as_target(friend), battle.setting.as_rolled)
            odds.append(
                Odds(
                    f"Your {friend.name}, {'if the enemy picks it' if friends[1:] else 'closest to the target'}", shares
                )
            )
        return odds

    def candidates(self, battle: Battle) -> tuple[str, ...]:
        return ("attack", "boost attack", "boost reaction", *wild_dice.CHOICES)

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["add", source]:
                return wild_dice.why_not_spend(battle, self.side, source, self.wild)
            case ["boost", "attack" | "reaction"]:
                return why_no_special(battle, self.side)
        return None if words == ["attack"] else self.not_now(battle, words)

    def carry_out(self, battle: Battle, words: Words) -> None:
        assert battle.flight
        if words == ["attack"]:
            battle.log("sortie", "AP-5", side=self.side, target=self.target, at=list(battle.flight.at))
            battle.push(MeetFlak(), Strike(self.target), Leave(), LookAbout())
            return
        if words[0] == "add":
            wild_dice.spend(battle, self.side, words[1])
        else:
            spend_special(battle, self.side)
        sortie, guard = battle.flight.sortie, words[1] == "reaction"
        sortie = sortie._replace(dice=sortie.dice + (not guard), reaction=sortie.reaction + guard)
        battle.flight = battle.flight.but(sortie=sortie)
        battle.push(self.but(wild=self.wild or words[0] == "add"))


@immutable
class Strike(Action[Battle]):
    target: str

    def run(self, battle: Battle) -> None:
        if (flight := battle.flight) and flight.sortie.flies_on:
            target = _target(battle, self.target)
            attack = air_attack(battle.values, flight.sortie.dice_left, target)
            battle.push(Resolve(Shot(AIRCRAFT, flight.side, self.target, attack, "AP-7" if target else "AP-12")))
