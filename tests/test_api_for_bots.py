"""What a user's bot may ask of a game: a built-in bot's order, and what the game is played with."""

import json

import pytest

import counterfire
from counterfire.api import autoplay
from counterfire.api.session import GameSession

OPENERS = ["airstrike/first-strike", "air-assault/allied-vip", "air-power/village", "tank-aces/scrapyard-500"]


@pytest.mark.parametrize("level", autoplay.LEVELS)
@pytest.mark.parametrize("scenario", OPENERS)
def test_a_suggestion_is_one_whole_order_and_changes_nothing(scenario, level):
    game = counterfire.new_game(scenario, seed=3)
    for _ in range(3):
        seat, before = game.to_act, game.digest()
        order = game.suggest(level=level)
        assert (game.digest(), game.suggest(seat, level)) == (before, order)
        ends = [game.preview(seat, order[:length])["complete"] for length in range(1, len(order) + 1)]
        assert ends == [False] * (len(order) - 1) + [True]
        for choice in order:
            game.play(choice, seat)


def test_a_suggestion_is_what_the_bot_then_plays():
    game = counterfire.new_game("tank-aces/scrapyard-500", seed=3)
    order, session = game.suggest(level="regular"), GameSession.open(game.__getstate__())
    _, played = next(autoplay.orders(session, {game.to_act: "regular"}))
    assert played[: len(order)] == order


def test_a_seat_that_is_not_asked_gets_no_suggestion():
    game = counterfire.new_game("airstrike/first-strike", seed=1)
    assert (game.to_act, game.suggest("red")) == ("blue", [])
    game.resign("blue")
    assert game.suggest() == []


@pytest.mark.parametrize(("asked", "named"), [({"seat": "bleu"}, "blue"), ({"level": "vetran"}, "veteran")])
def test_a_misspelt_seat_or_level_is_refused(asked, named):
    with pytest.raises(counterfire.BadInput, match=named):
        counterfire.new_game("airstrike/first-strike", seed=1).suggest(**asked)


@pytest.mark.parametrize("scenario", OPENERS)
def test_content_is_plain_data_that_no_die_or_secret_changes(scenario):
    one, other = (counterfire.new_game(scenario, seed=seed) for seed in (1, 2))
    for _ in range(3):
        one.play(one.choices()[-1])
    assert json.loads(json.dumps(one.content())) == other.content()
    assert {"game", "scenario", "options", "map", "values"} <= one.content().keys()


def test_content_has_the_chosen_map_and_the_corrected_figures(tmp_path):
    (file := tmp_path / "mine.toml").write_text('game = "airstrike"\n[values.units.gev]\ndefence = 5\n')
    game = counterfire.new_game("airstrike/open-battle", options={"map": "kestrel-pass"}, overrides=file)
    assert game.content()["map"]["name"] == "Kestrel Pass"
    game.content()["values"]["units"]["gev"].clear()
    assert game.content()["values"]["units"]["gev"]["defence"] == 5


def test_content_has_the_table_that_was_generated():
    options = ({"table": "generated", "table_seed": seed} for seed in (1, 2))
    one, other = (counterfire.new_game("tank-aces/scrapyard-500", options=own).content()["map"] for own in options)
    assert one["features"]
    assert one != other


def test_content_has_the_forces_as_they_were_brought_to_the_agreed_points():
    def tanks(**options):
        force = counterfire.new_game("tank-aces/out-of-the-fog", options=options).content()["forces"]["axis"]
        return sum(len(platoon["tanks"]) for platoon in force["platoons"])

    assert tanks(points=1500) > tanks()
