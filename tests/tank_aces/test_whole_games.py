"""Whole games with abilities drawn at random, and the files that users write."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.session import GameSession
from counterfire.engine import BadInput
from counterfire.files.disk import read_toml
from counterfire.games.tank_aces.abilities import chains
from counterfire.games.tank_aces.title import TITLE
from tests import conformance

FINALE = "out-of-the-fog"
SCENARIOS = [name.removeprefix("tank-aces/") for name in catalogue.files() if name.startswith("tank-aces/")]


def with_random_abilities(name, seed, **options):
    """The forces, table and light are drawn too."""
    luck, scenario = Random(seed), catalogue.built_in(f"tank-aces/{name}")

    def drawn():
        return [ability.id for chain in luck.sample(chains(), 4) for ability in chain[: luck.randint(1, 4)]]

    players = [player | {"abilities": drawn()} for player in scenario.content["scenario"]["players"]]
    content = scenario.content | {"scenario": scenario.content["scenario"] | {"players": players}}
    free = [option for option in TITLE.options(content) if option.key not in ("players", "turn_limit")]
    options = {option.key: luck.choice(option.values) for option in free} | options
    return GameSession.start(replace(scenario, content=content), seed, options)


def test_the_finale_keeps_its_secrets():
    finale = with_random_abilities("out-of-the-fog", 5, players=5, turn_limit=4, table="generated")
    conformance.secrets_stay_hidden(finale.match.rules, 1)


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 5, 8])
def test_the_finale_conforms(players):
    rules = with_random_abilities("out-of-the-fog", players, players=players).match.rules
    for check in conformance.CHECKS:
        check(rules, 1)


@pytest.mark.parametrize("seed", range(2))
def test_scrapyard_ends_and_replays_with_any_abilities(seed):
    conformance.ends_and_replays(with_random_abilities("scrapyard-500", seed).match.rules, seed)


@pytest.mark.long
@pytest.mark.parametrize(("name", "players"), [*((name, 2) for name in SCENARIOS), (FINALE, 5), (FINALE, 8)])
def test_a_hundred_random_games_end_and_replay_with_any_abilities(name, players):
    options = {"players": players} if name == FINALE else {}
    for seed in range(100):
        conformance.ends_and_replays(with_random_abilities(name, seed, **options).match.rules, seed)
        # The suite keeps each game that it has played, which would fill the memory.
        conformance._played.cache_clear()


@pytest.mark.parametrize(
    ("name", "games"), [("scrapyard-500", 1), *(pytest.param(name, 10, marks=pytest.mark.long) for name in SCENARIOS)]
)
def test_the_regular_bot_plays_legally_with_any_abilities(name, games):
    for seed in range(games):
        session = with_random_abilities(name, seed)
        play_out(session, dict.fromkeys(session.match.rules.seats, "regular"))
        assert session.match.state.result


def test_the_regular_bot_beats_random_play_95_times_in_100():
    """`make soak` plays more games."""
    wins = 0
    for seed, seat in product(range(10), ("allies", "axis")):
        session = GameSession.start(catalogue.built_in("tank-aces/scrapyard-500"), seed)
        play_out(session, {"allies": "random", "axis": "random", seat: "regular"})
        wins += session.match.state.result.winners == (seat,)
    assert wins >= 19


def force(*platoons, company="us-tank"):
    return {
        "name": "Mine",
        "company": company,
        "platoons": [{"role": "hq", "tanks": ["sherman-75"], "ace": True}, *platoons],
    }


@pytest.mark.parametrize(
    ("table", "mine", "message"),
    [
        ([{"terrain": "wod", "box": [9, 9, 4, 4]}], force(), r"table.toml: features\[1\]: .*did you mean 'wood'"),
        ([{"terrain": "wood"}], force(), "needs exactly one of line, outline, box and oval"),
        ([{"terrain": "wood", "outline": [[0, 0], [9, 9], [9, 0], [0, 9]]}], force(), "must not cross itself"),
        ([], force({"role": "combat", "tanks": ["panther"] * 2}), r"force.toml: platoons\[2\]: .* has no Panther"),
        ([], force(*[{"role": "combat", "tanks": ["sherman-75"] * 4}] * 2), "costs 620 points, and the limit is 500"),
        ([], force({"role": "support", "troops": "us-rifles"}), "campaign turn 1 does not allow"),
        ([], force({"role": "combat", "tanks": ["sherman-75"] * 2, "ace": True}), "exactly one HQ or Combat platoon"),
    ],
)
def test_a_fault_in_a_users_table_or_force_is_named_with_its_place(table, mine, message):
    data = read_toml(catalogue.files()["tank-aces/scrapyard-500"]) | {"tables": ["table.toml"]}
    data["players"][0]["forces"] = ["force.toml"]
    files = {"table.toml": {"name": "Mine", "features": table}, "force.toml": mine}
    with pytest.raises(BadInput, match=message):
        catalogue.read_scenario("mine", data, files.__getitem__)
