"""An aircraft's attack: naming its counters, then a target and a roll for each (T-34), and friendly fire."""

from counterfire.engine import Action, Chance, Json, Odds, Refusal, Roll, Rolled, immutable
from counterfire.gamebase.question import NOT_NOW, Words
from counterfire.gamebase.wording import tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import distance
from counterfire.games.air_assault.rules import shots
from counterfire.games.air_assault.rules.hits import fail_assault
from counterfire.games.air_assault.rules.question import SquadronQuestion
from counterfire.games.air_assault.rules.shots import Shot
from counterfire.games.air_assault.state import OBJECTIVE, AirAssaultState, Aircraft, Enemy, without
from counterfire.games.air_assault.values import Weapon

_UNARMED = Refusal("It has nothing to fire.", "T-34")


def why_not_aim(state: AirAssaultState, aircraft: Aircraft, hex_: int) -> Refusal | None:
    if refusal := shots.why_silent(state, aircraft):
        return refusal
    reasons = []
    for weapon in shots.weapons(state, aircraft).values():
        if refusal := shots.why_out_of_reach(state, aircraft, weapon, hex_):
            reasons.append(refusal)
            continue
        for enemy in state.enemies.values():
            if enemy.hex == hex_ and not enemy.destroyed:
                if not (refusal := shots.why_safe(aircraft, weapon, enemy)):
                    return None
                reasons.append(refusal)
    # Range is the least helpful reason, so any other is given first.
    for refusal in reasons:
        if refusal.rule != "T-23":
            return refusal
    return reasons[0] if reasons else _UNARMED


def friends_in(state: AirAssaultState, hex_: int) -> list[str]:
    """AA-35: the objective is safe once it is aboard."""
    mission = state.mission
    exposed = mission.objective_hex == hex_ and not mission.carrier
    return [soldier.id for soldier in state.deployed if soldier.hex == hex_] + [OBJECTIVE] * exposed


@immutable
class Declare(SquadronQuestion):
    aircraft: str
    hex: int
    counters: tuple[str, ...] = ()
    drafting = True
    rule = "T-34"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        aircraft = state.aircraft[self.aircraft]
        if named := tally(state.weapon(aircraft, id_).name for id_ in self.counters):
            more = self.choices(state, seat) != ["fire"]
            return f"Attack hex {self.hex} with {named}{'. Add more, or fire.' if more else '?'}"
        return f"{names.crewed(state.values, aircraft.id, aircraft.pilot)} attacks hex {self.hex}. With what?"

    def candidates(self, state: AirAssaultState) -> list[str]:
        return [*[f"add {id_}" for id_ in shots.armament(state, state.aircraft[self.aircraft])], "fire"]

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        if words[0] == "fire":
            return None if self.counters else Refusal("Name the cannon or a weapon first.", "T-34")
        aircraft = state.aircraft[self.aircraft]
        weapon = state.weapon(aircraft, words[1])
        if (named := self.counters.count(words[1])) and named >= shots.armament(state, aircraft).count(words[1]):
            return Refusal(f"It has no other {weapon.name}.", "T-34")
        if self.counters and state.weapon(aircraft, self.counters[0]).kind != weapon.kind:
            return Refusal("An attack is made with the cannon or with weapons, not both.", "T-34")
        return shots.why_no_target(state, aircraft, weapon, self.hex)

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        if words[0] == "add":
            state.push(self.but(counters=(*self.counters, words[1])))
            return
        aircraft = state.aircraft[self.aircraft]
        for id_ in self.counters:
            if state.weapon(aircraft, id_).kind == "weapon":
                state.put(aircraft := aircraft.but(load=without(aircraft.load, id_)))
        state.push(*(Release(self.aircraft, id_, self.hex) for id_ in self.counters))

    def odds(self, state: AirAssaultState) -> list[Odds]:
        return [odds for id_ in dict.fromkeys(self.counters) for odds in _odds(state, self.aircraft, id_, self.hex)]


def fair_game(state: AirAssaultState, aircraft: Aircraft, weapon: Weapon, hex_: int) -> list[Enemy]:
    """The targets whose odds are shown. Guards are left out if the weapon can spare them and has others (AA-17)."""
    targets = shots.targets(state, aircraft, weapon, hex_)
    return [enemy for enemy in targets if weapon.hex_attack or not enemy.guard] or targets


def _odds(state: AirAssaultState, aircraft_id: str, weapon_id: str, hex_: int) -> list[Odds]:
    aircraft = state.aircraft[aircraft_id]
    weapon = state.weapon(aircraft, weapon_id)
    found = [
        shots.aircraft_shot(state, aircraft, weapon, enemy).odds(f"{weapon.name} at {enemy.type.name}")
        for enemy in fair_game(state, aircraft, weapon, hex_)
    ]
    if weapon.hex_attack and friends_in(state, hex_):
        found.append(_at_friend(state, aircraft, weapon_id, hex_).odds(f"{weapon.name} at each friend"))
    return list({odds.title: odds for odds in found}.values())


def _at_friend(state: AirAssaultState, aircraft: Aircraft, weapon_id: str, hex_: int) -> Shot:
    weapon = state.weapon(aircraft, weapon_id)
    return shots.at_friend(weapon, shots.firer_modifiers(state, aircraft, weapon, distance(aircraft.hex, hex_)))


@immutable
class Release(Action[AirAssaultState]):
    """One named counter. It is spent even if nothing is left for it."""

    aircraft: str
    weapon: str
    hex: int

    def run(self, state: AirAssaultState) -> None:
        aircraft = state.aircraft[self.aircraft]
        weapon = state.weapon(aircraft, self.weapon)
        enemies = shots.targets(state, aircraft, weapon, self.hex)
        if weapon.hex_attack:
            state.push(
                *(_roll_at(state, aircraft, self.weapon, enemy) for enemy in enemies if enemy.hex == self.hex),
                *(
                    AttackRoll(
                        aircraft.id, self.weapon, id_, self.hex, _at_friend(state, aircraft, self.weapon, self.hex)
                    )
                    for id_ in friends_in(state, self.hex)
                ),
            )
        elif enemies:
            state.push(ChooseTarget(self.aircraft, self.weapon, self.hex))
        else:
            state.log("wasted", "T-34", aircraft=self.aircraft, name=weapon.name)


@immutable
class ChooseTarget(SquadronQuestion):
    aircraft: str
    weapon: str
    hex: int
    closed = False
    rule = "T-34"

    def prompt(self, state: AirAssaultState, seat: str) -> str:
        return f"Choose a target for the next {state.weapon(state.aircraft[self.aircraft], self.weapon).name}."

    def enemies(self, state: AirAssaultState) -> list[Enemy]:
        aircraft = state.aircraft[self.aircraft]
        return shots.targets(state, aircraft, state.weapon(aircraft, self.weapon), self.hex)

    def candidates(self, state: AirAssaultState) -> list[str]:
        return [*(f"target {enemy.id}" for enemy in shots.distinct(self.enemies(state))), "hold"]

    def why_not(self, state: AirAssaultState, words: Words) -> Refusal | None:
        """Any of several like units may be named, though only one is listed."""
        enemies = self.enemies(state)
        # Nobody is forced to fail an air assault with a counter that is left over.
        if any(words == ["target", enemy.id] or (words == ["hold"] and enemy.guard) for enemy in enemies):
            return None
        return NOT_NOW

    def carry_out(self, state: AirAssaultState, words: Words) -> None:
        aircraft = state.aircraft[self.aircraft]
        if words[0] == "hold":
            state.log("wasted", "T-34", aircraft=self.aircraft, name=state.weapon(aircraft, self.weapon).name)
        else:
            state.push(_roll_at(state, aircraft, self.weapon, state.enemies[words[1]]))

    def odds(self, state: AirAssaultState) -> list[Odds]:
        return _odds(state, self.aircraft, self.weapon, self.hex)


@immutable
class AttackRoll(Chance[AirAssaultState]):
    aircraft: str
    weapon: str
    victim: str
    hex: int
    shot: Shot

    def roll(self, state: AirAssaultState) -> Roll:
        return self.shot.throw.dice_to_roll

    def resolve(self, state: AirAssaultState, rolled: Rolled) -> None:
        aircraft = state.aircraft[self.aircraft]
        weapon, friend = state.weapon(aircraft, self.weapon), self.victim not in state.enemies
        destroyed = self.shot.throw.after(rolled.tally).destroyed
        facts = shot_facts(state, self.shot, self.victim, self.hex, destroyed)
        at = (aircraft.hex, aircraft.place)
        rule = "AA-35" if friend else "T-35"
        state.log("attack", rule, rolled.faces, aircraft=aircraft.id, name=weapon.name, at=at, **facts)
        if destroyed:
            (lose_friend if friend else _destroy)(state, self.victim)
        spent = weapon.kind == "weapon" and not weapon.hex_attack
        if spent and weapon.kept_on and max(rolled.faces) + self.shot.bonus >= weapon.kept_on:
            state.put(aircraft.but(load=(*aircraft.load, self.weapon)))
            state.log("kept", "T-37", weapon=self.weapon)


def _roll_at(state: AirAssaultState, aircraft: Aircraft, weapon_id: str, enemy: Enemy) -> AttackRoll:
    shot = shots.aircraft_shot(state, aircraft, state.weapon(aircraft, weapon_id), enemy)
    return AttackRoll(aircraft.id, weapon_id, enemy.id, enemy.hex, shot)


def shot_facts(state: AirAssaultState, shot: Shot, victim: str, hex_: int, destroyed: bool | None) -> Json:
    whom = "enemy" if victim in state.enemies else "soldier" if victim in state.soldiers else "objective"
    return {
        whom: state.mission.target if victim == OBJECTIVE else victim,
        "hex": hex_,
        "number": shot.number,
        "modifiers": [list(modifier) for modifier in shot.modifiers],
        "destroyed": destroyed,
    }


def _destroy(state: AirAssaultState, enemy_id: str) -> None:
    """An aircraft fails the mission if it destroys a guard (AA-17), but not any other enemy (AA-18)."""
    enemy = state.enemies[enemy_id]
    state.put(enemy.but(destroyed=True))
    if enemy.guard:
        fail_assault(state, "AA-17")


def lose_friend(state: AirAssaultState, victim: str) -> None:
    """AA-35, AA-36."""
    if victim == OBJECTIVE:
        fail_assault(state, "AA-35")
        state.mission = state.mission.but(objective_hex=0)
        return
    del state.soldiers[victim]
    state.vp -= 1
    state.log("friendly-fire", "AA-36", soldier=victim)
