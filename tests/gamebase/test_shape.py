"""The four games have one shape, and no knot of imports."""

from dataclasses import is_dataclass
from importlib import import_module
from pkgutil import walk_packages

import grimp
import pytest

import counterfire
from counterfire import games
from counterfire.api import catalogue
from counterfire.engine import Decision, Refusal
from counterfire.gamebase.question import Question
from counterfire.gamebase.state import GameState
from counterfire.games.air_power.rules.pulses import ChooseChain

MODULES = ("title", "state", "values", "scenario", "setting", "set_up", "log_text", "analysis", "upgrades")
LAYOUT = [*(f"{name}.py" for name in MODULES), "rules", "bots", "view", "data"]
OWN_TITLES = [title for title in catalogue.titles().values() if type(title).__module__.startswith(games.__name__)]


def descendants(cls):
    for child in cls.__subclasses__():
        yield child
        yield from descendants(child)


def of_the_games(cls):
    for module in walk_packages(games.__path__, f"{games.__name__}."):
        import_module(module.name)
    return [child for child in descendants(cls) if child.__module__.startswith(games.__name__)]


@pytest.mark.parametrize("title", OWN_TITLES, ids=lambda title: title.id)
def test_a_game_has_the_one_layout(title):
    assert [name for name in LAYOUT if not (title.folder / name).exists()] == []


def test_every_question_takes_its_choices_and_refusals_from_why_not():
    questions = of_the_games(Decision)
    assert {question.__module__.split(".")[2] for question in questions} == {title.folder.name for title in OWN_TITLES}
    for question in questions:
        assert (question.choices, question.refusal) == (Question.choices, Question.refusal), question


def test_every_state_is_copied_masked_and_restored_from_its_declaration():
    states = [state for state in of_the_games(GameState) if is_dataclass(state)]
    assert {state.__module__.split(".")[2] for state in states} == {title.folder.name for title in OWN_TITLES}
    for state in states:
        assert not {"copy", "masked", "restore"} & set(vars(state)), state


def test_no_import_cycle_has_more_than_two_files():
    graph = grimp.build_graph("counterfire", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}

    def reached_from(module):
        reached, pending = set(), [module]
        while pending:
            new = imports[pending.pop()] - reached
            reached |= new
            pending += new
        return reached

    reach = {module: reached_from(module) for module in imports}
    cycles = {frozenset(other for other in reach[module] if module in reach[other]) for module in imports}
    assert [sorted(cycle) for cycle in cycles if len(cycle) > 2] == []


def test_an_edit_that_leaves_a_question_no_legal_choice_is_reported(monkeypatch):
    game = counterfire.new_game("air-power/village", seed=1)
    monkeypatch.setattr(ChooseChain, "why_not", lambda *_: Refusal("Never."))

    def play_on():
        for _ in game.seats:
            game.play("ready")

    with pytest.raises(RuntimeError, match=r"ChooseChain.* has no legal choice"):
        play_on()
