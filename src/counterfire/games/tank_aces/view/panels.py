"""The cards beside the board: the tanks in action, each ace, and the Tactical Edges."""

from collections.abc import Iterator
from functools import cache

from counterfire.files.disk import read_toml
from counterfire.gamebase.scene import Card, Fact
from counterfire.gamebase.state import memo_by_position
from counterfire.games.tank_aces.abilities import ability_name
from counterfire.games.tank_aces.rules.missions import mission
from counterfire.games.tank_aces.rules.rolls import edge_name
from counterfire.games.tank_aces.scenario import FINALE
from counterfire.games.tank_aces.state import RESERVE, SCREENED, Battle, Hand
from counterfire.games.tank_aces.vehicles import DATA


def panels(battle: Battle, viewer: str | None) -> list[Card]:
    tallied = battle.played and battle.setting.scenario.mission != FINALE
    return [*([memo_by_position(_tally, battle)] if tallied else []), *_aces(battle, viewer)]


def _tally(battle: Battle) -> Card:
    facts = []
    for seat, player in battle.setting.players.items():
        own = mission.facts_of(battle, seat)
        lost = "" if own.ace_survived else ", ace lost"
        facts.append(Fact(player.name, f"in action {own.tanks_left}, kills {own.kills}{lost}"))
    return Card("Tanks", tuple(facts), "TA-C10" if battle.setting.scenario.mission == "scrapyard" else "")


def _aces(battle: Battle, viewer: str | None) -> Iterator[Card]:
    for seat, player in battle.setting.players.items():
        listed = {
            "Abilities": ", ".join(ability_name(rule) for rule in player.abilities),
            "Tactical Edges": _edges(battle.hands[seat]),
            "In reserve": ", ".join(team.name for team in battle.force(seat, RESERVE)),
            "Behind a security section": ", ".join(team.name for team in battle.force(seat, SCREENED)),
            "Kill rings": "◎" * sum(kill.ring == seat for kill in battle.kills),
        }
        whose = " (you)" if seat == viewer else "" if player.name in player.ace else f" ({player.name})"
        if facts := tuple(Fact(label, value) for label, value in listed.items() if value):
            yield Card(player.ace + whose, facts, seat=seat)


def _edges(hand: Hand) -> str:
    """The viewer's own Edges are named, each with the roll that it fits. Others are only counted."""
    names = map(edge_name, hand.edges.value or ())
    known = ", ".join(f"{name} ({_rolls_that_edges_fit()[name]})" for name in names)
    return known or f"{hand.size} face down" * bool(hand.size)


def edge_card(edge: str, seat: str, deed: str) -> Card:
    name = edge_name(edge)
    text = f"A Tactical Edge. Once, it re-rolls {_rolls_that_edges_fit()[name]}."
    return Card(deed + name, seat=seat, text=text, symbol="ta-edge")


@cache
def _rolls_that_edges_fit() -> dict[str, str]:
    return dict(read_toml(DATA / "campaign.toml")["edges"])
