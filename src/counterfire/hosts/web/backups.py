"""The Hosting page's buttons for backups."""

from datetime import datetime
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import FileResponse, RedirectResponse
from starlette.background import BackgroundTask

from counterfire.engine import BadInput
from counterfire.hosts.sqlite import backups, restoring
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates

router = APIRouter(include_in_schema=False)


@router.post("/hosting/backup")
def download(services: Services) -> Response:
    scratch = Path(mkdtemp())
    try:
        backups.write(services.folder, scratch / "backup.zip")
    except BadInput:
        rmtree(scratch)
        raise
    name = f"counterfire-{datetime.now():%Y-%m-%d-%H%M}.zip"
    return FileResponse(scratch / "backup.zip", filename=name, background=BackgroundTask(rmtree, scratch))


@router.post("/hosting/restore")
def restore(
    request: Request, services: Services, backup: UploadFile | None = None, sure: Annotated[bool, Form()] = False
) -> Response:
    """Redirects afterwards, so that reloading the page does not restore again."""
    if not (backup and sure):
        return restore_page(request, 422, "Choose a backup, and tick the box to say that it may replace what is here.")
    try:
        replaced = restoring.restore(backup.file, services.folder, backup.filename or "That file")
    except BadInput as error:
        return restore_page(request, 422, str(error))
    services.games.bots.resume_all()
    return RedirectResponse(f"/hosting/restored?{urlencode({'kept': replaced.name if replaced else ''})}", 303)


@router.get("/hosting/restored")
def restored(request: Request, services: Services, kept: str = "") -> Response:
    copy = next((path for path in services.folder.glob(f"{backups.KEPT}/*") if path.name == kept), None)
    return templates.TemplateResponse(request, "restored.html", {"copy": copy and copy.absolute()})


def restore_page(request: Request, status: int, refusal: str) -> Response:
    """This page works even when the database cannot be opened."""
    return templates.TemplateResponse(request, "restore.html", {"refusal": refusal}, status)
