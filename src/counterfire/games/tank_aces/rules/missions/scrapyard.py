"""Scrapyard, the mission of campaign turns 1 and 2 (TA-B12 to TA-B15)."""

from counterfire.engine import Action, immutable
from counterfire.games.tank_aces.experience import ExperienceTable, standard_experience
from counterfire.games.tank_aces.rules import ability
from counterfire.games.tank_aces.rules.checks import PASS, Check, needing
from counterfire.games.tank_aces.rules.markers import place_edges
from counterfire.games.tank_aces.rules.missions import mission
from counterfire.games.tank_aces.rules.missions.mission import Mission, Steps, UseAbilities, facts_of
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.state import SCREENED, Battle
from counterfire.space.plane import INCH

DEPLOYMENTS = ("corners", "corners", "halves", "halves", "checkerboard", "checkerboard")
"""By the face of the die (TA-B12)."""
GOES_ON = {7: 4, 8: 5, 9: 6}
"""By the attacker's turn, the roll that keeps the battle going. On a later turn it always ends (TA-B14)."""
AIM = "Knock out more tanks than you lose, and keep your ace alive."
VICTORY = {
    "The winner": "has more experience from this battle",
    "More tanks still in action": "2 experience",
    "More kills": "2 experience",
    "Your ace survives": "1 experience, and 1 for playing",
    "The end": "comes by the dice between turns 7 and 10, or when a side has no tank left",
}


class Scrapyard(Mission):
    def prepare(self, battle: Battle) -> Steps:
        return [
            *(place_edges(battle) if battle.setting.tactical_edges else ()),
            RollDeployment(next(iter(battle.setting.players))),
            UseAbilities(ability.CHOOSING_LIGHT),
            UseAbilities(ability.BEFORE_DEPLOYMENT),
            mission.DeployInTurn("TA-B15"),
            mission.BeginBattle("TA-B15"),
        ]

    def open_turn(self, battle: Battle) -> Steps:
        return [FastAndBrutal(battle.setting.seats(battle.side)[0]), LastTank()]


def deployment_areas(battle: Battle, deployment: str) -> mission.Areas:
    """In opposite pairs."""
    areas = mission.halves(battle, 8 * INCH) if deployment == "halves" else mission.quarters(battle)
    if deployment != "checkerboard":
        return areas
    pairs = (("north-west", "south-east"), ("north-east", "south-west"))
    return {f"{one}-and-{other}": areas[one] + areas[other] for one, other in pairs}


@immutable
class RollDeployment(RollStep):
    def check(self, battle: Battle) -> Check:
        return Check("deployment", "TA-B12", DEPLOYMENTS)

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        areas = deployment_areas(battle, results[0])
        battle.push(mission.RollForAttacker("attacker", "TA-B15", areas=tuple(areas.items())))


@immutable
class FastAndBrutal(RollStep):
    def check(self, battle: Battle) -> Check | None:
        due = battle.side == battle.attacker and battle.turn >= min(GOES_ON)
        return Check("goes-on", "TA-B14", needing(GOES_ON.get(battle.turn, 7))) if due else None

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        if PASS not in results:
            _decide(battle)


@immutable
class LastTank(Action[Battle]):
    def run(self, battle: Battle) -> None:
        to_come = battle.force(battle.setting.seats(battle.side)[0], SCREENED)
        if not any(team.tank for team in battle.friends(battle.side)) and not to_come:
            _decide(battle)


def experience_table(battle: Battle) -> ExperienceTable:
    link = battle.setting.link
    return (link and link.experience) or standard_experience()


def _earned(battle: Battle) -> dict[str, list[int]]:
    table, (one, other) = experience_table(battle), (facts_of(battle, seat) for seat in battle.seats)
    return dict(zip(battle.seats, (list(table.earned(one, other)), list(table.earned(other, one))), strict=True))


def experience(battle: Battle) -> dict[str, int]:
    """What each player would earn if the battle ended now (TA-C10)."""
    return {seat: sum(points) for seat, points in _earned(battle).items()}


def experience_lead(battle: Battle, seat: str) -> int:
    earned = experience(battle)
    return earned.pop(seat) - max(earned.values())


def _decide(battle: Battle) -> None:
    (low, _), (high, seat) = sorted((points, seat) for seat, points in experience(battle).items())
    side = battle.setting.side_of(seat) if high > low else ""
    mission.finish(battle, side, f"{high} experience to {low}.", "TA-C11", earned=_earned(battle))
