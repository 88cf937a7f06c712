"""The browser edition's own pages: its storage, and what it says of all that needs the installed edition."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.hosts.sqlite.backups import KEPT
from counterfire.hosts.web import backups
from counterfire.hosts.web.errors import refuse
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import attachment, templates

_PRINTING = "Making a PDF needs the installed edition."
_IMPORTING = "Reading a sheet of results needs the installed edition."
LEFT_OUT = {
    "reportlab": _PRINTING,
    "fonttools": _PRINTING,
    "chardet": _IMPORTING,
    "python_calamine": _IMPORTING,
    "rustworkx": "Pairing a club night needs the installed edition.",
    "zstandard": "A map that is compressed with Zstandard needs the installed edition, or another format in Tiled.",
    **dict.fromkeys(
        ("uvicorn", "httptools", "uvloop", "websockets", "typer", "rich"), "That needs the installed edition."
    ),
}
"""The libraries that the site does without, and what a page says if it needs one."""

router = APIRouter(include_in_schema=False)
router.include_router(backups.router)


@router.get("/hosting")
def storage(request: Request, services: Services) -> Response:
    return templates.TemplateResponse(request, "browser/storage.html", {"kept": _kept(services)})


@router.get("/hosting/kept/{name}")
def download_kept(name: str, services: Services) -> Response:
    return attachment(_one_kept(name, services).read_bytes(), name, "application/zip")


@router.post("/hosting/kept/{name}/delete")
def delete_kept(name: str, services: Services) -> Response:
    _one_kept(name, services).unlink()
    return RedirectResponse("/hosting", 303)


@router.get("/installed")
def installed(request: Request) -> Response:
    return _needs_installing(request, "")


def _needs_installing(request: Request, need: str) -> Response:
    return templates.TemplateResponse(request, "browser/installed.html", {"need": need})


@router.get("/lab")
def lab(request: Request) -> Response:
    return RedirectResponse(f"/lab/test?{request.url.query}".removesuffix("?"), 303)


@router.get("/lab/{_:path}")
def study(request: Request) -> Response:
    return _needs_installing(request, "A study plays thousands of games, so it needs the installed edition.")


def missing_library(request: Request, error: Exception) -> Response:
    if not (need := LEFT_OUT.get(str(getattr(error, "name", "")).partition(".")[0])):
        raise error
    return refuse(request, 501, need) if request.url.path.startswith("/api/") else _needs_installing(request, need)


def _kept(services: Services) -> list[Path]:
    return sorted(services.folder.glob(f"{KEPT}/*.zip"), reverse=True)


def _one_kept(name: str, services: Services) -> Path:
    if not (found := [path for path in _kept(services) if path.name == name]):
        raise HTTPException(404)
    return found[0]
