"""Ordering a volley: which targets a team can hit, and with what odds (F-21, F-47, F-48)."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Self

from counterfire.engine import Note, Odds, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.gamebase.wording import and_more, counted
from counterfire.games.tank_aces.plain_notes import plainly
from counterfire.games.tank_aces.rules import command, guns, smoke
from counterfire.games.tank_aces.rules.aiming import Aiming
from counterfire.games.tank_aces.rules.allocation import open_fire, picking_out, take_aim
from counterfire.games.tank_aces.rules.checks import Check
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.rules.hits import facings_shown
from counterfire.games.tank_aces.rules.odds import volley_odds
from counterfire.games.tank_aces.state import FIRED, FIRED_SMOKE, FULL_ROF, PINNED, Battle, Team
from counterfire.space import plane


def _laid_on(battle: Battle, team: Team, target: Team) -> list[Gun]:
    """The guns that it would lay, which an order asks for several times. They depend on no secret."""
    position = team, target, battle.step, battle.played, battle.light, battle.smoke
    if (laid := battle.team_lists.get(position)) is None:
        laid = battle.team_lists[position] = guns.lay(battle, team, command.joined(battle, target))
    return laid


def why_no_shot(battle: Battle, team: Team, target: Team) -> Refusal | None:
    """If none of its weapons can be laid on the target, the main gun's reason is given."""
    if _laid_on(battle, team, target):
        return None
    refusal = guns.why_invalid(battle, team, guns.weapons(battle, team)[0], target)
    return refusal or Refusal(f"{team.name} would need 7 or more to hit {target.name}.", "F-3")


def _in_view(battle: Battle, team: Team) -> Iterator[Team]:
    """The enemies that it sees within its longest range, which are all that are worth testing as targets."""
    longest = max(guns.weapons(battle, team), key=attrgetter("range"))
    for enemy in battle.enemies(team.unit.side):
        if guns.in_range(team, longest, enemy) and guns.sees(battle, team, enemy):
            yield enemy


def why_no_volley(battle: Battle, team: Team) -> Refusal | None:
    if refusal := guns.why_silent(battle, team):
        return refusal
    if all(why_no_shot(battle, team, enemy) for enemy in _in_view(battle, team)):
        return Refusal(f"{team.name} has no target that it could hit.", "F-22")
    return None


@immutable
class Volley(Aiming):
    stabiliser: bool | None = None
    turning: bool = False
    picking: bool = False
    """It tries to pick out the target's model of tank (F-31)."""

    def candidates(self, battle: Battle) -> list[str]:
        return [*Aiming.candidates(self, battle), *(["pick"] if self.target else [])]

    def prompt(self, battle: Battle, seat: str) -> str:
        team = battle.teams[self.teams[0]]
        if not self.target:
            return f"Choose a target for {team.name}."
        firers = and_more(team.name, len(self.teams))
        verb = "aim" if self.teams[1:] else "aims"
        return f"{firers} {verb}{' smoke' * self.smoking} at {battle.teams[self.target].name}."

    def targets(self, battle: Battle) -> Iterator[Team]:
        return _in_view(battle, battle.teams[self.teams[0]])

    def can_join(self, battle: Battle, team: Team, target: Team) -> bool:
        if self.smoking and (smoke.why_no_smoke(battle, team, smoke.AMMUNITION) or not self._lay(battle, team)):
            return False
        return not (guns.why_silent(battle, team) or why_no_shot(battle, team, target))

    def revised(self, battle: Battle, words: Words) -> Self | None:
        match words:
            case ["stabiliser", "on" | "off" as setting] if self.target:
                return self.but(stabiliser=setting == "on")
            case ["turn"] if self.target and not self.turning:
                return self.but(turning=True)
            case ["pick"] if self.target and not self.picking:
                return self.but(picking=True)
            case ["smoke"] if self.picking:
                return Aiming.revised(self.but(picking=False), battle, words)
            case ["add", name] if name in self.helpers(battle):
                return self.but(teams=(*self.teams, name))
        # A new target leaves the rest to be chosen afresh.
        return Aiming.revised(self.but(stabiliser=None, picking=False) if words[0] == "at" else self, battle, words)

    def why_illegal(self, battle: Battle) -> Refusal | None:
        team, target = battle.teams[self.teams[0]], battle.teams[self.target]
        if refusal := self.why_no_smoke(battle, smoke.AMMUNITION) or why_no_shot(battle, team, target):
            return refusal
        if self.smoking and smoke.is_smoked(battle, target):
            return Refusal(f"{target.name} is already in smoke.", "F-98")
        if self.picking and not self._can_pick(battle):
            return Refusal("No tank of another model would be hit before it.", "F-31")
        hopeless = (self.stabiliser is not None or self.smoking) and not self.guns(battle)
        return Refusal("That would need 7 or more to hit.", "F-3") if hopeless else None

    def _can_pick(self, battle: Battle) -> bool:
        target = battle.teams[self.target]
        mixed = target.tank and any(mate.unit.type is not target.unit.type for mate in command.joined(battle, target))
        return mixed and any(gun.picked for gun in self.guns(battle))

    def why_incomplete(self, battle: Battle) -> Refusal | None:
        return None if self.target else Refusal("Choose a target first.", "F-21")

    def _lay(self, battle: Battle, team: Team) -> list[Gun]:
        if not self.smoking and self.stabiliser is None:
            return _laid_on(battle, team, battle.teams[self.target])
        group = command.joined(battle, battle.teams[self.target])
        return (smoke.lay if self.smoking else guns.lay)(battle, team, group, self.stabiliser)

    def guns(self, battle: Battle) -> tuple[Gun, ...]:
        laid = [gun for team in self.teams for gun in self._lay(battle, battle.teams[team])]
        if self.picking and not self.smoking:
            laid = [picking_out(battle, gun, battle.teams[self.target].unit.type.name) for gun in laid]
        return tuple(sorted(laid, key=lambda gun: not gun.arms.main))

    def give(self, battle: Battle) -> None:
        laid, target = self.guns(battle), battle.teams[self.target]
        for team in (battle.teams[name] for name in self.teams):
            if self.turning or guns.must_turn(team, target):
                team = guns.turned_to(battle, team, target) or team
            halted = not guns.has_moved(battle, team) and PINNED not in team.marks
            gun = team.unit.type.gun
            battle.put(team.marked(FIRED, *([FULL_ROF] if halted and gun and gun.rof > 1 else [])))
        if self.smoking:
            battle.mark(self.teams, FIRED_SMOKE)
            take_aim(battle, laid, "F-98")
            battle.push(*(smoke.FireSmoke(gun.team, gun) for gun in laid))
        else:
            battle.push(open_fire(battle, laid, "F-21"))

    def odds(self, battle: Battle) -> list[Odds]:
        if not self.target:
            return []
        laid = self.guns(battle)
        if self.smoking:
            return [smoke.odds(battle, laid, f"Smoke: {rolls(laid)}")]
        return [
            worded_odds(battle, laid),
            *([_odds_for_model(battle, laid)] if self.but(picking=True)._can_pick(battle) else []),
        ]


def _odds_for_model(battle: Battle, laid: tuple[Gun, ...]) -> Odds:
    model = battle.teams[laid[0].targets[0]].unit.type.name
    names = dict.fromkeys(name for gun in laid for name in gun.targets if battle.teams[name].unit.type.name == model)
    picking = Note(f"Each hit picks it out on {battle.score('pick-out')}+", "F-31")
    note = picking if any(gun.picked for gun in laid) else Note("Other tanks are hit before it", "F-31")
    return Odds(f"Hits are shared. The {model} itself:", volley_odds(battle, laid, names), (note,))


def rolls(laid: tuple[Gun, ...]) -> str:
    def dice(check: Check) -> str:
        weapon = {"mg": " for machine-guns", "fifty-cal": " for the heavy machine-gun"}.get(check.what, "")
        return f"{counted(check.dice, 'die', 'dice')} at {check.needed}+{weapon}"

    return ", ".join(dice(gun.to_hit) for gun in laid)


def worded_odds(battle: Battle, laid: tuple[Gun, ...]) -> Odds:
    first = laid[0]
    shooter, targets = battle.teams[first.team], [battle.teams[name] for name in first.targets]
    notes = [*map(plainly, first.notes), *(guns.armour_note(battle, first, target) for target in targets[:4])]
    if targets[1:]:
        spread = f"Hits are spread over {len(targets)} targets that stand together. The odds are for the worst hit"
        notes.append(Note(spread, "F-48"))
    notes.append(Note("No Tactical Edge is counted"))
    shown = " or ".join(dict.fromkeys(facings_shown(targets[0], shooter)))
    facing = f", {shown} armour" if targets[0].armoured else ""
    title = f"Range {plane.inches(shooter.range_to(targets[0]))}{facing}: {rolls(laid)}"
    return Odds(title, volley_odds(battle, laid), tuple(notes))
