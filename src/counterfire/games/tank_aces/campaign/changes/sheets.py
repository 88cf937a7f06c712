"""The change that a results sheet makes."""

from typing import Literal

from counterfire.files.schema import Label
from counterfire.games.tank_aces.campaign.changes.base import Change
from counterfire.games.tank_aces.campaign.changes.games import add_game
from counterfire.games.tank_aces.campaign.changes.roster import enrol
from counterfire.games.tank_aces.campaign.players import Player
from counterfire.games.tank_aces.campaign.results import Result
from counterfire.games.tank_aces.campaign.sheets.memory import SheetMemory
from counterfire.games.tank_aces.campaign.state import Campaign
from counterfire.games.tank_aces.campaign.terms import Turn


class Imported(Change):
    """A whole sheet is one change, so that it is added, and undone, all at once."""

    kind: Literal["imported"] = "imported"
    players: tuple[Player, ...] = ()
    """Newcomers, who take the next numbers."""
    rows: dict[Label, Result | None]
    """By fingerprint. None is a row that was left out as a repeat."""
    columns: dict[str, str]
    starts_turn: Turn | None = None

    def apply(self, campaign: Campaign) -> None:
        for player in self.players:
            enrol(campaign, player)
        rows = dict(campaign.sheets.rows)
        for fingerprint, result in self.rows.items():
            if result:
                add_game(campaign, result)
            rows[fingerprint] = campaign.last_game if result else None
        campaign.sheets = SheetMemory(rows, campaign.sheets.columns | self.columns)
        campaign.closed = max(campaign.closed, (self.starts_turn or 1) - 1)

    def skip(self, campaign: Campaign) -> None:
        campaign.last_player += len(self.players)
        campaign.last_game += self.games

    def tell(self, campaign: Campaign) -> str:
        first, last = campaign.last_game + 1, campaign.last_game + self.games
        added = {0: "no game", 1: f"game {first}"}.get(self.games, f"games {first} to {last}")
        joined = f" New players: {', '.join(player.name for player in self.players)}." if self.players else ""
        return f"A sheet added {added}.{joined}" + (f" Turn {self.starts_turn} began." if self.starts_turn else "")

    @property
    def games(self) -> int:
        return sum(result is not None for result in self.rows.values())

    @property
    def subject(self) -> str:
        return "turn" if self.starts_turn else ""
