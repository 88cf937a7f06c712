"""Changes to the record of games."""

from typing import Literal

from counterfire.campaign.changes.base import BATTLE, ORGANISER, Author, Change, differences
from counterfire.campaign.remarks import Remark
from counterfire.campaign.results import Result
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import LAST_TURN, Note, Serial, forbid
from counterfire.engine import BadInput

MOST_GAMES = 20_000


def _check_result(campaign: Campaign, result: Result, by: Author) -> None:
    """A battle on screen began in the open turn, and counts there whenever it ends."""
    if result.turn > (campaign.promotions if by == ORGANISER else campaign.turn) and by != BATTLE:
        forbid(f"Turn {result.turn} has not started.", "TA-C2")
    if result.turn <= campaign.closed and by not in (ORGANISER, BATTLE):
        forbid(f"Turn {result.turn} is closed. Only the organiser can still add a game to it.", "TA-C2")
    if result.turn == LAST_TURN and not result.winner:
        forbid("In turn 3, say who won the mission.", "TA-C11")
    campaign.scored(result).check_winner()


def add_game(campaign: Campaign, result: Result) -> None:
    if len(campaign.results) >= MOST_GAMES:
        raise BadInput(f"A campaign has at most {MOST_GAMES:,} games.")
    campaign.last_game += 1
    _put(campaign, campaign.last_game, result)


def _put(campaign: Campaign, game: int, result: Result) -> None:
    for player in result.players:
        campaign.player(player)
    campaign.results[game] = campaign.scored(result)


def _particulars(campaign: Campaign, result: Result) -> dict[str, object]:
    found: dict[str, object] = {"date": result.date, "turn": result.turn, "route": result.route}
    for place, mine in zip(("first", "second"), (result.a, result.b), strict=True):
        name = campaign.player(mine.player).name
        facts = mine.facts.model_dump() if mine.facts else {}
        facts |= {"side": mine.side.title(), "experience": result.experience(mine)}
        found |= {f"{place} player": name} | {f"{name}'s {key.replace('_', ' ')}": facts[key] for key in facts}
    return found | {"winner": result.outcome.title(), "by resignation": result.resigned}


class Reported(Change):
    kind: Literal["reported"] = "reported"
    result: Result
    reporter: Serial | None = None
    """The player who reported it, if it was one of the two."""

    def check(self, campaign: Campaign, by: Author) -> None:
        _check_result(campaign, self.result, by)
        for player in self.result.players:
            if player in campaign.retired and by not in (ORGANISER, BATTLE):
                raise BadInput(f"{campaign.player(player).name} has retired. The organiser can bring them back.")

    def apply(self, campaign: Campaign) -> None:
        add_game(campaign, self.result)
        if self.reporter in self.result.players:
            campaign.remark(campaign.last_game, Remark("reported", self.reporter))

    def skip(self, campaign: Campaign) -> None:
        campaign.last_game += 1
        campaign.superseded.append((campaign.last_game, self.result))

    def tell(self, campaign: Campaign) -> str:
        late = ", added to a locked turn" if self.result.turn <= campaign.closed else ""
        return f"Game {campaign.last_game + 1}{late}: {campaign.told(self.result)}."


class OnGame(Change):
    game: Serial

    @property
    def subject(self) -> str:
        return f"game {self.game}"


class _Ruling(OnGame):
    """Whatever the organiser does to a game settles its dispute, and must then say why."""

    reason: Note = ""

    def check(self, campaign: Campaign, by: Author) -> None:
        if self.game in campaign.disputes and not self.reason:
            raise BadInput("This game is in dispute, so give the reason for your ruling. Both players will see it.")

    @property
    def _why(self) -> str:
        return f" The reason: “{self.reason}”" if self.reason else ""


class Corrected(_Ruling):
    kind: Literal["corrected"] = "corrected"
    result: Result

    def check(self, campaign: Campaign, by: Author) -> None:
        _check_result(campaign, self.result, by)
        super().check(campaign, by)

    def apply(self, campaign: Campaign) -> None:
        campaign.superseded.append((self.game, old := campaign.result(self.game)))
        _put(campaign, self.game, self.result)
        campaign.disputes.pop(self.game, None)
        campaign.remark(self.game, Remark("corrected", words=self.reason, old=old, new=campaign.result(self.game)))

    def tell(self, campaign: Campaign) -> str:
        old = campaign.result(self.game)
        locked = " in a locked turn" if old.turn <= campaign.closed else ""
        changed = differences(_particulars(campaign, old), _particulars(campaign, campaign.scored(self.result)))
        return f"Game {self.game} was corrected{locked}: {changed}.{self._why}"


class Struck(_Ruling):
    kind: Literal["struck"] = "struck"

    def apply(self, campaign: Campaign) -> None:
        campaign.superseded.append((self.game, old := campaign.result(self.game)))
        del campaign.results[self.game]
        campaign.disputes.pop(self.game, None)
        campaign.remark(self.game, Remark("struck", words=self.reason, old=old))

    def tell(self, campaign: Campaign) -> str:
        return f"Game {self.game} was struck out: {campaign.told(campaign.result(self.game))}.{self._why}"


class Upheld(_Ruling):
    kind: Literal["upheld"] = "upheld"

    def apply(self, campaign: Campaign) -> None:
        campaign.dispute(self.game)
        del campaign.disputes[self.game]
        campaign.remark(self.game, Remark("upheld", words=self.reason))

    def tell(self, campaign: Campaign) -> str:
        return f"Game {self.game} stands as reported.{self._why}"
