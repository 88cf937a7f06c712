"""One platoon's fire at another, as a player describes it, set up on a bare table for the rules that play uses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from counterfire.engine import Refusal
from counterfire.games.tank_aces import calculator, forces, set_up
from counterfire.games.tank_aces.rules import guns, volley
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.state import ACE, BAILED, Battle, Team
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType
from counterfire.space.plane import INCH


class Shooters(NamedTuple):
    """Teams of one type that fire alike."""

    type: TeamType
    teams: int
    range: float
    side: bool = False
    marks: tuple[str, ...] = ()


class Targets(NamedTuple):
    type: TeamType
    teams: int
    bailed: int = 0


class TargetPlatoon(NamedTuple):
    targets: Sequence[Targets]
    """The first are those that are aimed at."""
    rating: str = "confident-trained"
    in_cover: bool = False
    marks: tuple[str, ...] = ()


def set_out(values: Values, shooters: Sequence[Shooters], platoon: TargetPlatoon, abilities: Sequence[str]) -> Battle:
    """One team stands for each entry of the shooters. The targets share one spot, so that all are at the same range."""
    tanks = dict.fromkeys("ab", next(iter(values.vehicles)))
    setting = calculator.bare_table(values, tanks, platoon.rating, list(abilities), platoon.in_cover).setting
    listed = [("allies", each.type, each.marks) for each in shooters] + [
        ("axis", each.type, (*platoon.marks, *[BAILED] * (number < each.bailed)))
        for each in platoon.targets
        for number in range(each.teams)
    ]
    teams = []
    for number, (seat, kind, marks) in enumerate(listed):
        player, id_ = setting.players[seat], f"t{number}"
        unit = forces.make_unit(id_, kind, values, player, "us", seat, "combat", platoon.rating, ACE in marks)
        at = (number * INCH, 0) if seat == "allies" else calculator.TARGET_SPOT
        teams.append(Team(id_, replace(unit, name=kind.name), "").standing(at, 0).marked(*marks))
    # Platoons, infantry and Gone to Ground all belong to the missions of campaign turn 3.
    scenario = setting.scenario.model_copy(update={"mission": "free-for-all", "campaign_turn": 3})
    battle = set_up.opening(replace(setting, scenario=scenario, units={team.id: team.unit for team in teams}))
    battle.put(*teams)
    return battle


def take_turns(battle: Battle, shooters: Sequence[Shooters]) -> Iterator[tuple[Shooters, list[Gun] | Refusal]]:
    """Each in turn stands at its range, with none of its friends in the way, and lays its guns or is told why not."""
    x, y = calculator.TARGET_SPOT
    for each, waiting in zip(shooters, battle.friends("allies"), strict=True):
        targets = [team.but(facing=0 if each.side else 180) for team in battle.friends("axis")]
        # The range is between hulls (F-5), so a shorter team stands a little nearer.
        fronts = [team.but(at=(x, y + (targets[0].unit.long - team.unit.long) // 2)) for team in targets]
        apart = round(each.range * INCH) + (waiting.unit.long + targets[0].unit.long) // 2
        team = waiting.standing((x, y + apart), 0)
        # Corners are rounded, which must not put a target that is at the very limit out of range.
        while max(map(team.range_to, fronts)) > round(each.range * INCH):
            team = team.standing((x, team.at[1] - 1), 0)
        battle.put(team, *fronts)
        refusal = guns.why_silent(battle, team) or volley.why_no_shot(battle, team, fronts[0])
        yield each, refusal or guns.lay(battle, team, fronts)
        battle.put(waiting)
