"""Soldiers on the ground: deploying, fighting, the objective and extraction (AA-21 to AA-30)."""

from collections.abc import Iterator

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, immutable
from counterfire.games.air_assault.field import clear_at_low, distance
from counterfire.games.air_assault.rules import loads, shots
from counterfire.games.air_assault.rules.attacks import shot_facts
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.rules.shots import Shot
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import OBJECTIVE, Aircraft, Enemy, Soldier, Tour

GOAL_RULES = {"eliminate": "AA-21", "rescue": "AA-22", "retrieve": "AA-23", "capture": "AA-24"}


def landed(aircraft: Aircraft) -> bool:
    return bool(aircraft.hex) and aircraft.hovering and not aircraft.high


def deploy(tour: Tour, aircraft: Aircraft, soldier_id: str) -> None:
    """AA-27. They stay in that hex until they are extracted (AA-29)."""
    tour.put(tour.soldiers[soldier_id].but(aboard="", hex=aircraft.hex))
    tour.log("deploy", "AA-27", soldier=soldier_id, hex=aircraft.hex)


def objective_is_open(tour: Tour) -> bool:
    """AA-16: it is still to be won, and every enemy in its hex is destroyed."""
    hex_ = tour.mission.objective_hex
    return bool(hex_) and not tour.mission.secured and all(enemy.hex != hex_ for enemy in tour.active)


def _secure(tour: Tour) -> None:
    assert tour.card
    mission = tour.mission = tour.mission.but(secured=True)
    tour.log("secured", GOAL_RULES[tour.card.goal], objective=mission.target, hex=mission.objective_hex)


@immutable
class SoldiersStep(Action[Tour]):
    """Rescue (AA-22), Retrieve (AA-23) and Capture (AA-24) are checked before each attack, and after the last."""

    def run(self, tour: Tour) -> None:
        if not (deployed := tour.deployed):
            return
        if (card := tour.card) and objective_is_open(tour):
            there = [soldier for soldier in deployed if soldier.hex == tour.mission.objective_hex]
            free = [soldier for soldier in there if card.goal != "capture" or soldier.attacked < tour.mission.turn]
            if any(tour.squad(soldier).completes == card.goal for soldier in free):
                _secure(tour)
        tour.push(SoldiersAttack())


def soldier_shot(tour: Tour, soldier: Soldier, victim: str) -> Shot:
    squad = tour.squad(soldier)
    if victim == OBJECTIVE:
        return Shot(squad.back_hit if soldier.flipped else squad.hit, (), squad.dice)
    return shots.at_enemy(tour.values, squad, type_of(victim), (), soldier.flipped)


def _in_range(tour: Tour, soldier: Soldier, enemies: list[Enemy]) -> list[Enemy]:
    """AA-14: soldiers have a range, as weapons do. Our own figures make it 0."""
    squad = tour.squad(soldier)
    if not squad.max_range:
        return [enemy for enemy in enemies if enemy.hex == soldier.hex]
    return [enemy for enemy in enemies if squad.min_range <= distance(soldier.hex, enemy.hex) <= squad.max_range]


def _why_not_shoot(tour: Tour, soldier: Soldier, enemy: Enemy) -> Refusal | None:
    """Guard or not, an enemy is theirs to destroy (AA-18). Beyond their hex, cover and ridges count (AA-28)."""
    if enemy.hex != soldier.hex:
        if enemy.cover:
            return shots.IN_COVER
        if not clear_at_low(tour.ridges, soldier.hex, enemy.hex):
            return Refusal(f"A ridge hides hex {enemy.hex} from the ground.", "T-32")
    return shots.why_immune(tour.squad(soldier), tour.unit(enemy))


@immutable
class SoldiersAttack(Question):
    """AA-28, and the attack on an Eliminate objective (AA-21)."""

    rule = "AA-28"

    def ask(self, tour: Tour) -> str:
        return "Your soldiers attack, one at a time."

    def candidates(self, tour: Tour) -> Iterator[str]:
        enemies = tour.active
        for soldier in tour.deployed:
            yield from (f"shoot {soldier.id} {enemy.id}" for enemy in _in_range(tour, soldier, enemies))
            if soldier.hex == tour.mission.objective_hex and not tour.mission.secured:
                yield f"shoot {soldier.id} {OBJECTIVE}"
        yield "end"

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "end":
            return None
        soldier = tour.soldiers[words[0]]
        if soldier.attacked == tour.mission.turn:
            return Refusal("Those soldiers have attacked this turn.", "AA-28")
        if words[1] != OBJECTIVE:
            return _why_not_shoot(tour, soldier, tour.enemies[words[1]])
        if not (tour.card and tour.card.goal == "eliminate"):
            return Refusal("Only an Eliminate objective is attacked.", "AA-21")
        return None if objective_is_open(tour) else Refusal("Destroy every other enemy in the hex first.", "AA-16")

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "shoot":
            tour.push(SoldierRoll(words[0], words[1]), SoldiersStep())


@immutable
class SoldierRoll(Chance[Tour]):
    soldier: str
    victim: str

    def roll(self, tour: Tour) -> Roll:
        return soldier_shot(tour, tour.soldiers[self.soldier], self.victim).throw.dice_to_roll

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        soldier = tour.soldiers[self.soldier]
        shot = soldier_shot(tour, soldier, self.victim)
        destroyed = shot.throw.after(rolled.tally).destroyed
        tour.put(soldier.but(attacked=tour.mission.turn))
        facts = shot_facts(tour, shot, self.victim, tour.enemies.get(self.victim, soldier).hex, destroyed)
        tour.log("firefight", "AA-28", rolled.faces, soldier=soldier.id, **facts)
        if destroyed and self.victim == OBJECTIVE:
            _secure(tour)
        elif destroyed:
            tour.put(tour.enemies[self.victim].but(destroyed=True))


def waiting_in(tour: Tour, hex_: int) -> list[str]:
    """Who could be picked up there."""
    mission = tour.mission
    prize = mission.objective_hex == hex_ and mission.secured and not mission.carrier
    return [OBJECTIVE] * prize + [soldier.id for soldier in tour.deployed if soldier.hex == hex_]


@immutable
class Extract(Question):
    """AA-30."""

    rule = "AA-30"

    def ask(self, tour: Tour) -> str:
        return "Extract now, or leave them on the ground for another turn?"

    def candidates(self, tour: Tour) -> Iterator[str]:
        for aircraft in tour.on_map if tour.mission.secured or tour.deployed else ():
            yield from (f"board {aircraft.id} {id_}" for id_ in waiting_in(tour, aircraft.hex))
        yield "end"

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "end":
            return None
        aircraft = tour.aircraft[words[0]]
        if not (transport := tour.kind(aircraft).transport):
            return Refusal("Only an aircraft with Transport extracts.", "AA-25")
        if not landed(aircraft):
            return Refusal("It must already be hovering at Low.", "AA-30")
        weight = 0 if words[1] == OBJECTIVE else tour.squad(tour.soldiers[words[1]]).weight
        full = loads.soldiers_weight(tour, aircraft) + weight > transport
        return Refusal(f"Its Transport of {transport} is full.", "AA-2") if full else None

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "end":
            return
        aircraft, id_ = words
        if id_ == OBJECTIVE:
            tour.mission = tour.mission.but(carrier=aircraft)
            tour.log("extract-objective", "AA-30", aircraft=aircraft, objective=tour.mission.target)
        else:
            tour.put(tour.soldiers[id_].but(aboard=aircraft, hex=0))
            tour.log("extract", "AA-30", aircraft=aircraft, soldier=id_)
        tour.push(self)
