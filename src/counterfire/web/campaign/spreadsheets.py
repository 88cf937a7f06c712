"""Results in and out as spreadsheets."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, File, Response, UploadFile

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files.disk import MEGABYTE
from counterfire.files.schema import reading
from counterfire.files.sheets.cells import DateOrder
from counterfire.files.sheets.reading import MAX_BYTES, Tab, column_letter, read_tabs
from counterfire.files.sheets.writing import as_csv, as_xlsx
from counterfire.games.tank_aces.campaign.changes import Imported
from counterfire.games.tank_aces.campaign.sheets import exporting
from counterfire.games.tank_aces.campaign.sheets.columns import FIELDS, IGNORED, Layout, header_keys, lay_out
from counterfire.games.tank_aces.campaign.sheets.importing import Plan, plan_import
from counterfire.games.tank_aces.campaign.sheets.rows import read_games
from counterfire.games.tank_aces.campaign.state import Campaign
from counterfire.web.campaign.fields import Fields, Filled
from counterfire.web.campaign.visit import Organising, Visit
from counterfire.web.templating import attachment

PAGE = "campaign/spreadsheets.html"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_ORDERS: dict[str, DateOrder] = {"day-first": "day-first", "month-first": "month-first"}

router = APIRouter()


@router.get("/export/results.csv")
def export_csv(visit: Organising) -> Response:
    data = as_csv(exporting.result_rows(visit.campaign))
    return attachment(data, f"{visit.campaign.settings.name}.csv", "text/csv")


@router.get("/export/results.xlsx")
def export_xlsx(visit: Organising) -> Response:
    tabs = {"Results": exporting.result_rows, "Aces": exporting.ace_rows, "Areas": exporting.area_rows}
    data = as_xlsx({name: rows(visit.campaign) for name, rows in tabs.items()})
    return attachment(data, f"{visit.campaign.settings.name}.xlsx", XLSX)


@router.get("/sheets")
def sheets(visit: Organising) -> Response:
    return visit.page(PAGE, megabytes=MAX_BYTES // MEGABYTE)


@router.post("/sheets/upload")
def upload(visit: Organising, form: Filled, file: Annotated[UploadFile | None, File()] = None) -> Response:
    """The preview carries the sheet along in its form, so the server keeps nothing until it is imported."""
    if file:
        form = Fields(file_name=file.filename or "", sheet=b64encode(file.file.read(MAX_BYTES + 1)).decode())
    try:
        with reading(quoted(form["file_name"])):
            tabs = read_tabs(_carried(form))
    except BadInput as error:
        return visit.page(PAGE, 422, error=error, megabytes=MAX_BYTES // MEGABYTE)
    if form["action"] != "import":
        return _preview(visit, form, tabs)
    try:
        return visit.do(lambda campaign: _imported(campaign, form, tabs), "/games")
    except BadInput as error:
        return _preview(visit, form, tabs, error)


def _carried(form: Fields) -> bytes:
    try:
        return b64decode(form["sheet"], validate=True)
    except ValueError:
        raise BadInput("was damaged on the way; choose it again") from None


def _matched(form: Fields) -> dict[str, str]:
    chosen = {name.removeprefix("column."): field for name, field in form.items() if name.startswith("column.")}
    return {key: field for key, field in chosen.items() if field in (*FIELDS, IGNORED)}


def _read(campaign: Campaign, form: Fields, tabs: list[Tab]) -> tuple[Layout, Plan]:
    matched: Mapping[str, str] = campaign.sheets.columns | _matched(form)
    layout = lay_out(tabs, matched, form["tab"])
    return layout, plan_import(campaign, read_games(layout, campaign.settings, _ORDERS.get(form["dates"])))


def _imported(campaign: Campaign, form: Fields, tabs: list[Tab]) -> Imported:
    _, plan = _read(campaign, form, tabs)
    if plan.faults:
        raise BadInput("Nothing was imported, because the sheet has faults.")
    if not plan.rows:
        raise BadInput("Nothing was imported: the campaign has every game in this sheet.")
    if plan.starts_turn and not form["advance"]:
        raise BadInput(f"Nothing was imported: turn {plan.starts_turn} has not started (TA-C2).")
    return plan.change(_matched(form), {row.number for row in plan.rows if form[f"same.{row.number}"]})


def _preview(visit: Visit, form: Fields, tabs: list[Tab], error: BadInput | None = None) -> Response:
    context = {"form": form, "tabs": tabs, "fields": FIELDS, "header_keys": header_keys, "letter": column_letter}
    try:
        layout, plan = _read(visit.campaign, form, tabs)
    except BadInput as ambiguous:
        return visit.page("campaign/preview.html", 422, error=ambiguous, **context)
    status = 422 if error or plan.faults else 200
    return visit.page("campaign/preview.html", status, layout=layout, plan=plan, error=error, **context)
