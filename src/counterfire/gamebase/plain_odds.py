"""The odds page of a game that has made none of its own: a question for each option of its `odds` command."""

from collections.abc import Callable, Iterable
from inspect import Parameter
from typing import Any, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from counterfire.engine import BadInput, Odds
from counterfire.files.schema import explain
from counterfire.gamebase.odds_form import Answer, OddsForm

MOST_LISTED = 40


def plain_odds(work_out: Callable[..., Odds], options: Iterable[Parameter], values: Any, form: OddsForm) -> Answer:
    panel, entered = form.panel("The attack"), dict[Parameter, bool | str]()
    panel.note = work_out.__doc__ or ""
    for option in options:
        (kind, label), name = get_args(option.annotation), option.name.rstrip("_").replace("_", "-")
        usual = "" if option.default in (Parameter.empty, None) else str(option.default)
        entered[option] = panel.tick(name, label, usual == "True") if kind is bool else panel.text(name, label, usual)
    if any(entry == "" and option.default is Parameter.empty for option, entry in entered.items()):
        return Answer({}, [])
    asked = {option.name: _read(option, entry) for option, entry in entered.items() if entry != ""}
    return Answer.of(work_out(values, **asked))


def _read(option: Parameter, entry: bool | str) -> object:
    kind, label = get_args(option.annotation)
    several = any(get_origin(own) is list for own in (kind, *get_args(kind)))
    listed = [part.strip() for part in str(entry).split(",") if part.strip()]
    if len(listed) > MOST_LISTED:
        raise BadInput(f"{label} It takes at most {MOST_LISTED}.")
    try:
        return TypeAdapter(kind).validate_python(listed if several else entry)
    except ValidationError as error:
        raise BadInput(f"{label} It {explain(error.errors()[0])}.") from None
