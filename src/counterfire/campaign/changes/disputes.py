"""What a game's two players say about it. The organiser's rulings are in `games.py`."""

from typing import Literal

from counterfire.campaign.changes.base import Author
from counterfire.campaign.changes.games import OnGame
from counterfire.campaign.remarks import Remark
from counterfire.campaign.state import Campaign, Dispute
from counterfire.campaign.terms import Note, Serial
from counterfire.engine import BadInput


class _ByPlayer(OnGame):
    player: Serial

    def _check_played(self, campaign: Campaign, deed: str) -> None:
        if self.player not in campaign.result(self.game).players:
            raise BadInput(f"Only one of a game's two players can {deed}.")


class Confirmed(_ByPlayer):
    """A player who had disputed the game withdraws the dispute."""

    kind: Literal["confirmed"] = "confirmed"

    def check(self, campaign: Campaign, by: Author) -> None:
        if self.player in campaign.agreed(self.game):
            raise BadInput(f"{campaign.player(self.player).name} has agreed to this result already.")

    def apply(self, campaign: Campaign) -> None:
        self._check_played(campaign, "confirm it")
        if self._withdraws(campaign):
            del campaign.disputes[self.game]
        campaign.remark(self.game, Remark("confirmed", self.player))

    def tell(self, campaign: Campaign) -> str:
        deed = "withdrew the dispute, and confirmed" if self._withdraws(campaign) else "confirmed"
        return f"{campaign.player(self.player).name} {deed} game {self.game}."

    def _withdraws(self, campaign: Campaign) -> bool:
        return self.game in campaign.disputes and campaign.disputes[self.game].player == self.player


class Disputed(_ByPlayer):
    """The game counts until the organiser rules."""

    kind: Literal["disputed"] = "disputed"
    reason: Note

    def check(self, campaign: Campaign, by: Author) -> None:
        if self.game in campaign.disputes:
            raise BadInput("This game is already in dispute, and waits for the organiser.")

    def apply(self, campaign: Campaign) -> None:
        self._check_played(campaign, "dispute it")
        campaign.disputes[self.game] = Dispute(self.player, self.reason)
        campaign.remark(self.game, Remark("disputed", self.player, self.reason))

    def tell(self, campaign: Campaign) -> str:
        return f"{campaign.player(self.player).name} disputed game {self.game}: “{self.reason}”"


class Answered(_ByPlayer):
    kind: Literal["answered"] = "answered"
    answer: Note

    def check(self, campaign: Campaign, by: Author) -> None:
        if not self.answer:
            raise BadInput("Write your answer first.")
        if campaign.dispute(self.game).answer:
            raise BadInput("This dispute has its answer, and waits for the organiser.")

    def apply(self, campaign: Campaign) -> None:
        self._check_played(campaign, "answer a dispute")
        if (dispute := campaign.dispute(self.game)).player == self.player:
            raise BadInput("A dispute is answered by the other player.")
        campaign.disputes[self.game] = dispute._replace(answer=self.answer)
        campaign.remark(self.game, Remark("answered", self.player, self.answer))

    def tell(self, campaign: Campaign) -> str:
        return f"{campaign.player(self.player).name} answered the dispute of game {self.game}: “{self.answer}”"
