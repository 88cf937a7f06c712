from io import BytesIO

import pytest
from pypdf import PdfReader

from counterfire.gamebase.printing.marks import MM, Group
from counterfire.gamebase.printing.pdf import pdf
from counterfire.gamebase.printing.svg import svg_pages
from counterfire.games.airstrike.printing.drawing import map_drawing
from counterfire.games.airstrike.view.geometry import centre
from tests.printed import printed, started, words


def windows(group):
    inner = (mark for mark in group.marks if isinstance(mark, Group))
    return [group] if group.window else [window for mark in inner for window in windows(mark)]


@pytest.fixture(scope="module")
def mark_iii():
    return printed("airstrike/mark-iii", "letter")


@pytest.mark.rule("O-32", "O-33")
def test_a_mark_iii_has_its_record_sheet(mark_iii):
    boxes = words(*mark_iii.pages).partition("Treads left: move 3")[2].replace("Treads left: move", "|").split()
    assert boxes[:18] == [*map(str, range(45, 30, -1)), "|", "2", "30"]


def test_a_side_that_buys_has_counters_for_its_whole_budget(mark_iii):
    counters = words(*mark_iii.pages).partition("Counters")[2].partition("Reference card")[0]
    assert (counters.count("HVY"), counters.count("HWZ"), counters.count("3/1 D3")) == (12, 6, 7)


def test_the_reference_card_has_a_table_for_the_planes_on_sale_and_none_for_cruise_missiles(mark_iii):
    card = words(*mark_iii.pages).partition("Reference card")[2]
    assert ("Turning" in card, "Cruise missile blasts" in card) == (True, False)


def test_an_objective_is_marked_on_the_map():
    battle = started("airstrike/vertical-envelopment").match.state
    goals = {goal.at for side in battle.setting.scenario.sides for goal in side.objectives}
    (whole,) = map_drawing(battle).marks
    marked = [mark.x for mark in whole.marks if getattr(mark, "words", "") == "Objective"]
    assert sorted(marked) == sorted(centre(int(at))[0] for at in goals) != []


def test_the_maps_pages_reach_its_east_edge_and_store_it_once(mark_iii):
    tiles = mark_iii._replace(pages=[page for page in mark_iii.pages if words(page).startswith("Map: row")])
    (seen,) = windows(tiles.pages[-1])
    scale, _, _, _, x, _ = seen.marks[0].matrix
    # Fifteen columns of hexes 80 units across, and a counter of 48 units is 16 mm.
    assert scale == pytest.approx(16 * MM / 48)
    assert seen.window[0] - x == pytest.approx(scale * (14 * 60 + 80))
    assert "".join(svg_pages(tiles)).count(">0101<") == 1
    read = PdfReader(BytesIO(pdf(tiles))).pages
    assert len({form.idnum for page in read for form in page["/Resources"]["/XObject"].values()}) == 1


def test_hexes_are_numbered_only_where_that_can_be_read(mark_iii):
    assert ("0101" in words(mark_iii.pages[0]), "0101" in words(mark_iii.pages[-1])) == (False, True)
