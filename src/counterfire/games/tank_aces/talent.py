"""The hooks through which an ace's abilities change the rules. Each ability overrides the few that it needs."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from counterfire.engine import Refusal, Step
    from counterfire.games.tank_aces.rules.checks import Check
    from counterfire.games.tank_aces.rules.guns import Arms
    from counterfire.games.tank_aces.rules.menus import Options
    from counterfire.games.tank_aces.rules.movement import Pace
    from counterfire.games.tank_aces.state import Battle, Team
    from counterfire.space.plane import Point

# Moments before the first turn, in order.
CHOOSING_LIGHT, BEFORE_DEPLOYMENT, IMMEDIATE_AMBUSH, AFTER_DEPLOYMENT, BEFORE_FIRST_TURN = (
    "light", "before", "ambush", "after", "last"
)  # fmt: skip


class Talent:
    rule: ClassVar[str]
    grants: ClassVar[tuple[str, ...]] = ()
    """Special rules that the teams it covers have."""
    paces: ClassVar[tuple[Pace, ...]] = ()
    brings: ClassVar[tuple[str, ...]] = ()
    """Teams that it adds to the force."""

    def covers(self, team: Team) -> bool:
        """Whether the hooks that take a team apply to this one of the ace's force, by its unit or his being in it."""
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
