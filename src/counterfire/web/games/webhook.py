"""Posting to a club's chat when a game waits for someone who is not at it. Only the host can set the address."""

import json
import logging
import re
import urllib.request
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Literal
from urllib.parse import urlsplit

from pydantic import field_validator

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Schema
from counterfire.store.host_notes import HostNotes
from counterfire.store.stored_game import StoredGame
from counterfire.web.sharing import Sharing

_NOTE = "webhook"
_SECONDS = 10

log = logging.getLogger("counterfire")


class Hook(Schema):
    url: str
    chat: Literal["discord", "slack", "plain"]

    @field_validator("url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        if not re.fullmatch(r"https?://[!-~]{1,1000}", url) or not urlsplit(url).hostname or urlsplit(url).port == 0:
            raise ValueError("should be a web address that starts with https:// or http://")
        return url

    def body(self, text: str, address: str) -> Json:
        """Names are users' text, so each chat's own markup and mentions are switched off."""
        if self.chat == "discord":
            escaped = re.sub(r"([\\*_~`|<>\[\]()#@:-])", r"\\\1", text)
            return {"content": f"{escaped} {address}".strip(), "allowed_mentions": {"parse": []}}
        if self.chat == "slack":
            escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            return {"text": f"{escaped} {address}".strip(), "mrkdwn": False}
        return {"text": text, "url": address}


class Webhook:
    def __init__(self, notes: HostNotes, sharing: Sharing, present: Callable[[str], set[str]]) -> None:
        self._notes, self._sharing, self._present = notes, sharing, present
        # One thread of its own, so that a slow chat holds up no move.
        self._poster = ThreadPoolExecutor(1)
        self.last_fault = ""

    @property
    def hook(self) -> Hook | None:
        stored = self._notes.get(_NOTE)
        return Hook.model_validate_json(stored) if stored else None

    def set(self, hook: Hook | None) -> None:
        self._notes.put(_NOTE, hook.model_dump_json() if hook else "")
        self.last_fault = ""

    def changed(self, before: StoredGame | None, game: StoredGame) -> None:
        if not before or game.company.pace == "screen":
            return
        asked = [seat for seat in game.sitting.match.waiting if seat not in before.sitting.match.waiting]
        away = [seat for seat in asked if seat in game.people and seat not in self._present(game.id)]
        if away or (game.over and not before.over):
            self._poster.submit(self._post_quietly, game, away)

    def post(self, text: str) -> None:
        """The message leads to the front page, which knows each browser's games. It never holds a game's link."""
        if not (hook := self.hook):
            return
        body = json.dumps(hook.body(text, f"{self._sharing.url}/" if self._sharing.url else "")).encode()
        headers = {"Content-Type": "application/json", "User-Agent": "Counterfire"}
        try:
            urllib.request.build_opener(_NoRedirect).open(
                urllib.request.Request(hook.url, body, headers), None, _SECONDS
            ).close()
        except (OSError, HTTPException, ValueError) as error:
            self.last_fault = f"The chat did not take the message: {getattr(error, 'reason', error)}."
            raise BadInput(self.last_fault) from None
        self.last_fault = ""

    def stop(self) -> None:
        self._poster.shutdown(wait=False, cancel_futures=True)

    def _post_quietly(self, game: StoredGame, away: list[str]) -> None:
        sitting, places = game.sitting, game.company.places
        names = " and ".join(places[seat].name or sitting.seat_name(seat) for seat in away)
        title = sitting.briefing.title
        try:
            self.post(f"{title} is over. {sitting.status}" if game.over else f"It is the turn of {names} in {title}.")
        except BadInput as error:
            log.warning("%s", error)


class _NoRedirect(urllib.request.HTTPRedirectHandler):
    """The host chose one address, and the message goes to no other."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None
