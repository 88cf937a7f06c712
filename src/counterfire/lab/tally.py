"""A study's running totals. Their size depends on the scenario, and not on the number of games."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from counterfire.lab.plan import Plan
from counterfire.lab.playing import Played
from counterfire.lab.statistics import Estimate, Mean, share


@dataclass(slots=True)
class Ledger:
    """One seat's units of one kind, game by game."""

    number: Mean = field(default_factory=Mean)
    cost: Mean = field(default_factory=Mean)
    killed: Mean = field(default_factory=Mean)
    killed_for_cost: Mean = field(default_factory=Mean)
    lost_of_cost: Mean = field(default_factory=Mean)


class Tally:
    """The games of one variant."""

    def __init__(self, seats: tuple[str, ...]) -> None:
        self.seats = seats
        self.games = 0
        self.outcomes = Counter[tuple[str, ...]]()
        self.bot_wins = Counter[str]()
        self.lengths = Counter[int]()
        self.turns = Mean()
        self.change = Mean()
        """How much better the first seat did than with the first variant and the same seed. A draw is half a win."""
        self.ledgers = defaultdict[tuple[str, str], Ledger](Ledger)
        self.stood = defaultdict[str, Counter[tuple[int, int]]](Counter)
        self.fell = defaultdict[str, Counter[tuple[int, int]]](Counter)

    @property
    def draws(self) -> int:
        """Games that nobody won. In a solitaire game these are the defeats."""
        return self.outcomes[()]

    @property
    def decided(self) -> int:
        return self.games if len(self.seats) == 1 else self.games - self.draws

    @property
    def drawn(self) -> float:
        """The share of the games that were drawn. A solitaire game never is."""
        return (self.games - self.decided) / max(1, self.games)

    def wins(self, seat: str) -> int:
        return sum(count for winners, count in self.outcomes.items() if seat in winners)

    def rate(self, seat: str) -> Estimate:
        """The seat's share of the decided games."""
        return share(self.wins(seat), self.decided)

    def add(self, game: Played) -> None:
        self.games += 1
        self.outcomes[game.winners] += 1
        self.bot_wins.update({game.levels[seat] for seat in game.winners})
        self.lengths[game.turns] += 1
        self.turns.add(game.turns)
        for maps, heat in ((self.stood, game.stood), (self.fell, game.fell)):
            for seat, x, y, count in heat:
                maps[seat][x, y] += count
        for seat, kind, number, cost, killed, lost in game.accounts:
            ledger = self.ledgers[seat, kind]
            ledger.number.add(number)
            ledger.cost.add(cost)
            ledger.killed.add(killed)
            if cost:
                ledger.killed_for_cost.add(killed / cost)
                ledger.lost_of_cost.add(lost / cost)


class Findings:
    """All that a study has found so far. Games are added in the order of their numbers."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seats = tuple(plan.levels)
        self.played = 0
        self.tallies = [Tally(self.seats) for _ in plan.variants]
        self.firsts: dict[tuple[str, ...], tuple[int, Played]] = {}
        """The first game with each outcome, and its number."""
        self.shortest: tuple[int, Played] | None = None
        self._baseline = 0.0

    @property
    def complete(self) -> bool:
        return self.played >= self.plan.total

    def add(self, game: Played) -> None:
        tally = self.tallies[self.played % len(self.tallies)]
        tally.add(game)
        score = 1 if self.seats[0] in game.winners else 0 if game.winners or len(self.seats) == 1 else 0.5
        if tally is self.tallies[0]:
            self._baseline = score
        tally.change.add(score - self._baseline)
        self.firsts.setdefault(game.winners, (self.played, game))
        if not self.shortest or game.decisions < self.shortest[1].decisions:
            self.shortest = self.played, game
        self.played += 1
