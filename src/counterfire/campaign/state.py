"""A campaign as its log leaves it."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from counterfire.campaign import forces, picks
from counterfire.campaign.forces import Force, Platoon
from counterfire.campaign.kept_figures import KeptFigures
from counterfire.campaign.night import Night, Round
from counterfire.campaign.players import Player
from counterfire.campaign.remarks import Remark, agreed
from counterfire.campaign.results import Result
from counterfire.campaign.settings import Settings
from counterfire.campaign.sheets.memory import SheetMemory
from counterfire.campaign.standings import Finale, Standings, work_out
from counterfire.campaign.terms import LAST_TURN, Side, name_key
from counterfire.engine import BadInput, Refusal
from counterfire.games.tank_aces.abilities import AbilityEntry
from counterfire.games.tank_aces.companies import Arsenal
from counterfire.games.tank_aces.vehicles import TeamType


class NotInCampaign(BadInput):
    """A player, game or entry that the campaign does not have."""


class Dispute(NamedTuple):
    player: int
    reason: str
    answer: str = ""


class FinaleNote(NamedTuple):
    text: str
    side: Side | None
    points: int


@dataclass
class Campaign:
    """Players and games are known by their numbers. Only a change's `apply` alters it, and only on a copy."""

    settings: Settings
    figures: KeptFigures
    closed: int = 0
    """The last turn that is closed, or 0."""
    players: dict[int, Player] = field(default_factory=dict)
    retired: set[int] = field(default_factory=set)
    merged: dict[int, int] = field(default_factory=dict)
    """For each player who was merged into another, that other's number."""
    known_as: dict[str, int] = field(default_factory=dict)
    """Every name that a player has had, so that old sheets still find them."""
    picks: dict[int, tuple[str, ...]] = field(default_factory=dict)
    forces: dict[int, Force] = field(default_factory=dict)
    listed_in: dict[tuple[int, int], Force] = field(default_factory=dict)
    """By player and turn, the last force that was listed during that turn. The finale counts as turn 4."""
    stand_ins: dict[tuple[str, str], TeamType | str] = field(default_factory=dict)
    """By a typed-in platoon's kind and `name_key`: its tanks' figures, or the Support platoon for its troops."""
    results: dict[int, Result] = field(default_factory=dict)
    superseded: list[tuple[int, Result]] = field(default_factory=list)
    """Old versions of games that were corrected, struck out or undone, kept so that no sheet brings them back."""
    disputes: dict[int, Dispute] = field(default_factory=dict)
    remarks: dict[int, tuple[Remark, ...]] = field(default_factory=dict)
    """By game, in order. Their players keep the numbers that they had then."""
    nights: list[Night] = field(default_factory=list)
    finale: Finale | None = None
    finale_notes: list[FinaleNote] = field(default_factory=list)
    sheets: SheetMemory = field(default_factory=SheetMemory)
    last_player: int = 0
    last_game: int = 0

    def copy(self) -> "Campaign":
        return Campaign(**{name: copy(getattr(self, name)) for name in self.__dataclass_fields__})

    @property
    def turn(self) -> int:
        return min(self.closed + 1, LAST_TURN)

    @property
    def over(self) -> bool:
        """All three turns are closed, and at most the finale is left."""
        return self.closed == LAST_TURN

    @cached_property
    def promotions(self) -> int:
        """One promotion as each turn starts (TA-C13). If a turn is reopened, any that a game was played under stays."""
        return max([self.turn, *(result.turn for result in self.results.values())])

    @cached_property
    def standings(self) -> Standings:
        stage = {"promotions": self.promotions, "closed": self.closed}
        return work_out(self.figures, self.settings, self.players, self.results.values(), finale=self.finale, **stage)

    @cached_property
    def games_of(self) -> dict[int, list[int]]:
        """Each player's games, in the order played."""
        games = defaultdict(list)
        for number, result in sorted(self.results.items(), key=lambda game: (game[1].turn, game[1].date, game[0])):
            for player in result.players:
                games[player].append(number)
        return {player: games[player] for player in self.players}

    @property
    def active(self) -> dict[int, Player]:
        """The players who have not retired, sorted by name."""
        listed = sorted(self.players.items(), key=lambda entry: name_key(entry[1].name))
        return {number: player for number, player in listed if number not in self.retired}

    @property
    def finale_tally(self) -> Finale:
        def total(side: Side) -> int:
            return sum(note.points for note in self.finale_notes if note.side == side)

        return Finale.model_construct(allies=total("allies"), axis=total("axis"))

    def player(self, number: int) -> Player:
        if number not in self.players:
            raise NotInCampaign(f"This campaign has no player number {number}.")
        return self.players[number]

    def result(self, number: int) -> Result:
        if number not in self.results:
            gone = f"Game {number} has been struck out."
            raise NotInCampaign(gone if number in self.struck else f"This campaign has no game {number}.")
        return self.results[number]

    @property
    def struck(self) -> dict[int, Result]:
        """The games that were struck out, as they last stood."""
        last = ((game, remarks[-1]) for game, remarks in self.remarks.items())
        return {game: said.old.renumbered(self.now_called) for game, said in last if said.kind == "struck" and said.old}

    def dispute(self, game: int) -> Dispute:
        if game not in self.disputes:
            raise BadInput(f"Game {game} is not in dispute.")
        return self.disputes[game]

    def remark(self, game: int, remark: Remark) -> None:
        self.remarks[game] = (*self.remarks.get(game, ()), remark._replace(after_game=self.last_game))

    def agreed(self, game: int) -> set[int]:
        return set(map(self.now_called, agreed(self.remarks.get(game, ()))))

    def trust(self, game: int) -> Literal["struck out", "disputed", "confirmed", "ruled on", "reported"]:
        if game not in self.results:
            return "struck out"
        if game in self.disputes:
            return "disputed"
        if self.agreed(game).issuperset(self.results[game].players):
            return "confirmed"
        return "ruled on" if any(remark.is_ruling for remark in self.remarks.get(game, ())) else "reported"

    @property
    def night(self) -> Night | None:
        """The club night that is going on."""
        return self.nights[-1] if self.nights and not self.nights[-1].ended else None

    def open_night(self) -> Night:
        if not self.night:
            raise BadInput("No club night is going on. The organiser starts one.")
        return self.night

    def open_round(self) -> Round:
        if not (rounds := self.open_night().rounds):
            raise BadInput("No round has been paired yet.")
        return rounds[-1]

    @property
    def present(self) -> list[int]:
        return [player for player in self.active if player in self.night.present] if self.night else []

    @property
    def waiting(self) -> list[int]:
        """Those who are here, and have no table in this round."""
        seated = self.night.rounds[-1].seated if self.night and self.night.rounds else set()
        return [player for player in self.present if player not in seated]

    @cached_property
    def table_games(self) -> dict[tuple[int, int], int]:
        """Tonight's games, by round and table."""
        return self.night.games(self.results) if self.night else {}

    @property
    def tables_to_report(self) -> int:
        """How many of tonight's tables in this turn have no game yet."""
        rounds = enumerate(self.night.rounds if self.night else (), 1)
        tables = {(number, table.number) for number, each in rounds if each.turn == self.turn for table in each.tables}
        return len(tables - self.table_games.keys())

    def scored(self, result: Result) -> Result:
        return result.scored_by(self.figures.experience)

    def now_called(self, number: int) -> int:
        return self.merged.get(number, number)

    def named(self, name: str) -> int | None:
        return self.known_as.get(name_key(name))

    def rank(self, player: int) -> str:
        return self.settings.ranks[self.player(player).side][self.promotions - 1]

    def force(self, player: int) -> Force:
        return self.forces.get(player, Force())

    def force_in(self, player: int, turn: int) -> Force:
        """The player's force as it last stood in a turn. A list carries on from turn to turn until it is changed."""
        if turn == self.closed + 1:
            return self.force(player)
        lists = (self.listed_in.get((player, then)) for then in range(turn, 0, -1))
        return next(filter(None, lists), Force())

    @property
    def force_points(self) -> int:
        """The most that a force may cost now: the turn's points (TA-C18), or those agreed for the finale (TA-F1)."""
        return (self.over and self.settings.finale_points) or self.figures.turn(self.turn).force_points

    def force_faults(self, arsenal: Arsenal, player: int) -> list[Refusal]:
        allowed = self.figures.turn(self.turn).model_copy(update={"force_points": self.force_points})
        return forces.faults(arsenal, self.force(player), self.player(player), self.turn, allowed)

    def stand_in(self, platoon: Platoon) -> TeamType | str | None:
        return self.stand_ins.get((platoon.kind, name_key(platoon.name)))

    def abilities_of(self, player: int) -> list[AbilityEntry]:
        return [self.figures.abilities[key] for key in self.picks.get(player, ())]

    def medals_to_spend(self, player: int) -> int:
        """Below zero if a correction took back a medal that was spent."""
        return self.standings.aces[player].medals - picks.regular(self.figures.abilities, self.picks.get(player, ()))

    def pick_refusal(self, player: int, ability: AbilityEntry) -> Refusal | None:
        known, held, medals = self.figures.abilities, self.picks.get(player, ()), self.standings.aces[player].medals
        return picks.refusal(known, known[ability.id], held, medals, self.closed + 1)

    def can_pick(self, player: int) -> bool:
        return any(not self.pick_refusal(player, ability) for ability in self.figures.abilities.values())

    def yet_to_play(self) -> list[int]:
        played = {player for result in self.results.values() if result.turn == self.turn for player in result.players}
        return [] if self.over else [player for player in self.active if player not in played]

    def likely_duplicates(self, result: Result) -> list[int]:
        return [number for number, other in self.results.items() if result.resembles(other)]

    def told(self, result: Result) -> str:
        """One line, for the log and for lists."""
        a, b = (self.player(player).name for player in result.players)
        outcome = self.scored(result).outcome
        where = f"at {self.settings.area(result.turn, result.route)} (turn {result.turn})"
        if outcome == "draw":
            return f"{a} and {b} drew {where}"
        winner, loser = (a, b) if outcome == result.a.side else (b, a)
        return f"{winner} beat {loser} for the {outcome.title()} {where}" + ", by resignation" * result.resigned
