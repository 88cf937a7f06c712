"""Ordering a volley: the target, and who joins in (F-21, F-47, F-48)."""

from collections.abc import Iterator
from typing import Self

from counterfire.engine import Note, Odds, Refusal, immutable
from counterfire.games.tank_aces.rules import command, guns, sight
from counterfire.games.tank_aces.rules.allocation import open_fire
from counterfire.games.tank_aces.rules.guns import Arms, Gun
from counterfire.games.tank_aces.rules.hits import facing_shown
from counterfire.games.tank_aces.rules.menus import GO, Draft
from counterfire.games.tank_aces.rules.odds import volley_odds
from counterfire.games.tank_aces.state import FIRED, FULL_ROF, PINNED, TABLE, Battle, Team
from counterfire.space import plane


def why_no_shot(battle: Battle, team: Team, target: Team, weapons: list[Arms] | None = None) -> Refusal | None:
    main, *others = weapons or guns.weapons(battle, team)
    if refusal := guns.why_invalid(battle, team, main, target):
        if all(guns.why_invalid(battle, team, arms, target) for arms in others):
            return refusal
    elif guns.surely_hits(battle, team, main, target):
        return None
    if guns.lay(battle, team, command.joined(battle, target)):
        return None
    return refusal or Refusal(f"{team.name} would need 7 or more to hit {target.name}.", "F-3")


def targets(battle: Battle, team: Team) -> Iterator[Team]:
    """Those out of range or sight are passed over first, without putting the reason into words."""
    weapons = guns.weapons(battle, team)
    reach = max([arms.range for arms in weapons])
    for enemy in battle.enemies(team.unit.side):
        in_view = team.within(reach, enemy) and not sight.lost_in_the_dark(battle, team, enemy)
        in_sight = in_view and sight.sight(battle, team, enemy) != sight.BLOCKED
        if in_sight and not why_no_shot(battle, team, enemy, weapons):
            yield enemy


def has_a_shot(battle: Battle, team: Team) -> bool:
    return not guns.why_silent(battle, team) and any(targets(battle, team))


@immutable
class Volley(Draft):
    teams: tuple[str, ...]
    target: str = ""
    stabiliser: bool | None = None
    turning: bool = False

    def prompt(self, battle: Battle, seat: str) -> str:
        team = battle.teams[self.teams[0]]
        if not self.target:
            return f"Choose a target for {team.name}."
        more = f" and {len(self.teams) - 1} more" if self.teams[1:] else ""
        return f"{team.name}{more} at {battle.teams[self.target].name}."

    def choices(self, battle: Battle, seat: str) -> list[str]:
        if self.target:
            return ["all", GO] if self.helpers(battle) else [GO]
        return [f"at {enemy.id}" for enemy in targets(battle, battle.teams[self.teams[0]])]

    def helpers(self, battle: Battle) -> tuple[str, ...]:
        mates = [mate for mate in command.joined(battle, battle.teams[self.teams[0]]) if mate.id not in self.teams]
        target = battle.teams[self.target]
        return tuple(
            mate.id for mate in mates if not (guns.why_silent(battle, mate) or why_no_shot(battle, mate, target))
        )

    def revised(self, battle: Battle, verb: str, rest: str) -> Self | None:
        target = battle.teams.get(rest)
        if verb == "at" and target and target.where == TABLE and target.unit.side != battle.setting.side_of(self.seat):
            return self.but(teams=self.teams[:1], target=rest, stabiliser=None)
        if not self.target:
            return None
        if verb == "stabiliser" and rest in ("on", "off"):
            return self.but(stabiliser=rest == "on")
        if verb == "turn" and not rest and not self.turning:
            return self.but(turning=True)
        joining = tuple(mate for mate in self.helpers(battle) if (verb, rest) in (("all", ""), ("add", mate)))
        return self.but(teams=self.teams + joining) if joining else None

    def fault(self, battle: Battle) -> Refusal | None:
        if refusal := why_no_shot(battle, battle.teams[self.teams[0]], battle.teams[self.target]):
            return refusal
        hopeless = self.stabiliser is not None and not self.guns(battle)
        return Refusal("That would need 7 or more to hit.", "F-3") if hopeless else None

    def missing(self, battle: Battle) -> Refusal | None:
        return None if self.target else Refusal("Choose a target first.", "F-21")

    def guns(self, battle: Battle) -> tuple[Gun, ...]:
        group = command.joined(battle, battle.teams[self.target])
        laid = [gun for team in self.teams for gun in guns.lay(battle, battle.teams[team], group, self.stabiliser)]
        return tuple(sorted(laid, key=lambda gun: not gun.arms.main))

    def give(self, battle: Battle) -> None:
        laid, target = self.guns(battle), battle.teams[self.target]
        for team in (battle.teams[name] for name in self.teams):
            if self.turning or guns.must_turn(team, target):
                team = guns.turned_to(battle, team, target) or team
            halted = not guns.has_moved(battle, team) and PINNED not in team.marks
            battle.put(team.marked(FIRED, *([FULL_ROF] if halted and team.unit.type.gun.rof > 1 else [])))
        battle.push(open_fire(battle, laid, "F-21"))

    def odds(self, battle: Battle) -> list[Odds]:
        return [worded_odds(battle, self.guns(battle))] if self.target else []


def worded_odds(battle: Battle, laid: tuple[Gun, ...]) -> Odds:
    first = laid[0]
    shooter, targets = battle.teams[first.team], [battle.teams[name] for name in first.targets]
    rolls = ", ".join(
        f"{gun.to_hit.dice} {'die' if gun.to_hit.dice == 1 else 'dice'} at {gun.to_hit.needed}+" for gun in laid
    )
    notes = [*first.notes, *(guns.armour_note(battle, first, target) for target in targets[:4])]
    if targets[1:]:
        notes.append(Note(f"{len(targets)} teams share the hits; the odds are of the worst that befalls any", "F-48"))
    notes.append(Note("No Tactical Edge is counted"))
    facing = f", {facing_shown(targets[0], shooter)} armour" if targets[0].tank else ""
    title = f"Range {plane.inches(shooter.range_to(targets[0]))}{facing}: {rolls}"
    return Odds(title, volley_odds(battle, laid), tuple(notes))
