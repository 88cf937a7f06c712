"""The host's own page: who can reach the server, its key, the club's chat, and backups."""

from datetime import datetime
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import FileResponse, RedirectResponse
from starlette.background import BackgroundTask

from counterfire.engine import BadInput
from counterfire.files.schema import validate
from counterfire.store import backups
from counterfire.web import cookies
from counterfire.web.caller import caller_of
from counterfire.web.games.hook import Hook
from counterfire.web.services import Services, Using
from counterfire.web.templating import templates

router = APIRouter(include_in_schema=False)

Text = Annotated[str, Form()]


@router.post("/key")
def enter_key(key: Text, request: Request, using: Using) -> Response:
    using.limits.keys.spend(caller_of(request.scope).address)
    if not using.key.fits(key):
        raise BadInput("That is not this server's key. The host finds it on the Hosting page.")
    return cookies.keep_key(request, RedirectResponse("/", 303))


@router.get("/hosting")
def page(request: Request, using: Using) -> Response:
    using.sharing.follow(request.app)
    return _page(request, using)


@router.post("/hosting/sharing")
def share(action: Text, request: Request, using: Using) -> Response:
    using.sharing.act(action, request.app)
    return RedirectResponse("/hosting", 303)


@router.post("/hosting/key")
def change_key(request: Request, using: Using) -> Response:
    using.key.change()
    return cookies.keep_key(request, RedirectResponse("/hosting", 303))


@router.post("/hosting/webhook")
def set_webhook(request: Request, using: Using, url: Text = "", chat: Text = "plain") -> Response:
    try:
        using.webhook.set(validate(Hook, {"url": url.strip(), "chat": chat}) if url.strip() else None)
        using.webhook.post("Counterfire will say here whose turn it is.")
    except BadInput as error:
        return _page(request, using, 422, hook={"url": url, "chat": chat}, fault=str(error))
    return _page(request, using, done="Saved, and a first message was sent." if url.strip() else "Switched off.")


@router.post("/hosting/backup")
def download_backup(using: Using) -> Response:
    scratch = Path(mkdtemp())
    try:
        backups.write(using.folder, scratch / "backup.zip")
    except BadInput:
        rmtree(scratch)
        raise
    name = f"counterfire-{datetime.now():%Y-%m-%d-%H%M}.zip"
    return FileResponse(scratch / "backup.zip", filename=name, background=BackgroundTask(rmtree, scratch))


def _page(request: Request, using: Services, status: int = 200, **more: object) -> Response:
    context = {"using": using, "hook": using.webhook.hook, "fault": using.webhook.last_fault}
    return templates.TemplateResponse(request, "hosting.html", context | more, status)
