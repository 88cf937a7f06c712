"""The pages, and the forms that start, upload and delete games."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.templating import Jinja2Templates
from pydantic_core import to_json

from counterfire import catalogue
from counterfire.api.autoplay import LEVELS
from counterfire.api.sitting import Sitting
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted, unknown
from counterfire.files import disk, records
from counterfire.files.schema import reading
from counterfire.store.games import PERSON
from counterfire.title import spelled
from counterfire.web.services import Services, TheGame, Using

OPPONENTS = {
    "regular": "The computer",
    "random": "The computer, playing at random",
    PERSON: "A second player at this screen",
}

router = APIRouter(include_in_schema=False)
templates = Jinja2Templates(Path(__file__).parent / "templates")
templates.env.filters["spelled"] = spelled
templates.env.filters["when"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b %Y, %H:%M}"

Text = Annotated[str, Form()]


async def _options(request: Request) -> dict[str, object]:
    form = await request.form()
    return {key.removeprefix("option."): value for key, value in form.items() if key.startswith("option.")}


@router.get("/")
def lobby(request: Request, using: Using) -> Response:
    context = {"scenarios": catalogue.scenarios(), "games": using.games.listings(), "opponents": OPPONENTS}
    return templates.TemplateResponse(request, "lobby.html", context | {"limit": records.MAX_BYTES // disk.MEGABYTE})


@router.get("/api/boards/{scenario:path}")
def picture(scenario: str) -> Response:
    """A scenario's board, for its card in the lobby."""
    sitting = Sitting.start(catalogue.built_in(scenario), seed=0)
    board = sitting.title.board(sitting.match.state)
    return Response(to_json({"bounds": board.bounds, "shapes": board.shapes}), media_type="application/json")


@router.post("/games")
def start(
    scenario: Text, seat: Text, opponent: Text, options: Annotated[dict[str, object], Depends(_options)], using: Using
) -> Response:
    return _sit_down(Sitting.start(catalogue.built_in(scenario), None, options), seat, opponent, using)


@router.post("/games/upload")
def upload(record: UploadFile, opponent: Text, using: Using) -> Response:
    """The person takes the seat that is to act."""
    with reading(quoted(record.filename)):
        sitting = Sitting.open(record.file.read(records.MAX_BYTES + 1))
    return _sit_down(sitting, (*sitting.match.waiting, *sitting.match.rules.seats)[0], opponent, using)


@router.get("/games/{game_id}")
def table(request: Request, game: TheGame) -> Response:
    context = {"game": game, "title": game.sitting.title, "briefing": game.sitting.briefing}
    return templates.TemplateResponse(request, "table.html", context)


@router.get("/games/{game_id}/record")
def download(game: TheGame) -> Response:
    # The name is made of our own words alone, since a scenario's title is a user's text.
    name = f"{game.sitting.title.id}-{datetime.now():%Y-%m-%d-%H%M}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(game.sitting.record(), media_type="application/json", headers=headers)


@router.post("/games/{game_id}/delete")
def delete(game_id: str, using: Using) -> Response:
    using.games.remove(game_id)
    return RedirectResponse("/", 303)


@router.get("/rules/{name}")
def rules(request: Request, name: str) -> Response:
    return templates.TemplateResponse(request, "rules.html", {"title": catalogue.find_title(name)})


@router.get("/art/{name}.css")
def art(name: str) -> Response:
    return FileResponse(catalogue.find_title(name).folder / "view" / "art" / "art.css", media_type="text/css")


def _sit_down(sitting: Sitting, seat: str, opponent: str, using: Services) -> Response:
    sitting.check_seat(seat)
    if opponent not in (PERSON, *LEVELS):
        raise BadInput(unknown("opponent", opponent, (PERSON, *LEVELS)))
    game = using.games.add(
        sitting, {other: PERSON if other == seat else opponent for other in sitting.match.rules.seats}
    )
    using.bots.wake(game)
    return RedirectResponse(f"/games/{game.id}", 303)
