"""Setting up a study, following it, and reading what it found."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse, StreamingResponse

from counterfire.api import catalogue
from counterfire.api.autoplay import LEVELS
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput, Json
from counterfire.hosts.web.filled import Filled, Text
from counterfire.hosts.web.lab import forms
from counterfire.hosts.web.overload import Line, Overloaded
from counterfire.hosts.web.services import AFTER_PEOPLE, Services
from counterfire.hosts.web.templating import attachment, templates
from counterfire.lab import exports, report
from counterfire.lab.studies import NoSuchStudy, Studies

SECONDS_APART = 2
"""How often an overloaded server starts one of a study's games. A house value."""


@asynccontextmanager
async def lifespan(app: FastAPI, overloaded: Overloaded) -> AsyncIterator[None]:
    """A study that is running when the server stops can be resumed from its page."""
    app.state.studies = studies = Studies(app.state.services.folder / "studies", Line(overloaded, SECONDS_APART).wait)
    yield
    studies.stop()


router = APIRouter(include_in_schema=False)


def _studies(request: Request) -> Studies:
    studies: Studies = request.app.state.studies
    return studies


Lab = Annotated[Studies, Depends(_studies)]


def _known(study_id: str, studies: Lab) -> str:
    try:
        studies.journal(study_id)
    except NoSuchStudy:
        raise HTTPException(404) from None
    return study_id


Study = Annotated[str, Depends(_known)]


@router.get("/lab")
def front(request: Request, services: Services, studies: Lab, scenario: str = "") -> Response:
    return _front(request, services, studies, scenario or next(iter(catalogue.files())), {})


@router.post("/lab")
def start(
    request: Request,
    scenario: Text,
    fields: Filled,
    services: Services,
    studies: Lab,
) -> Response:
    try:
        study_id = studies.start(forms.read_plan(UserContent(services.folder).scenario(scenario), fields))
    except BadInput as refusal:
        return _front(request, services, studies, scenario, fields, str(refusal))
    return RedirectResponse(f"/lab/{study_id}", 303)


@router.get("/lab/report.css")
def report_styles() -> Response:
    return FileResponse(report.TEMPLATES / "report.css", media_type="text/css")


@router.get("/lab/{study_id}")
def follow(request: Request, study: Study, studies: Lab) -> Response:
    return templates.TemplateResponse(request, "lab/study.html", {"study": studies.listing(study)})


@router.get("/api/lab/{study_id}")
def progress(study: Study, studies: Lab) -> Json:
    listing = studies.listing(study)
    return {"played": listing.played, "total": listing.plan.total, "running": listing.running}


@router.get("/lab/{study_id}/report", dependencies=AFTER_PEOPLE)
def read_report(study: Study, studies: Lab) -> Response:
    return HTMLResponse(studies.report(study, served=True))


@router.get("/lab/{study_id}/report.html", dependencies=AFTER_PEOPLE)
def save_report(study: Study, studies: Lab) -> Response:
    return attachment(studies.report(study, served=False).encode(), f"study-{study}.html", "text/html")


@router.get("/lab/{study_id}/games.csv", dependencies=AFTER_PEOPLE)
def save_rows(study: Study, studies: Lab) -> Response:
    rows = exports.as_rows(studies.findings(study), studies.journal(study))
    headers = {"Content-Disposition": f'attachment; filename="study-{study}.csv"'}
    return StreamingResponse(rows, media_type="text/csv", headers=headers)


@router.post("/lab/{study_id}/stop")
def stop(study: Study, studies: Lab) -> Response:
    studies.stop(study)
    return RedirectResponse(f"/lab/{study}", 303)


@router.post("/lab/{study_id}/resume")
def resume(study: Study, studies: Lab) -> Response:
    studies.resume(study)
    return RedirectResponse(f"/lab/{study}", 303)


@router.post("/lab/{study_id}/delete")
def delete(study: Study, studies: Lab) -> Response:
    studies.delete(study)
    return RedirectResponse("/lab", 303)


def _front(
    request: Request, services: Services, studies: Studies, key: str, given: dict[str, str], refusal: str = ""
) -> Response:
    user_content = UserContent(services.folder)
    scenarios = user_content.all_scenarios()
    chosen = user_content.scenario(key)
    context = {"scenarios": scenarios, "key": key, "chosen": chosen, "given": given, "refusal": refusal}
    offered = {"levels": LEVELS, "sweeps": forms.sweeps(chosen), "options": chosen.title.options(chosen.content)}
    page = {**context, **offered, "studies": studies.listings()}
    return templates.TemplateResponse(request, "lab/front.html", page, 422 if refusal else 200)
