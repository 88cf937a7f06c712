"""Rolling to hit, and sharing the hits among the targets (F-30, F-31)."""

from counterfire.engine import Action, Refusal, immutable
from counterfire.games.tank_aces.rules import sight
from counterfire.games.tank_aces.rules.checks import PASS, Check, needing
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.rules.hits import TakeHit, armour, facings_shown, long_range
from counterfire.games.tank_aces.rules.questions import Menu, Option, Options, standing_order
from counterfire.games.tank_aces.rules.rolls import RollStep
from counterfire.games.tank_aces.state import Battle

Allocated = tuple[tuple[int, str], ...]
"""For each hit so far, the number of its gun and the team that takes it."""
Scored = tuple[int, bool]
"""The number of a hit's gun, and whether the hit has picked out a model of tank."""


def priorities(battle: Battle, gun: Gun) -> dict[str, tuple[int, ...]]:
    """The target that ranks lowest takes a hit first. Ties go to the first listed, so the ace is listed last."""
    shooter, named = battle.teams[gun.team], battle.teams[gun.targets[0]]
    return {
        target.id: (
            target.unit.type.kind != named.unit.type.kind,
            not target.operational,
            long_range(battle, shooter, target),
            sight.concealed(battle, shooter, target),
            sum([armour(battle, target, facing) for facing in facings_shown(target, shooter)]),
        )
        for target in sorted((battle.teams[name] for name in gun.targets), key=lambda team: team.ace)
    }


def picking_out(battle: Battle, gun: Gun, model: str) -> Gun:
    """The gun, told to pick out a model of tank. It is unchanged if those tanks would be hit first anyway."""
    ranks = priorities(battle, gun)
    queue = sorted(ranks, key=ranks.__getitem__)
    picked = tuple(name for name in queue if battle.teams[name].unit.type.name == model)
    return gun if picked == tuple(queue[: len(picked)]) else gun._replace(picked=picked)


def pick_out_test(battle: Battle) -> Check:
    return Check("pick-out", "F-31", needing(battle.score("pick-out")))


def next_in_line(
    kinds: list[int], number: int, ranks: dict[str, tuple[int, ...]], so_far: Allocated, picked: tuple[str, ...] = ()
) -> list[str]:
    """Nobody takes a second hit until all have one, and each kind of weapon (its Anti-tank) is spread as evenly."""

    def rank(target: str) -> tuple[int, ...]:
        taken = [kinds[gun] for gun, team in so_far if team == target]
        return len(taken), taken.count(kinds[number]), target not in picked, *ranks[target]

    lowest = min(map(rank, ranks))
    return [target for target in ranks if rank(target) == lowest]


@immutable
class RollToHit(RollStep):
    guns: tuple[Gun, ...]
    number: int = 0
    hits: tuple[Scored, ...] = ()

    def check(self, battle: Battle) -> Check:
        return self.guns[self.number].to_hit

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        if self.guns[self.number].picked and PASS in results:
            battle.push(PickOut(self.who, self, results.count(PASS)))
        else:
            self.score(battle, results.count(PASS))

    def score(self, battle: Battle, count: int, picked: int = 0) -> None:
        hits, following = self.hits + tuple((self.number, hit < picked) for hit in range(count)), self.number + 1
        if following < len(self.guns):
            battle.push(RollToHit(self.guns[following].team, self.guns, following, hits))
        elif hits:
            battle.push(Allocate(self.guns, hits))
        else:
            battle.tell("missed", "F-28", battle.teams[self.guns[0].targets[0]])


@immutable
class PickOut(RollStep):
    rolled: RollToHit
    count: int

    def check(self, battle: Battle) -> Check:
        return pick_out_test(battle)._replace(dice=self.count)

    def outcome(self, battle: Battle, results: tuple[str, ...]) -> None:
        self.rolled.score(battle, self.count, results.count(PASS))


def open_fire(battle: Battle, guns: tuple[Gun, ...], rule: str) -> RollToHit:
    take_aim(battle, guns, rule)
    return RollToHit(guns[0].team, guns)


def take_aim(battle: Battle, guns: tuple[Gun, ...], rule: str) -> None:
    """Each turret turns to its target (F-32), and the log says who fires."""
    for gun in {gun.team: gun for gun in reversed(guns)}.values():
        shooter, target = battle.teams[gun.team], battle.teams[gun.targets[0]]
        battle.put(shooter.aiming_at(target))
        notes = [[note.text, note.rule] for note in gun.notes]
        battle.tell(
            "fires", rule, shooter, other=target.id, to=list(target.at), far=shooter.range_to(target), notes=notes
        )


@immutable
class Allocate(Action[Battle]):
    """All hits are allocated before any save."""

    guns: tuple[Gun, ...]
    hits: tuple[Scored, ...]
    so_far: Allocated = ()

    def candidates(self, battle: Battle) -> list[str]:
        number, picks = self.hits[len(self.so_far)]
        gun, kinds = self.guns[number], [gun.arms.anti_tank for gun in self.guns]
        return next_in_line(kinds, number, priorities(battle, gun), self.so_far, gun.picked if picks else ())

    def to(self, target: str) -> "Allocate":
        return self.but(so_far=(*self.so_far, (self.hits[len(self.so_far)][0], target)))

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
            rule = "F-33" if target.armoured else "F-82"
            steps.append(TakeHit(name, gun.hit(battle, target), gun.team, rule, strike=gun.strike(battle, target)))
        if len(self.guns[0].targets) > 1:
            battle.log("allocated", "F-30", teams=[name for _, name in self.so_far])
        battle.push(*steps)


@immutable
class ChooseVictim(Menu):
    allocation: Allocate

    def prompt(self, battle: Battle, seat: str) -> str:
        return f"Who takes hit {len(self.allocation.so_far) + 1} of {len(self.allocation.hits)}?"

    def options(self, battle: Battle) -> Options:
        names = self.allocation.candidates(battle)
        return {f"hit {name}": Option(battle.teams[name].name, (self.allocation.to(name),), name) for name in names}

    def why_unlisted(self, battle: Battle, verb: str, rest: str) -> Refusal | None:
        return (
            Refusal("Hits are spread evenly, and go to the easiest targets first.", "F-31") if verb == "hit" else None
        )
