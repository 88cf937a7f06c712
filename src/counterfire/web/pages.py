"""The pages, and the forms that start, upload and delete games."""

from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.responses import FileResponse, RedirectResponse
from pydantic_core import to_json

from counterfire import catalogue
from counterfire.api.autoplay import LEVELS
from counterfire.api.shelf import Shelf
from counterfire.api.sitting import Sitting
from counterfire.engine import BadInput
from counterfire.engine import view as views
from counterfire.engine.errors import quoted, unknown
from counterfire.files import disk, records
from counterfire.files.schema import reading
from counterfire.store.games import PERSON
from counterfire.web import content, screens, table_aid, values
from counterfire.web.services import Services, TheGame, Using
from counterfire.web.templating import attachment
from counterfire.web.templating import templates as templates

OPPONENTS = {
    "regular": "The computer",
    "random": "The computer, playing at random",
    PERSON: "A second player at this screen",
}

router = APIRouter(include_in_schema=False)
for part in (content, table_aid, values):
    router.include_router(part.router)

Text = Annotated[str, Form()]


async def _options(request: Request) -> dict[str, object]:
    form = await request.form()
    return {key.removeprefix("option."): value for key, value in form.items() if key.startswith("option.")}


@router.get("/")
def lobby(request: Request, using: Using) -> Response:
    scenarios = {scenario.id: scenario for scenario in catalogue.scenarios()} | Shelf(using.folder).scenarios()
    titles = list(dict.fromkeys(scenario.title for scenario in scenarios.values()))
    context = {"scenarios": scenarios, "titles": titles, "games": using.games.listings(), "opponents": OPPONENTS}
    return templates.TemplateResponse(request, "lobby.html", context | {"limit": records.MAX_BYTES // disk.MEGABYTE})


@router.get("/print")
def print_and_play(scenario: str, paper: Literal["a4", "letter"], using: Using) -> Response:
    sitting = Sitting.start(Shelf(using.folder).scenario(scenario), seed=0)
    name = f"{sitting.header.scenario.rpartition('/')[2]}-{paper}.pdf"
    return attachment(sitting.title.print_and_play(sitting.match.state, paper), name, "application/pdf")


@router.get("/api/boards/{scenario:path}")
def picture(scenario: str, using: Using) -> Response:
    """A scenario's board, for its card in the lobby."""
    sitting = Sitting.start(Shelf(using.folder).scenario(scenario), seed=0)
    board = sitting.title.board(sitting.match.state)
    return Response(to_json({"bounds": board.bounds, "shapes": board.shapes}), media_type="application/json")


@router.post("/games")
def start(
    scenario: Text, seat: Text, opponent: Text, options: Annotated[dict[str, object], Depends(_options)], using: Using
) -> Response:
    return _sit_down(Sitting.start(Shelf(using.folder).scenario(scenario), None, options), seat, opponent, using)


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
    """The record or, while it would show another side's secrets, the seat's own log."""
    match = game.sitting.match
    name = f"{game.sitting.title.id}-{datetime.now():%Y-%m-%d-%H%M}"
    if match.state.result or len(match.rules.seats) == 1 or not views.keeps_secrets(match):
        return attachment(game.sitting.record(), f"{name}.json", "application/json")
    events = (event for row in match.rows if not row.withdrawn for event in row.events)
    log = [line.text for line in views.lines(match.rules, events, screens.viewer(game))]
    note = "This is your own log. The whole record holds secrets, and can be downloaded when the game is over."
    return attachment("\n".join([note, "", *log, ""]).encode(), f"{name}.txt", "text/plain")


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
