"""What one team's fire does to another. Each kind of shot is staged on a bare table, for the rules' odds."""

from dataclasses import replace
from functools import lru_cache

from counterfire.files.schema import Problems
from counterfire.games.tank_aces import set_up
from counterfire.games.tank_aces.ground import survey
from counterfire.games.tank_aces.rules import command, guns
from counterfire.games.tank_aces.rules.checks import chance_to_pass
from counterfire.games.tank_aces.rules.odds import volley_odds
from counterfire.games.tank_aces.rules.sight import CONCEALED
from counterfire.games.tank_aces.scenario import TableFile
from counterfire.games.tank_aces.setting import Setting
from counterfire.games.tank_aces.state import (
    ACE,
    BAILED,
    BOGGED,
    DESTROYED,
    DOUBLED,
    DUG_IN,
    FIRED,
    MOVED,
    PINNED,
    SHOOTING,
    TABLE,
    Battle,
    Smoke,
    Stand,
    Team,
)
from counterfire.space.plane import INCH

IN_SMOKE = 3
"""A way of being seen, beside those of `sight`."""
Shot = tuple[bool, bool, int, bool]
"""Whether the gunner has moved, whether the range is long, how the target is seen, and whether it shows its side."""
Fates = tuple[float, float]
"""The chances of a kill, and of a Bail Out after which the crew stay out for a turn."""

_OF_A_GUNNER = frozenset({ACE, PINNED})
_OF_A_TARGET = frozenset({ACE, BAILED, BOGGED, DOUBLED, DUG_IN, FIRED, MOVED})
_GUNNER_AT = 100 * INCH, 100 * INCH
_LEFT = 0.85
"""The share of its worth that is left to a tank that is bailed out or bogged down."""
_NEAR, _BEYOND = 6 * INCH, 3 * INCH


def recovers(battle: Battle, team: Team) -> float:
    """The chance that a tank which is bogged down, or else bailed out, is back in action in its next turn."""
    if BOGGED in team.marks and BAILED not in team.marks:
        return float(chance_to_pass(command.skill_test(battle, team, "free", "F-13")))
    return float(chance_to_pass(command.motivation_test(battle, team, "remount", "F-34")))


def harm_of(fates: Fates, target: Team, bail: float) -> float:
    """The share of the target's worth that is lost. One that is out of action has lost some already."""
    return fates[0] + bail * fates[1] if target.operational else fates[0] * _LEFT


class Gunnery(dict[Shot, float]):
    """The harm of each kind of shot between two teams, which is worked out when it is first looked up."""

    def __init__(self, battle: Battle, gunner: Team, target: Team, bail: float) -> None:
        self.setting, self.light, self.bail = battle.setting, battle.light, bail
        self.gunner, self.target = as_gunner(gunner), as_target(target)
        self.known = _known(_terms(battle.setting), self.light, _sort(battle, self.gunner), _sort(battle, self.target))

    def __missing__(self, shot: Shot) -> float:
        if shot not in self.known:
            self.known[shot] = self._staged(*shot)
        harm = self[shot] = harm_of(self.known[shot], self.target, self.bail)
        return harm

    def _staged(self, moved: bool, long: bool, seen: int, side: bool) -> Fates:
        stage = _bare_table(self.setting).copy()
        (x, y), far = _GUNNER_AT, stage.length("long-range") + _BEYOND if long else _NEAR
        gunner = self.gunner.but(at=(x, y), sees=2 * far)
        target = self.target.but(at=(x, y - far), facing=0 if side else 180)
        stage.put(gunner.marked(MOVED).but(travelled=far) if moved else gunner, target)
        stage.light, stage.played, stage.step = self.light, 3, SHOOTING
        stage.wrecks = (Stand(target.id, (x, y - far // 2), 0),) if seen == CONCEALED else ()
        stage.smoke = (Smoke("", target.at, INCH),) if seen == IN_SMOKE else ()
        gunner = stage.teams[gunner.id]
        if guns.why_silent(stage, gunner) or not (laid := guns.lay(stage, gunner, [target])):
            return 0, 0
        fates = volley_odds(stage, tuple(laid))
        return float(fates[DESTROYED]), float(fates[BAILED]) * (1 - recovers(stage, target))


def as_gunner(team: Team) -> Team:
    return Team(team.id, team.unit, TABLE, marks=team.marks & _OF_A_GUNNER)


def as_target(team: Team) -> Team:
    marks = team.marks & _OF_A_TARGET
    if team.tank and FIRED in marks and "recce" not in team.unit.type.rules:
        # Either keeps a tank from going to ground, and one kind of shot is quicker to stage than three.
        marks = marks - {FIRED} | {MOVED}
    return Team(team.id, team.unit, TABLE, marks=marks)


def _sort(battle: Battle, team: Team) -> object:
    """Everything about a team that affects a shot, as a key to the cache."""
    unit = team.unit
    return unit.type, unit.rating, unit.role, battle.setting.players[unit.seat].abilities, team.marks


@lru_cache(maxsize=4)
def _terms(setting: Setting) -> str:
    """Everything about a battle that affects a shot, as a key to the cache."""
    values, scrapyard = setting.values, setting.scenario.mission == "scrapyard"
    return repr((scrapyard, setting.platoons, setting.lengths, values.weapons, values.skills, values.motivations))


@lru_cache(maxsize=4096)
def _known(terms: str, light: str, gunner: object, target: object) -> dict[Shot, Fates]:
    """The cache of staged shots, which all duels of the same kind share and fill."""
    return {}


@lru_cache(maxsize=4)
def _bare_table(setting: Setting) -> Battle:
    east, south = _GUNNER_AT
    ground = survey(TableFile(name="Bare"), (0, 0, 2 * east, 2 * south), setting.values, Problems())
    return set_up.opening(replace(setting, ground=ground))
