"""One game: its facts, the experience that they earn, and who won."""

import datetime
from collections.abc import Callable
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from counterfire.campaign.settings import figures
from counterfire.campaign.terms import LAST_TURN, Count, Route, Serial, Side, Turn, Winner, forbid, opposite
from counterfire.files.schema import Schema
from counterfire.games.tank_aces.experience import ExperienceTable, Facts


class Fighter(Schema):
    """A player in one game, with either its facts or, from a paper slip, only the experience."""

    player: Serial
    side: Side
    """The side represented, which may not be the player's own."""
    facts: Facts | None = None
    experience: Count | None = None

    @property
    def rings(self) -> int:
        return self.facts.ace_kills if self.facts else 0


class Award(NamedTuple):
    points: int
    reason: str


class Result(Schema):
    date: datetime.date
    turn: Turn
    route: Route
    a: Fighter
    b: Fighter
    winner: Winner | None = None
    """The winner as reported. If it is None, experience decides."""
    resigned: bool = False
    """The loser gave up, so the winner stands whatever the experience."""
    table: ExperienceTable = Field(default_factory=lambda: figures().experience, exclude=True, repr=False)
    """The table that turns its facts into experience. A campaign stores its table once, and gives it to each game."""

    @model_validator(mode="after")
    def _is_a_game(self) -> Self:
        if self.a.player == self.b.player:
            raise ValueError("a game needs two different players")
        if self.a.side == self.b.side:
            raise ValueError("one player must represent the Allies and the other the Axis (TA-C4)")
        if not (self.a.facts and self.b.facts) and None in (self.a.experience, self.b.experience):
            raise ValueError("a game needs both players' facts, or both aces' experience (TA-C5)")
        if self.resigned and self.winner in (None, "draw"):
            raise ValueError("a game that was resigned needs its winner")
        return self

    def renumbered(self, number: Callable[[int], int]) -> Self:
        if all(number(player) == player for player in self.players):
            return self
        a, b = (fighter.model_copy(update={"player": number(fighter.player)}) for fighter in (self.a, self.b))
        return self.model_copy(update={"a": a, "b": b})

    @property
    def players(self) -> tuple[int, int]:
        return self.a.player, self.b.player

    @property
    def pairs(self) -> tuple[tuple[Fighter, Fighter], ...]:
        """Each fighter, with the opponent."""
        return (self.a, self.b), (self.b, self.a)

    def scored_by(self, table: ExperienceTable) -> Self:
        return self if table == self.table else self.model_copy(update={"table": table})

    def experience(self, mine: Fighter) -> int:
        return experience(self.table, mine, self.opponent(mine))

    def awards(self, mine: Fighter) -> list[Award]:
        return _awards(self.table, mine, self.opponent(mine))

    def fighter(self, side: Side) -> Fighter:
        return self.a if self.a.side == side else self.b

    def opponent(self, mine: Fighter) -> Fighter:
        return self.b if mine.side == self.a.side else self.a

    @property
    def outcome(self) -> Winner:
        return self.winner or self.by_experience

    @property
    def by_experience(self) -> Winner:
        """The winner of a Scrapyard game (TA-C11)."""
        lead = experience(self.table, self.a, self.b) - experience(self.table, self.b, self.a)
        return "draw" if lead == 0 else self.a.side if lead > 0 else self.b.side

    def check_winner(self) -> None:
        by_facts = self.turn < LAST_TURN and self.a.facts and self.b.facts and not self.resigned
        if by_facts and self.winner not in (None, self.by_experience):
            earned = " to ".join(f"{mine.side.title()} {self.experience(mine)}" for mine in (self.a, self.b))
            forbid(f"A Scrapyard game goes to more experience, and these facts give {earned}.", "TA-C11")

    def resembles(self, other: "Result") -> bool:
        """Whether two reports may be of one game. Its players may report on different days, and disagree."""
        if set(self.players) != set(other.players) or self.turn != other.turn:
            return False
        days = abs((self.date - other.date).days)
        return days <= 1 or (days <= 7 and (self.route, self.outcome) == (other.route, other.outcome))


def _awards(table: ExperienceTable, mine: Fighter, theirs: Fighter) -> list[Award]:
    """The experience of one game, with the reasons."""
    ours, others = mine.facts, theirs.facts
    if not (ours and others):
        return [Award(mine.experience or 0, "as on the slip")]
    reasons = (
        "for playing",
        f"for more tanks left, {ours.tanks_left} to {others.tanks_left}",
        "because the ace survived",
        f"for more kills, {ours.kills} to {others.kills}",
    )
    earned = zip(table.earned(ours, others), reasons, strict=True)
    return [Award(points, reason) for points, reason in earned if points]


def experience(table: ExperienceTable, mine: Fighter, theirs: Fighter) -> int:
    """Without bonuses for kill rings."""
    return sum(table.earned(mine.facts, theirs.facts)) if mine.facts and theirs.facts else mine.experience or 0


def ring_bonus(table: ExperienceTable, rings_before: int, new_rings: int) -> int:
    """Rings add up from game to game (TA-C12)."""
    fifths = (rings_before + new_rings) // table.rings_for_bonus - rings_before // table.rings_for_bonus
    return fifths * table.ring_bonus


def sides_represented(own_a: Side, own_b: Side, a_chose_route: bool | None) -> tuple[Side, Side]:
    """The sides that two players represent. If both are of one side, whoever chose the route fights for it (TA-C4)."""
    if own_a != own_b:
        return own_a, own_b
    if a_chose_route is None:
        forbid(f"Both play for the {own_a.title()}, so say who chose the route and fought for them.", "TA-C4")
    return (own_a, opposite(own_a)) if a_chose_route else (opposite(own_a), own_a)
