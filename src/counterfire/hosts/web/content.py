"""Pages for a user's own scenarios and maps."""

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.responses import JSONResponse, RedirectResponse

from counterfire.api import catalogue, checking, uploads
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.files import disk, packs, tiled
from counterfire.files.folders import plain_name
from counterfire.hosts.web import clashes, pack_pages
from counterfire.hosts.web.club.membership import OwnContent
from counterfire.hosts.web.filled import Filled
from counterfire.hosts.web.templating import attachment, templates
from counterfire.workshop import starting

router = APIRouter(prefix="/content", include_in_schema=False)
router.include_router(pack_pages.router)


@router.get("")
def user_content(request: Request, own: OwnContent) -> Response:
    return _page(request, own)


@router.post("/upload")
def upload(request: Request, files: list[UploadFile], own: OwnContent) -> Response:
    given = {file.filename or "": file.file.read(tiled.MAX_BYTES + 1) for file in files}
    if len(given) == 1 and packs.is_pack(name := next(iter(given))):
        return pack_pages.arrival(request, own, name, given[name])
    try:
        converted, notes = uploads.prepared(given)
        found = own.put(converted)
    except BadInput as error:
        return _page(request, own, 422, problems=str(error))
    stored = f"Stored: {', '.join(map(plain_name, converted))}. Scenarios are in the lobby."
    if found:
        stored = f"Read: {', '.join(map(plain_name, converted))}. The corrections are added to your own."
    shown = {game: [clashes.shown(game, clash) for clash in each] for game, each in found.items() if each}
    return _page(request, own, notes=[stored, *notes], clashes=shown)


@router.post("/clashes/{game}/upload")
def settle(request: Request, game: str, filled: Filled, own: OwnContent) -> Response:
    """Takes the uploaded side of the clashes that were picked, or of all."""
    picked = [text for name, text in filled.items() if text and name.startswith("all." if "all" in filled else "take.")]
    try:
        own.take(game, picked)
    except BadInput as error:
        return _page(request, own, 422, problems=str(error))
    return RedirectResponse(f"/content/values/{game}", 303)


@router.get("/files/{name}")
def download(name: str, own: OwnContent) -> Response:
    kind = "application/zip" if packs.is_pack(name) else "application/toml"
    return attachment(disk.read_bytes(own.path(name), packs.MAX_BYTES), name, kind)


@router.post("/files/{name}/delete")
def delete(name: str, own: OwnContent) -> Response:
    own.path(name).unlink()
    return RedirectResponse("/content", 303)


@router.get("/examples/{game}/{kind}/{name}")
def example(game: str, kind: str, name: str) -> Response:
    paths = {path.name: path for path in catalogue.find_title(game).built_in_files().get(kind, [])}
    if name not in paths:
        raise BadInput(unknown("file", name, paths))
    return attachment(paths[name].read_bytes(), name, "application/toml")


@router.get("/schemas/{game}/{kind}.json")
def schema(game: str, kind: str) -> Response:
    return JSONResponse(checking.json_schema(catalogue.find_title(game), kind))


def _page(request: Request, user_content: UserContent, status: int = 200, **said: object) -> Response:
    context = {"files": user_content.listing(), "titles": catalogue.titles().values(), **said}
    context |= {"own": user_content, "forces": user_content.force_files()}
    context |= {"drafts": starting.listing(user_content), "scenarios": user_content.all_scenarios()}
    return templates.TemplateResponse(request, "content.html", context, status)
