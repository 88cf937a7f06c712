"""Downloading a scenario as a pack, and installing one."""

from base64 import b64decode, b64encode
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from counterfire.api import packing
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.files import disk, packs
from counterfire.files.folders import base_name
from counterfire.files.names import tidy
from counterfire.hosts.web.club.membership import OwnContent
from counterfire.hosts.web.filled import Text
from counterfire.hosts.web.templating import attachment, templates

PIECE = 500_000
"""A page that asks a question holds the pack meanwhile, in fields that are short enough for the form's reader."""

router = APIRouter(include_in_schema=False)
templates.env.globals["PACK_MEGABYTES"] = packs.MAX_BYTES // disk.MEGABYTE


@router.get("/pack")
def download(scenario: str, own: OwnContent) -> Response:
    source = own.source(scenario)
    return attachment(packing.pack_of(source).zipped(), packing.file_name(source.scenario()), "application/zip")


@router.post("/packs/upload")
def upload(
    request: Request,
    own: OwnContent,
    pack: UploadFile | None = None,
    name: Text = "",
    piece: Annotated[tuple[str, ...], Form()] = (),
    answer: Annotated[packing.Answer | None, Form()] = None,
) -> Response:
    """A file, or the pieces of one that was asked about, with the answer."""
    if pack:
        return arrival(request, own, pack.filename or "", pack.file.read(packs.MAX_BYTES + 1))
    try:
        data = b64decode("".join(piece))
    except ValueError:
        raise BadInput("The pack did not arrive whole. Drop it on the lobby again.") from None
    return arrival(request, own, name, data, answer)


def arrival(
    request: Request, own: UserContent, name: str, data: bytes, answer: packing.Answer | None = None
) -> Response:
    name = tidy(base_name(name))[: packs.LONGEST_NAME] or "The pack"
    try:
        arrived = packing.install(own, name, data, answer)
    except BadInput as error:
        return templates.TemplateResponse(request, "packs/refused.html", {"problems": str(error)}, 422)
    context: dict[str, object] = {"arrived": arrived}
    if arrived.outcome == "in-the-way":
        text = b64encode(data).decode()
        pieces = [text[start : start + PIECE] for start in range(0, len(text), PIECE)]
        context |= {"name": name, "pieces": pieces}
    else:
        context |= {"corrects": any(each.packed for each in own.source(arrived.key).corrections)}
    return templates.TemplateResponse(request, "packs/arrival.html", context)
