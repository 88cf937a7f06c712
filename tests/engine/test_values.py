import pickle

import pytest

from counterfire.engine import Value, immutable
from counterfire.files.plain import plain
from counterfire.games.airstrike.content import standard_values
from counterfire.games.airstrike.values import UnitType


@immutable
class Counter(Value):
    id: str
    hex: int | None = 101
    moved: bool = False


@immutable
class BusyCounter(Value):
    id: str
    hex: int | None = 101
    moved: bool = False

    often_changed = ("hex",)


@pytest.mark.parametrize("kind", [Counter, BusyCounter])
def test_but_changes_only_the_named_fields_of_a_copy(kind):
    counter = kind("tank", 505)
    assert counter.but() == counter
    assert counter.but(hex=None) == kind("tank", None)
    assert {counter.but(moved=True, hex=0)} == {kind("tank", 0, True)}
    assert counter == kind("tank", 505, False)
    with pytest.raises((TypeError, AttributeError), match="speed"):
        counter.but(speed=3)


def test_plain_data_reads_and_compares_as_its_model_does():
    model = standard_values()
    values = plain(model)
    tank = values.units["heavy-tank"]
    assert type(tank) is not UnitType
    assert isinstance(tank, UnitType)
    assert (tank.weapons["gun"].attack, tank.longest_range, tank.move) == (4, 2, (3,))
    assert values == model
    assert tank != values.units["gev"]
    assert values.as_json() == model.as_json()
    assert pickle.loads(pickle.dumps(values)) == values
