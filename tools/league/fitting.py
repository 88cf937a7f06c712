"""Fitting `veteran`'s weights by CMA-ES: on the training grounds, against itself, earlier versions and the plans."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp
from statistics import fmean
from warnings import catch_warnings

from counterfire.api import catalogue
from counterfire.files import disk
from counterfire.files.toml_editing import rewritten
from counterfire.lab.statistics import Mean
from tools.league.bouts import Bout, Outcome, Play, in_turn, series
from tools.league.earlier import EARLIER
from tools.league.entry import entry

SPREAD = 0.4
"""The first step, in natural logarithms: weights are multiplied, so each keeps its sign."""
CANDIDATES = 8


def fit(game: str, play: Play, generations: int, games: int, seed: int) -> bool:
    """Stores the fitted weights if they then beat the stored ones on games that the optimiser never saw."""
    with catch_warnings(action="ignore"):  # It misses matplotlib, which only its plots need.
        import cma

    title = catalogue.find_title(game)
    stored, sparring = dict(title.weights()), _sparring(game, seed)
    settings = {"popsize": CANDIDATES, "seed": seed + 1, "verbose": -9}
    optimiser = cma.CMAEvolutionStrategy([0.0] * len(stored), SPREAD, settings)
    for generation in range(generations):
        # All candidates play the same games, so that most of the luck cancels out.
        bouts, steps = [next(sparring) for _ in range(games)], optimiser.ask()
        scores = [fmean(_scores(play, bouts, _stepped(stored, step))) for step in steps]
        optimiser.tell(steps, [-score for score in scores])
        print(f"generation {generation + 1}: mean score {fmean(scores):+.2f}, best {max(scores):+.2f}", flush=True)
    fitted, gain = _stepped(stored, optimiser.mean), Mean()
    bouts = [next(sparring) for _ in range(generations * games)]
    for new, old in zip(_scores(play, bouts, fitted), _scores(play, bouts, stored), strict=True):
        gain.add(new - old)
    value, low, high = gain.estimate
    print(f"{fitted}\nIn {gain.count} fresh games, these gain {value:+.2f} a game ({low:+.2f} to {high:+.2f}).")
    if value > 0:
        text = title.weights_file.read_text(encoding="utf-8")
        disk.write_whole(title.weights_file, rewritten(text, stored, fitted).encode())
    return value > 0


def _sparring(game: str, seed: int) -> Iterator[Bout]:
    """Without end: two games against a version of `veteran` for each one against a plan."""
    entered = entry(game)
    rivals = [
        series(game, ground, "", rival, seed, ground.seats)
        for ground in entered.training
        for rival in ("veteran", *(EARLIER if len(ground.seats) > 1 and not ground.change else ()))
    ]
    trained = {ground.scenario for ground in entered.training if len(ground.seats) > 1}
    plans = [
        series(game, plan.ground, "", plan.player, seed, [other for other in plan.ground.seats if other != seat])
        for plan in entered.plans
        if plan.ground.scenario in trained
        for seat in plan.seats or plan.ground.seats
    ]
    return in_turn([in_turn(rivals)] * 2 + [in_turn(plans)] * bool(plans))


def _stepped(weights: Mapping[str, float], step: Sequence[float]) -> dict[str, float]:
    return {name: float(f"{weights[name] * exp(by):.3g}") for name, by in zip(weights, step, strict=True)}


def _scores(play: Play, bouts: Sequence[Bout], weights: Mapping[str, float]) -> list[float]:
    return [_score(outcome) for outcome in play(bout._replace(player=weights) for bout in bouts)]


def _score(outcome: Outcome | None) -> float:
    return outcome.result + outcome.margin if outcome else 0
