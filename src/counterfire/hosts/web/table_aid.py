"""The Air Power table aid: a phone page for people who play with miniatures. Its address holds all its state."""

import secrets
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse

from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.games.air_power.aid import STAGES, Walk
from counterfire.hosts.web.services import Services
from counterfire.hosts.web.templating import templates

PATH = "/aid/air-power"
MOST_ANSWERS = 100

router = APIRouter(include_in_schema=False)
Words = Annotated[list[str] | None, Query()]


@router.get(PATH)
def table_aid(
    request: Request, services: Services, said: Words = None, pick: Words = None, dice: str = "", do: str = ""
) -> Response:
    """`said` is the answers so far. A new answer leads to a new address, so that reloading never rolls again."""
    walk, refusal = Walk(UserContent(services.folder).values("air-power")), ""
    try:
        if len(said or ()) > MOST_ANSWERS:
            raise BadInput(f"One attack takes at most {MOST_ANSWERS} answers. Start a new one.")
        walk.follow(said or ())
        if do and walk.question:
            roll = walk.question.roll
            rolled = "".join(str(1 + secrets.randbelow(6)) for _ in range(roll.dice if roll else 0))
            answer = {"roll": rolled, "none": "none"}.get(do, dice if roll else ".".join(pick or ()))
            return RedirectResponse(_address([*walk.answers, walk.question.check(answer)]), 303)
    except BadInput as error:
        refusal = str(error)
    context = {"walk": walk, "stages": STAGES, "refusal": refusal, "typed": dice, "back": _address(walk.answers[:-1])}
    return templates.TemplateResponse(request, "aid/air-power.html", context, 422 if refusal else 200)


def _address(answers: list[str]) -> str:
    return f"{PATH}?{urlencode({'said': answers}, doseq=True)}".rstrip("?")
