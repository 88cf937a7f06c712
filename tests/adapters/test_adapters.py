from random import Random

import pytest

import counterfire
from counterfire import BadInput
from counterfire.adapters.vocabulary import Vocabulary
from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine import Secret

pyspiel = pytest.importorskip("pyspiel")
checks = pytest.importorskip("pettingzoo.test")

from counterfire.adapters import openspiel, pettingzoo  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

OF_EACH_GAME = [
    *(pytest.param(name, marks=pytest.mark.long) for name in ("airstrike/first-strike", "tank-aces/scrapyard-500")),
    pytest.param("air-power/village", marks=pytest.mark.long),
    "air-assault/allied-vip",
]


def passes_pettingzoo(scenario):
    checks.api_test(pettingzoo.env(scenario), num_cycles=1000)
    checks.seed_test(lambda: pettingzoo.env(scenario), num_cycles=50)


def passes_openspiel(scenario):
    pyspiel.random_sim_test(openspiel.load(scenario), num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize("check", [passes_pettingzoo, passes_openspiel])
@pytest.mark.parametrize("scenario", OF_EACH_GAME)
def test_each_game_passes_the_librarys_own_tests(check, scenario):
    check(scenario)


@pytest.mark.parametrize("check", [passes_pettingzoo, passes_openspiel])
def test_a_fifth_game_passes_them_with_no_hook(check, fifth_game):
    check(fifth_game)


def test_an_episode_is_the_game_of_its_seed_and_pays_its_winner():
    env, luck = pettingzoo.env("airstrike/dogfight"), Random(0)
    env.reset(seed=5)
    with pytest.raises(BadInput, match="not legal now"):
        env.step(env.unwrapped.words.index("7"))
    paid, game = {}, counterfire.new_game("airstrike/dogfight", seed=5)
    for agent in env.agent_iter():
        seen, paid[agent], over, _, _ = env.last()
        env.step(None if over else luck.choice(seen["action_mask"].nonzero()[0]))
    for row in env.unwrapped.game._session.match.rows:
        if row.choice:
            game.play(row.choice, row.seat)
    assert (game.over, game.digest()) == (True, env.unwrapped.game.digest())
    assert paid == {seat: (seat in game.winners) - (seat not in game.winners and bool(game.winners)) for seat in paid}


@pytest.mark.parametrize("name", ["airstrike/first-strike", "tank-aces/scrapyard-500", "air-power/village"])
def test_the_actions_reach_every_choice_and_no_other(name):
    session, luck = GameSession.start(catalogue.built_in(name), 1), Random(1)
    vocabulary = Vocabulary(session)

    def reached(spelling):
        return [spelling.choice] if spelling.choice else [c for a in spelling.legal for c in reached(spelling.then(a))]

    for _ in range(60):
        choices = session.match.choices()
        assert sorted(reached(vocabulary.begin(choices))) == sorted(set(choices))
        assert {vocabulary.words[vocabulary.spell(choice)[0]] for choice in choices} <= set(session.title.verbs)
        session.match.play(luck.choice(choices))


def test_a_state_is_cloned_and_serialized():
    game, luck = openspiel.load("airstrike/dogfight", {"afterburners": False}), Random(2)
    state = game.new_initial_state()
    for _ in range(40):
        state.apply_action(luck.choice(state.legal_actions()))
    _, again = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    before, twin = str(state), state.clone()
    twin.apply_action(twin.legal_actions()[0])
    assert str(again) == str(state) == before != str(twin)
    assert not again.node.state.setting.afterburners


def test_a_player_is_shown_no_secret(fifth_game):
    def after_plotting(number):
        state = openspiel.load(fifth_game).new_initial_state()
        state.apply_action(state.string_to_action(number))
        assert state.node.state.plots == {"a": Secret(("a",), number)}
        return [(state.information_state_string(p), state.observation_tensor(p)) for p in (0, 1)]

    (own, other), (own_too, other_too) = after_plotting("1"), after_plotting("2")
    assert other == other_too
    assert own[0] != own_too[0]
    assert own[1] != own_too[1]
