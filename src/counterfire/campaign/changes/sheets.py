"""The change that a results sheet makes."""

from collections.abc import Collection
from typing import Literal

from pydantic import Field

from counterfire.campaign.changes.base import Change
from counterfire.campaign.changes.games import Corrected, Struck, add_game
from counterfire.campaign.changes.roster import Merged, enrol
from counterfire.campaign.players import Player
from counterfire.campaign.results import Result
from counterfire.campaign.sheets.memory import Habits, KnownRow, SheetMemory
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import Serial, Turn, name_key
from counterfire.engine import BadInput
from counterfire.files.schema import Label, Schema

_BY_SHEET = "The club's sheet of results was changed."


class Link(Schema):
    """A row that reports a game which the campaign already has."""

    game: Serial
    result: Result
    repeat: bool = False


class Imported(Change):
    """A whole sheet is one change, so that it is added, and undone, all at once. A row keeps its key for good."""

    kind: Literal["imported"] = "imported"
    players: tuple[Player, ...] = ()
    """Newcomers, who take the next numbers."""
    rows: dict[Label, Result | None]
    """The rows that add a game, by key. None marks a row that was left out; its key is its fingerprint."""
    columns: dict[str, str]
    starts_turn: Turn | None = None
    links: dict[Label, Link] = Field(default_factory=dict)
    stamps: dict[Label, Label] = Field(default_factory=dict)
    gone: tuple[Label, ...] = ()
    corrected: dict[Serial, Result] = Field(default_factory=dict)
    struck: tuple[Serial, ...] = ()
    respelt: dict[Serial, Serial] = Field(default_factory=dict)
    """Players who were only a misspelt name, each with the player that was meant."""
    habits: Habits | None = None

    def apply(self, campaign: Campaign) -> None:
        before = campaign.last_player, campaign.last_game
        for player in self.players:
            enrol(campaign, player)
        for result in filter(None, self.rows.values()):
            add_game(campaign, result)
        for game, result in self.corrected.items():
            Corrected(game=game, result=result, reason=_BY_SHEET).apply(campaign)
        for game in self.struck:
            Struck(game=game, reason=_BY_SHEET).apply(campaign)
        for wrong, right in self.respelt.items():
            misspelling = name_key(campaign.player(wrong).name)
            Merged(number=wrong, into=right).apply(campaign)
            # Forget the misspelling, as it may be the real name of someone who joins later.
            campaign.known_as.pop(misspelling, None)
        self._check_links(campaign)
        campaign.sheets = self._remembered(campaign.sheets, *before)
        campaign.closed = max(campaign.closed, (self.starts_turn or 1) - 1)

    def skip(self, campaign: Campaign) -> None:
        campaign.last_player += len(self.players)
        campaign.last_game += self.games

    def tell(self, campaign: Campaign) -> str:
        first, last = campaign.last_game + 1, campaign.last_game + self.games
        added = {0: "no game", 1: f"game {first}"}.get(self.games, f"games {first} to {last}")
        told = [f"A sheet added {added}."]
        told += [f"It corrected {_listed(self.corrected)}."] if self.corrected else []
        told += [f"It struck out {_listed(self.struck)}."] if self.struck else []
        newcomers = dict(enumerate(self.players, campaign.last_player + 1))
        everyone = campaign.players | newcomers
        told += [f"{everyone[old].name} is now spelt {everyone[new].name}." for old, new in self.respelt.items()]
        if joined := [player.name for number, player in newcomers.items() if number not in self.respelt.values()]:
            told.append(f"New players: {', '.join(joined)}.")
        return " ".join(told) + (f" Turn {self.starts_turn} began." if self.starts_turn else "")

    @property
    def games(self) -> int:
        return sum(result is not None for result in self.rows.values())

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.links or self.gone or self.corrected or self.struck)

    @property
    def subject(self) -> str:
        return "turn" if self.starts_turn else ""

    def _check_links(self, campaign: Campaign) -> None:
        ever = campaign.results.keys() | {game for game, _ in campaign.superseded}
        if missing := {link.game for link in self.links.values()} - ever:
            raise BadInput(f"Its sheet builds on {_listed(missing)}.")

    def _remembered(self, old: SheetMemory, last_player: int, last_game: int) -> SheetMemory:
        rows, batch = dict(old.rows), old.imports + 1
        added = ((key, result) for key, result in self.rows.items() if result)
        for game, (key, result) in enumerate(added, last_game + 1):
            rows[key] = KnownRow(game, result, batch, self.stamps.get(key, ""))
        for key, link in self.links.items():
            first_in = rows[key].batch if key in rows else batch
            rows[key] = KnownRow(link.game, link.result, first_in, self.stamps.get(key, ""), link.repeat)
        rows |= {key: rows[key]._replace(gone=True) for key in self.gone if key in rows}
        left_out = old.left_out | {key: batch for key, result in self.rows.items() if not result}
        return SheetMemory(
            rows,
            {key: first_in for key, first_in in left_out.items() if key not in rows},
            old.players.union(range(last_player + 1, last_player + 1 + len(self.players))),
            old.columns | self.columns,
            self.habits or old.habits,
            batch,
        )


def _listed(games: Collection[int]) -> str:
    return f"game{'s' * (len(games) > 1)} {', '.join(map(str, sorted(games)))}"
