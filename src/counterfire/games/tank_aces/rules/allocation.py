"""Rolling to hit, and sharing the hits among the targets (F-30, F-31)."""

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.tank_aces.rules import sight
from counterfire.games.tank_aces.rules.checks import PASS, Check
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.rules.hits import TakeHit, armour, facing_shown, long_range
from counterfire.games.tank_aces.rules.questions import Menu, Option, Options, standing_order
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.state import Battle

Allocated = tuple[tuple[int, str], ...]
"""For each hit so far, the number of its gun and the team that takes it."""


def priorities(battle: Battle, gun: Gun) -> dict[str, tuple[int, ...]]:
    """The target that ranks lowest takes a hit first. Ties go to the first listed, so the ace is listed last."""
    shooter, named = battle.teams[gun.team], battle.teams[gun.targets[0]]
    return {
        target.id: (
            target.unit.type.kind != named.unit.type.kind,
            not target.operational,
            long_range(battle, shooter, target),
            sight.concealed(battle, shooter, target),
            armour(battle, target, facing_shown(target, shooter)),
        )
        for target in sorted((battle.teams[name] for name in gun.targets), key=lambda team: team.ace)
    }


def next_in_line(kinds: list[int], number: int, ranks: dict[str, tuple[int, ...]], so_far: Allocated) -> list[str]:
    """Nobody takes a second hit until all have one, and each kind of weapon (its Anti-tank) is spread as evenly."""

    def rank(target: str) -> tuple[int, ...]:
        taken = [kinds[gun] for gun, team in so_far if team == target]
        return len(taken), taken.count(kinds[number]), *ranks[target]

    lowest = min(map(rank, ranks))
    return [target for target in ranks if rank(target) == lowest]


@immutable
class RollToHit(RollStep):
    guns: tuple[Gun, ...]
    number: int = 0
    hits: tuple[int, ...] = ()

    def check(self, battle: Battle) -> Check:
        return self.guns[self.number].to_hit

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        hits, following = self.hits + (self.number,) * results.count(PASS), self.number + 1
        if following < len(self.guns):
            battle.push(RollToHit(self.guns[following].team, self.guns, following, hits))
        elif hits:
            battle.push(Allocate(self.guns, hits))
        else:
            battle.tell("missed", "F-28", battle.teams[self.guns[0].targets[0]])


def open_fire(battle: Battle, guns: tuple[Gun, ...], rule: str) -> RollToHit:
    for gun in {gun.team: gun for gun in reversed(guns)}.values():
        shooter, target = battle.teams[gun.team], battle.teams[gun.targets[0]]
        notes = [[note.text, note.rule] for note in gun.notes]
        battle.tell(
            "fires", rule, shooter, other=target.id, to=list(target.at), far=shooter.range_to(target), notes=notes
        )
    return RollToHit(guns[0].team, guns)


@immutable
class Allocate(Action[Battle]):
    """All hits are allocated before any save."""

    guns: tuple[Gun, ...]
    hits: tuple[int, ...]
    so_far: Allocated = ()

    def candidates(self, battle: Battle) -> list[str]:
        number = self.hits[len(self.so_far)]
        kinds = [gun.arms.anti_tank for gun in self.guns]
        return next_in_line(kinds, number, priorities(battle, self.guns[number]), self.so_far)

    def to(self, target: str) -> "Allocate":
        return self.but(so_far=(*self.so_far, (self.hits[len(self.so_far)], target)))

    def run(self, battle: Battle) -> None:
        if len(self.so_far) < len(self.hits):
            first = battle.teams[self.candidates(battle)[0]]
            asks = standing_order(battle, first.unit.seat, "hits") == "ask"
            battle.push(ChooseVictim(first.unit.seat, self) if asks else self.to(first.id))
            return
        steps = []
        for number, name in self.so_far:
            gun, target = self.guns[number], battle.teams[name]
            battle.put(target.but(hits=target.hits + 1))
            steps.append(TakeHit(name, gun.hit(battle, target), gun.team, "F-33" if target.tank else "F-82"))
        if len(self.guns[0].targets) > 1:
            battle.log("allocated", "F-30", teams=[name for _, name in self.so_far])
        battle.push(*steps)


@immutable
class ChooseVictim(Menu):
    allocation: Allocate

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Which team takes hit {len(self.allocation.so_far) + 1} of {len(self.allocation.hits)}?"

    def options(self, battle: Battle) -> Options:
        names = self.allocation.candidates(battle)
        return {f"hit {name}": Option(battle.teams[name].name, (self.allocation.to(name),), name) for name in names}

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        return (
            Refusal("Hits are spread evenly, and go to the easiest targets first.", "F-31") if verb == "hit" else None
        )
