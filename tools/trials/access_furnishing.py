"""A server with some of everything on it: own files, drafts, games, lessons, members, campaigns and a study."""

import re
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any

import httpx
from lxml import html  # type: ignore[import-untyped]

from counterfire.api import catalogue
from counterfire.api.lessons import lessons
from counterfire.files import disk
from counterfire.files.sheets.writing import as_csv
from tests.service.devices import Device, altered
from tests.web.server import Seated
from tools.trials.fuzz_mutation import as_toml

Name = Callable[[], str]
"""Gives another name each time."""

_TYPED = ("title", "summary", "briefing", "name", "aim", "ace", "text")
_SLIP = (
    "date",
    "turn",
    "route",
    "winner",
    *(f"{n}_{s}" for s in "ab" for n in ("player", "ace", "side", "experience")),
)
_COUNTS = {"tanks_left_a": 3, "kills_a": 4, "ace_kills_a": 2, "tanks_left_b": 0, "kills_b": 1, "ace_kills_b": 0}


@dataclass(frozen=True, slots=True)
class Visit:
    path: str
    form: dict[str, Any] | None = field(default=None, compare=False)
    """Some pages are only ever the answer to a form."""
    as_guest: bool = False
    cookie: str = ""
    """By which a guest is a member."""
    variant: str = ""
    """It sets the page apart from others of its template."""


def furnish(server: Any, name: Name) -> list[Visit]:
    """Gives the places to start a crawl from."""
    with server.client() as host, server.client() as friend:
        _upload_own_files(host, name)
        visits = [
            Visit("/"),
            Visit("/", as_guest=True),
            Visit("/rules/chess"),
            Visit("/c/no-such-link-at-all"),
        ]
        visits += [Visit("/hosting/restored"), Visit("/hosting/restore", {"sure": "on"})]
        games = [*_games(host, friend, name), *_by_link(host, name), *_lessons(host), *_members(server, host, name)]
        visits += [*_drafts(host, name), *_packs(host, name), *_forces(host, name), *_printouts()]
        return [*games, *visits, *_campaign(host, name), *_solo_campaign(host), *_study(host)]


def _sent(client: httpx.Client, path: str, **form: object) -> httpx.Response:
    return _taken(client.post(path, data=form))


def _taken(answer: httpx.Response) -> httpx.Response:
    assert answer.is_success, (
        answer.url.path,
        answer,
        html.fromstring(answer.text).xpath("string(//*[@role='alert'])"),
    )
    return answer


def renamed(node: Any, name: Name) -> Any:
    if isinstance(node, dict):
        return {k: name() if k in _TYPED and isinstance(v, str) else renamed(v, name) for k, v in node.items()}
    return [renamed(each, name) for each in node] if isinstance(node, list) else node


def _names_only(table: dict[str, Any], name: Name) -> dict[str, Any]:
    inner = {key: _names_only(value, name) for key, value in table.items() if isinstance(value, dict)}
    own = {"name": name()} if isinstance(table.get("name"), str) else {}
    return {key: value for key, value in inner.items() if value} | own


def _upload_own_files(host: httpx.Client, name: Name) -> None:
    """A scenario of each game, in which the titles, sides, places and every kind of unit are renamed."""
    files = {}
    for title in catalogue.titles().values():
        scenario = renamed(disk.read_toml(catalogue.files()[f"{title.id}/{title.opener}"]), name)
        for kind, paths in title.built_in_files().items():
            for path in (path for path in paths if path.stem == scenario.get(kind)):
                scenario[kind] = f"{title.id}-{kind}.toml"
                files[scenario[kind]] = as_toml(renamed(disk.read_toml(path), name))
        files[f"{title.id}.toml"] = as_toml(scenario | {"values": _names_only(title.values().as_json(), name)})
    _taken(host.post("/content/upload", files=[("files", each) for each in files.items()]))


def _draft(host: httpx.Client, path: str, value: object, **start: object) -> str:
    """Gives its id. It has one edit, as the Workshop lists none that was only looked at."""
    id_ = _sent(host, "/content/drafts", **start).url.path.rpartition("/")[2]
    edit = {"do": "fill-in", "path": f"scenario.{path}", "value": value}
    _taken(host.post(f"/api/drafts/{id_}", json={"edit": edit, "revision": 0}))
    return id_


def _drafts(host: httpx.Client, name: Name) -> Iterator[Visit]:
    for game in catalogue.titles():
        yield Visit(f"/content/drafts/{_draft(host, 'title', name(), scenario=f'own/{game}.toml', as_copy='yes')}")
    blank = _draft(host, "title", name(), game="air-power", start="blank")
    yield Visit(f"/content/drafts/{blank}", variant="unplayable")


def _packs(host: httpx.Client, name: Name) -> Iterator[Visit]:
    """One is new, one has the title of another scenario, and one is no pack."""
    own = {"scenario": "own/airstrike.toml", "as_copy": "yes"}
    drafts = {"new": _draft(host, "title", name(), **own), "in the way": _draft(host, "turns", 2, **own)}
    packs = {kind: _taken(host.get(f"/content/pack?scenario=draft/{id_}")).content for kind, id_ in drafts.items()}
    for kind, data in (packs | {"": b"no pack"}).items():
        yield Visit("/content/packs/upload", {"name": name(), "piece": b64encode(data).decode()}, variant=kind)


def _forces(host: httpx.Client, name: Name) -> Iterator[Visit]:
    for title in catalogue.titles().values():
        for ours in title.built_in_files().get("force", [])[:1]:
            here = f"/content/forces/{title.id}"
            saved = _sent(host, f"{here}?ours={ours.stem}", action="save", name=name(), limit=2000).url.params["file"]
            yield from (Visit(f"{here}{page}?file={saved}", variant=title.id) for page in ("", "/play"))
            yield Visit(f"{here}/print?file={saved}", variant=f"{title.id} force")


def _printouts() -> Iterator[Visit]:
    return (Visit(f"/print?scenario=own/{game}.toml", variant=game) for game in catalogue.titles())


def _games(host: httpx.Client, friend: httpx.Client, name: Name) -> Iterator[Visit]:
    for title in catalogue.titles().values():
        seats = catalogue.built_in(f"{title.id}/{title.opener}").briefing.seats
        mine = Seated.new(host, seats[0].id, "friend", scenario=f"own/{title.id}.toml", name=name())
        yield Visit(mine.page)
        if len(seats) > 1:
            theirs = mine.joined_by(friend, name())
            friend.post(f"/api{theirs.page}/chat", json={"seat": seats[1].id, "text": name()}).raise_for_status()
            assert title.id != "airstrike" or theirs.post("resignation").is_success
    waiting = Seated.new(host, "blue", "friend-over-days", scenario="own/airstrike.toml", name=name(), dice="own")
    yield from (Visit(waiting.invitation(), as_guest=True), Visit(f"{waiting.page}/code"))


def _by_link(host: httpx.Client, name: Name) -> Iterator[Visit]:
    inviting = Seated.new(host, "red", "friend-by-link", scenario="own/airstrike.toml", name=name())
    yield from (Visit(inviting.page), Visit(f"{inviting.page}/turn-file?lobby=http://127.0.0.1/"))
    asked, joined = (altered(Device().invite(seat="blue"), names=[name(), ""]) for _ in range(2))
    yield from (Visit("/links/upload", {"text": text}) for text in (asked, "no link"))
    yield Visit(_sent(host, "/links/upload", text=joined, agreed="true", name=name()).url.path)


def _lessons(host: httpx.Client) -> Iterator[Visit]:
    for game in lessons():
        yield Visit(f"{_sent(host, '/games/lesson', game=game).url.path}?lesson", variant="lesson")


def _members(server: Any, host: httpx.Client, name: Name) -> Iterator[Visit]:
    """The first to join gets a new link from the host. The second posts a challenge, which the third sees."""
    link = _shown_link(_sent(host, "/hosting/members/link", action="new"))
    with server.guest() as first, server.guest() as second, server.guest() as third:
        _sent(first, link, once=token_urlsafe(), name=name())
        renewal = re.findall(r"/hosting/members/[\w-]+/link", host.get("/hosting/members").text)[0]
        own, _ = (_shown_link(_sent(each, link, once=token_urlsafe(), name=name())) for each in (second, third))
        Seated.new(second, opponent="challenge")
        cookie = "; ".join(f"{key}={value}" for key, value in third.cookies.items())
    yield from (Visit(renewal, {}), Visit(link, as_guest=True), Visit(own, as_guest=True))
    for path in ("/", "/club/me", "/club/me/code", "/content"):
        yield Visit(path, as_guest=True, cookie=cookie, variant="member")


def _shown_link(page: httpx.Response) -> str:
    return httpx.URL(html.fromstring(page.text).xpath("//input[@readonly]/@value")[0]).path


def _solo_campaign(host: httpx.Client) -> Iterator[Visit]:
    yield Visit(_sent(host, "/campaigns/solo", side="allies").url.path, variant="solo")


def _campaign(host: httpx.Client, name: Name) -> Iterator[Visit]:
    desk = _sent(host, "/campaigns", name=name())
    base, page = desk.url.path, html.fromstring(desk.text)
    join, public = (
        httpx.URL(page.xpath(f"//*[@aria-label='The {k} link']/@value")[0]).path for k in ("join", "public")
    )
    for side in ("allies", "axis", "allies"):
        typed = {key: name() for key in ("name", "ace", "tank", "crew", "variant")}
        yield Visit(_sent(host, f"{join}/join", side=side, **typed).url.path)
    report = {"player_b": 2, "turn": 1, "route": "A", "date": "2026-10-01", **_COUNTS}
    _sent(host, f"{base}/players/1/report", action="send", **report)
    _sent(host, f"{base}/players/2/disputes/1", reason=name())
    _sent(host, f"{base}/players/1/answers/1", answer=name())
    _sent(host, f"{base}/night/open")
    _sent(host, f"{base}/night/players", action="round", **{f"here.{player}": "on" for player in (1, 2, 3)})
    _sent(host, f"{base}/night/clock", action="start", minutes=60)
    _sent(host, f"{base}/players/1/force", action="add", role="hq", name=name(), kind="tanks", count=1, points=90)
    sheet = b64encode(
        as_csv([_SLIP, ["2026-10-02", 1, "B", "Axis", name(), name(), "Allies", 1, name(), "", "Axis", 4]])
    )
    yield from map(Visit, (base, join, public, "/c/", f"{base}/table?a=1&b=2", f"{base}/finale"))
    yield Visit(f"{base}/players/1/report", report)
    yield Visit(f"{base}/players/1/report", report | {"date": "2099-10-01"}, variant="a date ahead")
    yield Visit(f"{base}/revision")
    yield Visit(f"{base}/sheets/upload", {"file_name": name(), "sheet": sheet.decode()})
    yield Visit(f"{base}/players/1/battle", {"opponent": 2, "route": "A"})
    yield Visit(f"{base}/roster/3/link", {})
    # Player 3 was not in this game, so the dispute is refused.
    yield Visit(f"{base}/players/3/disputes/1", {"reason": name()})


def _study(host: httpx.Client) -> Iterator[Visit]:
    bots = {"bot.blue": "random", "bot.red": "random"}
    path = _sent(host, "/lab", scenario="own/airstrike.toml", games=2, **bots).url.path
    deadline = time.monotonic() + 300
    while not re.search(f"{path}/report", host.get(path).text):
        assert time.monotonic() < deadline, "the study never ended"
        time.sleep(1)
    yield from (Visit(path + part) for part in ("", "/report.html", "/games.csv"))
