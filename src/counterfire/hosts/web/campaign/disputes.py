"""A game's own page, where its players confirm or dispute it and the organiser rules."""

from fastapi import APIRouter, Response

from counterfire.campaign.changes import Answered, Confirmed, Disputed, Struck, Upheld
from counterfire.engine import Json
from counterfire.hosts.web.campaign.access import Acting, CampaignAccess, Making, Organising, Visiting
from counterfire.hosts.web.campaign.fields import Fields, Filled, built
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.campaign.showing import history

GAME = "campaign/game.html"

router = APIRouter()


@router.get("/games/{game}")
def show(access: Visiting, game: int) -> Response:
    return access.page(GAME, **_shown(access, game))


@router.post("/players/{player}/confirms/{game}")
def confirm(access: Acting, player: int, game: int, form: Filled) -> Response:
    def confirmed(sent: Sent) -> Confirmed:
        sent.relies_on(lambda campaign: campaign.results.get(game))
        return built(Confirmed, game=game, player=number)

    number = access.campaign.now_called(player)
    return access.submit(form, confirmed, f"/games/{game}" if access.is_organiser else f"/players/{number}")


@router.post("/players/{player}/disputes/{game}")
def dispute(access: Acting, player: int, game: int, form: Filled) -> Response:
    def disputed(sent: Sent) -> Disputed:
        sent.relies_on(lambda campaign: campaign.results.get(game))
        return built(Disputed, game=game, player=number, reason=form["reason"])

    number = access.campaign.now_called(player)
    return _say(access, form, disputed, game, number, form["reason"])


@router.post("/players/{player}/answers/{game}")
def answer(access: Acting, player: int, game: int, form: Filled) -> Response:
    def answered(sent: Sent) -> Answered:
        has_seen_any_dispute(sent, game)
        return built(Answered, game=game, player=number, answer=form["answer"])

    number = access.campaign.now_called(player)
    return _say(access, form, answered, game, number, form["answer"])


@router.post("/games/{game}/uphold")
def uphold(access: Organising, game: int, form: Filled) -> Response:
    return _rule_on(access, form, Upheld, game)


@router.post("/games/{game}/strike")
def strike(access: Organising, game: int, form: Filled) -> Response:
    return _rule_on(access, form, Struck, game)


def has_seen_any_dispute(sent: Sent, game: int) -> None:
    """Whatever the organiser does to a game settles its dispute."""
    if game in sent.now.disputes:
        sent.relies_on(lambda campaign: campaign.disputes.get(game))


def _say(access: CampaignAccess, form: Fields, making: Making, game: int, player: int, typed: str) -> Response:
    if player not in (result.players if (result := access.campaign.results.get(game)) else ()):
        return access.submit(form, making, "/games", typed=typed)
    return access.submit(form, making, f"/games/{game}", GAME, speaker=player, **_shown(access, game))


def _rule_on(access: CampaignAccess, form: Fields, ruling: type[Upheld | Struck], game: int) -> Response:
    def ruled(sent: Sent) -> Upheld | Struck:
        sent.relies_on(lambda campaign: campaign.results.get(game))
        has_seen_any_dispute(sent, game)
        made: Upheld | Struck = built(ruling, game=game, reason=form["ruling"])
        return made

    if game not in access.campaign.results:
        return access.submit(form, ruled, "/games", typed=form["ruling"])
    return access.submit(form, ruled, f"/games/{game}", GAME, **_shown(access, game))


def _shown(access: CampaignAccess, game: int) -> Json:
    result = access.campaign.struck.get(game) or access.campaign.result(game)
    outings = (outing for player in result.players for outing in history(access.campaign, player))
    bonuses = {outing.mine.player: outing.ring_bonus for outing in outings if outing.game == game}
    return {"game": game, "result": result, "bonuses": bonuses}
