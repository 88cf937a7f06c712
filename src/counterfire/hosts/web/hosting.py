"""The host's own page: who can reach the server, its key, the club's chat, and backups."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

from counterfire.engine import BadInput
from counterfire.files.schema import validate
from counterfire.hosts.web import address_check, backups, cookies
from counterfire.hosts.web.caller import caller_of
from counterfire.hosts.web.filled import Text
from counterfire.hosts.web.games.hook import Hook
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates
from counterfire.service.errors import StorageError

router = APIRouter(include_in_schema=False)
router.include_router(backups.router)


@router.post("/key")
def enter_key(key: Text, request: Request, services: Services) -> Response:
    services.limits.keys.spend(caller_of(request.scope).address)
    if not services.key.fits(key):
        raise BadInput("That is not this server's key. The host finds it on the Hosting page.")
    return cookies.keep_key(request, RedirectResponse("/", 303))


@router.get("/hosting")
def page(request: Request, services: Services) -> Response:
    try:
        services.sharing.follow(request.app)
        return _page(request, services)
    except StorageError as error:
        return backups.restore_page(request, 503, str(error))


@router.post("/hosting/sharing")
def share(action: Text, request: Request, services: Services) -> Response:
    services.sharing.act(action, request.app)
    return RedirectResponse("/hosting", 303)


@router.post("/hosting/address")
def set_address(request: Request, services: Services, url: Text = "") -> Response:
    try:
        services.sharing.set_public_url(url)
    except BadInput as error:
        return _page(request, services, 422, typed_address=url, address_fault=str(error))
    services.sharing.follow(request.app)
    public = services.sharing.public_url
    return _page(
        request, services, address_done=f"{public} leads here, and links use it." if public else "Switched off."
    )


@router.get(address_check.PATH + "{question}")
def answer_the_check(question: str, services: Services) -> Response:
    if not (answer := services.sharing.address_check.answer(address_check.PATH + question)):
        raise HTTPException(404)
    return PlainTextResponse(answer)


@router.post("/hosting/key")
def change_key(request: Request, services: Services) -> Response:
    services.key.change()
    return cookies.keep_key(request, RedirectResponse("/hosting", 303))


@router.post("/hosting/webhook")
def set_webhook(request: Request, services: Services, url: Text = "", chat: Text = "plain") -> Response:
    try:
        services.webhook.set(validate(Hook, {"url": url.strip(), "chat": chat}) if url.strip() else None)
        services.webhook.post("Counterfire will say here whose turn it is.")
    except BadInput as error:
        return _page(request, services, 422, hook={"url": url, "chat": chat}, fault=str(error))
    return _page(request, services, done="Saved, and a first message was sent." if url.strip() else "Switched off.")


def _page(request: Request, services: Services, status: int = 200, **more: object) -> Response:
    context = {"services": services, "hook": services.webhook.hook, "fault": services.webhook.last_fault}
    return templates.TemplateResponse(request, "hosting.html", context | more, status)
