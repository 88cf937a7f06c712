"""Night, dawn and fog (F-66, F-68, F-69, TA-B17)."""

from counterfire.engine import immutable
from counterfire.games.tank_aces.rules import command, guns
from counterfire.games.tank_aces.rules.ability import abilities_of, with_abilities
from counterfire.games.tank_aces.rules.checks import PASS, PIPS, Check, needing
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.state import BRIDGE, Battle

FOG_CAME = "turns before the fog"


@immutable
class Sighting(RollStep):
    def check(self, battle: Battle) -> Check:
        return with_abilities(battle, battle.teams[self.who], Check("sighting", "F-66", PIPS))

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        far, first = int(max(results)) * battle.length("sighting"), battle.teams[self.who]
        for team in command.platoon(battle, first):
            battle.put(
                team.but(sees=max([far, *(ability.least_sight(battle) for ability in abilities_of(battle, team))]))
            )
        battle.tell("sees", "F-66", first, far=battle.teams[self.who].sees)


def farthest_sight(battle: Battle) -> int:
    return len(PIPS) * battle.length("sighting")


def sightings(battle: Battle, seat: str) -> list[Sighting]:
    """One roll for each platoon that could shoot, and has an enemy near enough for the roll to matter."""
    if not battle.dark:
        return []
    enemies, most = battle.enemies(battle.setting.side_of(seat)), farthest_sight(battle)
    # A tank may yet drop its bridge and shoot (TA-A18).
    able = [team for team in battle.force(seat) if not guns.why_silent(battle, team.without(BRIDGE))]
    near = [team for team in able if any(team.within(most, enemy) for enemy in enemies)]
    return [Sighting(teams[0].id) for teams in command.platoons(battle, near)]


@immutable
class Daybreak(RollStep):
    def check(self, battle: Battle) -> Check | None:
        dice = battle.turn - battle.count(FOG_CAME) - 2
        if battle.light not in ("dawn", "fog") or battle.side == battle.attacker or dice < 1:
            return None
        return Check("daylight", "F-68", needing(battle.score("daylight")), dice=dice)

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        if PASS in results:
            change_light(battle, "day", "TA-B17" if battle.light == "fog" else "F-68")


def change_light(battle: Battle, light: str, rule: str) -> None:
    battle.light = light
    battle.log(f"light-{light}", rule)
