"""The league's tables. Each line says what was played and how it went and, if it has a target, whether that was met."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from counterfire.lab import balance
from counterfire.lab.wording import percent
from tools.league.bouts import Play, series
from tools.league.earlier import EARLIER
from tools.league.entry import Entry, Ground, entry, shipped
from tools.league.tally import Tally

LEAST_AGAINST_EARLIER = 0.7
MOST_FOR_A_PLAN = 0.5
LEAST_LOST_BY_SITTING = 0.8
MOST_DRAWS = 0.25
FAIR_FORCE = (0.4, 0.6)
MISSIONS_WON_BY_REGULAR = (0.5, 0.7)
GRADES_ABOVE_REGULAR = 1
MOST_SECONDS_A_TURN = 3
LADDER = (("veteran", "regular"), ("regular", "recruit"), ("recruit", "random"))
_TURNS_TIMED = 6


class Line(NamedTuple):
    what: str
    how: str
    met: bool | None = None


@dataclass(frozen=True)
class Season:
    game: str
    play: Play
    seed: int
    games: int
    """For each line. At 0, each table plays its usual number."""

    @property
    def entry(self) -> Entry:
        return entry(self.game)

    @property
    def solo(self) -> bool:
        return len(self.entry.proving[0].seats) == 1

    def meet(self, ground: Ground, player: str, rival: str, usual: int, seats: Sequence[str] = ()) -> Tally:
        bouts = series(self.game, ground, player, rival, self.seed, seats or ground.seats)
        return Tally(self.play(islice(bouts, self.games or usual)))

    def everywhere(self, player: str, rival: str, usual: int, least: float | None = None) -> Iterator[Line]:
        outcomes = []
        for ground in self.entry.proving:
            tally = self.meet(ground, player, rival, usual)
            outcomes += tally.outcomes
            yield Line(f"{player} against {rival}, {ground.name}", tally.in_words)
        whole = Tally(outcomes)
        yield Line("  in all", whole.in_words, None if least is None else whole.decided.value >= least)


def versions(season: Season) -> Iterator[Line]:
    """`veteran` against its earlier versions, seats swapped. It should win 70% of the decided games."""
    for rival in () if season.solo else EARLIER:
        yield from season.everywhere("veteran", rival, 60, LEAST_AGAINST_EARLIER)


def levels(season: Season) -> Iterator[Line]:
    """Each level against the next below it, seats swapped."""
    for player, rival in () if season.solo else LADDER:
        yield from season.everywhere(player, rival, 20)


def plans(season: Season) -> Iterator[Line]:
    """Simple-minded plans against `veteran`. None should win over half, and sitting still should lose 80%."""
    for plan in season.entry.plans:
        for seat in plan.seats or plan.ground.seats:
            tally = season.meet(plan.ground, plan.player, "veteran", 10, [seat])
            met = tally.wins <= MOST_FOR_A_PLAN * tally.games
            met &= not plan.sits or tally.losses >= LEAST_LOST_BY_SITTING * tally.games
            how = tally.in_words if season.solo else str(tally)
            yield Line(f"{plan.name} as {seat}, {plan.ground.name}", how, None if season.solo else met)


def equals(season: Season) -> Iterator[Line]:
    """Equal bots in every scenario. They should draw under 25%, and 95% of `veteran`'s turns should take under 3 s."""
    for ground in shipped(season.game):
        if not season.solo and (stored := balance.measured(ground.played)):
            draws = 1 - sum(stored.wins.values()) / stored.games
            how = f"{percent(draws)} drawn, of its balance's {stored.games} games"
            yield Line(f"regular, {ground.name}", how, draws < MOST_DRAWS)
        # Swapping equal bots would play each game twice, so the seats take turns by seed.
        bouts = islice(series(season.game, ground, "veteran", "veteran", 0, ground.seats), season.games or 12)
        tally = Tally(season.play(bout._replace(seed=seed) for seed, bout in enumerate(bouts, season.seed)))
        met = tally.draws < MOST_DRAWS * tally.games and tally.thinking <= MOST_SECONDS_A_TURN
        yield Line(f"veteran, {ground.name}", f"{tally.draws} of {tally.games} drawn; {tally.thinking:.2f} s", met)


def forces(season: Season) -> Iterator[Line]:
    """Ready-made forces against the usual opponent, between `regular` bots. Each should win 40 to 60%."""
    for force in season.entry.forces:
        tally = season.meet(force.ground, "regular", "regular", 100, [force.seat])
        yield Line(force.name, tally.in_words, FAIR_FORCE[0] <= tally.decided.value <= FAIR_FORCE[1])


def alone(season: Season) -> Iterator[Line]:
    """Solo games. `regular` should win 50 to 70% of missions, and `veteran` be rated a grade above it in a campaign."""
    for ground in season.entry.proving if season.solo else ():
        regular = season.meet(ground, "regular", "", 200)
        least, most = MISSIONS_WON_BY_REGULAR
        met = least <= regular.decided.value <= most if regular.grade is None else None
        yield Line(f"regular, {ground.name}", regular.in_words, met)
        for player, usual in (("veteran", 40), ("recruit", 100), ("random", 40)):
            tally, met = season.meet(ground, player, "", usual), None
            if player == "veteran" and tally.grade is not None and regular.grade is not None:
                met = tally.grade >= regular.grade + GRADES_ABOVE_REGULAR
            yield Line(f"{player}, {ground.name}", tally.in_words, met)


def growth(season: Season) -> Iterator[Line]:
    """`veteran`'s first turns on a larger ground. Its thinking should grow no faster than the units do."""
    if not season.entry.growth:
        return
    *grounds, times = season.entry.growth
    seconds = []
    for ground in grounds:
        bouts = islice(series(season.game, ground, "veteran", "regular", season.seed, ground.seats), season.games or 4)
        played = Tally(season.play(bout._replace(turns=_TURNS_TIMED) for bout in bouts))
        seconds.append(sum(sum(each.thinking) for each in played.outcomes))
    cost = seconds[1] / seconds[0]
    yield Line(grounds[1].name, f"{times:g} times the units cost {cost:.1f} times as much", cost <= times)


TABLES: dict[str, Callable[[Season], Iterator[Line]]] = {
    table.__name__: table for table in (versions, levels, plans, equals, forces, alone, growth)
}
