"""Drawing and reshaping on an open table, in inches."""

from math import cos, sin
from random import Random

import pytest

from counterfire.files.schema import validate
from counterfire.gamebase.open_table.designing import sketching
from counterfire.gamebase.open_table.designing.figure import Figure
from counterfire.gamebase.open_table.features import Shaped

TABLE = (72, 48)


def dragged(entry, handle, start, end):
    Figure(entry, TABLE).drag(handle, start, end)
    return entry


def test_a_wavering_stroke_keeps_its_bend_and_runs_off_the_edge():
    stroke = [(x / 4, 10 + 0.1 * (x % 2)) for x in range(81)] + [(20 + n / 4, 10 + n / 4) for n in range(1, 41)]
    assert sketching.lines(stroke, 2, TABLE, 9) == [[[-2, 10], [20, 10], [30, 20]]]


def test_a_loop_makes_lines_that_join():
    loop = [(30 + n / 10 + 8 * cos(n / 8), 24 + 8 * sin(n / 8)) for n in range(75)]
    first, second = sketching.lines(loop, 2, TABLE, 9)
    assert first[-1] == second[0]


@pytest.mark.parametrize("seed", range(12))
def test_no_scribble_is_refused(seed):
    random = Random(seed)
    width, room, reach = random.choice((1, 4)), random.choice((1, 2, 40)), random.choice((1, 6, 90))
    stroke = [(70 + random.uniform(-reach, reach), random.uniform(-reach, reach)) for _ in range(random.randint(1, 60))]
    lines = sketching.lines(stroke, width, TABLE, room)
    assert 1 <= len(lines) <= room
    for line in lines:
        assert not validate(Shaped, {"terrain": "road", "line": line}).region(width).crosses_itself()
        assert all(far * 2 == int(far * 2) for at in line for far in at)


def test_a_box_is_resized_from_its_opposite_corner_however_it_is_turned():
    assert dragged({"box": [10, 10, 4, 2]}, "south-east", (12, 11), (16.1, 14.9)) == {"box": [12, 12, 8, 6]}
    assert dragged({"oval": [10, 10, 6, 6], "turned": 90}, "east", (10, 13), (30, 17))["oval"] == [10, 12, 10, 6]


def test_turning_a_box_and_a_line():
    assert dragged({"box": [10, 10, 4, 2]}, "turn", (10, 5), (15, 10))["turned"] == 90
    assert dragged({"line": [[6, 10], [14, 10]]}, "turn", (10, 5), (15, 10)) == {"line": [[10, 6], [10, 14]]}


def test_a_corner_is_added_at_a_spare_handle_and_taken_away_on_its_neighbour():
    line = dragged({"line": [[0, 0], [20, 0]]}, "spare 1", (10, 0), (10.2, 4.4))
    assert line == {"line": [[0, 0], [10, 4.5], [20, 0]]}
    assert dragged(line, "corner 1", (10, 4.5), (19.6, 0.3)) == {"line": [[0, 0], [20, 0]]}
    assert dragged(line, "corner 1", (20, 0), (0, 0)) == {"line": [[0, 0], [20, 0]]}


def test_a_corner_stops_before_its_outline_would_cross_itself():
    square = dragged({"outline": [[10, 10], [20, 10], [20, 20], [10, 20]]}, "corner 0", (10, 10), (40, 15))
    assert 10 < square["outline"][0][0] <= 20
    validate(Shaped, {"terrain": "wood", **square})
