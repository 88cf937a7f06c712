"""What a player is told about their games, and how a correction is shown."""

from typing import NamedTuple

from counterfire.campaign.remarks import Remark
from counterfire.campaign.results import Result
from counterfire.campaign.state import Campaign
from counterfire.hosts.web.campaign.forms import COUNTS

_MOST_ASKED = 3


class Ruling(NamedTuple):
    game: int
    result: Result
    remark: Remark
    is_new: bool
    """The player has had no game since."""


class Compared(NamedTuple):
    label: str
    old: object
    new: object


def to_settle(campaign: Campaign, player: int) -> list[int]:
    """The player's games that are in dispute, and the latest that the opponent has agreed to and they have not."""
    games = sorted(campaign.games_of[player], reverse=True)
    asked = [game for game in games if campaign.trust(game) == "reported" and campaign.agreed(game) - {player}]
    return [game for game in games if game in campaign.disputes] + asked[:_MOST_ASKED]


def rulings(campaign: Campaign, player: int) -> list[Ruling]:
    """The last ruling on each game that the player had a part in, the latest first."""
    found, latest = [], max(campaign.games_of[player], default=0)
    for game, remarks in campaign.remarks.items():
        if made := [remark for remark in remarks if remark.is_ruling]:
            result = campaign.results.get(game) or campaign.struck[game]
            if player in map(campaign.now_called, (*result.players, *(made[-1].old or result).players)):
                found.append(Ruling(game, result, made[-1], made[-1].after_game >= latest))
    return sorted(found, key=lambda ruling: (ruling.remark.after_game, ruling.game), reverse=True)


def compared(campaign: Campaign, old: Result, new: Result) -> list[Compared]:
    was, now = (_lines(campaign, result.renumbered(campaign.now_called)) for result in (old, new))
    return [Compared(label, was.get(label, "–"), now.get(label, "–")) for label in was | now]


def _lines(campaign: Campaign, result: Result) -> dict[str, object]:
    """Each pair of figures has the Allies' first."""
    two = sorted((result.a, result.b), key=lambda fighter: fighter.side)
    lines: dict[str, object] = {
        "Allies v Axis": " v ".join(campaign.player(each.player).name for each in two),
        "Winner": result.outcome.title() + ", by resignation" * result.resigned,
        "Experience": " to ".join(str(result.experience(each)) for each in two),
    }
    if facts := [each.facts for each in two if each.facts]:
        lines |= {label: " to ".join(str(getattr(each, name)) for each in facts) for name, label in COUNTS.items()}
        lines["The ace survived"] = ", ".join("yes" if each.ace_survived else "no" for each in facts)
    where = f"{campaign.settings.area(result.turn, result.route)}, turn {result.turn}"
    return lines | {"Area": where, "Date": result.date}
