"""A refusal carries each problem's place, so that nothing has to be read back out of its text."""

import pickle

import pytest

from counterfire.api import catalogue, checking
from counterfire.engine import BadInput
from counterfire.files.disk import read_toml
from counterfire.files.error_recovery import read_thoroughly
from counterfire.files.schema import Problem, problems_in, reading


def test_a_problem_keeps_its_place_apart_from_the_files_that_it_is_in():
    scenario = read_toml(catalogue.files()["airstrike/dogfight"]) | {"map": "valley.toml"}
    with pytest.raises(BadInput) as refused, reading("raid.toml"):
        checking.check(scenario, lambda _: {"name": "Valley"})
    for error in (refused.value, pickle.loads(pickle.dumps(refused.value))):
        assert problems_in(error) == (Problem("terrain", "is missing", ("raid.toml", "valley.toml")),)
        assert str(error) == "raid.toml: valley.toml: terrain: is missing"


def test_text_that_only_looks_like_a_place_is_not_patched():
    seen = []

    def read(data):
        seen.append(dict(data))
        raise BadInput("turns: this is the whole of a message")

    with pytest.raises(BadInput):
        read_thoroughly(read, {"turns": 3}, dict)
    assert seen == [{"turns": 3}]
