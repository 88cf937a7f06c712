"""The card editor, on which the owner of a game corrects its values and adds to them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic_core import to_json

from counterfire.api.card_box import BORROWED, CardBox
from counterfire.api.user_content import overrides_name
from counterfire.engine import BadInput
from counterfire.files.overrides import overridden
from counterfire.files.schema import Problem, problems_in
from counterfire.files.value_forms import Entry, Field, Group
from counterfire.gamebase.scene import Card, Fact
from counterfire.hosts.web.club.membership import OwnContent
from counterfire.hosts.web.filled import Filled
from counterfire.hosts.web.templating import json_answer, templates

_FORCE_BUILDERS = re.compile(r"/(content/forces|c)/[\w/?=&.%-]+")

router = APIRouter(prefix="/content/values", include_in_schema=False)
templates.env.filters["to_json"] = lambda value: to_json(value).decode()


def _box(game: str, own: OwnContent) -> CardBox:
    return CardBox(game, own)


TheBox = Annotated[CardBox, Depends(_box)]


@router.get("/{game}")
def index(request: Request, box: TheBox) -> Response:
    return templates.TemplateResponse(request, "cards/index.html", {"box": box, "file": overrides_name(box.title.id)})


@router.get("/{game}/{path:path}")
def editor(request: Request, path: str, box: TheBox) -> Response:
    return _page(request, box, box.entry(path), {})


@router.post("/{game}/{path:path}")
def save(request: Request, path: str, box: TheBox, filled: Filled) -> Response:
    entry, action, cards = box.entry(path), filled.get("action", "save"), f"/content/values/{box.title.id}"
    if action == "preview":
        return _preview(box, entry, filled, _adding(request, box, entry))
    if action == "save" and _new_name(box, entry, filled):
        # Enter presses Save, though someone who types a new name may well want a copy.
        return _page(request, box, entry, filled)
    try:
        new_id = box.new_id(entry, filled.get("value.name", "")) if action == "add" and box.can_add(entry) else ""
        box.store(box.reset(entry) if action == "reset" else box.edited(entry, filled, new_id))
    except BadInput as error:
        return _page(request, box, entry, filled, error)
    if action == "reset" and box.usual(entry) is None:
        return RedirectResponse(f"{cards}?deleted", 303)
    saved = f"{entry.path[0]}/{new_id}" if new_id else "/".join(entry.path)
    return RedirectResponse(_back(request) or f"{cards}/{saved}?{'reset' if action == 'reset' else 'saved'}", 303)


def _preview(box: CardBox, entry: Entry, filled: Mapping[str, str], adding: bool) -> Response:
    """The cards as the form has them, or what is wrong with it. Nothing is stored."""
    new_id, cards, problems = box.free_id(entry.path[0]) if adding else "", {}, []
    filled = {**filled, "value.name": filled.get("value.name") or "Your new card"} if adding else filled
    try:
        values = overridden(box.title.values(), box.edited(entry, filled, new_id))
        # The page's menus offer only ids that exist, and saving names any that does not.
        with suppress(LookupError):
            cards = box.title.card_set(values).cards(entry.path[0], new_id or entry.path[-1])
        cards = cards or {"": _plain_card(box, replace(entry, value=box.form(entry).read(entry.value, filled)))}
    except BadInput as error:
        problems = _on_the_form(error, _groups(box, entry))
    return json_answer({"cards": cards, "problems": problems})


def _plain_card(box: CardBox, entry: Entry) -> Card:
    """For figures that the game shows on no card."""

    def figures(group: Group) -> list[Fact]:
        shown = (own for own in group.fields if own.text not in ("", "no") and not own.name.endswith(".name"))
        return [Fact(own.label, _in_words(own, own.text)) for own in shown]

    def rows(group: Group) -> list[Fact]:
        """A line for each table within it."""
        found = []
        for each in group.groups:
            name = next((own.text for own in each.fields if own.name.endswith(".name")), each.label)
            line = "; ".join(f"{fact.label} {fact.value}" for fact in figures(each))
            is_grid = all(own.several for own in each.fields)
            found += (figures(each) if is_grid else [Fact(name, line)] * bool(line)) + rows(each)
        return found

    whole = box.form(entry).group(entry.value)
    return Card(entry.name, (*figures(whole), *rows(whole)))


def _in_words(field: Field, text: str) -> str:
    return ", ".join(field.menu.get(part, part) for part in text.split(", "))


def _groups(box: CardBox, entry: Entry) -> list[Group]:
    """The entry's own fields and then, in place of the field that names its lender, the lender's figures."""
    own = box.form(entry).group(entry.value)
    if not (lender := box.lender(entry)):
        return [own]
    naming = f"value.{box.card_set.borrowing[entry.path[0]].key}"
    own = replace(own, fields=[field for field in own.fields if field.name != naming])
    return [own, replace(box.form(lender, BORROWED).group(lender.value), fields=[])]


def _on_the_form(error: BadInput, groups: list[Group]) -> list[tuple[str, str]]:
    """The name of each problem's field, if the form has it, and the problem in the form's own words."""
    fields = {field.name: field for group in groups for field in group.all_fields()}

    def placed(problem: Problem) -> tuple[str, str]:
        parts = re.split(r"[.\[]", problem.place.replace("]", ""))
        within = [".".join(parts[first:last]) for first in (3, 2) for last in range(len(parts), first, -1)]
        names = (problem.place, *(f"{root}.{place}" for place in within for root in ("value", BORROWED)))
        if field := next((fields[name] for name in names if name in fields), None):
            return field.name, f"{field.label}: {problem.message}"
        place = ".".join(parts[3:]) if parts[0] == "values" else problem.place
        return "", str(problem.without_file()._replace(place=place))

    return list(map(placed, problems_in(error)))


def _new_name(box: CardBox, entry: Entry, filled: Mapping[str, str]) -> str:
    """The name that was typed, if it could be that of a copy."""
    name = filled.get("value.name", "").strip()
    return name if name != entry.name.strip() and box.can_add(entry) else ""


def _adding(request: Request, box: CardBox, entry: Entry) -> bool:
    return "add" in request.query_params and box.can_add(entry)


def _back(request: Request) -> str:
    """The force builder that sent the user here."""
    return back if _FORCE_BUILDERS.fullmatch(back := request.query_params.get("back", "")) else ""


def _page(
    request: Request, box: CardBox, entry: Entry, filled: Mapping[str, str], error: BadInput | None = None
) -> Response:
    groups, adding, lender = _groups(box, entry), _adding(request, box, entry), box.lender(entry)
    usual = box.form(entry).fields(box.usual(entry))
    usual += box.form(lender, BORROWED).fields(box.usual(lender)) if lender else []
    blank = {f"value.{key}": "" for key in ("name", *box.card_set.uncopied)}
    context = {
        "box": box,
        "entry": entry,
        "groups": groups,
        "usual": {} if adding else {own.name: (own.text, _in_words(own, own.text)) for own in usual if own.text},
        "unconfirmed": [] if adding else entry.unconfirmed + (lender.unconfirmed if lender else []),
        "filled": {**blank, **filled} if adding else filled,
        "problems": _on_the_form(error, groups) if error else [],
        "adding": adding,
        "new_name": "" if adding else _new_name(box, entry, filled),
        "back": _back(request),
    }
    return templates.TemplateResponse(request, "cards/editor.html", context, 422 if error else 200)
