"""Nothing on the table is cut off, on top of something else, or too small, in the thick of each game."""

import pytest

from tests.web import looks
from tests.web.player import Player
from tools.trials.access_play import record_after

CROWDED = {
    "airstrike/first-strike": 7,
    "air-assault/strike": 12,
    "air-power/village": 30,
    "tank-aces/scrapyard-500": 35,
}


@pytest.mark.parametrize(("scenario", "orders"), CROWDED.items())
def test_a_crowded_position_is_clear_on_a_phone_and_on_a_laptop(open_page, tmp_path, scenario, orders):
    page = open_page(**looks.SCREENS["phone"], reduced_motion="reduce")
    Player(page).upload(record_after(scenario, orders, tmp_path), "person")
    assert looks.faults(page) == []
    page.set_viewport_size(looks.SCREENS["laptop"])
    page.reload()
    Player(page).wait()
    assert looks.faults(page) == []


def test_each_kind_of_fault_is_noticed(open_page):
    page = open_page(**looks.SCREENS["phone"])
    page.goto("about:blank")
    page.set_content("""<p style="font-size: 10px">tiny</p>
        <p style="width: 30px; overflow: hidden; white-space: nowrap">much too long</p>
        <p>under</p><p style="margin-top: -34px">over</p><button>x</button>""")
    kinds = [fault.partition(":")[0] for fault in looks.faults(page)]
    assert kinds == ["10.0 px", "cut off", "overlap", "small for a finger"]


def test_each_kind_of_fault_on_the_board_is_noticed(open_page):
    page = open_page(**looks.SCREENS["laptop"])
    page.goto("about:blank")
    page.set_content("""<body style="margin: 0"><svg id="board" width="600" height="400" font-size="16">
        <text class="label" x="570" y="200">over the edge</text>
        <text class="label" x="500" y="30">covered</text>
        <text class="label" x="20" y="100">buried</text>
        <g data-piece="a"><rect class="token" x="20" y="80" width="40" height="40"/></g>
        <g class="leader" data-to="gone"><path d="M200 180v40"/></g><text class="label" visibility="hidden">gone</text>
        <g class="leader" data-to="tied"><path d="M180 200h40"/></g><text class="label" x="230" y="205">tied</text>
        <text class="label" x="185" y="192">crossed</text>
        <g role="button" class="model enlarged" data-piece="b"><circle class="token" cx="100" cy="300" r="20"/></g>
        <g role="button" class="model enlarged" data-piece="c"><circle class="token" cx="110" cy="300" r="10"/></g>
        </svg>
        <svg id="overview" viewBox="0 -200 600 450" style="position: absolute; left: 490px; width: 60px"></svg>""")
    assert {fault.partition(":")[0] for fault in looks.faults(page)} == {
        "cut by the edge",
        "under a control",
        "under a piece",
        "a line without its label",
        "under a line",
        "lines cross",
        "one on another",
        "models at two scales",
        "the camera is off the map",
    }
