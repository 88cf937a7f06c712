"""From the campaign's values to forms, and back."""

from datetime import date
from typing import Literal

from counterfire.campaign.players import Player
from counterfire.campaign.results import Result, sides_represented
from counterfire.campaign.settings import HouseValues, Settings
from counterfire.campaign.sheets.columns import SEATS
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import LAST_TURN, ROUTES, SIDES, TURNS, Side
from counterfire.engine import BadInput, Json
from counterfire.files.schema import reading
from counterfire.games.tank_aces.experience import Facts
from counterfire.hosts.web.campaign.fields import Fields, built

MEDALS = (1, 2, 3, 4)
COUNTS = {"tanks_left": "Tanks still running", "kills": "Enemy tanks destroyed", "ace_kills": "Of those, by the ace"}


def settings_form(values: HouseValues) -> Fields:
    flat: dict[str, object] = {"major_from": values.major_from, "strategic_from": values.strategic_from}
    lists: Json = {"track": values.medal_track} | {f"area_{route}": values.areas[route] for route in ROUTES}
    for side in SIDES:
        lists |= {f"rank_{side}": values.ranks[side], f"medal_{side}": values.medals[side]}
    if isinstance(values, Settings):
        flat |= {"name": values.name, "starts": values.starts, "finale_points": values.finale_points}
        lists["ends"] = values.turns_end
    return Fields.of(flat | {f"{name}_{n}": each for name in lists for n, each in enumerate(lists[name], 1)})


def read_settings(form: Fields) -> Settings:
    return built(
        Settings,
        name=form["name"],
        starts=form.day("starts", "The start"),
        turns_end=[form.day(f"ends_{turn}", f"The end of turn {turn}") for turn in TURNS],
        finale_points=form.number("finale_points", "The finale's points", 1, 9999) if form["finale_points"] else None,
        areas={route: [form[f"area_{route}_{turn}"] for turn in TURNS] for route in ROUTES},
        ranks={side: [form[f"rank_{side}_{turn}"] for turn in TURNS] for side in SIDES},
        medals={side: [form[f"medal_{side}_{medal}"] for medal in MEDALS] for side in SIDES},
        medal_track=[form.number(f"track_{medal}", f"The experience for medal {medal}", 1, 999) for medal in MEDALS],
        major_from=form.number("major_from", "Major victory", 0, 999),
        strategic_from=form.number("strategic_from", "Strategic victory", 0, 999),
    )


def player_form(campaign: Campaign, number: int) -> Fields:
    player = campaign.players.get(campaign.now_called(number))
    return Fields.of(player.model_dump() if player else {})


def finale_form(campaign: Campaign) -> Fields:
    """Empty until somebody has kept a score, so that one click cannot enter a draw."""
    kept = campaign.finale_tally if any(note.side for note in campaign.finale_notes) else None
    return Fields.of(score.model_dump() if (score := campaign.finale or kept) else {})


def read_player(form: Fields) -> Player:
    return built(Player, **{name: form[name] for name in Player.model_fields} | {"company": form["company"] or None})


def blank_result_form(campaign: Campaign) -> Fields:
    zeroes = {f"{name}_{seat}": 0 for name in COUNTS for seat in SEATS}
    return Fields.of({"date": date.today(), "turn": campaign.turn, "given": "facts", **zeroes})


def table_form(campaign: Campaign, player: int, against: str) -> Fields:
    """What tonight's pairing says of these two players' latest game that has no report."""
    for number, paired in reversed(list(enumerate(campaign.night.rounds if campaign.night else (), 1))):
        if (table := paired.table_of(player)) and (number, table.number) not in campaign.table_games:
            side, opponent = ("allies", table.axis) if player == table.allies else ("axis", table.allies)
            if against == str(opponent):
                chooser = "a" if side == campaign.player(player).side else "b"
                return Fields.of({"turn": paired.turn, "route": table.route, "chooser": chooser})
    return Fields()


def result_form(campaign: Campaign, game: int) -> Fields:
    """The form for correcting a game. Sides and a winner that follow from the rest are left empty, to follow anew."""
    if not (result := campaign.results.get(game)):
        return Fields()
    stood_in = any(campaign.player(fighter.player).side != fighter.side for fighter in (result.a, result.b))
    given: Literal["facts", "slip"] = "facts" if result.a.facts else "slip"
    flat: Json = {"date": result.date, "turn": result.turn, "route": result.route, "side_a": stood_in and result.a.side}
    for seat, mine in zip(SEATS, (result.a, result.b), strict=True):
        own = {"player": mine.player, "experience": result.experience(mine)}
        facts = mine.facts.model_dump() if mine.facts else dict.fromkeys(COUNTS, 0)
        flat |= {f"{name}_{seat}": value for name, value in (own | facts).items()}
    follows = (given == "facts" or not result.winner) and result.turn < LAST_TURN and not result.resigned
    return Fields.of(
        flat | {"given": given, "resigned": result.resigned, "winner": None if follows else result.outcome}
    )


def read_correction(form: Fields, campaign: Campaign, game: int) -> Result:
    """Read a corrected game. If its players were changed to one from each side, an untouched side field is ignored."""
    old, new = campaign.result(game), read_result(form, campaign)
    own_sides = {campaign.player(number).side for number in new.players}
    left_over = new.players != old.players and form["side_a"] == result_form(campaign, game)["side_a"]
    return read_result(Fields(form, side_a=""), campaign) if left_over and len(own_sides) == 2 else new


def read_result(form: Fields, campaign: Campaign) -> Result:
    asked = (form.number("player_a", "The first player"), form.number("player_b", "The opponent"))
    numbers = [campaign.now_called(number) for number in asked]
    if numbers[0] == numbers[1]:
        raise BadInput("A game needs two different players.")
    sides = _sides(form, *(campaign.player(number).side for number in numbers))
    a, b = (
        {"player": number, "side": side, **_facts_or_slip(form, seat, campaign.player(number).name)}
        for seat, number, side in zip(SEATS, numbers, sides, strict=True)
    )
    # A player knows who won, and need not work out which side that was.
    winner = {"a": sides[0], "b": sides[1]}.get(form["winner"], form["winner"] or None)
    when = {"date": form.day("date", "The date") or "", "turn": form.number("turn", "The turn", 1, LAST_TURN)}
    result = built(Result, **when, route=form["route"], a=a, b=b, winner=winner, resigned=bool(form["resigned"]))
    return campaign.scored(result)


def _sides(form: Fields, own_a: Side, own_b: Side) -> tuple[Side, Side]:
    if form["side_a"] in SIDES:
        return ("allies", "axis") if form["side_a"] == "allies" else ("axis", "allies")
    return sides_represented(own_a, own_b, {"a": True, "b": False}.get(form["chooser"]))


def _facts_or_slip(form: Fields, seat: str, player: str) -> Json:
    with reading(player):
        if form["given"] == "slip":
            return {"experience": form.number(f"experience_{seat}", "Experience", 0, 99)}
        counts = {name: form.number(f"{name}_{seat}", label, 0, 99) for name, label in COUNTS.items()}
        return {"facts": built(Facts, **counts, ace_survived=bool(form[f"ace_survived_{seat}"]))}
