"""US tank destroyers, which wait off the table behind their security section (F-45)."""

from collections.abc import Iterable

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.wording import and_more
from counterfire.games.tank_aces.rules import casualties, command
from counterfire.games.tank_aces.rules.placing import SPRING, Placing, Zone
from counterfire.games.tank_aces.rules.questions import Option, Options, Send
from counterfire.games.tank_aces.state import AWAY, DESTROYED, SCREENED, TABLE, Battle, Team
from counterfire.space import plane


def screened(teams: Iterable[Team]) -> list[Team]:
    """Those that begin behind a security section. The ace is a warrior, and deploys as one."""
    others = [team for team in teams if not team.ace and not team.unit.spots_for]
    guarded = {team.unit.platoon for team in others if team.security}
    return [team for team in others if team.unit.platoon in guarded and not team.security]


def _waiting(battle: Battle, seat: str) -> Iterable[tuple[list[Team], list[Team]]]:
    """The destroyers of each platoon that has yet to place them, with every team of its security section."""
    hidden = battle.force(seat, SCREENED)
    for platoon in dict.fromkeys(team.unit.platoon for team in hidden):
        section = [team for team in battle.teams.values() if team.unit.platoon == platoon and team.security]
        yield [team for team in hidden if team.unit.platoon == platoon], section


@immutable
class PlaceDestroyers(Placing):
    section: tuple[str, ...] = ()
    """The security teams near which they appear."""

    def why_illegal(self, battle: Battle) -> Refusal | None:
        teams, section = self.formation(battle), [battle.teams[name] for name in self.section]
        for team in teams:
            if not any(command.near(team, guard) for guard in section):
                far = plane.inches(team.unit.command)
                return Refusal(f"{team.name} must be within {far} of the security section.", "F-45")
        mates = command.platoon(battle, teams[0])[1:] if teams else []
        if mates and not any(command.near(teams[0], mate) for mate in mates):
            return Refusal(f"{teams[0].name} must be In Command.", "F-19")
        return Placing.why_illegal(self, battle)

    def why_incomplete(self, battle: Battle) -> Refusal | None:
        if self.teams[1:] and not self.at:
            return Refusal("Choose a place first, or place them team by team.", "F-45")
        return Placing.why_incomplete(self, battle)

    def give(self, battle: Battle) -> None:
        """A destroyer that has no room is lost."""
        if self.later:
            battle.push(self.but(teams=self.later, later=(), at=None, facing=None))
        if self.at:
            Placing.give(self.but(later=()), battle)
        else:
            lost = battle.teams[self.teams[0]].but(at=battle.teams[self.section[0]].at)
            casualties.destroy(battle, lost, "F-45", routed=True)


def _placing(battle: Battle, destroyers: list[Team], section: list[Team]) -> PlaceDestroyers:
    unit, (_, _, east, south) = destroyers[0].unit, battle.setting.ground.box
    around = (plane.box_round([team.at], unit.command + 3 * unit.radius) for team in section)
    boxes = tuple((max(box[0], 0), max(box[1], 0), min(box[2], east), min(box[3], south)) for box in around)
    names, guards = (tuple(team.id for team in teams) for teams in (destroyers, section))
    return PlaceDestroyers(unit.seat, names, Zone(boxes, "F-45"), SPRING, section=guards)


def _on_guard(section: list[Team]) -> list[Team]:
    return [team for team in section if team.where == TABLE and not team.ace]


def options(battle: Battle, seat: str) -> Options:
    found = {}
    for destroyers, section in _waiting(battle, seat):
        if guards := _on_guard(section):
            placing, first = _placing(battle, destroyers, guards), destroyers[0]
            if placing.but(teams=(first.id,)).has_room(battle):
                label = f"Ambush: {and_more(first.name, len(destroyers))}"
                steps = Send(placing.section, AWAY, "F-45"), placing
                found[f"ambush {first.id}"] = Option(label, steps, first.id, stays=True)
    return found


@immutable
class BreakCover(Action[Battle]):
    """Destroyers whose security section is gone must appear, round the place of its first team that was lost."""

    seat: str

    def run(self, battle: Battle) -> None:
        for destroyers, section in _waiting(battle, self.seat):
            gone = [team for team in section if team.where == DESTROYED or (team.ace and team.where == TABLE)]
            if gone and not _on_guard(section):
                battle.push(_placing(battle, destroyers, gone[:1]))
