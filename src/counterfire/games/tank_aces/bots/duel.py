"""The exchange of fire between two forces of tanks, as one team's order would change it. Worth is counted in tanks."""

from counterfire.gamebase.bots.adviser import Prospects
from counterfire.gamebase.bots.exchange import Exchange, Shots, Stance
from counterfire.games.tank_aces.bots.judgement import Situation, harm
from counterfire.games.tank_aces.rules import movement
from counterfire.games.tank_aces.rules.guns import has_moved
from counterfire.games.tank_aces.rules.missions.scrapyard import experience_lead
from counterfire.games.tank_aces.rules.paces import NORMAL
from counterfire.games.tank_aces.state import ASSAULT, BAILED, FIRED, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH

CAUTION = 1.0
FORESIGHT = 0.12
WARINESS = 0.1
ON_THE_MOVE = 0.8
"""The chance that an enemy finds a shot that it must move for."""
URGE = 0.5
"""The share of `regular`'s haste that it keeps in Scrapyard, where there is no ground to take."""
ACE = 1.35
LEADING = 0.15
"""How much more careful each point of lead in experience makes it, as the end draws near."""
_NEAREST = 7
_APPROACHES = (0, -50, 50, -100, 100)


def worth(team: Team) -> float:
    return ACE if team.ace else 1 if team.tank else 0.4


class Duel:
    def __init__(self, battle: Battle, team: Team) -> None:
        self.battle, self.team = battle, team
        friends, self.enemies = (
            sorted(teams, key=lambda other: plane.distance(other.at, team.at))[:_NEAREST]
            for teams in (battle.friends(team.unit.side), battle.enemies(team.unit.side))
        )
        self.approaches = {enemy.id: self._approaches(enemy, friends) for enemy in self.enemies}
        self.situation = Situation(battle, team, may_shoot=False)
        self.urge, caution = self.situation.urge, CAUTION
        if battle.setting.scenario.mission == "scrapyard":
            lead = experience_lead(battle, team.unit.seat)
            caution *= (1 + LEADING * min(1, battle.turn / 7) ** 2) ** lead
            self.urge *= URGE if lead > 0 or battle.turn < 4 else 1
        worths = {each.id: worth(each) for each in (*friends, *self.enemies)}
        self.exchange = Exchange(worths, caution, FORESIGHT, WARINESS)
        self.exchange.stances = {friend.id: self._stance(friend, False, True) for friend in friends}

    def glance(self, there: Team) -> Prospects:
        return self.exchange.with_stance(there.id, self._stance(there, True, False))

    def standing(self, there: Team, moved: bool) -> Prospects:
        return self.exchange.with_stance(there.id, self._stance(there, moved, True))

    def firing_at(self, target: Team) -> Prospects:
        stance = self.exchange.stances[self.team.id]
        shot = {name: share for name, share in stance.shots.items() if name == target.id}
        return self.exchange.with_stance(self.team.id, stance._replace(shots=shot))

    def _stance(self, team: Team, moved: bool, thorough: bool) -> Stance:
        battle = self.battle
        halted = self._shots(team, False)
        may_shoot = team.operational and FIRED not in team.marks and battle.step != ASSAULT
        shots = {} if not may_shoot else self._shots(team, True, halted) if moved or has_moved(battle, team) else halted
        drawn = {enemy.id: share for enemy in self.enemies if (share := self._fire_of(enemy, team, thorough))}
        short = self.situation.short(team.at)
        ground = -self.urge * (short / INCH + 5 * (short > 0)) if team.id == self.team.id else 0
        return Stance(shots, drawn, halted, ground)

    def _shots(self, team: Team, moved: bool, among: Shots | None = None) -> Shots:
        enemies = (enemy for enemy in self.enemies if among is None or enemy.id in among)
        return {enemy.id: share for enemy in enemies if (share := harm(self.battle, team, enemy, moved))}

    def _fire_of(self, enemy: Team, team: Team, thorough: bool) -> float:
        best = harm(self.battle, enemy, team, False)
        for moved in self.approaches[enemy.id] if thorough else ():
            best = max(best, ON_THE_MOVE * harm(self.battle, moved, team, True))
        return best * (1 if enemy.operational else 0.5 if BAILED in enemy.marks else 0.6)

    def _approaches(self, enemy: Team, friends: list[Team]) -> list[Team]:
        """A few places to which it might move before it fires."""
        if not enemy.tank:
            return []
        nearest = min(friends, key=lambda friend: plane.distance(friend.at, enemy.at))
        heading, far = plane.bearing(enemy.at, nearest.at), movement.allowance(self.battle, enemy, NORMAL)
        places = (plane.step(enemy.at, heading + turn, 0.8 * far) for turn in _APPROACHES)
        return [
            enemy.standing(at, heading) for at in places if plane.box_holds(self.battle.setting.ground.box, (*at, *at))
        ]
