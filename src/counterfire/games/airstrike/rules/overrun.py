"""Overruns (O-60 to O-69), and the part that aircraft take in them (AS-4.023, AS-4.038, AS-4.054)."""

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.games.airstrike.rules import ogres, ramming, standing, targets
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.orders import Order
from counterfire.games.airstrike.rules.strength import Overrun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import INSIDE, Battle, Unit
from counterfire.space.hexes import Hex


def fights(entering: Unit, other: Unit) -> bool:
    """AS-4.023, AS-4.054: whether the other unit joins this one's overrun. Bombers never do (AS-4.038)."""
    if other.plane:
        return entering.flying and bool(other.type.weapons)
    return other.flying or not entering.plane


def starts_overrun(entering: Unit, enemy: Unit) -> bool:
    """O-60, AS-4.038."""
    if (entering.plane and not entering.type.weapons) or not enemy.holds_ground:
        return False
    return fights(entering, enemy) and (entering.flying or not enemy.flying)


def contested(battle: Battle, entering: Unit, hex_: Hex) -> bool:
    """Whether entering means a fight. Under ramming rules a ground unit rams instead (O-3)."""
    for name in battle.stacks.get(hex_, ()):
        if (unit := battle.units[name]).side != entering.side and starts_overrun(entering, unit):
            return True
    return False


@immutable
class BeginOverrun(Action[Battle]):
    """Aircraft fight one round as they enter. Ground units, and copters that stay, fight to the end."""

    units: tuple[str, ...]
    to_the_end: bool

    def run(self, battle: Battle) -> None:
        if not (group := battle.survivors(self.units)):
            return
        leader = group[0]
        present = [unit for unit in battle.at(leader.hex) if fights(leader, unit) and unit.holds_ground]
        fighting = [unit for unit in present if not (self.to_the_end and unit.plane)]
        if all(unit.side == leader.side for unit in fighting):
            return
        fighting += [troops for unit in fighting if not (unit.copter or unit.plane) for troops in _troops(battle, unit)]
        overrun = Overrun(leader.hex, leader.side, tuple(unit.id for unit in fighting))
        rule = "AS-4.054" if leader.plane else "AS-4.023" if leader.copter else "O-60"
        facts = {"hex": leader.hex, "units": list(overrun.units), "to_the_end": self.to_the_end}
        battle.log("overrun-begins", rule, (), None, side=leader.side, **facts)
        battle.push(OverrunRound(overrun, self.to_the_end))


def _troops(battle: Battle, carrier: Unit) -> list[Unit]:
    """Riders get off to fight (O-61). Squads in a building fight from inside it (AS-7.04)."""
    return [
        unit if unit.berth == INSIDE else battle.update(battle.disembark(unit), moved=True)
        for unit in battle.survivors(carrier.load)
    ]


@immutable
class OverrunRound(Action[Battle]):
    """O-62: the defender fires, then the attacker, until one side is gone or neither can do harm (O-69)."""

    overrun: Overrun
    to_the_end: bool
    first: bool = True
    helpless: int = 0
    """The rounds that an Ogre has stood with no weapon that can do harm (O-67)."""

    def run(self, battle: Battle) -> None:
        for unit in battle.survivors(self.overrun.units):
            if unit.fired:
                battle.update(unit, fired=())
        attacker = self.overrun.attacker
        rounds = [FireRound(self.overrun, side) for side in (battle.opponent(attacker), attacker)]
        idle = [round_ for round_ in rounds if not round_.targets(battle)]
        helpless = self.helpless + any(round_.only_ogres(battle) for round_ in idle)
        if (len(idle) == 2 and not self.first) or helpless > 2:
            if all(round_.enemies(battle) for round_ in rounds):
                battle.log("stand-off", "O-67" if helpless > 2 else "O-69", hex=self.overrun.hex)
            return
        if self.to_the_end:
            battle.push(OverrunRound(self.overrun, True, False, helpless))
        for round_ in reversed(rounds):
            battle.push(round_, *([OverrunRam(round_)] if self.first else []))


@immutable
class FireRound(Action[Battle]):
    """One side fires until no attack that could do harm is left."""

    overrun: Overrun
    side: str

    def enemies(self, battle: Battle) -> list[Unit]:
        return [unit for unit in battle.survivors(self.overrun.units) if unit.side != self.side and unit.holds_ground]

    def only_ogres(self, battle: Battle) -> bool:
        return all(unit.ogre for unit in battle.survivors(self.overrun.units) if unit.side == self.side)

    def marks(self, battle: Battle) -> list[str]:
        return [mark for unit in self.enemies(battle) for mark in ogres.marks(unit)]

    def can_harm(self, battle: Battle, mark: str) -> bool:
        return Volley(self.side, mark, self.overrun).with_everyone(battle).main_strike(battle).column != TOO_WEAK

    def targets(self, battle: Battle) -> list[str]:
        return [mark for mark in self.marks(battle) if self.can_harm(battle, mark)]

    def run(self, battle: Battle) -> None:
        if not (exposed := self.targets(battle)):
            return
        battle.push(self)
        if standing.applies(battle, self.side, standing.OVERRUNS):
            volleys = (self._enough(battle, mark) for mark in exposed)
            max(volleys, key=lambda volley: _promise(battle, volley)).fire(battle)
        elif len(exposed) > 1:
            battle.push(OverrunTarget(self))
        elif (volley := Volley.declare(battle, self.side, exposed[0], self.overrun)).spare(battle):
            battle.push(volley)
        else:
            volley.fire(battle)

    def _enough(self, battle: Battle, mark: str) -> Volley:
        """Guns join one by one, until the target cannot escape harm."""
        volley = Volley(self.side, mark, self.overrun)
        for gun in volley.with_everyone(battle).guns:
            for _ in range(gun.barrels):
                volley = volley.joined([gun._replace(barrels=1)])
                if "NE" not in volley.main_strike(battle).attack(battle).faces:
                    return volley
        return volley


def _promise(battle: Battle, volley: Volley) -> float:
    """A standing order fires at what promises most: the chance of harm, times the target's points."""
    strike = volley.main_strike(battle)
    target, faces = strike.victim(battle), strike.attack(battle).faces
    weapon = target.type.weapons.get(volley.target.partition("/")[2])
    points = weapon.points if weapon else 1 if target.ogre or target.type.building else target.points
    return points * (1 - faces.count("NE") / len(faces))


@immutable
class OverrunRam(Order):
    """O-66: at the end of its first round of fire, a side may ram."""

    round: FireRound
    closed = True

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.round.side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Overrun: your first round is over. You may ram now, or fight on."

    def candidates(self, battle: Battle) -> list[str]:
        own = [unit for unit in battle.survivors(self.round.overrun.units) if unit.side == self.round.side]
        return ["hold", *(f"ram {unit.id} {victim.id}" for unit in own for victim in self.round.enemies(battle))]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        if words == ["hold"]:
            return None
        absent = standing.applies(battle, self.round.side, standing.OVERRUNS)
        return NOT_NOW if absent or ramming.why_not_ram(battle, *battle.survivors(tuple(words[1:]))) else None

    def not_now(self, battle: Battle, words: Words) -> Refusal:
        return Refusal("Ram an enemy in this overrun with a unit that can, or hold.", "O-66")

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words != ["hold"]:
            battle.push(ramming.Ram(*words[1:]), self)


@immutable
class OverrunTarget(Order):
    round: FireRound

    def seats(self, battle: Battle) -> tuple[str, ...]:
        return (self.round.side,)

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Overrun: pick an enemy unit to fire at."

    def candidates(self, battle: Battle) -> list[str]:
        return [f"target {mark}" for mark in self.round.marks(battle)]

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        overrun, side, mark = self.round.overrun, self.round.side, " ".join(words[1:])
        target = battle.units.get(mark.partition("/")[0]) if words[0] == "target" else None
        if target is None or target.side == side or target.id not in overrun.units:
            return Refusal("Finish the overrun first: pick an enemy that is in it.", "O-60")
        if refusal := targets.why_no_such_part(target, mark):
            return refusal
        if not targets.guns_on(battle, side, mark, overrun):
            return targets.why_no_shot(battle, targets.ready_guns(battle, side, overrun)[0], target, overrun)
        if mark in self.round.marks(battle) and self.round.can_harm(battle, mark):
            return None
        return Refusal(f"What is left to fire cannot reach 1-2 against {target.name}.", "O-62")

    def carry_out(self, battle: Battle, words: Words) -> None:
        battle.push(Volley.declare(battle, self.round.side, words[1], self.round.overrun))
