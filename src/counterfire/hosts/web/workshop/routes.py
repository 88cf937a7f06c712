"""Starting, editing, saving and deleting a draft."""

from threading import Lock

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.api import catalogue
from counterfire.api.drafts import DRAFT
from counterfire.files.schema import Schema
from counterfire.hosts.web.club.membership import IfMember, OwnContent
from counterfire.hosts.web.filled import Text
from counterfire.hosts.web.templating import json_answer, templates
from counterfire.service.errors import Stale
from counterfire.service.starting import OPPONENTS
from counterfire.workshop import saving, starting
from counterfire.workshop.bench import Bench
from counterfire.workshop.edits import Edit, Word, carry_out
from counterfire.workshop.view import view_of

router = APIRouter(include_in_schema=False)

_editing = Lock()


class Asked(Schema):
    edit: Edit
    revision: int
    """Of the draft that the page shows."""
    selected: Word = ""
    ground: Word = ""


@router.post("/content/drafts")
def start(own: OwnContent, game: Text = "", start: Text = "", scenario: Text = "", as_copy: Text = "") -> Response:
    draft_id = starting.from_scenario(own, scenario, bool(as_copy)) if scenario else starting.afresh(own, game, start)
    return RedirectResponse(f"/content/drafts/{draft_id}", 303)


@router.get("/content/drafts/{draft_id}")
def editor(draft_id: str, request: Request, member: IfMember, own: OwnContent) -> Response:
    here = {value: name for value, name in OPPONENTS.items() if not value.startswith("friend")}
    title = catalogue.find_title(own.drafts.read(draft_id).game)
    context = {"id": draft_id, "key": DRAFT + draft_id, "title": title, "opponents": here, "member": member}
    return templates.TemplateResponse(request, "workshop/editor.html", context)


@router.post("/content/drafts/{draft_id}/delete")
def delete(draft_id: str, own: OwnContent) -> Response:
    with _editing:
        own.drafts.path(draft_id).unlink()
    return RedirectResponse("/content", 303)


@router.post("/api/drafts/{draft_id}")
def edit(draft_id: str, asked: Asked, own: OwnContent) -> Response:
    with _editing:
        bench = Bench(own.drafts.read(draft_id), own)
        if asked.edit.do == "look":
            return _shown(bench, asked.selected, asked.ground)
        _check_revision(bench, asked)
        draft, made = carry_out(bench, asked.edit)
        # It is drawn before it is stored, so that an edit that cannot be drawn is not kept.
        shown = _shown(Bench(draft, own), _selected_after(asked, made), asked.ground)
        if draft is not bench.draft:
            own.drafts.write(draft_id, draft)
    return shown


@router.post("/api/drafts/{draft_id}/save")
def save(draft_id: str, asked: Asked, own: OwnContent) -> Response:
    with _editing:
        _check_revision(bench := Bench(own.drafts.read(draft_id), own), asked)
        own.drafts.write(draft_id, draft := saving.save(bench))
    return _shown(Bench(draft, own), asked.selected, asked.ground)


def _check_revision(bench: Bench, asked: Asked) -> None:
    if asked.revision != bench.draft.revision:
        raise Stale


def _selected_after(asked: Asked, made: str | None) -> str:
    if asked.edit.path.startswith(f"{asked.selected}."):
        return asked.selected
    # After these, the selected path may name something else.
    return made or ("" if asked.edit.do in ("undo", "redo", "remove", "raise", "take") else asked.selected)


def _shown(bench: Bench, selected: str, ground: str) -> Response:
    return json_answer(view_of(bench, selected, ground))
