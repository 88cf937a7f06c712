"""Whole games with abilities drawn at random, and the files that users write."""

from random import Random

import pytest

from counterfire import catalogue
from counterfire.api.autoplay import play_out
from counterfire.api.sitting import Sitting
from counterfire.engine import BadInput
from counterfire.files.disk import read_toml
from counterfire.games.tank_aces.abilities import chains
from counterfire.games.tank_aces.battle.game import BattleRules
from counterfire.games.tank_aces.title import TITLE
from tests import conformance


def with_random_abilities(name, seed, **options):
    luck, content = Random(seed), catalogue.built_in(f"tank-aces/{name}").content

    def drawn():
        return [ability.id for chain in luck.sample(chains(), 4) for ability in chain[: luck.randint(1, 4)]]

    players = [player | {"abilities": drawn()} for player in content["scenario"]["players"]]
    content = content | {"scenario": content["scenario"] | {"players": players}}
    return BattleRules(content, catalogue.settle_options(TITLE, content, options))


@pytest.mark.parametrize(
    ("players", "check"),
    [pytest.param(8, conformance.ends_and_replays, marks=pytest.mark.long), (5, conformance.secrets_stay_hidden)],
)
def test_the_finale_ends_replays_and_keeps_its_secrets(players, check):
    rules = with_random_abilities("out-of-the-fog", players, players=players, turn_limit=4, table="generated")
    check(rules, 1)


@pytest.mark.parametrize("seed", range(2))
def test_scrapyard_ends_and_replays_with_any_abilities(seed):
    conformance.ends_and_replays(with_random_abilities("scrapyard-500", seed), seed)


@pytest.mark.parametrize("seat", ["allies", "axis"])
def test_the_regular_bot_beats_random_play(seat):
    """Dice can lose any one game. `make soak` holds it to 95 in 100."""
    winners = []
    for seed in range(3):
        sitting = Sitting.start(catalogue.built_in("tank-aces/scrapyard-500"), seed)
        play_out(sitting, {"allies": "random", "axis": "random", seat: "regular"})
        winners += sitting.match.state.result.winners
    assert winners.count(seat) >= 2


def force(*platoons, company="us-tank"):
    return {
        "name": "Mine",
        "company": company,
        "platoons": [{"role": "hq", "tanks": ["sherman-75"], "ace": True}, *platoons],
    }


@pytest.mark.parametrize(
    ("table", "mine", "message"),
    [
        ([{"terrain": "woods", "box": [9, 9, 4, 4]}], force(), r"table.toml: features\[1\]: .*did you mean 'wood'"),
        ([{"terrain": "wood"}], force(), "needs exactly one of line, outline, box and oval"),
        ([{"terrain": "wood", "outline": [[0, 0], [9, 9], [9, 0], [0, 9]]}], force(), "must not cross itself"),
        ([], force({"role": "combat", "tanks": ["panther"] * 2}), r"force.toml: platoons\[2\]: .* has no Panther"),
        ([], force(*[{"role": "combat", "tanks": ["sherman-75"] * 4}] * 2), "costs 630 points, and the limit is 500"),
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
