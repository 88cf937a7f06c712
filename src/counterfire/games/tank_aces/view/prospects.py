"""What a team could shoot from a place, and who would see it there."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from counterfire.gamebase.open_table.drawing import path, xy
from counterfire.gamebase.scene import Shape
from counterfire.gamebase.wording import counted, percent
from counterfire.games.tank_aces.rules import command, guns, hits, sight
from counterfire.games.tank_aces.rules.odds import volley_odds
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import DESTROYED, MOVEMENT, STARTING, Battle, Team
from counterfire.space import plane


class Shot(NamedTuple):
    target: Team
    order: Volley
    kills: Fraction
    harms: Fraction

    @property
    def figure(self) -> str:
        return "<1%" if 0 < self.kills <= Fraction(1, 200) else percent(self.kills)


def shots_of(battle: Battle, team: Team, together: bool = False) -> Iterator[Shot]:
    """At each enemy that it could hit, either alone or with all who may join in."""
    mates = command.joined(battle, team)[1:] if together else []
    everyone = Volley(team.unit.seat, (team.id, *(mate.id for mate in mates if not guns.why_silent(battle, mate))))
    for target in everyone.targets(battle):
        laid = everyone.but(target=target.id).guns(battle)
        if team.id in (able := {gun.team for gun in laid}):
            order = everyone.but(target=target.id, teams=tuple(name for name in everyone.teams if name in able))
            fates = volley_odds(battle, laid)
            yield Shot(target, order, fates[DESTROYED], 1 - fates[hits.UNHARMED])


def from_where_they_end(battle: Battle, ends: list[Team]) -> list[Shape]:
    """For the first of some teams, which are given as their order would leave them."""
    after, team = battle.copy(), ends[0]
    after.put(*ends)
    lines = list(_sight_lines(after, team))
    shapes, said = [*lines], f"seen by {counted(len(lines), 'enemy', 'enemies')}" if lines else "unseen"
    # In the dark, how far it sees is rolled only when the shooting begins.
    if battle.step in (STARTING, MOVEMENT) and not battle.dark:
        shots = [] if guns.why_silent(after, team) else list(shots_of(after, team))
        said += f", can shoot at {len(shots)}" if shots else ", no shot"
        shapes += [Shape("ta-chance", text=shot.figure, at=xy(shot.target.at)) for shot in shots]
    return [*shapes, Shape("ta-label tag", text=said, at=xy(team.at))]


def _sight_lines(battle: Battle, team: Team) -> Iterator[Shape]:
    """One from each enemy that has it in sight and range."""
    for enemy in battle.enemies(team.unit.side):
        in_range = guns.in_range(enemy, guns.weapons(battle, enemy)[0], team)
        if in_range and sight.sight(battle, enemy, team) != sight.BLOCKED:
            flank = " ta-flank" if team.armoured and "side" in hits.facings_shown(team, enemy) else ""
            hidden = " ta-concealed" if sight.concealed(battle, enemy, team) else ""
            yield Shape(f"ta-sight{flank}{hidden}", path(_between_hulls(enemy, team)))


def _between_hulls(one: Team, other: Team) -> list[plane.Point]:
    """The line is drawn over the models, so it stops short of both."""
    far = plane.distance(one.at, other.at)
    ends = ((one, other), (other, one))
    return [plane.step(own.at, plane.bearing(own.at, to.at), min(own.unit.radius, far / 3)) for own, to in ends]
