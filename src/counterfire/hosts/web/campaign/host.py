"""The host's pages: making, opening and deleting campaigns, and sharing them. The guard keeps other devices out."""

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from counterfire.campaign import archive, linking
from counterfire.campaign.settings import Settings, figures
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files.schema import reading
from counterfire.hosts.sqlite.links import Grant
from counterfire.hosts.web.campaign import forms
from counterfire.hosts.web.campaign.fields import Fields, Filled, digest
from counterfire.hosts.web.campaign.remembering import remember, remembered
from counterfire.hosts.web.campaign.showing import render
from counterfire.hosts.web.services import Services

router = APIRouter(prefix="/campaigns")


@router.get("")
def front(request: Request, services: Services) -> Response:
    services.sharing.follow(request.app)
    return _front(request, services, forms.settings_form(figures().defaults))


@router.post("")
def create(request: Request, services: Services, form: Filled) -> Response:
    try:
        settings = forms.read_settings(Fields(forms.settings_form(figures().defaults) | form))
    except BadInput as error:
        return _front(request, services, form, error)
    twin = form.key and _untouched_twin(services, settings)
    return open_as_organiser(request, services, twin or services.campaigns.create(settings, key=form.key))


@router.post("/upload")
def upload(request: Request, file: UploadFile, services: Services, form: Filled) -> Response:
    with reading(quoted(file.filename)):
        log = archive.parse(data := file.file.read(archive.MAX_BYTES + 1))
    return open_as_organiser(request, services, services.campaigns.add(log, Fields(form, file=digest(data)).key))


@router.post("/sharing")
def share(request: Request, services: Services, form: Filled) -> Response:
    services.sharing.act(form["action"], request.app)
    came_from = services.links.resolve(form["link"])
    return RedirectResponse(f"/c/{form['link']}" if came_from else "/campaigns", 303)


@router.post("/{campaign_id}/open")
def recover(campaign_id: str, request: Request, services: Services) -> Response:
    alone = linking.soloist(services.campaigns.get(campaign_id).campaign)
    return open_as_organiser(request, services, campaign_id, f"/players/{alone}" if alone else "")


@router.post("/{campaign_id}/delete")
def delete(campaign_id: str, services: Services) -> Response:
    services.campaigns.remove(campaign_id)
    return RedirectResponse("/campaigns", 303)


def _untouched_twin(services: Services, settings: Settings) -> str | None:
    """After Back, the form has a new key but the old values, and sending it must not make the campaign again."""
    namesakes = (each.id for each in services.campaigns.listings() if each.name == settings.name)
    for campaign_id in namesakes:
        log = services.campaigns.get(campaign_id)
        if len(log.entries) == 1 and log.campaign.settings == settings:
            return campaign_id
    return None


def _front(request: Request, services: Services, form: Fields, error: BadInput | None = None) -> Response:
    listed = {services.links.public_secret(each.id): each for each in services.campaigns.listings()}
    context = {"campaigns": listed, "sharing": services.sharing, "form": form, "error": error}
    return render(request, "campaign/front.html", 422 if error else 200, **context)


def open_as_organiser(request: Request, services: Services, campaign_id: str, page: str = "") -> Response:
    """Open a campaign with this browser's organiser link, or with a new one. Earlier links go on working."""
    grant = Grant(campaign_id, "organiser")
    known = next((access.link for access in remembered(request, services) if access.grant == grant), None)
    secret = known or services.links.issue(grant)
    return remember(request, RedirectResponse(f"/c/{secret}{page}", 303), grant, secret)
