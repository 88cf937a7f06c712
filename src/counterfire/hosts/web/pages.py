"""A game's reference pages and pictures: its rules, its art and its scenarios' boards."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.hosts.web.club.membership import OwnContent
from counterfire.hosts.web.shown_values import ShownValues
from counterfire.hosts.web.templating import json_answer, templates

router = APIRouter(include_in_schema=False)


@router.get("/api/boards/{scenario:path}")
def picture(scenario: str, own: OwnContent) -> Response:
    """A scenario's board, for its card in the lobby."""
    session = GameSession.start(own.scenario(scenario), seed=0)
    board = session.title.board(session.match.state)
    return json_answer({"bounds": board.bounds, "shapes": board.shapes})


@router.get("/rules/{game}")
def rules(request: Request, game: str, shown: ShownValues) -> Response:
    title = catalogue.find_title(game)
    context = {"title": title, "tables": title.tables(shown.values), "whose": shown.note}
    return templates.TemplateResponse(request, "rules.html", context)


@router.get("/art/{name}.css")
def art(name: str) -> Response:
    return Response(catalogue.find_title(name).art_styles(), media_type="text/css")


@router.get("/art/{name}/cover.svg")
def cover(name: str) -> Response:
    if not (path := catalogue.find_title(name).cover):
        raise HTTPException(404)
    return FileResponse(path, media_type="image/svg+xml")
