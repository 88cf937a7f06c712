"""Naming reserves, and bringing them on (F-60 to F-62)."""

from math import ceil

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.wording import and_more
from counterfire.games.tank_aces.plan import SHARES
from counterfire.games.tank_aces.rules import command, morale
from counterfire.games.tank_aces.rules.checks import PASS, Check, needing
from counterfire.games.tank_aces.rules.placing import ARRIVE, Placing, Zone
from counterfire.games.tank_aces.rules.questions import END, Menu, Option, Options, Send
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.state import RESERVE, WAITING, Battle, Team


def platoon_name(teams: list[Team]) -> str:
    return and_more(teams[0].name, len(teams))


@immutable
class NameReserves(Menu):
    rule: str
    share: str = "half"

    def _short(self, battle: Battle) -> int:
        platoons = morale.fighting_platoons(battle, self.seat)
        held = sum(any(team.where == RESERVE for team in teams) for teams in platoons)
        return ceil(len(platoons) * SHARES[self.share]) - held

    def prompt(self, battle: Battle, seat: str) -> str:
        short = self._short(battle)
        return f"Hold {short} more of your platoons in reserve." if short > 0 else "Hold any more platoons in reserve?"

    def options(self, battle: Battle) -> Options:
        options = {}
        for platoon in morale.fighting_platoons(battle, self.seat):
            if teams := [team for team in platoon if team.where == WAITING]:
                send = Send(tuple(team.id for team in teams), RESERVE, self.rule)
                options[f"reserve {teams[0].id}"] = Option(platoon_name(teams), (send,), teams[0].id, stays=True)
        return options if options and self._short(battle) > 0 else options | {END: Option("Deploy the rest")}

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        share = "All" if self.share == "all" else f"At least {self.share.replace('-', ' ')}"
        return Refusal(f"{share} of your platoons start in reserve.", self.rule) if verb == END else None


@immutable
class RollReserves(RollStep):
    zones: tuple[Zone, ...]
    """Where they come on; if there are three, a die picks one for each platoon (F-62)."""
    delay: int = 0

    def check(self, battle: Battle) -> Check | None:
        dice = battle.turn - self.delay
        if dice < 1 or not battle.force(self.who, RESERVE):
            return None
        return Check("reserves", "F-61" if self.delay else "F-60", needing(battle.score("reserves")), dice=dice)

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        arriving = results.count(PASS) or int(len(results) >= 3)
        battle.push(*[CallReserve(self.who, self.zones)] * arriving)


@immutable
class CallReserve(Menu):
    zones: tuple[Zone, ...]

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Which platoon arrives from reserve?"

    def options(self, battle: Battle) -> Options:
        options = {}
        for teams in command.platoons(battle, battle.force(self.seat, RESERVE)):
            names = tuple(team.id for team in teams)
            step = Scatter(self.seat, names, self.zones) if self.zones[1:] else Arrive(self.seat, names, self.zones[0])
            options[f"call {names[0]}"] = Option(platoon_name(teams), (step,), names[0])
        return options or {END: Option("None is left")}


@immutable
class Scatter(RollStep):
    teams: tuple[str, ...]
    zones: tuple[Zone, ...]

    def check(self, battle: Battle) -> Check:
        return Check("scatter", "F-62", ("left", "left", "centre", "centre", "right", "right"))

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        battle.push(Arrive(self.who, self.teams, self.zones[("left", "centre", "right").index(results[0])]))


@immutable
class Arrive(Action[Battle]):
    seat: str
    teams: tuple[str, ...]
    zone: Zone

    def run(self, battle: Battle) -> None:
        """A platoon that has no room stays in reserve."""
        placing = Placing(self.seat, self.teams, self.zone, ARRIVE)
        if placing.has_room(battle):
            battle.push(placing)
