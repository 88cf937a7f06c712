"""What all pages share."""

from datetime import datetime
from math import ceil
from pathlib import Path
from urllib.parse import quote

from fastapi import Response
from fastapi.templating import Jinja2Templates

from counterfire.files.value_forms import in_words
from counterfire.gamebase.title import spelled
from counterfire.hosts.sqlite.company import PATIENCE

templates = Jinja2Templates(Path(__file__).parent / "templates")
templates.env.filters["spelled"] = spelled
templates.env.filters["in_words"] = in_words
templates.env.filters["when"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b %Y, %H:%M}"


def duration(seconds: float) -> str:
    size, unit = next((own for own in ((86400, "day"), (3600, "hour")) if seconds >= own[0]), (60, "minute"))
    count = ceil(seconds / size)
    return f"{count} {unit}{'' if count == 1 else 's'}"


templates.env.filters["duration"] = duration
templates.env.globals["PATIENCE"] = PATIENCE


def attachment(data: bytes, name: str, media_type: str) -> Response:
    """A download. The name may be a user's text, so it is escaped."""
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(data, media_type=media_type, headers=headers)
