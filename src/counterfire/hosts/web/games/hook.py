"""One message to a club's chat, in that chat's own format."""

import json
import re
import time
import urllib.request
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException
from typing import Literal
from urllib.error import HTTPError
from urllib.parse import urlsplit

from pydantic import field_validator

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Schema

_SECONDS = 10


class NotTaken(BadInput):
    def __init__(self, error: Exception) -> None:
        super().__init__(f"The chat did not take the message: {getattr(error, 'reason', error)}.")
        self.may_pass, self.seconds_asked = not isinstance(error, ValueError), 0.0
        if isinstance(error, HTTPError):
            self.may_pass = error.code == HTTPStatus.TOO_MANY_REQUESTS or error.code >= HTTPStatus.INTERNAL_SERVER_ERROR
            self.seconds_asked = seconds_asked(error.headers.get("Retry-After", ""))


class Hook(Schema):
    url: str
    chat: Literal["discord", "slack", "ntfy", "plain"]

    @field_validator("url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        if not re.fullmatch(r"https?://[!-~]{1,1000}", url) or not urlsplit(url).hostname or urlsplit(url).port == 0:
            raise ValueError("should be a web address that starts with https:// or http://")
        return url

    def post(self, text: str, address: str) -> None:
        if self.chat == "ntfy":
            body, headers = text, {"Content-Type": "text/plain; charset=utf-8", "Title": "Counterfire"}
            headers |= {"Click": address} if address else {}
        else:
            body, headers = json.dumps(self.body(text, address)), {"Content-Type": "application/json"}
        try:
            request = urllib.request.Request(self.url, body.encode(), headers | {"User-Agent": "Counterfire"})
            urllib.request.build_opener(_NoRedirect).open(request, None, _SECONDS).close()
        except (OSError, HTTPException, ValueError) as error:
            raise NotTaken(error) from None

    def body(self, text: str, address: str) -> Json:
        """Names are users' text, so each chat's own markup and mentions are switched off."""
        if self.chat == "discord":
            escaped = re.sub(r"([\\*_~`|<>\[\]()#@:-])", r"\\\1", text)
            return {"content": f"{escaped} {address}".strip(), "allowed_mentions": {"parse": []}}
        if self.chat == "slack":
            escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            return {"text": f"{escaped} {address}".strip(), "mrkdwn": False}
        return {"text": text, "url": address}


def seconds_asked(retry_after: str) -> float:
    """The header holds seconds or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after.strip()):
        return float(retry_after)
    try:
        return max(0, mktime_tz(date) - time.time()) if (date := parsedate_tz(retry_after)) else 0
    except (ValueError, OverflowError):
        return 0


class _NoRedirect(urllib.request.HTTPRedirectHandler):
    """The host chose one address, and the message goes to no other."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None
