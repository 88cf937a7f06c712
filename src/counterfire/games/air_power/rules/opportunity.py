"""Opportunity fire (C-32, C-33), by standing order or by asking."""

from collections.abc import Iterator

from counterfire.engine import Action, Refusal, immutable
from counterfire.gamebase.question import Words
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import fire
from counterfire.games.air_power.rules.concealment import LookAbout, come_out
from counterfire.games.air_power.rules.questions import ASK, AUTO, SideQuestion, not_yours, stance
from counterfire.games.air_power.rules.shots import Resolve, Shot
from counterfire.games.air_power.state import Battle, Unit
from counterfire.space.plane import INCH, Point


@immutable
class Exposure(Action[Battle]):
    """A unit moves along `points`, about an inch apart, and may be fired on at each. One that fires has one point."""

    unit: str
    points: tuple[Point, ...]
    facing: int
    was_suppressed: bool = False
    reached: int = -1
    """The index of the point at which it was last fired on, or -1."""
    corners: tuple[Point, ...] = ()

    def run(self, battle: Battle) -> None:
        unit = battle.units.get(self.unit)
        if unit is None or (self.reached >= 0 and unit.at != self.points[self.reached]):
            return  # Dispersed or Forced Back
        if unit.suppressed and not self.was_suppressed and self.reached + 1 < len(self.points):
            battle.log("halted", "C-33", unit=unit.id)
            battle.push(self.so_far())
            return
        enemy = battle.setting.enemy(unit.side)
        if ready := min(self._by_standing_order(battle, enemy), default=None):
            shot, rest = self.interrupt(battle, enemy, ready[1], ready[0])
            fire.mark_fired(battle, shot.firer)
            battle.push(Resolve(shot), rest)
        elif self._worth_asking(battle, enemy):
            battle.push(OpportunityFire(enemy, self))
        else:
            self.finish(battle)

    def so_far(self) -> "Exposure":
        points = self.points[: self.reached + 1]
        return self.but(points=points, corners=tuple(at for at in self.corners if at in points))

    def masked(self, battle: Battle, seat: str | None) -> "Exposure":
        """A path ends early if it leads to a hidden unit, so only the side that may fire sees what is left of it."""
        return self if seat == battle.setting.enemy(battle.roster[self.unit].side) else self.so_far()

    def _by_standing_order(self, battle: Battle, side: str) -> Iterator[tuple[int, str]]:
        """Each automatic shot, as a point's index and a firer. It needs effective range, and dice that stand a chance.

        Flak saves its fire while aircraft may still come.
        """
        target = battle.units[self.unit]
        aircraft_due = battle.armies[target.side].tray.air or battle.hand.aircraft
        for firer in watchers(battle, side, AUTO):
            if (firer.type.flak and aircraft_due) or 2 * fire.dice_against(firer, target) <= target.type.reaction[0]:
                continue
            if (index := self.best_point(battle, firer, firer.type.range[1] * INCH)) is not None:
                yield index, firer.id

    def _worth_asking(self, battle: Battle, side: str) -> bool:
        """A side with hidden units is asked even if they have no shot, so that the question gives nothing away."""
        army = battle.armies[side]
        in_view = battle.force(side) if "units" in army.asks else ()
        return bool("hidden" in army.asks and army.hiding) or any(
            self.best_point(battle, u) is not None for u in in_view
        )

    def target_at(self, battle: Battle, index: int) -> Unit:
        return battle.units[self.unit].but(at=self.points[index], facing=self.facing)

    def best_point(self, battle: Battle, firer: Unit, within: int | None = None) -> int | None:
        """The first of the points still to come at which the firer's shot is at its best."""
        if fire.why_silent(firer):
            return None
        limit = min(fire.reach(firer, battle.units[self.unit]), 999 * INCH if within is None else within)
        ahead = range(max(0, self.reached), len(self.points))
        targets = [(n, self.target_at(battle, n)) for n in ahead if apart(firer.at, self.points[n]) <= limit]
        shots = [
            (fire.direct_fire(battle, firer, at).attack, n)
            for n, at in targets
            if not fire.why_not_fire(battle, firer, at)
        ]
        ranked = ((attack.dice.needs, attack.reaction.dice - attack.dice.dice, n) for attack, n in shots)
        return min(ranked)[2] if shots else None

    def interrupt(self, battle: Battle, side: str, firer: str, index: int) -> tuple[Shot, "Exposure"]:
        self._go_to(battle, index)
        unit = come_out(battle, side, firer, ambush=True)
        return fire.direct_fire(battle, unit, battle.units[self.unit], rule="C-32"), self.but(reached=index)

    def finish(self, battle: Battle) -> None:
        self._go_to(battle, len(self.points) - 1)
        battle.push(LookAbout(battle.units[self.unit].side, self.points))

    def _go_to(self, battle: Battle, index: int) -> None:
        corners = [at for at in self.points[self.reached + 1 : index] if at in self.corners]
        if (start := battle.units[self.unit].at) != self.points[index] or corners:
            battle.log("move", "C-16", unit=self.unit, path=[list(at) for at in (start, *corners, self.points[index])])
        battle.put(self.target_at(battle, index))


def watchers(battle: Battle, side: str, wanted: str) -> list[Unit]:
    """The side's units that are under this standing order."""
    units = battle.force(side) if stance(battle, side, "units") == wanted else []
    return [*units, *(battle.in_hiding(side) if stance(battle, side, "hidden") == wanted else ())]


@immutable
class OpportunityFire(SideQuestion):
    exposure: Exposure

    def prompt(self, battle: Battle, seat: str) -> str:
        doing = "is on the move" if len(self.exposure.points) > 1 else "is exposed"
        return f"{battle.units[self.exposure.unit].name} {doing}. Pick a unit for opportunity fire, or hold."

    def masked(self, battle: Battle, seat: str | None) -> "OpportunityFire":
        return self.but(exposure=self.exposure.masked(battle, seat))

    def candidates(self, battle: Battle) -> Iterator[str]:
        yield "hold"
        yield from (f"fire {unit.id}" for unit in watchers(battle, self.side, ASK))

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        match words:
            case ["fire", name, *inch] if len(inch) < 2:
                firer = battle.own(self.side, name)
                if not isinstance(firer, Unit) or name in battle.reserves:
                    return not_yours("C-32")
                if (index := self._index(battle, firer, inch)) is None:
                    return Refusal("Opportunity fire comes at a whole inch of the path that is still ahead.", "C-33")
                return fire.why_not_fire(battle, firer, self.exposure.target_at(battle, index))
        return None if words == ["hold"] else self.not_now(battle, words)

    def _index(self, battle: Battle, firer: Unit, inch: list[str]) -> int | None:
        ahead = range(max(0, self.exposure.reached), len(self.exposure.points))
        if inch:
            return next((index for index in ahead if str(index + 1) == inch[0]), None)
        best = self.exposure.best_point(battle, firer)
        return ahead[-1] if best is None else best

    def carry_out(self, battle: Battle, words: Words) -> None:
        if words == ["hold"]:
            self.exposure.finish(battle)
            return
        firer = battle.own(self.side, words[1])
        assert isinstance(firer, Unit)
        shot, rest = self.exposure.interrupt(battle, self.side, firer.id, self._index(battle, firer, words[2:]) or 0)
        battle.push(fire.Aim(self.side, shot), rest)
