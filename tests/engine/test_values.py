import pickle

import pytest

from counterfire.engine import BadInput, Value, immutable
from counterfire.files.overrides import overridden
from counterfire.games.airstrike.values import standard_values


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


def test_a_slotted_table_works_out_its_derived_fields_and_never_writes_them():
    values = standard_values()
    for each in (values, pickle.loads(pickle.dumps(values))):
        tank = each.units["heavy-tank"]
        assert (tank.weapons["gun"].attack, tank.longest_range, tank.move) == (4, 2, (3,))
    assert "longest_range" not in values.model_dump()["units"]["heavy-tank"]


@pytest.mark.parametrize(
    ("tank", "message"),
    [
        ({"defense": 2}, "heavy-tank.defense: is not a known setting; did you mean 'defence'?"),
        ({"longest_range": 2}, "heavy-tank.longest_range: is not a known setting"),
        (3, "heavy-tank: should be a valid dictionary or instance of UnitType (found '3')"),
    ],
)
def test_a_slotted_table_is_refused_as_a_model_is(tank, message):
    with pytest.raises(BadInput) as refused:
        overridden(standard_values(), {"units": {"heavy-tank": tank}})
    assert str(refused.value) == f"values.units.{message}"
