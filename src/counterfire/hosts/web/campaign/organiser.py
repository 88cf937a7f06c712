"""The organiser's pages for the whole campaign: settings, turns, the finale and the log."""

from datetime import date

from fastapi import APIRouter, Response

from counterfire.campaign import archive
from counterfire.campaign.changes import Configured, FinaleEntered, TurnClosed, TurnReopened, Undone
from counterfire.campaign.linking import soloist
from counterfire.campaign.needs import needs
from counterfire.campaign.standings import Finale
from counterfire.campaign.terms import SIDES
from counterfire.hosts.web.battles import unfinished
from counterfire.hosts.web.campaign import forms
from counterfire.hosts.web.campaign.access import CampaignAccess, Organising
from counterfire.hosts.web.campaign.fields import Filled, built
from counterfire.hosts.web.campaign.sent import Sent
from counterfire.hosts.web.templating import attachment

router = APIRouter()


@router.get("/settings")
def settings(access: Organising) -> Response:
    return access.page("campaign/settings.html", form=forms.settings_form(access.campaign.settings))


@router.post("/settings")
def configure(access: Organising, form: Filled) -> Response:
    def configured(sent: Sent) -> Configured:
        edited = sent.edits(lambda campaign: forms.settings_form(campaign.settings))
        return Configured(settings=forms.read_settings(edited))

    return access.submit(form, configured, "", "campaign/settings.html")


@router.post("/turns/{turn}/close")
def close_turn(access: Organising, turn: int, form: Filled) -> Response:
    def closed(sent: Sent) -> TurnClosed:
        sent.relies_on(lambda campaign: campaign.closed)
        unfinished.check_closing(sent.now, battles, form["battles"])
        return built(TurnClosed, turn=turn)

    battles = unfinished.of_open_turn(access)
    return access.submit(form, closed, _home(access))


def _home(access: CampaignAccess) -> str:
    player = soloist(access.campaign)
    return f"/players/{player}" if player else ""


@router.post("/turns/{turn}/reopen")
def reopen_turn(access: Organising, turn: int, form: Filled) -> Response:
    def reopened(sent: Sent) -> TurnReopened:
        sent.relies_on(lambda campaign: (campaign.closed, campaign.finale))
        return built(TurnReopened, turn=turn)

    return access.submit(form, reopened, "")


@router.post("/final-score")
def enter_finale(access: Organising, form: Filled) -> Response:
    def entered(sent: Sent) -> FinaleEntered:
        edited = sent.edits(forms.finale_form, whole=True)
        scores = {side: edited.number(side, f"The score of the {side.title()}", 0, 999) for side in SIDES}
        return FinaleEntered(finale=Finale(**scores))

    return access.submit(form, entered, "", "campaign/desk.html", needs=needs(access.campaign, date.today()))


@router.post("/log/{entry}/undo")
def undo(access: Organising, entry: int, form: Filled) -> Response:
    return access.submit(form, lambda _: built(Undone, entry=entry), "/log")


@router.get("/export/campaign.json")
def export(access: Organising) -> Response:
    return attachment(archive.dump(access.log), f"{access.campaign.settings.name}.campaign.json", "application/json")
