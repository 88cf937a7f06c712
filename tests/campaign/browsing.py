"""A campaign's links and forms."""

import html
import re

from tests.web.devices import CLUB, phone


def value_of(page, label):
    return html.unescape(re.search(rf'value="([^"]*)" aria-label="{label}"', page.text)[1])


def hidden_fields(page):
    found = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


class Links:
    """A new campaign with three players, and the path of each of its links."""

    def __init__(self, host, name="Autumn"):
        self.services = host.app.state.services
        desk = host.post("/campaigns", data={"name": name})
        self.organiser = desk.url.path
        self.join, self.public = (value_of(desk, f"The {kind} link").removeprefix(CLUB) for kind in ("join", "public"))
        sides = {"Anna": "allies", "Boris": "axis", "Cleo": "allies"}
        self.anna, self.boris, self.cleo = (self._join(host, name, side) for name, side in sides.items())

    def _join(self, host, name, side):
        """The player's link is in the redirect, so the page that it leads to need not be drawn."""
        answer = phone(host).post(f"{self.join}/join", data={"name": name, "side": side}, follow_redirects=False)
        return answer.headers["location"].partition("?")[0]

    @property
    def log(self):
        return self.services.campaigns.get(self.public.removeprefix("/c/"))


def report_form(against=2, **changes):
    counts = {"tanks_left_a": 3, "kills_a": 4, "ace_kills_a": 2, "tanks_left_b": 0, "kills_b": 1, "ace_kills_b": 0}
    return {"player_b": against, "turn": 1, "route": "A", "date": "2026-10-01", "action": "send", **counts, **changes}
