"""Where the bot deploys in a scenario's own mission: on what it guards, or on the way to what it must take."""

from math import inf
from random import Random

from counterfire.games.tank_aces.bots.judgement import Situation
from counterfire.games.tank_aces.bots.places import facing_the_enemy
from counterfire.games.tank_aces.bots.ways import DEEP
from counterfire.games.tank_aces.rules import routes, sight
from counterfire.games.tank_aces.rules.going import going
from counterfire.games.tank_aces.rules.placing import Placing
from counterfire.games.tank_aces.rules.questions import to_place
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH

_TRIED = 40
_APPROACH = 16 * INCH
_VIEWS = {sight.CONCEALED: 0.05, sight.CLEAR: 0.025, sight.BLOCKED: 0}
"""What it is worth to look on the enemy's approach from cover, or from the open."""
_BAD_GOING = {"mines": 1, DEEP: 1, "obstacle": 0.3}


def deploy(battle: Battle, placing: Placing, luck: Random) -> str:
    team = battle.teams[placing.teams[0]]
    situation = Situation(battle, team.but(at=plane.middle(placing.zone.boxes[0])), may_shoot=True)
    start, goal = int(luck.random() * 500), situation.goal
    ring = (
        plane.step(goal, start + angle, situation.close_enough * share)
        for share in (0.4, 0.9)
        for angle in range(0, 360, 30)
    )
    expected, best, choice = _expected(battle, team, goal), -inf, ""
    for at in (*ring, *placing.zone.scattered(start, _TRIED)):
        if not placing.allows(battle, order := to_place(at)):
            continue
        there, ranks = facing_the_enemy(battle, team, at), placing.but(at=at).formation(battle)
        worth = situation.worth(there, False) + sum(_VIEWS[sight.sight(battle, foe, there)] for foe in expected)
        worth -= sum(_BAD_GOING.get(own.going, 0) for each in ranks for own in going(battle, (each.at,) * 2).crossings)
        best, choice = max((best, choice), (worth, order))
    return choice or placing.choices(battle, placing.seat)[0]


def _expected(battle: Battle, team: Team, goal: plane.Point) -> list[Team]:
    """While no enemy is on the table, it imagines their ace at a few places on the way to the goal."""
    side = team.unit.side
    if battle.enemies(side):
        return []
    foe = next(own for own in battle.teams.values() if own.unit.side != side and own.unit.starts_as_ace)
    heading = plane.bearing(goal, routes.threat(battle, side, goal))
    return [foe.standing(plane.step(goal, heading + turn, _APPROACH), (heading + 180) % 360) for turn in (-35, 0, 35)]
