"""The hooks through which an ace's abilities change the rules. Each ability overrides the few that it needs."""

from typing import ClassVar

from counterfire.engine import Refusal, Step
from counterfire.games.tank_aces.rules.arms import Arms
from counterfire.games.tank_aces.rules.checks import Check
from counterfire.games.tank_aces.rules.paces import Pace
from counterfire.games.tank_aces.rules.questions import Options
from counterfire.games.tank_aces.setting import Player
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.space.plane import Point

# Moments before the first turn, in order.
CHOOSING_LIGHT, BEFORE_DEPLOYMENT, IMMEDIATE_AMBUSH, AFTER_DEPLOYMENT, BEFORE_FIRST_TURN = (
    "light", "before", "ambush", "after", "last"
)  # fmt: skip
BEFORE_ASSAULTS = "assaults"
"""The start of each Assault Step."""

BY_RULE: dict[str, "Ability"] = {}
"""Each subclass that names its `rule` is entered here."""


class Ability:
    rule: ClassVar[str]
    grants: ClassVar[tuple[str, ...]] = ()
    """Special rules that the teams it covers have."""
    paces: ClassVar[tuple[Pace, ...]] = ()
    brings: ClassVar[tuple[str, ...]] = ()
    """Teams that it adds to the force."""

    def __init_subclass__(cls) -> None:
        if "rule" in vars(cls):
            BY_RULE[cls.rule] = cls()

    def covers(self, team: Team) -> bool:
        """Whether the hooks that take a team apply to this one. By default they apply only to the ace's own tank."""
        return team.ace

    def speed(self, battle: Battle) -> int:
        return 0

    def armour(self, team: Team, facing: str) -> int:
        return 0

    def conceals(self, battle: Battle, team: Team) -> bool:
        return False

    def arms(self, battle: Battle, team: Team, arms: Arms) -> Arms:
        return arms

    def check(self, battle: Battle, team: Team, check: Check) -> Check:
        """Change a roll that the team is about to make."""
        return check

    def remount(self, battle: Battle, seat: str, team: Team, check: Check) -> Check:
        """Change the test of any bailed tank on the side of this seat's ace, an ally's too."""
        return check

    def why_silent(self, team: Team) -> Refusal | None:
        return None

    def least_sight(self, battle: Battle) -> int:
        return 0

    def after_move(self, battle: Battle, team: Team, path: tuple[Point, ...]) -> None:
        return

    def after_kill(self, battle: Battle, team: Team) -> None:
        return

    def options(self, battle: Battle, seat: str) -> Options:
        """What more the player may do in the current step."""
        return {}

    def prepare(self, battle: Battle, seat: str, moment: str) -> list[Step[Battle]]:
        return []


def held_by(player: Player) -> list[Ability]:
    return [BY_RULE[rule] for rule in player.abilities]


def abilities_of(battle: Battle, team: Team) -> list[Ability]:
    """Those of its ace's abilities that apply to this team."""
    rules = battle.setting.players[team.unit.seat].abilities
    return [ability for rule in rules if (ability := BY_RULE[rule]).covers(team)] if rules else []


def has_rule(battle: Battle, team: Team, special_rule: str) -> bool:
    """Whether the team has a special rule, by its type or from an ability."""
    return special_rule in team.unit.type.rules or any(special_rule in own.grants for own in abilities_of(battle, team))


def with_abilities(battle: Battle, team: Team, check: Check) -> Check:
    for ability in abilities_of(battle, team):
        check = ability.check(battle, team, check)
    return check


def ability_options(battle: Battle, seat: str) -> Options:
    options: Options = {}
    for rule in battle.setting.players[seat].abilities:
        options |= BY_RULE[rule].options(battle, seat)
    return options
