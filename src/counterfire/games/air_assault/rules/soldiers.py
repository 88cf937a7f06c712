"""Soldiers on the ground: deploying, fighting, the objective and extraction (AA-21 to AA-30)."""

from collections.abc import Iterator

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_assault.field import clear_at_low, distance
from counterfire.games.air_assault.rules import loads, shots
from counterfire.games.air_assault.rules.attacks import shot_facts
from counterfire.games.air_assault.rules.question import SquadronQuestion
from counterfire.games.air_assault.rules.shots import Shot
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import OBJECTIVE, AirAssaultState, Aircraft, Enemy, Soldier
from counterfire.games.air_assault.values import AssaultCard, Weapon

GOAL_RULES = {"eliminate": "AA-21", "rescue": "AA-22", "retrieve": "AA-23", "capture": "AA-24"}


def astray(state: AirAssaultState, aircraft: Aircraft) -> bool:
    """It is on an assault, and not over the objective. It may deploy, but soldiers never walk (AA-29)."""
    return bool(state.card) and aircraft.hex != state.mission.objective_hex


def landed(aircraft: Aircraft) -> bool:
    return bool(aircraft.hex) and aircraft.hovering and not aircraft.high


def deploy(state: AirAssaultState, aircraft: Aircraft, soldier_id: str) -> None:
    """AA-27. They stay in that hex until they are extracted (AA-29)."""
    state.put(state.soldiers[soldier_id].but(aboard="", hex=aircraft.hex))
    state.log("deploy", "AA-27", soldier=soldier_id, hex=aircraft.hex)


def objective_is_open(state: AirAssaultState) -> bool:
    """AA-16: the objective is still to be won, and every enemy in its hex is destroyed."""
    hex_ = state.mission.objective_hex
    return bool(hex_) and not state.mission.secured and all(enemy.hex != hex_ for enemy in state.active)


def can_complete(card: AssaultCard, squad: Weapon) -> bool:
    """AA-21 to AA-24."""
    return squad.kind == "soldier" and card.goal in ("eliminate", squad.completes)


def _secure(state: AirAssaultState) -> None:
    assert state.card
    mission = state.mission = state.mission.but(secured=True)
    state.log("secured", GOAL_RULES[state.card.goal], objective=mission.target, hex=mission.objective_hex)


@immutable
class SoldiersStep(Action[AirAssaultState]):
    """Rescue (AA-22), Retrieve (AA-23) and Capture (AA-24) are checked before each attack, and after the last."""

    def run(self, state: AirAssaultState) -> None:
        if not (deployed := state.deployed):
            return
        if (card := state.card) and objective_is_open(state):
            there = [soldier for soldier in deployed if soldier.hex == state.mission.objective_hex]
            free = [soldier for soldier in there if card.goal != "capture" or soldier.attacked < state.mission.turn]
            if any(soldier.type.completes == card.goal for soldier in free):
                _secure(state)
        state.push(SoldiersAttack())


def soldier_shot(state: AirAssaultState, soldier: Soldier, victim: str) -> Shot:
    squad = soldier.type
    if victim == OBJECTIVE:
        return Shot(squad.back_hit if soldier.flipped else squad.hit, (), squad.dice)
    return shots.at_enemy(state.values, squad, type_of(victim), (), soldier.flipped)


def _in_range(state: AirAssaultState, soldier: Soldier, enemies: list[Enemy]) -> list[Enemy]:
    """AA-14: soldiers have a range, as weapons do. Our own figures make it 0."""
    squad = soldier.type
    if not squad.max_range:
        return [enemy for enemy in enemies if enemy.hex == soldier.hex]
    return [enemy for enemy in enemies if squad.min_range <= distance(soldier.hex, enemy.hex) <= squad.max_range]


def _why_not_shoot(state: AirAssaultState, soldier: Soldier, enemy: Enemy) -> Refusal | None:
    """Soldiers may attack any enemy, guard or not (AA-18). Beyond their hex, cover and ridges count (AA-28)."""
    if enemy.hex != soldier.hex:
        if enemy.cover:
            return shots.IN_COVER
        if not clear_at_low(state.ridges, soldier.hex, enemy.hex):
            return Refusal(f"A ridge hides hex {enemy.hex} from the ground.", "T-32")
    return shots.why_immune(soldier.type, enemy.type)


@immutable
class SoldiersAttack(SquadronQuestion):
    """AA-28, and the attack on an Eliminate objective (AA-21)."""

    rule = "AA-28"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return "Your soldiers attack, one at a time."

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        enemies = state.active
        for soldier in state.deployed:
            yield from (f"shoot {soldier.id} {enemy.id}" for enemy in _in_range(state, soldier, enemies))
            if soldier.hex == state.mission.objective_hex and not state.mission.secured:
                yield f"shoot {soldier.id} {OBJECTIVE}"
        yield "end"

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        if words[0] == "end":
            return None
        soldier = state.soldiers[words[1]]
        if soldier.attacked == state.mission.turn:
            return Refusal("Those soldiers have attacked this turn.", "AA-28")
        if words[2] != OBJECTIVE:
            return _why_not_shoot(state, soldier, state.enemies[words[2]])
        if not (state.card and state.card.goal == "eliminate"):
            return Refusal("Only an Eliminate objective is attacked.", "AA-21")
        return None if objective_is_open(state) else Refusal("Destroy every other enemy in the hex first.", "AA-16")

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        if words[0] == "shoot":
            state.push(SoldierRoll(words[1], words[2]), SoldiersStep())


@immutable
class SoldierRoll(Chance[AirAssaultState]):
    soldier: str
    victim: str

    def roll(self, state: AirAssaultState) -> Roll:
        return soldier_shot(state, state.soldiers[self.soldier], self.victim).throw.dice_to_roll

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        soldier = state.soldiers[self.soldier]
        shot = soldier_shot(state, soldier, self.victim)
        destroyed = shot.throw.after(rolled.tally).destroyed
        state.put(soldier.but(attacked=state.mission.turn))
        facts = shot_facts(state, shot, self.victim, state.enemies.get(self.victim, soldier).hex, destroyed)
        state.log("firefight", "AA-28", rolled.faces, soldier=soldier.id, **facts)
        if destroyed and self.victim == OBJECTIVE:
            _secure(state)
        elif destroyed:
            state.put(state.enemies[self.victim].but(destroyed=True))


def waiting_in(state: AirAssaultState, hex_: int) -> list[str]:
    """Who could be picked up there."""
    mission = state.mission
    prize = mission.objective_hex == hex_ and mission.secured and not mission.carrier
    return [OBJECTIVE] * prize + [soldier.id for soldier in state.deployed if soldier.hex == hex_]


def needs_room(state: AirAssaultState, aircraft: Aircraft) -> bool:
    """Whether its ordnance is all that keeps some of the soldiers in its hex from boarding."""
    squads, bare = [each.type for each in state.deployed if each.hex == aircraft.hex], aircraft.but(load=())
    return landed(aircraft) and any(
        loads.why_not_board(state, aircraft, squad) and not loads.why_not_board(state, bare, squad) for squad in squads
    )


@immutable
class Extract(SquadronQuestion):
    """AA-30, and jettisoning ordnance to make room (AA-25)."""

    rule = "AA-30"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return "Pick up those on the ground now, or leave them for another turn?"

    def candidates(self, state: AirAssaultState) -> Iterator[str]:
        for aircraft in state.on_map if state.mission.secured or state.deployed else ():
            yield from (f"board {aircraft.id} {id_}" for id_ in waiting_in(state, aircraft.hex))
            if aircraft.type.transport:
                yield from (f"discard {aircraft.id} {id_}" for id_ in aircraft.load)
        yield "end"

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        if words[0] == "end":
            return None
        aircraft = state.aircraft[words[1]]
        if words[0] == "discard":
            return None if needs_room(state, aircraft) else Refusal("That would let nobody more board.", "AA-25")
        if not aircraft.type.transport:
            return Refusal("Only an aircraft with Transport extracts.", "AA-25")
        if not landed(aircraft):
            return Refusal("It must already be hovering at Low.", "AA-30")
        return None if words[2] == OBJECTIVE else loads.why_not_board(state, aircraft, state.soldiers[words[2]].type)

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        if words[0] == "end":
            return
        verb, aircraft, id_ = words
        if verb == "discard":
            loads.drop(state, state.aircraft[aircraft], id_, "AA-25")
        elif id_ == OBJECTIVE:
            state.mission = state.mission.but(carrier=aircraft)
            state.log("extract-objective", "AA-30", aircraft=aircraft, objective=state.mission.target)
        else:
            state.put(state.soldiers[id_].but(aboard=aircraft, hex=0))
            state.log("extract", "AA-30", aircraft=aircraft, soldier=id_)
        state.push(self)
