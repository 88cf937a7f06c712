"""Changes to the record of games."""

from typing import Literal

from counterfire.campaign.changes.base import BATTLE, ORGANISER, Author, Change, differences
from counterfire.campaign.results import Result
from counterfire.campaign.state import Campaign, Dispute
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

    def check(self, campaign: Campaign, by: Author) -> None:
        _check_result(campaign, self.result, by)
        for player in self.result.players:
            if player in campaign.retired and by not in (ORGANISER, BATTLE):
                raise BadInput(f"{campaign.player(player).name} has retired. The organiser can bring them back.")

    def apply(self, campaign: Campaign) -> None:
        add_game(campaign, self.result)

    def skip(self, campaign: Campaign) -> None:
        campaign.last_game += 1
        campaign.superseded.append((campaign.last_game, self.result))

    def tell(self, campaign: Campaign) -> str:
        late = ", added to a locked turn" if self.result.turn <= campaign.closed else ""
        return f"Game {campaign.last_game + 1}{late}: {campaign.told(self.result)}."


class _OnGame(Change):
    game: Serial

    @property
    def subject(self) -> str:
        return f"game {self.game}"


class Corrected(_OnGame):
    """Correcting a game also settles any dispute about it."""

    kind: Literal["corrected"] = "corrected"
    result: Result

    def check(self, campaign: Campaign, by: Author) -> None:
        _check_result(campaign, self.result, by)

    def apply(self, campaign: Campaign) -> None:
        campaign.superseded.append((self.game, campaign.result(self.game)))
        _put(campaign, self.game, self.result)
        campaign.disputes.pop(self.game, None)

    def tell(self, campaign: Campaign) -> str:
        old = campaign.result(self.game)
        locked = " in a locked turn" if old.turn <= campaign.closed else ""
        changed = differences(_particulars(campaign, old), _particulars(campaign, campaign.scored(self.result)))
        return f"Game {self.game} was corrected{locked}: {changed}."


class Struck(_OnGame):
    kind: Literal["struck"] = "struck"

    def apply(self, campaign: Campaign) -> None:
        campaign.superseded.append((self.game, campaign.result(self.game)))
        del campaign.results[self.game]
        campaign.disputes.pop(self.game, None)

    def tell(self, campaign: Campaign) -> str:
        return f"Game {self.game} was struck out: {campaign.told(campaign.result(self.game))}."


class Disputed(_OnGame):
    """The game counts until the organiser rules."""

    kind: Literal["disputed"] = "disputed"
    player: Serial
    reason: Note

    def check(self, campaign: Campaign, by: Author) -> None:
        if self.game in campaign.disputes:
            raise BadInput("This game is already in dispute, and waits for the organiser.")

    def apply(self, campaign: Campaign) -> None:
        if self.player not in campaign.result(self.game).players:
            raise BadInput("Only one of a game's two players can dispute it.")
        campaign.disputes[self.game] = Dispute(self.player, self.reason)

    def tell(self, campaign: Campaign) -> str:
        return f"{campaign.player(self.player).name} disputed game {self.game}: “{self.reason}”"


class Upheld(_OnGame):
    kind: Literal["upheld"] = "upheld"

    def apply(self, campaign: Campaign) -> None:
        if not campaign.disputes.pop(self.game, None):
            raise BadInput(f"Game {self.game} is not in dispute.")

    def tell(self, campaign: Campaign) -> str:
        return f"Game {self.game} stands as reported."
