"""The page of each game that has a table aid. Its address holds all its state."""

import secrets
from functools import cache
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from jinja2 import FileSystemLoader, Template

from counterfire.api import catalogue
from counterfire.engine import BadInput
from counterfire.gamebase.table_aid import TableAid
from counterfire.gamebase.title import Title
from counterfire.hosts.web.shown_values import ShownValues
from counterfire.hosts.web.templating import templates

router = APIRouter(prefix="/aid", include_in_schema=False)
Words = Annotated[list[str] | None, Query()]


def table_aids() -> dict[str, type[TableAid]]:
    return {game: title.table_aid for game, title in catalogue.titles().items() if title.table_aid}


templates.env.globals["table_aids"] = table_aids


@router.get("/{game}.css")
def styles(game: str) -> Response:
    return FileResponse(_with_an_aid(game).folder / "view" / "aid.css", media_type="text/css")


@router.get("/{game}")
def table_aid(
    game: str,
    shown: ShownValues,
    said: Words = None,
    later: Words = None,
    pick: Words = None,
    dice: str | None = None,
    do: str = "",
) -> Response:
    """`said` is the answers so far, and `later` those that Back has undone, which fill their forms again.

    A new answer leads to a new address, so that reloading never rolls again.
    """
    template, later = _template(_with_an_aid(game)), later or []
    walk, refusal = table_aids()[game](shown.values), ""
    try:
        walk.follow(said or ())
        if do and (answer := walk.answer(do, dice or "", pick or (), lambda: 1 + secrets.randbelow(6))) is not None:
            return RedirectResponse(_address(game, [*walk.answers, answer], later[1:]), 303)
    except BadInput as error:
        refusal = str(error)
    if dice is None and not pick and later:
        dice, pick = walk.entries(later[0])
    back = _address(game, walk.answers[:-1], [*walk.answers[-1:], *later])
    page = template.render(walk=walk, refusal=refusal, typed=dice or "", picked=pick or [], later=later, back=back)
    return HTMLResponse(page, 422 if refusal else 200)


def _with_an_aid(game: str) -> Title[Any]:
    if game not in table_aids():
        raise HTTPException(404)
    return catalogue.find_title(game)


@cache
def _template(title: Title[Any]) -> Template:
    return FileSystemLoader(title.folder / "view").load(templates.env, "aid.html", templates.env.globals)


def _address(game: str, answers: list[str], later: list[str]) -> str:
    return f"/aid/{game}?{urlencode({'said': answers, 'later': later}, doseq=True)}".rstrip("?")
