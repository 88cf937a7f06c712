"""The tables of games and of aces. Their sort, filters and page are in the address, so a live page keeps them."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from counterfire.campaign.results import Result
from counterfire.campaign.standings import Ace
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import ROUTES, TURNS, Side, name_key
from counterfire.engine import BadInput
from counterfire.engine.errors import unknown

ROWS_A_PAGE = 50


class Asked(BaseModel):
    find: Annotated[str, Field(max_length=200)] = ""
    sort: str = ""
    """A column, with a minus sign before it for the highest first."""
    page: Annotated[int, Field(ge=1)] = 1


class GamesAsked(Asked):
    sort: str = "-date"
    area: str = ""
    """A turn, as in `2`, or one of its areas, as in `2B`."""
    winner: Literal["", "allies", "axis", "draw"] = ""
    state: Literal["", "reported", "confirmed", "disputed", "ruled on", "struck out"] = ""


class AcesAsked(Asked):
    sort: str = "place"
    side: Literal["", "allies", "axis"] = ""


class PlayersAsked(AcesAsked):
    sort: str = "name"


class Game(NamedTuple):
    number: int
    result: Result


class Placed(NamedTuple):
    place: int
    ace: Ace


@dataclass(frozen=True)
class Table:
    asked: Asked
    found: list[Any]
    """Every row that passes the filters, in order."""

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.found) // ROWS_A_PAGE))

    @property
    def page(self) -> int:
        """The last page stands in for one that no longer exists."""
        return min(self.asked.page, self.pages)

    @property
    def rows(self) -> list[Any]:
        return self.found[(self.page - 1) * ROWS_A_PAGE : self.page * ROWS_A_PAGE]

    @property
    def is_filtered(self) -> bool:
        return any(self.asked.model_dump(exclude={"sort", "page"}).values())

    def address(self, **changes: str | int) -> str:
        """That of this table's first page, with some changes."""
        return "?" + urlencode(self.asked.model_dump(exclude={"page"}, exclude_defaults=True) | changes)


def games(campaign: Campaign, asked: GamesAsked) -> Table:
    def name(game: Game, side: Side) -> str:
        return names[game.result.fighter(side).player]

    def lead(game: Game) -> int:
        return abs(game.result.experience(game.result.a) - game.result.experience(game.result.b))

    def passes(number: int, result: Result) -> bool:
        return (
            f"{result.turn}{result.route}".startswith(asked.area)
            and all(not players.isdisjoint(result.players) for players in sought)
            and (not asked.state or campaign.trust(number) == asked.state)
            and (not asked.winner or result.outcome == asked.winner)
        )

    if asked.area not in (areas := ["", *(f"{turn}{route}" for turn in TURNS for route in ("", *ROUTES))]):
        raise BadInput(unknown("area", asked.area, areas[1:]))
    names, sought = _names(campaign), _sought(campaign, asked.find)
    listed = campaign.struck if asked.state == "struck out" else campaign.results
    latest_first = [Game(number, listed[number]) for number in sorted(listed, reverse=True)]
    columns: dict[str, Callable[[Game], Any]] = {
        "date": lambda game: (game.result.date, game.number),
        "allies": lambda game: name(game, "allies"),
        "score": lead,
        "axis": lambda game: name(game, "axis"),
        "area": lambda game: (game.result.turn, game.result.route),
        "state": lambda game: campaign.trust(game.number),
    }
    return _sorted(asked, [game for game in latest_first if passes(*game)], columns)


def aces(campaign: Campaign, asked: AcesAsked) -> Table:
    """An ace keeps his place in the whole campaign, whatever the sort and the filters."""

    def passes(player: int) -> bool:
        return asked.side in ("", campaign.players[player].side) and all(player in players for players in sought)

    names, sought = _names(campaign), _sought(campaign, asked.find)
    placed = [Placed(place, ace) for place, ace in enumerate(campaign.standings.top_aces(), 1) if passes(ace.player)]
    columns: dict[str, Callable[[Placed], Any]] = {
        "place": lambda row: row.place,
        "name": lambda row: names[row.ace.player],
        "games": lambda row: row.ace.games,
        "won": lambda row: row.ace.wins,
        "drawn": lambda row: row.ace.draws,
        "lost": lambda row: row.ace.losses,
        "rings": lambda row: row.ace.kill_rings,
        "experience": lambda row: row.ace.experience,
    }
    return _sorted(asked, placed, columns)


def _sorted(asked: Asked, rows: list[Any], columns: Mapping[str, Callable[[Any], Any]]) -> Table:
    if (column := asked.sort.removeprefix("-")) not in columns:
        raise BadInput(unknown("column", column, columns))
    return Table(asked, sorted(rows, key=columns[column], reverse=asked.sort.startswith("-")))


def _names(campaign: Campaign) -> dict[int, str]:
    return {number: _plain(player.name) for number, player in campaign.players.items()}


def _sought(campaign: Campaign, typed: str) -> list[set[int]]:
    """For each word that was typed, the players who have it in their own name or their ace's."""
    names = {number: _plain(f"{player.name} {player.ace}") for number, player in campaign.players.items()}
    words = _plain(typed).replace(",", " ").split()
    return [{number for number, name in names.items() if word in name} for word in words]


def _plain(name: str) -> str:
    """Émile is found, and sorted, as Emile."""
    return "".join(each for each in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(each))
