"""An aircraft's attack: naming its counters, then a target and a roll for each (T-34), and friendly fire."""

from collections.abc import Iterator

from counterfire.engine import Action, Chance, Json, Odds, Refusal, Roll, Rolled, immutable
from counterfire.games.air_assault import names
from counterfire.games.air_assault.field import attack_angle, distance
from counterfire.games.air_assault.rules import shots
from counterfire.games.air_assault.rules.hits import fail_assault
from counterfire.games.air_assault.rules.question import Question
from counterfire.games.air_assault.rules.shots import Shot
from counterfire.games.air_assault.state import OBJECTIVE, Aircraft, Enemy, Tour, without


def why_not_aim(tour: Tour, aircraft: Aircraft, hex_: int) -> Refusal | None:
    refusal = shots.why_silent(tour, aircraft)
    if refusal:
        return refusal
    there = [enemy for enemy in tour.active if enemy.hex == hex_]
    reasons = []
    for id_ in dict.fromkeys(shots.armament(tour, aircraft)):
        weapon = tour.weapon(aircraft, id_)
        if refusal := shots.why_out_of_reach(tour, aircraft, weapon, hex_):
            reasons.append(refusal)
            continue
        for enemy in there:
            if not (refusal := shots.why_not_target(tour, aircraft, weapon, enemy)):
                return None
            reasons.append(refusal)
    # Range is the dullest reason, so any other is given first.
    return min(reasons, key=lambda reason: reason.rule == "T-23", default=Refusal("It has nothing to fire.", "T-34"))


def hexes_to_aim_at(tour: Tour, aircraft: Aircraft) -> list[int]:
    """Those that `why_not_aim` allows."""
    if shots.why_silent(tour, aircraft):
        return []
    angle, found = attack_angle(aircraft.hex, aircraft.place), set()
    enemies = [(enemy, distance(aircraft.hex, enemy.hex), enemy.hex in angle) for enemy in tour.active]
    for id_ in dict.fromkeys(shots.armament(tour, aircraft)):
        weapon = tour.weapon(aircraft, id_)
        # Most fail one of these tests, which spares wording a refusal for each.
        for enemy, range_, ahead in () if weapon.altitude == ("low" if aircraft.high else "high") else enemies:
            if (
                (ahead or weapon.independent)
                and weapon.min_range <= range_ <= weapon.max_range
                and enemy.hex not in found
                and not shots.why_not_target(tour, aircraft, weapon, enemy)
            ):
                found.add(enemy.hex)
    return sorted(found)


def friends_in(tour: Tour, hex_: int) -> list[str]:
    """AA-35: the objective is safe once it is aboard."""
    mission = tour.mission
    exposed = mission.objective_hex == hex_ and not mission.carrier
    return [soldier.id for soldier in tour.deployed if soldier.hex == hex_] + [OBJECTIVE] * exposed


@immutable
class Declare(Question):
    aircraft: str
    hex: int
    counters: tuple[str, ...] = ()
    drafting = True
    rule = "T-34"

    def ask(self, tour: Tour) -> str:
        aircraft = tour.aircraft[self.aircraft]
        if named := ", ".join(tour.weapon(aircraft, id_).name for id_ in self.counters):
            return f"Attack hex {self.hex} with {named}. Add more, or fire."
        return f"{names.aircraft(tour.values, self.aircraft)} attacks hex {self.hex}. With what?"

    def candidates(self, tour: Tour) -> list[str]:
        return [*[f"add {id_}" for id_ in shots.armament(tour, tour.aircraft[self.aircraft])], "fire"]

    def why_not(self, tour: Tour, verb: str, words: list[str]) -> Refusal | None:
        if verb == "fire":
            return None if self.counters else Refusal("Name the cannon or a weapon first.", "T-34")
        aircraft = tour.aircraft[self.aircraft]
        weapon = tour.weapon(aircraft, words[0])
        if (named := self.counters.count(words[0])) and named >= shots.armament(tour, aircraft).count(words[0]):
            return Refusal(f"It has no other {weapon.name}.", "T-34")
        if self.counters and tour.weapon(aircraft, self.counters[0]).kind != weapon.kind:
            return Refusal("An attack is made with the cannon or with weapons, not both.", "T-34")
        return shots.why_no_target(tour, aircraft, weapon, self.hex)

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        if verb == "add":
            tour.push(self.but(counters=(*self.counters, words[0])))
            return
        aircraft = tour.aircraft[self.aircraft]
        for id_ in self.counters:
            if tour.weapon(aircraft, id_).kind == "weapon":
                tour.put(aircraft := aircraft.but(load=without(aircraft.load, id_)))
        tour.push(*(Release(self.aircraft, id_, self.hex) for id_ in self.counters))

    def odds(self, tour: Tour) -> list[Odds]:
        return [odds for id_ in dict.fromkeys(self.counters) for odds in _odds(tour, self.aircraft, id_, self.hex)]


def _odds(tour: Tour, aircraft_id: str, weapon_id: str, hex_: int) -> list[Odds]:
    aircraft = tour.aircraft[aircraft_id]
    weapon = tour.weapon(aircraft, weapon_id)
    found = [
        shots.aircraft_shot(tour, aircraft, weapon, enemy).odds(f"{weapon.name} at {tour.unit(enemy).name}")
        for enemy in shots.targets(tour, aircraft, weapon, hex_)
    ]
    if weapon.hex_attack and friends_in(tour, hex_):
        found.append(_at_friend(tour, aircraft, weapon_id, hex_).odds(f"{weapon.name} at each friend"))
    return list({odds.title: odds for odds in found}.values())


def _at_friend(tour: Tour, aircraft: Aircraft, weapon_id: str, hex_: int) -> Shot:
    weapon = tour.weapon(aircraft, weapon_id)
    return shots.at_friend(weapon, shots.firer_modifiers(tour, aircraft, weapon, distance(aircraft.hex, hex_)))


@immutable
class Release(Action[Tour]):
    """One named counter. It is spent even if nothing is left for it."""

    aircraft: str
    weapon: str
    hex: int

    def run(self, tour: Tour) -> None:
        aircraft = tour.aircraft[self.aircraft]
        weapon = tour.weapon(aircraft, self.weapon)
        enemies = shots.targets(tour, aircraft, weapon, self.hex)
        if weapon.hex_attack:
            tour.push(
                *(_roll_at(tour, aircraft, self.weapon, enemy) for enemy in enemies if enemy.hex == self.hex),
                *(
                    AttackRoll(
                        aircraft.id, self.weapon, id_, self.hex, _at_friend(tour, aircraft, self.weapon, self.hex)
                    )
                    for id_ in friends_in(tour, self.hex)
                ),
            )
        elif enemies:
            tour.push(ChooseTarget(self.aircraft, self.weapon, self.hex))
        else:
            tour.log("wasted", "T-34", aircraft=self.aircraft, name=weapon.name)


@immutable
class ChooseTarget(Question):
    aircraft: str
    weapon: str
    hex: int
    rule = "T-34"

    def ask(self, tour: Tour) -> str:
        return f"Choose a target for the {tour.weapon(tour.aircraft[self.aircraft], self.weapon).name}."

    def enemies(self, tour: Tour) -> list[Enemy]:
        aircraft = tour.aircraft[self.aircraft]
        return shots.targets(tour, aircraft, tour.weapon(aircraft, self.weapon), self.hex)

    def candidates(self, tour: Tour) -> Iterator[str]:
        enemies = self.enemies(tour)
        yield from (f"target {enemy.id}" for enemy in shots.distinct(enemies))
        # Nobody is forced to fail an air assault with a counter that is left over.
        if any(enemy.guard for enemy in enemies):
            yield "hold"

    def unlisted(self, tour: Tour, choice: str) -> bool:
        return any(choice == f"target {enemy.id}" for enemy in self.enemies(tour))

    def act(self, tour: Tour, verb: str, words: list[str]) -> None:
        aircraft = tour.aircraft[self.aircraft]
        if verb == "hold":
            tour.log("wasted", "T-34", aircraft=self.aircraft, name=tour.weapon(aircraft, self.weapon).name)
        else:
            tour.push(_roll_at(tour, aircraft, self.weapon, tour.enemies[words[0]]))

    def odds(self, tour: Tour) -> list[Odds]:
        return _odds(tour, self.aircraft, self.weapon, self.hex)


@immutable
class AttackRoll(Chance[Tour]):
    aircraft: str
    weapon: str
    victim: str
    hex: int
    shot: Shot

    def roll(self, tour: Tour) -> Roll:
        return self.shot.throw.dice_to_roll

    def resolve(self, tour: Tour, rolled: Rolled) -> None:
        aircraft = tour.aircraft[self.aircraft]
        weapon, friend = tour.weapon(aircraft, self.weapon), self.victim not in tour.enemies
        destroyed = self.shot.throw.after(rolled.tally).destroyed
        facts = shot_facts(tour, self.shot, self.victim, self.hex, destroyed)
        at = (aircraft.hex, aircraft.place)
        rule = "AA-35" if friend else "T-35"
        tour.log("attack", rule, rolled.faces, aircraft=aircraft.id, name=weapon.name, at=at, **facts)
        if destroyed:
            (_lose_friend if friend else _destroy)(tour, self.victim)
        spent = weapon.kind == "weapon" and not weapon.hex_attack
        if spent and weapon.kept_on and max(rolled.faces) + self.shot.bonus >= weapon.kept_on:
            tour.put(aircraft.but(load=(*aircraft.load, self.weapon)))
            tour.log("kept", "T-37", weapon=self.weapon)


def _roll_at(tour: Tour, aircraft: Aircraft, weapon_id: str, enemy: Enemy) -> AttackRoll:
    shot = shots.aircraft_shot(tour, aircraft, tour.weapon(aircraft, weapon_id), enemy)
    return AttackRoll(aircraft.id, weapon_id, enemy.id, enemy.hex, shot)


def shot_facts(tour: Tour, shot: Shot, victim: str, hex_: int, destroyed: bool | None) -> Json:
    whom = "enemy" if victim in tour.enemies else "soldier" if victim in tour.soldiers else "objective"
    return {
        whom: tour.mission.target if victim == OBJECTIVE else victim,
        "hex": hex_,
        "number": shot.number,
        "modifiers": [list(modifier) for modifier in shot.modifiers],
        "destroyed": destroyed,
    }


def _destroy(tour: Tour, enemy_id: str) -> None:
    """An aircraft fails the mission if it destroys a guard (AA-17), but not any other enemy (AA-18)."""
    enemy = tour.enemies[enemy_id]
    tour.put(enemy.but(destroyed=True))
    if enemy.guard:
        fail_assault(tour, "AA-17")


def _lose_friend(tour: Tour, victim: str) -> None:
    """AA-35, AA-36."""
    if victim == OBJECTIVE:
        fail_assault(tour, "AA-35")
        tour.mission = tour.mission.but(objective_hex=0)
        return
    del tour.soldiers[victim]
    tour.vp -= 1
    tour.log("friendly-fire", "AA-36", soldier=victim)
