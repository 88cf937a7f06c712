"""Pages for a user's own scenarios and maps."""

from contextlib import suppress
from pathlib import PureWindowsPath

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.responses import JSONResponse, RedirectResponse

from counterfire.api import catalogue, checking
from counterfire.api.user_content import SAME_NAME, UserContent
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.files import disk, packs, tiled
from counterfire.files.folders import Folder, is_toml, plain_name
from counterfire.files.schema import Problems, reading
from counterfire.hosts.web import clashes, pack_pages
from counterfire.hosts.web.club.membership import OwnContent
from counterfire.hosts.web.filled import Filled
from counterfire.hosts.web.templating import attachment, templates
from counterfire.workshop import starting

TILESETS = (".tsx", ".tsj", ".json")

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
        converted, notes = _converted(given)
        notes += _prefer_uploaded(converted)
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


def _prefer_uploaded(files: dict[str, bytes]) -> list[str]:
    """A scenario that is uploaded with an edited copy of a built-in map is meant to be played on that copy."""
    notes, beside = list[str](), Folder.holding({plain_name(name): data for name, data in files.items()})
    for name, data in files.items() if len(files) > 1 else ():
        with suppress(BadInput):
            files[name], changed = catalogue.preferring_own(data, beside)
            notes += [
                f"{plain_name(name)} now names your {own} in place of our {ours}." for ours, own in changed.items()
            ]
    return notes


def _converted(given: dict[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The TOML files, and a map file for each Tiled map. Tilesets serve only for that."""
    tilesets = {plain_name(name): data for name, data in given.items() if name.lower().endswith(TILESETS)}
    import_map, problems, files, notes = catalogue.map_importer().import_map, Problems(), {}, []
    for name, data in given.items():
        path = PureWindowsPath(name)
        with problems.gathering(), reading(path.name):
            if path.suffix.lower() == ".tmx" and f"{path.stem}.toml" in given:
                raise BadInput(SAME_NAME)
            if path.suffix.lower() == ".tmx":
                imported = import_map(path.stem, data, lambda source: tilesets.get(plain_name(source)), "clear")
                files[f"{path.stem}.toml"] = imported.text.encode()
                notes += imported.notes
            elif is_toml(name):
                files[name] = data
            elif packs.is_pack(name):
                raise BadInput("is a pack; upload it by itself")
            elif plain_name(name) not in tilesets or not any(other.lower().endswith(".tmx") for other in given):
                raise BadInput("is not a .toml file, a Tiled .tmx map, or a tileset that comes with one")
    problems.refuse()
    return files, notes
