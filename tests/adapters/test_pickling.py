import pickle
import subprocess
import sys
from copy import deepcopy
from random import Random

import pytest

import counterfire
from counterfire.api import catalogue

pyspiel = pytest.importorskip("pyspiel")
pytest.importorskip("pettingzoo")

from counterfire.adapters import openspiel, pettingzoo  # noqa: E402

SCENARIOS = [
    "air-assault/allied-vip",
    "air-power/village",
    *(pytest.param(name, marks=pytest.mark.long) for name in ("airstrike/dogfight", "tank-aces/scrapyard-500")),
]
either_copy = pytest.mark.parametrize(
    "copied", [deepcopy, lambda it: pickle.loads(pickle.dumps(it))], ids=["deepcopy", "pickle"]
)


def stepped(env, steps):
    luck = Random(0)
    for _ in range(steps):
        env.step(luck.choice(env.last()[0]["action_mask"].nonzero()[0]))
    return env.last()[0]["observation"].tolist(), env.unwrapped.game.digest()


def walked(state, steps):
    luck = Random(0)
    for _ in range(steps):
        state.apply_action(luck.choice(state.legal_actions()))
    return state.history(), str(state), state.observation_tensor(0)


@either_copy
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_copy_of_an_environment_plays_on_alike_and_apart(copied, scenario):
    env = copied(pettingzoo.env(scenario))
    env.reset(seed=3)
    before = stepped(env, 7)
    twin = copied(env)
    later = stepped(twin, 8)
    assert stepped(env, 0) == before != later == stepped(env, 8)
    env.reset()
    twin.reset()
    assert stepped(twin, 5) == stepped(env, 5)


@either_copy
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_copy_of_an_openspiel_game_or_state_plays_on_alike_and_apart(copied, scenario):
    game = copied(openspiel.load(scenario))
    assert (game.words, str(game)) == (openspiel.load(scenario).words, str(openspiel.load(scenario)))
    before = walked(state := game.new_initial_state(), 7)
    later = walked(copied(state), 8)
    assert walked(state, 0) == before != later == walked(state, 8)


@either_copy
def test_a_copy_of_a_game_plays_on_alike_and_apart(copied):
    game = counterfire.new_game("airstrike/first-strike", seed=1)
    game.play("move gev-8")
    twin = copied(game)
    twin.play("to 1510")
    assert twin.digest() != game.digest()
    game.play("to 1510")
    assert twin.digest() == game.digest()


def test_a_new_process_needs_neither_an_import_nor_the_scenarios_file(tmp_path):
    file = tmp_path / "raid.toml"
    file.write_bytes(catalogue.files()["airstrike/dogfight"].read_bytes())
    env, game = pettingzoo.env(file), openspiel.load(file, {"afterburners": False})
    env.reset(seed=1)
    walked(state := game.new_initial_state(), 5)
    sent = pickle.dumps((env, game, state))
    file.unlink()
    script = (
        "import pickle, sys; env, game, state = pickle.load(sys.stdin.buffer);"
        "print(env.unwrapped.game.digest(), game.new_initial_state().legal_actions(), state.clone().legal_actions())"
    )
    done = subprocess.run([sys.executable, "-c", script], input=sent, capture_output=True, check=False)
    expected = f"{env.unwrapped.game.digest()} {game.new_initial_state().legal_actions()} {state.legal_actions()}"
    assert done.stdout.decode().strip() == expected, done.stderr
