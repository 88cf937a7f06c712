"""Results in and out as spreadsheets."""

from base64 import b64decode, b64encode
from datetime import date
from typing import Annotated, NamedTuple, get_args

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import UploadFile

from counterfire.campaign.changes import Imported
from counterfire.campaign.sheets import exporting
from counterfire.campaign.sheets.columns import FIELDS, IGNORED, Layout, header_keys, lay_out
from counterfire.campaign.sheets.importing import Plan, plan_import
from counterfire.campaign.sheets.memory import Habits
from counterfire.campaign.sheets.rows import Hints, read_games
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import LAST_TURN
from counterfire.engine import BadInput
from counterfire.engine.errors import quoted
from counterfire.files.disk import MEGABYTE
from counterfire.files.sheets.cells import DateOrder
from counterfire.files.sheets.decoding import WrongEncoding
from counterfire.files.sheets.reading import MAX_BYTES, MAX_ROWS, Tab, column_letter, read_tabs
from counterfire.files.sheets.writing import as_csv, as_xlsx
from counterfire.hosts.web.campaign import preview
from counterfire.hosts.web.campaign.access import CampaignAccess, Organising, Refused
from counterfire.hosts.web.campaign.fields import Fields
from counterfire.hosts.web.filled import under
from counterfire.hosts.web.templating import attachment

PAGE = "campaign/spreadsheets.html"
PREVIEW = "campaign/preview.html"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_ORDERS: dict[str, DateOrder] = {order: order for order in get_args(DateOrder)}

router = APIRouter()


@router.get("/export/results.csv")
def export_csv(access: Organising) -> Response:
    data = as_csv(exporting.result_rows(access.campaign))
    return attachment(data, f"{access.campaign.settings.name}.csv", "text/csv")


@router.get("/export/results.xlsx")
def export_xlsx(access: Organising) -> Response:
    tabs = {"Results": exporting.result_rows, "Aces": exporting.ace_rows, "Areas": exporting.area_rows}
    data = as_xlsx({name: rows(access.campaign) for name, rows in tabs.items()})
    return attachment(data, f"{access.campaign.settings.name}.xlsx", XLSX)


@router.get("/sheets")
def sheets(access: Organising) -> Response:
    return access.page(PAGE, megabytes=MAX_BYTES // MEGABYTE)


async def _sent(request: Request) -> Fields:
    """The preview carries the sheet along in its form, so the server keeps nothing until it is imported."""
    form = await request.form(max_part_size=2 * MAX_BYTES, max_fields=2 * MAX_ROWS)
    if isinstance(file := form.get("file"), UploadFile):
        return Fields(file_name=file.filename or "", sheet=b64encode(await file.read(MAX_BYTES + 1)).decode())
    return Fields({name: value.strip() for name, value in form.items() if isinstance(value, str)})


@router.post("/sheets/upload")
def upload(access: Organising, form: Annotated[Fields, Depends(_sent)]) -> Response:
    try:
        tabs = read_tabs(_carried(form), _encoding(access.campaign, form))
    except WrongEncoding as error:
        return _preview(access, form, [], BadInput(f"In this file, {error}."))
    except BadInput as error:
        refusal = BadInput(f"{quoted(form['file_name'])}: {error}")
        return access.page(PAGE, 422, error=refusal, megabytes=MAX_BYTES // MEGABYTE)
    if form["action"] != "import":
        return _preview(access, form, tabs)
    try:
        done = access.record(form, lambda sent: _imported(sent.now, form, tabs))
    except Refused as refused:
        return _preview(access, form, tabs, refused.error)
    return RedirectResponse(f"{access.base}/games?{done.query}", 303)


def _carried(form: Fields) -> bytes:
    try:
        return b64decode(form["sheet"], validate=True)
    except ValueError:
        raise BadInput("was damaged on the way; choose it again") from None


def _encoding(campaign: Campaign, form: Fields) -> str:
    """The chosen encoding, if it is on the menu. Python also knows codecs that are not text encodings."""
    chosen = form["encoding"] or campaign.sheets.habits.encoding
    return chosen if chosen in preview.ENCODINGS else ""


class _Reading(NamedTuple):
    layout: Layout
    plan: Plan
    change: Imported


def _read(campaign: Campaign, form: Fields, tabs: list[Tab]) -> _Reading:
    matched = {key: field for key, field in under("column.", form).items() if field in (*FIELDS, IGNORED)}
    layout, usual = lay_out(tabs, campaign.sheets.columns | matched, form["tab"]), campaign.sheets.habits
    turn = form.number("turn", "The turn", 1, LAST_TURN) if form["turn"] else None
    hints = Hints(
        order=_ORDERS.get(form["dates"]),
        usual_orders=(usual.dates,) if usual.dates else (),
        empty_is_no=form["empty"] == "no" if form["empty"] else usual.empty_is_no,
        turn_on=lambda day: turn or _turn_on(campaign, day),
    )
    sheet = read_games(layout, campaign.settings, hints, campaign.figures.experience)
    habits = Habits(
        encoding=layout.tab.encoding or usual.encoding, dates=sheet.order or usual.dates, empty_is_no=hints.empty_is_no
    )
    plan = plan_import(campaign, sheet)
    return _Reading(layout, plan, plan.change(matched, under("choice.", form), habits))


def _turn_on(campaign: Campaign, day: date) -> int:
    """The turn that a day falls in, by the campaign's dates. Where there are none, it is the open turn."""
    for turn, ends in enumerate(campaign.settings.turns_end, 1):
        if not ends:
            return max(turn, campaign.turn)
        if day <= ends:
            return turn
    return LAST_TURN


def _imported(campaign: Campaign, form: Fields, tabs: list[Tab]) -> Imported:
    _, plan, change = _read(campaign, form, tabs)
    if plan.faults:
        raise BadInput("Nothing was imported, because the sheet has faults.")
    if change.is_empty:
        raise BadInput("Nothing was imported: the campaign has every game in this sheet.")
    if form["plan"] not in ("", plan.digest):
        raise BadInput("Nothing was imported, because the preview has changed. Look it over again.")
    if change.starts_turn and not form["advance"]:
        raise BadInput(f"Nothing was imported: turn {change.starts_turn} has not started (TA-C2).")
    return change


def _preview(access: CampaignAccess, form: Fields, tabs: list[Tab], error: BadInput | None = None) -> Response:
    context = {"form": form, "tabs": tabs, "fields": FIELDS, "header_keys": header_keys, "letter": column_letter}
    context["encodings"] = preview.ENCODINGS
    if not tabs:
        return access.page(PREVIEW, 422, error=error, **context)
    try:
        layout, plan, change = _read(access.campaign, form, tabs)
    except BadInput as ambiguous:
        return access.page(PREVIEW, 422, error=ambiguous, **context)
    context |= {"layout": layout, "plan": plan, "change": change, "tables": preview.tables(plan)}
    context["accented"] = [name for name in plan.sheet.names.values() if not name.isascii()]
    return access.page(PREVIEW, 422 if error or plan.faults else 200, error=error, **context)
