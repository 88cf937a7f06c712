"""Copying, masking, saving and restoring follow from a state's declaration."""

from dataclasses import field
from typing import Annotated, NamedTuple

import pytest
from pydantic import Field

from counterfire.engine import Action, BadInput, Secret, immutable
from counterfire.gamebase import saving
from counterfire.gamebase.declaring import ById, Derived, Fixed, InTurn, Unit, refreshed
from counterfire.gamebase.state import GameState, declared, memo_by_position


@immutable
class Ship(Unit):
    guns: Fixed[int]
    cargo: Secret[tuple[str, ...]]
    damage: Annotated[int, Field(ge=0, le=3)] = 0
    flags: frozenset[str] = frozenset()
    fired: InTurn[bool] = False

    @classmethod
    def fixed_fields(cls, opening, saved):
        if saved["id"] not in opening.register:
            raise BadInput("is not in the register")
        return {"guns": opening.register[saved["id"]]}


class Chart(NamedTuple):
    name: str
    course: Secret[int]


@immutable
class Signal(Action):
    word: str

    def run(self, state):
        pass

    def masked(self, state, seat):
        return self if seat == "navy" else Signal("")


@declared
class Sea(GameState):
    register: Fixed[dict[str, int]]
    ships: ById[Ship] = field(default_factory=dict)
    docked: dict[str, Ship] = field(default_factory=dict)
    chart: Chart | None = None
    wind: int = 0
    watch: InTurn[str] = "first"
    afloat: Derived[int] = 0

    @property
    def seats(self):
        return "navy", "pirates"

    def restored(self, opening):
        self.afloat = len(self.ships)


@pytest.fixture
def sea():
    tea = Secret(("navy",), ("tea",))
    ships = {"hope": Ship("hope", 12, tea, 1, frozenset("ba"), fired=True)}
    chart = Chart("north", Secret(("pirates",), 90))
    return Sea({"hope": 12, "gull": 4}, ships, {"gull": Ship("gull", 4, tea)}, chart, watch="dog", afloat=1)


SAVED = {
    "ships": [{"id": "hope", "cargo": ["tea"], "damage": 1, "flags": ["a", "b"]}],
    "docked": {"gull": {"cargo": ["tea"]}},
    "chart": ["north", 90],
    "wind": 0,
}


def test_a_copy_has_every_field_and_shares_only_what_never_changes(sea):
    twin = sea.copy()
    assert all(getattr(twin, name) == getattr(sea, name) for name in Sea.__dataclass_fields__)
    twin.ships.clear()
    assert (list(sea.ships), twin.register is sea.register) == (["hope"], True)


def test_what_matters_only_within_a_turn_is_shown_then_and_never_saved(sea):
    assert saving.dump(sea) == SAVED
    sea.push(Signal("engage"))
    assert (saving.dump(sea)["watch"], saving.dump(sea)["ships"][0]["fired"]) == ("dog", True)
    assert refreshed(sea.ships["hope"]) == sea.ships["hope"].but(fired=False)


def test_a_position_is_restored_with_its_fixed_and_derived_fields(sea):
    restored = sea.restore(SAVED)
    assert saving.dump(restored) == SAVED
    assert (restored.ships["hope"].guns, restored.docked["gull"].guns) == (12, 4)
    assert (restored.afloat, restored.watch, restored.ships["hope"].flags) == (1, "first", frozenset("ab"))
    assert sea.restore({}).wind == 0


def test_a_restored_secret_is_hidden_from_all_until_the_game_gives_it_holders(sea):
    assert sea.restore(SAVED).masked("navy").ships["hope"].cargo.value is None


def test_a_mask_finds_every_secret_wherever_it_is_declared(sea):
    sea.push(Signal("engage"))

    def known(state):
        secrets = state.ships["hope"].cargo, state.docked["gull"].cargo, state.chart.course
        return [secret.value for secret in secrets], state.steps[0].word

    assert known(sea.masked("navy")) == ([("tea",), ("tea",), None], "engage")
    assert known(sea.masked("pirates")) == ([None, None, 90], "")
    assert known(sea.masked(None)) == ([None, None, None], "")
    assert known(sea) == ([("tea",), ("tea",), 90], "engage")


@pytest.mark.parametrize(
    ("spoilt", "fault"),
    [
        ({"ships": [{"id": "hope", "cargo": [], "damage": 4}]}, r"ships\[1\].damage: "),
        ({"ships": [{"id": "ghost", "cargo": []}]}, r"ships\[1\]: is not in the register"),
        ({"ships": SAVED["ships"] * 2}, "ships: an id is used twice"),
        ({"docked": {"gull": {}}}, "docked.gull.cargo: is missing"),
        ({"docked": {"gull": {"cargo": [], "guns": 99}}}, "docked.gull.guns: "),
        ({"watch": "dog"}, "watch: "),
    ],
)
def test_a_faulty_position_is_refused_with_its_place(sea, spoilt, fault):
    with pytest.raises(BadInput, match=fault):
        sea.restore(SAVED | spoilt)


def test_what_is_drawn_of_a_position_is_shared_by_the_seats_until_it_changes(sea):
    def draw(public):
        return [public.wind]

    drawn = memo_by_position(draw, sea.masked("navy"))
    assert memo_by_position(draw, sea.masked("pirates")) is drawn
    sea.wind = 3
    assert memo_by_position(draw, sea.masked("navy")) == [3]


@pytest.mark.parametrize("private", ["ships", "docked", "chart", "steps"])
def test_what_the_seats_share_cannot_be_drawn_from_a_secret(sea, private):
    with pytest.raises(AttributeError, match=private):
        memo_by_position(lambda public: getattr(public, private), sea.masked("navy"))
