"""Who has which of a mission's objectives, and who has won by them (F-56, F-100)."""

from counterfire.games.tank_aces.plan import Aim
from counterfire.games.tank_aces.rules.markers import takers
from counterfire.games.tank_aces.setting import OPPOSITE, SIDES
from counterfire.games.tank_aces.state import OBJECTIVE, Battle, Marker


def on_table(battle: Battle) -> list[tuple[Marker, Aim]]:
    """Each objective's marker, with what the mission says of it."""
    markers, plan = (marker for marker in battle.markers if marker.kind == OBJECTIVE), battle.setting.plan
    return list(zip(markers, plan.aims if plan else (), strict=False))


def to_take(battle: Battle, side: str) -> list[tuple[Marker, Aim]]:
    return [(marker, aim) for marker, aim in on_table(battle) if marker.owner != side]


def taken(battle: Battle, side: str) -> list[Aim]:
    """Those that would count for the side if they were looked at now."""
    due = ((marker, aim) for marker, aim in to_take(battle, side) if battle.turn >= aim.from_turn)
    return [aim for marker, aim in due if takers(battle, marker, side)]


def needed(battle: Battle, side: str) -> int:
    return battle.setting.stated.orders(battle.role_of(side)).objectives_needed


def has_enough(battle: Battle, side: str) -> bool:
    return len(taken(battle, side)) >= needed(battle, side)


def side_that_time_favours(battle: Battle) -> str:
    """The side that the mission names as the winner at the turn limit, if it names one."""
    sides = {"attacker-wins": battle.attacker, "defender-wins": OPPOSITE[battle.attacker]}
    return sides.get(battle.setting.stated.at_turn_limit, "")


def winner_at_the_limit(battle: Battle) -> str:
    """Who would win if time were up now. It is empty for a draw."""
    if favoured := side_that_time_favours(battle):
        return OPPOSITE[favoured] if has_enough(battle, OPPOSITE[favoured]) else favoured
    (fewer, _), (more, side) = sorted((len(taken(battle, side)), side) for side in SIDES)
    return side if more > fewer and battle.setting.stated.at_turn_limit == "most-objectives" else ""
