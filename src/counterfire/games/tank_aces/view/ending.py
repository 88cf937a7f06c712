"""What the ending says of each player: his experience, his tanks and his ace."""

from collections.abc import Iterator

from counterfire.engine.resigning import BY_RESIGNATION
from counterfire.gamebase.scene import Fact
from counterfire.gamebase.wording import counted
from counterfire.games.tank_aces.log_text import EARNED_FOR, for_either_side
from counterfire.games.tank_aces.rules.missions import mission, scrapyard
from counterfire.games.tank_aces.state import DESTROYED, Battle


def why_it_ended(_battle: Battle, stored: str) -> str:
    return for_either_side(stored)


def final_facts(battle: Battle, seat: str) -> Iterator[Fact]:
    """One who resigns leaves the field, so the experience that he stood to earn is not given."""
    ours = mission.facts_of(battle, seat)
    if battle.setting.scenario.mission == "scrapyard" and battle.result and battle.result.text != BY_RESIGNATION:
        (rival,) = set(battle.seats) - {seat}
        points = scrapyard.experience_table(battle).earned(ours, mission.facts_of(battle, rival))
        parts = ", ".join(f"{own} for {reason}" for own, reason in zip(points, EARNED_FOR, strict=True) if own)
        total = f"{sum(points)} in all: " * (sum(map(bool, points)) > 1)
        yield Fact("Experience", total + parts or "None")
    if battle.played:
        stopped = sum(team.tank and not team.operational for team in battle.force(seat))
        idle = f", {stopped} Bailed Out or Bogged Down" * bool(stopped)
        yield Fact("Tanks", f"{ours.tanks_left} in action{idle}, {counted(ours.kills, 'kill')}")
        rings = counted(ours.ace_kills, "kill") if ours.ace_kills else "no kills"
        yield Fact("The ace", f"{_fate(battle, seat) if ours.ace_survived else 'Knocked out'}, with {rings}")


def _fate(battle: Battle, seat: str) -> str:
    """Of an ace who lives, though the tank that he began in may be among the losses."""
    first = next((team for team in battle.teams.values() if team.unit.seat == seat and team.unit.starts_as_ace), None)
    if not first or (first.ace and first.where != DESTROYED):
        return "Survived"
    return "Lost his tank, took over another and survived" if first.where == DESTROYED else "Changed tanks and survived"
