"""Exact odds on a phone, for players at a real table. The form is made from each game's `odds_command`."""

from collections.abc import Mapping
from inspect import Parameter
from typing import Any, NamedTuple, get_args, get_origin

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import TypeAdapter, ValidationError

from counterfire.api import catalogue
from counterfire.engine import BadInput
from counterfire.files.schema import explain
from counterfire.hosts.web.shown_values import ShownValues
from counterfire.hosts.web.templating import templates

MOST_LISTED = 40

router = APIRouter(include_in_schema=False)


class Field(NamedTuple):
    parameter: Parameter
    given: list[str]
    menu: Mapping[str, str]

    @property
    def name(self) -> str:
        return _name(self.parameter)

    @property
    def type(self) -> Any:
        return get_args(self.parameter.annotation)[0]

    @property
    def help(self) -> str:
        return str(get_args(self.parameter.annotation)[1])

    @property
    def required(self) -> bool:
        return self.parameter.default is Parameter.empty

    @property
    def kind(self) -> str:
        if any(get_origin(own) is list for own in (self.type, *get_args(self.type))):
            return "list"
        return {bool: "flag", int: "number", float: "number"}.get(self.type, "text")

    @property
    def shown(self) -> list[str]:
        return self.given or ([] if self.required or not self.parameter.default else [str(self.parameter.default)])

    def value(self) -> object:
        if not self.given:
            raise BadInput(f"{self.name} is missing")
        listed = [part.strip() for text in self.given for part in text.split(",") if part.strip()]
        if len(listed) > MOST_LISTED:
            raise BadInput(f"{self.name} takes at most {MOST_LISTED}")
        try:
            return TypeAdapter(self.type).validate_python(listed if self.kind == "list" else self.given[-1])
        except ValidationError as error:
            raise BadInput(f"{self.name} {explain(error.errors()[0])}") from None


def _name(parameter: Parameter) -> str:
    return parameter.name.rstrip("_").replace("_", "-")


@router.get("/odds")
def first() -> Response:
    return RedirectResponse(f"/odds/{catalogue.first_on('odds').id}", 303)


@router.get("/odds/{game}")
def page(request: Request, game: str, shown: ShownValues) -> Response:
    title, query = catalogue.find_title(game), request.query_params
    work_out, values = title.odds_command(), shown.values
    menus = title.odds_menus(values)
    fields = [
        Field(own, [text.strip() for text in query.getlist(_name(own)) if text.strip()], menus.get(own.name, {}))
        for own in title.odds_options()
    ]
    context = {"title": title, "titles": catalogue.titles().values(), "fields": fields, "summary": work_out.__doc__}
    context["whose"] = shown.note
    try:
        asked = {field.parameter.name: field.value() for field in fields if query and (field.given or field.required)}
        odds = query and work_out(values, **asked)
        return templates.TemplateResponse(request, "odds.html", context | {"odds": odds})
    except BadInput as refusal:
        return templates.TemplateResponse(request, "odds.html", context | {"refusal": refusal}, 422)
