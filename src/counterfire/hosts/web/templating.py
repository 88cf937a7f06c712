"""What all pages share."""

from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from fastapi import Response
from fastapi.templating import Jinja2Templates
from pydantic_core import to_json

from counterfire.gamebase.title import spelled
from counterfire.hosts.web.edition import IN_BROWSER
from counterfire.service.seating import PATIENCE, duration

templates = Jinja2Templates(Path(__file__).parent / "templates")
templates.env.filters["spelled"] = spelled
templates.env.filters["when"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b %Y, %H:%M}"
templates.env.filters["duration"] = duration
templates.env.globals["PATIENCE"] = PATIENCE
templates.env.globals["in_browser"] = IN_BROWSER


def attachment(data: bytes, name: str, media_type: str) -> Response:
    """A download. The name may be a user's text, so it is escaped."""
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, media_type=media_type, headers=headers)


def json_answer(data: object) -> Response:
    """Bytes are JSON already. For the rest, this is far quicker than FastAPI's own encoder."""
    return Response(data if isinstance(data, bytes) else to_json(data), media_type="application/json")
