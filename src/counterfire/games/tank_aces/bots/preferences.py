"""What the bot picks from a menu: the first of its preferences that is on offer and suits the position."""

from collections.abc import Callable

from counterfire.games.tank_aces.bots import support
from counterfire.games.tank_aces.bots.judgement import Situation, harm
from counterfire.games.tank_aces.bots.places import gain_from_extra_move
from counterfire.games.tank_aces.rules import assault, command, guns
from counterfire.games.tank_aces.rules.missions.finale import victory_points
from counterfire.games.tank_aces.rules.questions import END, Menu
from counterfire.games.tank_aces.setting import OPPOSITE
from counterfire.games.tank_aces.state import ACE, ASSAULT, BRIDGE, DUG_IN, LEADER, SCREENED, SHOOTING, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH

POOR_EDGES = ("field-manuals", "letters-from-home")
"""They seldom decide a tank's fate."""
_BOGGING = 0.1
"""What a bogged tank loses, besides this turn's shot."""


def pick(battle: Battle, menu: Menu) -> str:
    """Only the options that it would take are tested, which is quicker than listing every legal one."""
    by_verb: dict[str, list[list[str]]] = {}
    for words in map(str.split, menu.candidates(battle)):
        by_verb.setdefault(words[0], []).append(words)
    for verb, condition in _PREFERENCES.items():
        for words in sorted(by_verb.get(verb, ()), key=lambda words: _rank(battle, words)):
            if "all" not in words and not menu.why_not(battle, words) and _suits(battle, menu.seat, words, condition):
                return " ".join(words)
    return ""


def _rank(battle: Battle, words: list[str]) -> int:
    """Commanders move first, for their platoons to follow. Smoke is fired first, then the ace, who ambushes last."""
    marks = team.marks if (team := battle.teams.get(words[-1])) else frozenset()
    if words[0] == "fire" and team and support.smoke_target(battle, team):
        return -1
    return ACE in marks if words[0] == "hold" else (LEADER if words[0] == "move" else ACE) not in marks


def _suits(battle: Battle, seat: str, words: list[str], condition: "Condition | None") -> bool:
    if words[0] in ("trade", "exchange"):
        return words[1] in POOR_EDGES
    if words[0] == "extend":
        points, side = victory_points(battle), battle.setting.side_of(seat)
        return points[side] <= points[OPPOSITE[side]]
    team = battle.teams.get(words[-1]) or battle.ace(seat)
    return not (condition and team) or condition(battle, team)


def _enemies(battle: Battle, team: Team) -> list[Team]:
    return battle.enemies(team.unit.side)


def _has_prey(battle: Battle, team: Team) -> bool:
    """An ambush is sprung once an enemy is well within range of its area."""
    if team.where == SCREENED:
        return support.has_prey(battle, team)
    reach = battle.setting.values.best_weapon(team.unit.type).range * INCH // 2
    areas = [plane.box_round((area[:2], area[2:]), reach) for area in battle.areas[team.unit.seat]]
    hulls = [enemy.hull.box for enemy in _enemies(battle, team)]
    return battle.played > 1 and any(plane.box_holds(area, hull) for area in areas for hull in hulls)


def _needs_a_bridge(battle: Battle, team: Team) -> bool:
    """One bridge is enough, and the ace never carries it."""
    gap = any(feature.terrain.bridgeable for feature in (*battle.setting.ground.features, *battle.built))
    carried = any(BRIDGE in own.marks for own in battle.teams.values() if own.unit.seat == team.unit.seat)
    return gap and not carried and not team.ace


def _needs_its_gun(battle: Battle, team: Team) -> bool:
    moved = guns.has_moved(battle, team)
    return battle.step == SHOOTING and any(harm(battle, team, enemy, moved) for enemy in _enemies(battle, team))


def _is_in_position(battle: Battle, team: Team) -> bool:
    situation = Situation(battle, team, False)
    slack = 0 if battle.setting.own_mission else situation.close_enough
    return team.unit.type.kind == "gun" or situation.short(team.at) <= slack


def _is_free_to_move(battle: Battle, team: Team) -> bool:
    stays_dug_in = DUG_IN in team.marks and not _is_wanted_elsewhere(battle, team)
    return battle.step == ASSAULT or not (stays_dug_in or support.is_ranging(battle, team))


def _is_wanted_elsewhere(battle: Battle, team: Team) -> bool:
    if not battle.setting.own_mission or team.unit.type.kind != "infantry":
        return False
    situation = Situation(battle, team, False)
    return all(situation.short(mate.at) for mate in command.platoon(battle, team))


def _is_worth_a_shot(battle: Battle, team: Team) -> bool:
    """Troops stay Gone to Ground unless they can do harm. A halted tank holds its fire, to assault infantry instead."""
    enemies = _enemies(battle, team)
    if not team.tank:
        return any(harm(battle, team, enemy, False) for enemy in enemies)
    if not battle.setting.platoons or guns.has_moved(battle, team) or assault.why_no_assault(battle, team):
        return True
    return any(enemy.tank and harm(battle, team, enemy, False) for enemy in enemies)


def _is_worth_the_engine(battle: Battle, team: Team) -> bool:
    shot = max((harm(battle, team, enemy, True) for enemy in _enemies(battle, team)), default=0)
    return gain_from_extra_move(battle, team) > _BOGGING + shot


def _would_gain_by_moving(battle: Battle, team: Team) -> bool:
    return gain_from_extra_move(battle, team) > 0.02


Condition = Callable[[Battle, Team], bool]

_PREFERENCES: dict[str, Condition | None] = {
    **dict.fromkeys(("swap", "exchange", "trade", "pull", "hold", "fog", "minefield", "lay", "extend")),
    "ambush": _has_prey,
    "mount": _needs_a_bridge,
    "discard": _needs_its_gun,
    "dig": _is_in_position,
    "move": _is_free_to_move,
    "punch": _is_worth_the_engine,
    "fire": _is_worth_a_shot,
    "bombard": None,
    "relocate": _would_gain_by_moving,
    "assault": None,
    "storm": _would_gain_by_moving,
    "counterattack": None,
    END: None,
}
"""The verbs in order of preference. A condition is put to the team that the choice names, or else to the ace."""
