"""Exact odds on a phone, for players at a real table. The address holds all that has been entered."""

from fractions import Fraction

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.api import catalogue
from counterfire.engine import BadInput, IllegalChoice, Refusal
from counterfire.gamebase.odds_form import OddsForm
from counterfire.hosts.web.shown_values import ShownValues
from counterfire.hosts.web.templating import templates

router = APIRouter(include_in_schema=False)


def percent(chance: Fraction, places: int = 1) -> str:
    """Only what is certain or impossible is shown as 100% or 0%."""
    step = Fraction(1, 10**places)
    if chance in (0, 1):
        return f"{100 * chance}%"
    rounded = (100 * chance + step / 2) // step * step
    shown = min(max(rounded, step), 100 - step)
    return f"{'<' if rounded < shown else '>' if rounded > shown else ''}{float(shown):.{places}f}%"


templates.env.filters["chance"] = percent


@router.get("/odds")
def first() -> Response:
    return RedirectResponse(f"/odds/{catalogue.first_on('odds').id}", 303)


@router.get("/odds/{game}")
def page(request: Request, game: str, shown: ShownValues, part: str = "") -> Response:
    """An open page asks for a `part`: "sheet", which is the form and its answer, or "menus" for the menus too."""
    title, form = catalogue.find_title(game), OddsForm(request.query_params)
    answer = refusal = None
    try:
        answer = title.odds_page(shown.values, form)
    except BadInput as error:
        refusal = Refusal(error.reason, error.rule) if isinstance(error, IllegalChoice) else Refusal(str(error))
    if form.faults:
        answer, refusal = None, Refusal(form.faults[0])
    context = {"title": title, "titles": catalogue.titles().values(), "card_set": title.card_set(shown.values)}
    context |= {"form": form, "answer": answer, "refusal": refusal, "whose": shown.note, "with_menus": part != "sheet"}
    template = "odds/sheet.html" if part else "odds/page.html"
    return templates.TemplateResponse(request, template, context, 422 if refusal else 200)
