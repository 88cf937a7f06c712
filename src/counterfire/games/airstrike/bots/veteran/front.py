"""The exchange of fire along the whole front: the side's shots, and then the enemy's answer.

Each gun fires where it gains most, and counts only as far as it is likely to be able to. So the front allows for
overkill, for an enemy with more targets than guns, and for silencing a gun before it fires. Moving one unit changes
only the guns near it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.coverage import coverage, field_of_fire, screening
from counterfire.games.airstrike.bots.veteran.kinds import BOMBS, NO_EFFECT, Effect, Kind, kind_of, table_chances
from counterfire.games.airstrike.rules import ground, targets
from counterfire.games.airstrike.rules.routes import aloft
from counterfire.games.airstrike.rules.spoils import Site
from counterfire.games.airstrike.state import MOVEMENT, Unit
from counterfire.space import hexes
from counterfire.space.hexes import Hex, Zone


@dataclass(slots=True, eq=False)
class Mark:
    """An enemy, or a place that is worth wrecking."""

    unit: Unit
    worth: float
    site: str = ""
    left: float = 1
    """The share of its worth that the planned shots leave."""
    able: float = 1
    """The chance that it can fire after them."""
    batteries: list["Battery"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Battery:
    """An enemy's gun, and what it will fire at."""

    owner: Mark
    chance: float
    exposed: dict["Piece", float] = field(default_factory=dict)
    """The harm that it would do to each unit that it bears on."""
    victim: "Piece | None" = None
    hit: float = 0

    def gain(self) -> float:
        victim = self.victim
        return victim.worth * victim.left * self.hit / (1 - self.hit) if victim else 0

    def aim(self) -> None:
        if self.victim:
            self.victim.left /= 1 - self.hit
        most, victim = 0.0, None
        for piece, harm in self.exposed.items():
            if (gain := harm * piece.worth * piece.left) > most:
                most, victim = gain, piece
        self.victim = victim
        if victim:
            self.hit = self.exposed[victim] * self.chance * self.owner.able
            victim.left *= 1 - self.hit


class Shot(NamedTuple):
    mark: Mark
    harm: float
    silence: float
    price: float = 0
    """What its missile would have been worth later."""


Exposure = Sequence[tuple[Battery, float]]
"""Each gun that bears on a unit in some hex, with the harm that it would do."""


@dataclass(slots=True, eq=False)
class Piece:
    """One of the side's units."""

    unit: Unit
    worth: float
    left: float = 1
    shots: Sequence[Shot] = ()
    exposure: Exposure = ()


class Sight(NamedTuple):
    """A shot that one of a unit's arms has from anywhere in a zone."""

    arm: int
    shot: Shot
    zone: Zone


class Front:
    def __init__(self, appraisal: Appraisal, prey: list[Unit]) -> None:
        self.appraisal, self.battle, self.prey = appraisal, appraisal.battle, prey
        self.coverage = coverage(self.battle, appraisal.side)
        self.pieces: list[Piece] = []
        self._marks: dict[str, Mark] = {}
        self._batteries: dict[int, Battery] = {}
        self._exposures: dict[tuple[Kind, int, str], Exposure] = {}

    def mark(self, enemy: Unit) -> Mark:
        if enemy.id not in self._marks:
            self._marks[enemy.id] = Mark(enemy, self.appraisal.worth(enemy))
        return self._marks[enemy.id]

    def marks_near(self, hex_: Hex, reach: int) -> Iterator[Mark]:
        """A unit that is off the map may come near any."""
        far = hexes.distances(hex_) if hex_ else bytes(10_000)
        yield from [self.mark(enemy) for enemy in self.prey if far[enemy.hex] <= reach]
        yield from [self._site(site) for site in self.appraisal.sites if far[site.hex] <= reach]

    def _site(self, site: Site) -> Mark:
        if site.mark not in self._marks:
            self._marks[site.mark] = Mark(ground.stand_in(site.hex), site.points, site.mark)
        return self._marks[site.mark]

    def effects(self, unit: Unit, mark: Mark) -> tuple[Effect, ...]:
        battle, kind = self.battle, self.appraisal.kind(unit)
        if not mark.site:
            return kind.effects(battle, unit, self.appraisal.kind(mark.unit), mark.unit.hex)
        against, bridge = ground.defence(battle, mark.site).value, ground.bridge_at(battle.map, mark.site)
        damage = 0 if bridge else 1 if mark.unit.hex in battle.map.damaged else 0.45
        strengths = kind.strengths(battle, unit, self.appraisal.kind(mark.unit))
        odds = [table_chances(battle, strength, against) for strength in strengths]
        return tuple([Effect(min(0.95, x + damage * d), 0) if x else NO_EFFECT for x, d in odds])

    def sights(self, unit: Unit, move: int) -> list[Sight]:
        """Its shots, from the hexes within so long a move. A plane's facing is not considered."""
        appraisal, found = self.appraisal, list[Sight]()
        if self.battle.phase != MOVEMENT or unit.disabled or unit.lands or not (arms := appraisal.kind(unit).arms):
            return found
        prices = [appraisal.arm_worth(unit, number) if arm.limited else 0 for number, arm in enumerate(arms)]
        for mark in self.marks_near(unit.hex, move + arms[0].range):
            screen = screening(self.battle, unit.flying or unit.copter or mark.unit.flying)
            for number, (harm, silence) in enumerate(self.effects(unit, mark)):
                if harm and (arm := arms[number]).weapon != BOMBS:
                    zone = self._beam(unit, arm.weapon, mark) or field_of_fire(screen, mark.unit.hex, arm.range)
                    found.append(Sight(number, Shot(mark, harm, silence, prices[number]), zone))
        return found

    def _beam(self, unit: Unit, name: str, mark: Mark) -> Zone:
        """A laser never moves, so it is asked about its own hex alone. Bit 0 is no hex."""
        if not (weapon := unit.type.weapons[name]).beam:
            return 0
        return 1 if targets.why_unseen(self.battle, unit, weapon, mark.unit) else 1 << unit.hex

    def best_shots(self, sights: Sequence[Sight], first: Sequence[Shot] = ()) -> tuple[float, list[Shot]]:
        """Each arm takes the shot that adds most. Gives the gain too."""
        by_arm: dict[int, list[Shot]] = {-1 - number: [shot] for number, shot in enumerate(first)}
        for arm, shot, _ in sights:
            by_arm.setdefault(arm, []).append(shot)
        total, taken, shares = 0.0, [], dict[Mark, float]()
        for shots in by_arm.values():
            most, best = 0.0, None
            for shot in shots:
                if (gain := self.gain(shot) * shares.get(shot.mark, 1) - shot.price) > most:
                    most, best = gain, shot
            if best:
                total += most
                taken.append(best)
                shares[best.mark] = shares.get(best.mark, 1) * (1 - best.harm)
        return total, taken

    def gain(self, shot: Shot) -> float:
        """Its harm, and the fire on others that it would stop."""
        mark = shot.mark
        stopped = sum([battery.gain() for battery in mark.batteries])
        return shot.harm * mark.left * mark.worth + shot.silence * stopped * self.appraisal.caution

    def threats_at(self, unit: Unit) -> dict[Hex, int]:
        return self.coverage.masks(self.battle, aloft(unit).flying)

    def exposure(self, unit: Unit, hex_: Hex, mask: int, kind: Kind | None = None) -> Exposure:
        """The guns of this mask that could hurt it there, the worst first."""
        if not mask:
            return ()
        kind = kind or (kind_of(self.battle, aloft(unit)) if unit.landed else self.appraisal.kind(unit))
        key = kind, mask, "" if unit.flying else self.battle.map.terrain[hex_]
        if key not in self._exposures:
            found = []
            for number in hexes.hexes_of(mask):
                enemy, firer, arm, _ = self.coverage.threats[number]
                if harm := firer.effects(self.battle, enemy, kind, hex_)[arm].harm:
                    found.append((self._battery(number), harm))
            self._exposures[key] = sorted(found, key=lambda gun: -gun[1])
        return self._exposures[key]

    def _battery(self, number: int) -> Battery:
        if number not in self._batteries:
            enemy, _, _, chance = self.coverage.threats[number]
            self._batteries[number] = battery = Battery(self.mark(enemy), chance)
            battery.owner.batteries.append(battery)
        return self._batteries[number]

    def risk(self, worth: float, exposure: Exposure, shots: Sequence[Shot] = ()) -> float:
        """What a unit would add to the side's losses. A gun turns to it only if it is the better target."""
        loss, left, wariness = 0.0, 1.0, self.appraisal.weights.wariness
        for battery, harm in exposure:
            hit = harm * battery.chance * battery.owner.able
            for shot in shots:
                if shot.mark is battery.owner:
                    hit *= 1 - shot.silence
            loss += wariness * hit * worth
            if (more := hit * worth * left - battery.gain()) > 0:
                loss += more
                left *= 1 - hit
        return loss

    def enlist(self, unit: Unit) -> Piece:
        self.pieces.append(piece := Piece(unit, self.appraisal.worth(unit)))
        return piece

    def post(self, unit: Unit) -> None:
        """Add a unit that is to fire from where it is. If it has a second move, it is not yet exposed."""
        sights = [sight for sight in self.sights(unit, 0) if sight.zone >> unit.hex & 1]
        if unit.plane:
            sights = [sight for sight in sights if unit.moved and self.sees(unit, unit.hex, unit.facing, sight)]
        leaving = (unit.plane or unit.type.second_move) and (self.battle.phase == MOVEMENT or not unit.moved)
        stays = not leaving or unit.disabled or unit.halted
        exposure = self.exposure(unit, unit.hex, self.threats_at(unit).get(unit.hex, 0)) if stays else ()
        self.place(self.enlist(unit), self.best_shots(sights)[1], exposure)

    def sees(self, unit: Unit, hex_: Hex, facing: int, sight: Sight) -> bool:
        weapon = unit.type.weapons[self.appraisal.kind(unit).arms[sight.arm].weapon]
        return targets.sees(self.battle, unit, hex_, facing, weapon, sight.shot.mark.unit)

    def place(self, piece: Piece, shots: Sequence[Shot], exposure: Exposure) -> None:
        piece.shots, piece.exposure = shots, exposure
        for mark, harm, silence, _ in shots:
            mark.left *= 1 - harm
            mark.able *= 1 - silence
            for battery in mark.batteries:
                battery.aim()
        for battery, harm in exposure:
            battery.exposed[piece] = harm
            battery.aim()

    def lift(self, piece: Piece) -> None:
        for battery, _ in piece.exposure:
            del battery.exposed[piece]
            if battery.victim is piece:
                battery.aim()
        for mark, harm, silence, _ in piece.shots:
            mark.left /= 1 - harm
            mark.able /= 1 - silence
            for battery in mark.batteries:
                battery.aim()
        piece.shots = piece.exposure = ()

    def balance(self) -> float:
        """The harm that the side would do, less what it would suffer."""
        dealt = sum(mark.worth * (1 - mark.left) for mark in self._marks.values())
        dealt -= sum(shot.price for piece in self.pieces for shot in piece.shots)
        taken = sum(piece.worth * (1 - piece.left) for piece in self.pieces)
        in_reach = sum(
            harm * battery.chance * battery.owner.able * piece.worth
            for piece in self.pieces
            for battery, harm in piece.exposure
        )
        return dealt - self.appraisal.caution * (taken + self.appraisal.weights.wariness * in_reach)
