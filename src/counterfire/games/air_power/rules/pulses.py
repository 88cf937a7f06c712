"""Command Pulses (C-10): picking up a chain, and spending it."""

from collections.abc import Iterator

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.chains import Hand
from counterfire.games.air_power.rules import artillery, groups, smoke, wild_dice
from counterfire.games.air_power.rules.air_attack import ChooseMission, spend_special, why_no_mission, why_no_special
from counterfire.games.air_power.rules.concealment import LookAbout, RevealBlind
from counterfire.games.air_power.rules.questions import SideQuestion, not_yours
from counterfire.games.air_power.rules.reconnaissance import ChooseSearch
from counterfire.games.air_power.rules.victory import Capture
from counterfire.games.air_power.state import Battle


def _further_pulse(battle: Battle, side: str) -> bool:
    """C-14. In the attacker's first turn, Staff Orders alone give the defender no pulse (C-58)."""
    army = battle.armies[side]
    if army.tray.chains or army.finished:
        return False
    return bool(army.tray.wild) or (army.staff > army.stocked and not battle.sits_out(side))


def _has_pulse(battle: Battle, side: str) -> bool:
    tray = battle.armies[side].tray
    return bool(tray.chains or tray.specials or _further_pulse(battle, side))


@immutable
class NextPulse(Action[Battle]):
    """Start this side's next pulse or, if it has none left, the other side's."""

    side: str

    def run(self, battle: Battle) -> None:
        battle.hand = Hand()
        for side in (self.side, battle.setting.enemy(self.side)):
            if _has_pulse(battle, side):
                if side != self.side and not battle.sits_out(self.side):
                    battle.log("passed-over", "C-10", side=self.side, remark=True)
                army = battle.armies[side]
                battle.side, battle.armies[side] = side, army.but(supplied=True)
                following = NextPulse(battle.setting.enemy(side))
                battle.push(ChooseChain(side, logistics=not army.supplied), Capture(), following)
                return


@immutable
class ChooseChain(SideQuestion):
    """C-10. A Special Air Mission can be a pulse, or bring on reconnaissance before the first (C-46)."""

    logistics: bool

    def prompt(self, battle: Battle, seat: str) -> str:
        if battle.sits_out(self.side):
            return "The enemy's Command Failure gives you one pulse this turn. Take it now, or wait."
        if not battle.armies[self.side].tray.chains:
            return "Your pulse, but you have no chains left. Use what else is in your tray, or give it up."
        return "Your pulse. Pick up one chain of dice."

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield from (f"chain {face}" for face in battle.armies[self.side].tray.chains)
        yield from ("special", "staff", "scout", "wait")

    def offers_several(self, battle: Battle) -> bool:
        return self.allows_two(battle, (f"chain {face}" for face in battle.armies[self.side].tray.chains))

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        army = battle.armies[self.side]
        match words:
            case ["chain", face]:
                return None if face in map(str, army.tray.chains) else Refusal("You have no such chain.", "C-8")
            case ["scout"] if not self.logistics:
                return Refusal("A reconnaissance aircraft comes on at the start of your first pulse.", "C-46")
            case ["special" | "scout"]:
                return why_no_special(battle, self.side)
            case ["wait"] if battle.sits_out(self.side) and _has_pulse(battle, battle.setting.enemy(self.side)):
                return None
            case ["staff"] if _further_pulse(battle, self.side):
                return None
        return Refusal("Pick up one of your chains: there is no passing.", "C-10")

    def carry_out(self, battle: Battle, words: Words) -> None:
        army = battle.armies[self.side]
        if words == ["wait"]:
            battle.log("wait", "C-58", side=self.side)
            return
        if words == ["scout"]:
            spend_special(battle, self.side)
            battle.push(ChooseSearch(self.side, "reconnaissance"), *[self] * _has_pulse(battle, self.side))
            return
        if words == ["staff"]:
            battle.armies[self.side] = army.but(finished=True)
        elif words == ["special"]:
            battle.armies[self.side], battle.hand = army.but(tray=army.tray.less_special()), Hand(aircraft=1)
        else:
            tray, battle.hand = army.tray.pick_up(int(words[1]))
            battle.armies[self.side] = army.but(tray=tray)
        battle.log(
            words[0],
            "C-10",
            (battle.hand.face,) * (battle.hand.dice + battle.hand.aircraft) if words[1:] else (),
            side=self.side,
            aircraft=battle.hand.aircraft,
        )
        battle.push(GiveOrders(self.side))


@immutable
class GiveOrders(SideQuestion):
    def prompt(self, battle: Battle, seat: str) -> str:
        dice, aircraft = battle.hand.dice, battle.hand.aircraft
        if dice:
            own = groups.commandable(battle, self.side)
            if all(groups.why_not_lead(battle, self.side, name) for name in own):
                saves = any(not self._why_not_restock(battle, paid) for paid in ("1", "2"))
                rest = f"save {'it' if dice == 1 else 'them'} for later" if saves else "end the pulse"
                ways = f"No unit can take an order, so {'fly an aircraft' if aircraft else rest}"
            else:
                ways = "Pick a unit to lead a group" + ", or fly an aircraft" * bool(aircraft)
            return f"You hold {dice} Command {'Die' if dice == 1 else 'Dice'}. {ways}."
        if aircraft:
            return "Fly your aircraft."
        more = wild_dice.on_offer(battle, self.side)
        return f"You hold no dice. {'Pay for another order, or end' if more else 'End'} the pulse."

    def candidates(self, battle: Battle) -> Iterator[str]:
        if self._spent(battle):
            yield "end"
            return
        if battle.hand.dice:
            yield from (f"order {name}" for name in groups.commandable(battle, self.side))
        yield from (f"reveal {blind.id}" for blind in battle.blinds.values() if blind.side == self.side)
        yield from (f"restock {dice}" for dice in range(1, battle.hand.dice + 1))
        yield from (
            "restock wild",
            "restock six",
            "fly",
            "fly special",
            "artillery",
            "smoke",
            *wild_dice.on_offer(battle, self.side),
            "end",
            "end turn",
        )

    def offers_several(self, battle: Battle) -> bool:
        """It may always end the pulse. Whether a hidden unit could lead is a secret, so then all must be listed."""
        if not battle.hand.dice or battle.armies[self.side].hiding:
            return False
        return any(not self.why_not(battle, ["order", unit.id]) for unit in battle.force(self.side))

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        if self._spent(battle) and words != ["end"]:
            return Refusal("Your chain is spent, so your pulse ends.", "C-10")
        match words:
            case ["order", _] if not battle.hand.dice:
                return Refusal("An order takes a Command Die. An Air Mission Die only flies an aircraft.", "C-45")
            case ["order", name]:
                return groups.why_not_lead(battle, self.side, name)
            case ["reveal", name]:
                return None if name in battle.blinds and battle.own(self.side, name) else not_yours("C-37")
            case ["add", source]:
                return wild_dice.why_not_spend(battle, self.side, source)
            case ["restock", paid]:
                return self._why_not_restock(battle, paid)
            case ["fly"] | ["fly", "special"]:
                return self._why_not_fly(battle, special=len(words) > 1)
            case ["artillery" | "smoke" as mission]:
                return (smoke.why_no_smoke if mission == "smoke" else artillery.why_no_artillery)(battle, self.side)
        ends = words == ["end"] or (words == ["end", "turn"] and self.has_only_staff_left(battle))
        return None if ends else self.not_now(battle, words)

    def _spent(self, battle: Battle) -> bool:
        """With another chain to come, Staff Orders and the like can wait for that, so nothing need be asked now."""
        if battle.hand.dice or battle.hand.aircraft:
            return False
        army = battle.armies[self.side]
        return not army.lingers and bool(army.tray.chains)

    def has_only_staff_left(self, battle: Battle) -> bool:
        """All that would be left to it is the further pulse of C-14, which `end turn` gives up."""
        return _further_pulse(battle, self.side) and not battle.armies[self.side].tray.specials

    def _why_not_fly(self, battle: Battle, special: bool) -> Refusal | None:
        if not (special or battle.hand.aircraft):
            return Refusal("You hold no Air Mission Die.", "C-45")
        return (why_no_special(battle, self.side) if special else None) or why_no_mission(battle, self.side, special)

    def _why_not_restock(self, battle: Battle, paid: str) -> Refusal | None:
        army, hand = battle.armies[self.side], battle.hand
        if paid in ("wild", "six"):
            if refusal := wild_dice.why_not_spend(battle, self.side, paid):
                return refusal
        elif paid not in map(str, range(1 if hand.face == 6 else 2, hand.dice - hand.staff + 1)):
            return Refusal("Restocking takes two or more Command Dice of your chain, or one Wild Die.", "C-13")
        if army.staff + hand.staff + bought(paid) > army.command_dice:
            return Refusal(f"You can keep at most {army.command_dice} Staff Orders.", "C-14")
        return None

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words[0] == "end":
            self._end(battle, for_the_turn=len(words) > 1)
            return
        battle.push(self)
        match words:
            case ["order", name]:
                groups.enrol(battle, self.side, name)
                battle.push(groups.FormGroup(self.side, (name,)), LookAbout())
            case ["reveal", name]:
                battle.push(RevealBlind(name, "C-37"), LookAbout())
            case ["add", source]:
                self._lengthen(battle, source)
            case ["restock", paid]:
                self._restock(battle, paid)
            case ["fly", *special]:
                self._fly(battle, bool(special))
            case ["smoke"]:
                battle.push(smoke.CallSmoke(self.side))
            case _:
                battle.push(artillery.CallArtillery(self.side))

    def _end(self, battle: Battle, for_the_turn: bool) -> None:
        army = battle.armies[self.side]
        if unspent := battle.hand.dice + battle.hand.aircraft:
            battle.log("unspent", "C-10", side=self.side, cost=unspent, remark=True)
        if for_the_turn:
            battle.armies[self.side] = army.but(finished=True)
        elif battle.sits_out(self.side):
            # Its Wild Dice are used in this pulse, or never (C-58).
            battle.armies[self.side] = army.but(tray=army.tray._replace(wild=0))

    def _lengthen(self, battle: Battle, source: str) -> None:
        """C-15."""
        wild_dice.spend(battle, self.side, source)
        hand = battle.hand
        battle.hand = hand._replace(dice=hand.dice + 1, staff=hand.staff + (source == "staff"), wild=hand.wild + 1)

    def _fly(self, battle: Battle, special: bool) -> None:
        """For an Air Mission Die of this chain (C-45), or a Special Air Mission (C-46)."""
        if special:
            spend_special(battle, self.side)
        else:
            battle.hand = battle.hand._replace(aircraft=battle.hand.aircraft - 1)
        battle.push(ChooseMission(self.side))

    def _restock(self, battle: Battle, paid: str) -> None:
        """C-13, C-14."""
        if paid.isdigit():
            battle.hand = battle.hand.restocked(int(paid))
        else:
            wild_dice.spend(battle, self.side, paid)
        army, count = battle.armies[self.side], bought(paid)
        from_sixes = paid == "six" or (paid.isdigit() and battle.hand.face == 6)
        battle.armies[self.side] = army.but(staff=army.staff + count, stocked=army.stocked + count * (not from_sixes))
        battle.log("restock", "C-14", side=self.side, count=count, paid=paid, held=battle.hand.dice)


def bought(paid: str) -> int:
    """How many Staff Orders are bought with this number of dice, or with one Wild Die (C-13)."""
    return max(1, int(paid) - 1) if paid.isdigit() else 1
