"""A battle that was started from a campaign reports its own result."""

from datetime import date

from counterfire.engine import BadInput
from counterfire.games.tank_aces import linking
from counterfire.games.tank_aces.battle.state import Battle
from counterfire.games.tank_aces.campaign.changes import BATTLE
from counterfire.store.campaigns import Campaigns
from counterfire.store.database import Database, StorageError
from counterfire.store.games import Games
from counterfire.store.stored_game import StoredGame


class ReportingGames(Games):
    """Opening a finished battle tries again, in case the server stopped between the last move and its report."""

    def __init__(self, database: Database, campaigns: Campaigns) -> None:
        super().__init__(database)
        self._campaigns = campaigns
        self._reported: set[str] = set()

    def get(self, game_id: str, expected: int | None = None) -> StoredGame:
        return self._report(super().get(game_id, expected))

    def _changed(self, before: StoredGame | None, game: StoredGame) -> StoredGame:
        """Before any page hears of the end, so that the campaign has it when its player goes back there."""
        return super()._changed(before, self._report(game) if before else game)

    def _report(self, game: StoredGame) -> StoredGame:
        battle = game.sitting.match.state
        if (
            isinstance(battle, Battle)
            and battle.result
            and (link := battle.setting.link)
            and game.id not in self._reported
        ):
            try:
                self._campaigns.record(link.campaign, linking.report(battle, link, date.today()), BATTLE, link.key)
            except (BadInput, StorageError) as refusal:
                game.sitting.notice = f"The campaign did not take this result. {refusal}"
            else:
                self._reported.add(game.id)
        return game
