"""A battle that was started from a campaign reports its own result."""

from datetime import date
from functools import partial

from counterfire.campaign import linking
from counterfire.campaign.changes import BATTLE, AnyChange
from counterfire.campaign.state import Campaign
from counterfire.engine import BadInput
from counterfire.games.tank_aces.scenario import CampaignLink
from counterfire.games.tank_aces.state import Battle
from counterfire.hosts.sqlite.campaigns import Campaigns
from counterfire.service.errors import StorageError
from counterfire.service.stored_game import Change, StoredGame


class BattleReports:
    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._reported: set[str] = set()

    def changed(self, change: Change) -> None:
        """This comes before any page hears of the end, so the campaign has it when its player goes back there."""
        self._report(change.after, just_ended=not change.before.over)

    def opened(self, game: StoredGame) -> None:
        """Opening a finished battle tries again, in case the server stopped between the last move and its report."""
        self._report(game, just_ended=False)

    def _report(self, game: StoredGame, just_ended: bool) -> None:
        battle = game.session.match.state
        if (
            isinstance(battle, Battle)
            and battle.result
            and (link := battle.setting.link)
            and game.id not in self._reported
        ):
            try:
                self._campaigns.record(link.campaign, partial(_result, battle, link, just_ended), BATTLE, link.key)
            except (BadInput, StorageError) as refusal:
                game.session.notice = f"The campaign did not take this result. {refusal}"
            else:
                self._reported.add(game.id)


def _result(battle: Battle, link: CampaignLink, just_ended: bool, campaign: Campaign) -> AnyChange:
    """Merely opening a battle whose result was refused must not count it: it may have been entered by hand since."""
    result = linking.report(battle, link, campaign, date.today())
    if not (just_ended or link.counts_late):
        for player in link.players.values():
            campaign.player(player)
            result.check(campaign, player)
    return result
