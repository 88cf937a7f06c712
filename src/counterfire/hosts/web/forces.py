"""The force builder's pages. An unsaved force travels in the address, so Back undoes a change and a reload keeps it."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from counterfire.api import catalogue, checking, force_files
from counterfire.engine import BadInput, IllegalChoice, Json
from counterfire.engine.errors import unknown
from counterfire.files import disk
from counterfire.files.schema import problems_in
from counterfire.gamebase.force_builder import ForceList, Form, Price, number
from counterfire.gamebase.printing.pages import Paper
from counterfire.hosts.web.club.membership import OwnContent
from counterfire.hosts.web.filled import Filled
from counterfire.hosts.web.printing import printed
from counterfire.hosts.web.services import AFTER_PEOPLE
from counterfire.hosts.web.templating import templates
from counterfire.service.starting import OPPONENTS

_MOST_BYTES = 64 * 1024

router = APIRouter(prefix="/content/forces/{game}", include_in_schema=False)


class Bench:
    """The force that an address names: an unsaved `draft`, or else the user's `file`, or else one of `ours`."""

    def __init__(self, game: str, own: OwnContent, file: str = "", draft: str = "", ours: str = "") -> None:
        self.title, self.own, self.file = catalogue.find_title(game), own, file
        self.builder = own.force_builder(self.title)
        self.ready_made = {path.stem: path for path in self.title.built_in_files()["force"]}
        if ours and ours not in self.ready_made:
            raise BadInput(unknown("force", ours, self.ready_made))
        self.saved = own.force(self.title, file) if file and (file in own.names() or not draft) else {}
        self.force = _unpacked(draft) if draft else disk.read_toml(self.ready_made[ours]) if ours else self.saved

    def address(self, force: Json, page: str = "") -> str:
        query = {"file": self.file, "draft": "" if force == self.saved else _packed(force)}
        return f"/content/forces/{self.title.id}{page}?{urlencode({key: query[key] for key in query if query[key]})}"

    def with_limit(self) -> Json:
        """A force whose file gives no limit keeps the one that it opened with."""
        return self.force | {"limit": self.builder.listed(self.force).limit}


TheBench = Annotated[Bench, Depends()]


@router.get("")
def builder(request: Request, bench: TheBench, company: str = "") -> Response:
    companies = bench.builder.companies()
    if company in companies:
        limit = number(request.query_params, "limit", "The points total", 1, 9999)
        blank = {"name": companies[company].name, "company": company, "limit": limit}
        return RedirectResponse(bench.address(blank), 303)
    if bench.force:
        return _page(request, bench, {})
    ours = {name: disk.read_toml(path)["name"] for name, path in bench.ready_made.items()}
    return templates.TemplateResponse(request, "forces/start.html", {"bench": bench, "ours": ours})


@router.post("")
def change(request: Request, bench: TheBench, form: Filled) -> Response:
    force = bench.with_limit()
    force |= {"name": form.get("name", "").strip()[:200] or force["name"]}
    try:
        if "action" not in form:
            return RedirectResponse(bench.address(bench.builder.changed(force, form)), 303)
        force |= {"limit": number(form, "limit", "The points total", 1, 9999)}
        if (action := form["action"]) == "set":
            return RedirectResponse(bench.address(force), 303)
        bench.force = force
        _save(bench, action)
    except BadInput as error:
        return _page(request, bench, form, error)
    page = f"/{action}" if action in ("play", "print") else ""
    return RedirectResponse(bench.address(force, page) + "&saved" * (not page), 303)


def _save(bench: Bench, action: str) -> None:
    listed = bench.builder.listed(bench.force)
    if not listed.bought:
        raise BadInput("The force is empty. Pick something from the diagram first.")
    # After Back, the page does not know that its force has been saved.
    file = bench.file or force_files.saved_as(bench.own, bench.title.id, bench.force)
    try:
        bench.file = force_files.save(bench.own, bench.force, "" if action == "copy" else file)
    except BadInput as error:
        why = [fault.reason for fault in listed.faults] or [str(each.without_file()) for each in problems_in(error)]
        raise BadInput("\n".join(["It cannot be saved yet.", *why])) from None
    bench.saved = bench.force
    if action == "play" and listed.faults:
        raise BadInput(f"It is saved, but cannot be played yet.\n{listed.faults[0].reason}")


@router.get("/price")
def price(request: Request, bench: TheBench) -> Response:
    force, form = bench.with_limit(), dict(request.query_params)
    return priced(bench.builder.listed(force), lambda: bench.builder.listed(bench.builder.changed(force, form)), form)


def priced(before: ForceList, after: Callable[[], ForceList], form: Form) -> Response:
    """What the page says under a purchase while it is being made up."""
    try:
        answer = before.price_of(after(), form)
    except BadInput as error:
        answer = Price(error.reason if isinstance(error, IllegalChoice) else str(error), True)
    return JSONResponse(answer._asdict())


@router.get("/play")
def play(request: Request, bench: TheBench) -> Response:
    context = {"bench": bench, "listed": bench.builder.listed(bench.saved), "opponents": OPPONENTS}
    fits = force_files.fits(bench.own, bench.title, bench.file)
    return templates.TemplateResponse(request, "forces/play.html", context | {"fits": fits})


@router.get("/print", dependencies=AFTER_PEOPLE)
def print_out(request: Request, bench: TheBench, paper: Paper | None = None) -> Response:
    checking.check(bench.saved, bench.own.beside, bench.own.overrides(bench.title.id))
    return printed(request, bench.builder.printout(bench.title, bench.saved), bench.file, paper)


def _page(request: Request, bench: Bench, form: Form, error: BadInput | None = None) -> Response:
    context = {"bench": bench, "listed": bench.builder.listed(bench.force), "form": form, "error": error}
    return templates.TemplateResponse(request, "forces/force.html", context, 422 if error else 200)


def _packed(force: Json) -> str:
    return urlsafe_b64encode(zlib.compress(json.dumps(force, default=str).encode())).decode().rstrip("=")


def _unpacked(draft: str) -> Json:
    try:
        force = json.loads(zlib.decompressobj().decompress(urlsafe_b64decode(f"{draft}=="), _MOST_BYTES))
    except (ValueError, zlib.error, RecursionError):
        force = None
    if not isinstance(force, dict):
        raise BadInput("This address does not hold a whole force. It may have been cut short when it was copied.")
    return force
