"""The organiser's hand on the whole campaign: settings, turns, the finale, the log and the links."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from counterfire.games.tank_aces.campaign import archive
from counterfire.games.tank_aces.campaign.changes import Configured, FinaleEntered, TurnClosed, TurnReopened, Undone
from counterfire.games.tank_aces.campaign.standings import Finale
from counterfire.games.tank_aces.campaign.terms import SIDES
from counterfire.games.tank_aces.linking import soloist
from counterfire.store.links import Grant
from counterfire.web.campaign import forms
from counterfire.web.campaign.fields import Filled, built
from counterfire.web.campaign.remembering import remember
from counterfire.web.campaign.visit import Organising, Visit
from counterfire.web.templating import attachment

router = APIRouter()


@router.get("/settings")
def settings(visit: Organising) -> Response:
    return visit.page("campaign/settings.html", form=forms.settings_form(visit.campaign.settings))


@router.post("/settings")
def configure(visit: Organising, form: Filled) -> Response:
    return visit.submit(lambda _: Configured(settings=forms.read_settings(form)), "", form, "campaign/settings.html")


@router.post("/turns/{turn}/close")
def close_turn(visit: Organising, turn: int) -> Response:
    return visit.do(built(TurnClosed, turn=turn), _home(visit))


def _home(visit: Visit) -> str:
    player = soloist(visit.campaign)
    return f"/players/{player}" if player else ""


@router.post("/turns/{turn}/reopen")
def reopen_turn(visit: Organising, turn: int) -> Response:
    return visit.do(built(TurnReopened, turn=turn))


@router.post("/finale/result")
def enter_finale(visit: Organising, form: Filled) -> Response:
    finale = Finale(**{side: form.number(side, f"The score of the {side.title()}", 0, 999) for side in SIDES})
    return visit.do(FinaleEntered(finale=finale))


@router.post("/log/{entry}/undo")
def undo(visit: Organising, entry: int) -> Response:
    return visit.do(built(Undone, entry=entry), "/log")


@router.get("/export/campaign.json")
def export(visit: Organising) -> Response:
    return attachment(archive.dump(visit.log), f"{visit.campaign.settings.name}.campaign.json", "application/json")


@router.post("/links/organiser")
def replace_own_link(visit: Organising) -> Response:
    secret = visit.using.links.issue(visit.grant, replacing=[visit.grant])
    response = RedirectResponse(f"/c/{secret}", 303)
    return remember(visit.request, response, visit.grant, secret) if visit.is_host else response


@router.post("/links/public")
def replace_public_link(visit: Organising) -> Response:
    visit.using.links.replace_public(visit.id)
    return RedirectResponse(visit.base, 303)


@router.post("/links/join")
def replace_join_link(visit: Organising) -> Response:
    visit.using.links.revoke(Grant(visit.id, "join"))
    return RedirectResponse(visit.base, 303)
