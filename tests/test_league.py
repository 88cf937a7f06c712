"""The league's bookkeeping, with made-up outcomes in place of games."""

import tomllib
from itertools import islice
from math import log

import pytest

from counterfire.api import catalogue
from tools.league import bouts, fitting, tables
from tools.league.bouts import Outcome
from tools.league.entry import entry, games

GAME = "air-power"


def outcome(result, margin=0):
    return Outcome(result, margin, None, [0.1])


def season(results):
    return tables.Season(GAME, lambda played: [each for each, _ in zip(results, played, strict=True)], 0, len(results))


@pytest.mark.parametrize("game", games())
def test_some_proving_ground_is_never_trained_on(game):
    entered = entry(game)
    assert {each.name for each in entered.proving} - {each.name for each in entered.training}


def test_every_game_is_entered():
    assert games() == list(catalogue.titles())


def test_each_seed_is_played_from_both_seats():
    village = entry(GAME).grounds["village"]
    played = islice(bouts.series(GAME, village, "veteran", "regular", 7, village.seats), 4)
    assert [(bout.seed, bout.seat) for bout in played] == [(7, "us"), (7, "german"), (8, "us"), (8, "german")]


@pytest.mark.parametrize(("wins", "met"), [(7, True), (6, False)])
def test_draws_and_void_games_are_not_among_the_decided(wins, met):
    results = [outcome(1)] * wins + [outcome(-1)] * (10 - wins) + [outcome(0), None]
    first, *_, in_all = tables.versions(season(results))
    assert first.how.startswith(f"{wins}–1–{10 - wins}, and 1 void: {wins}0%")
    assert in_all.met is met


def test_a_plan_that_sits_must_lose_and_not_only_draw():
    lines = list(tables.plans(season([outcome(0)] * 3 + [outcome(-1)] * 7)))
    sitting = [plan.sits for plan in entry(GAME).plans for _ in plan.seats or plan.ground.seats]
    assert {(sits, line.met) for sits, line in zip(sitting, lines, strict=True)} == {(True, False), (False, True)}


@pytest.mark.long
@pytest.mark.parametrize(("best", "stored"), [(3, True), (1, False)])
def test_fitted_weights_are_stored_only_if_they_prove_better(best, stored, tmp_path, monkeypatch):
    (file := tmp_path / "weights.toml").write_text("caution = 1.0  # of fire\nhaste = 2.0\n")
    monkeypatch.setattr(type(catalogue.find_title(GAME)), "weights_file", file)

    def play(played):
        return [outcome(0, -abs(log(bout.player["caution"] / best)) - abs(bout.player["haste"] - 2)) for bout in played]

    assert fitting.fit(GAME, play, generations=12, games=2, seed=0) is stored
    assert tomllib.loads(file.read_text())["caution"] == pytest.approx(best, rel=0.2 * stored)
    assert "# of fire" in file.read_text()
