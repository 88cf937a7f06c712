from io import BytesIO

import pytest
from pypdf import PdfReader

from counterfire.api import catalogue
from counterfire.api.session import GameSession


def printed(scenario, paper):
    session = GameSession.start(catalogue.find_scenario(scenario), seed=0)
    return PdfReader(BytesIO(session.title.print_and_play(session.match.state, paper))).pages


@pytest.fixture(scope="module")
def mark_iii():
    return [page.extract_text() for page in printed("airstrike/mark-iii", "a4")]


@pytest.mark.rule("O-32", "O-33")
def test_a_mark_iii_has_its_record_sheet(mark_iii):
    assert "other alphabets" not in mark_iii[0]
    sheet = next(page for page in mark_iii if "Treads left" in page)
    boxes = sheet.partition("Treads left: move 3")[2].replace("Treads left: move", "|").split()
    assert boxes[:18] == [*map(str, range(45, 30, -1)), "|", "2", "30"]


def test_a_side_that_buys_has_counters_for_its_whole_budget(mark_iii):
    counters = " ".join(mark_iii).partition("Counters")[2].partition("Reference card")[0]
    assert (counters.count("HVY"), counters.count("HWZ"), counters.count("3/1 D3")) == (12, 6, 7)


def test_letter_pages_hold_the_whole_map_and_a_users_text_stays_text(tmp_path):
    text = catalogue.files()["airstrike/dogfight"].read_text(encoding="utf-8")
    text = text.replace('title = "', 'title = "<b>& Łódź, Москва, Zoë: ', 1)
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    pages = printed(str(tmp_path / "mine.toml"), "letter")
    assert {(page.mediabox.width, page.mediabox.height) for page in pages} == {(612, 792)}
    assert pages[0].extract_text().startswith("<b>& Lódz, Moskva, Zoë: ")
    assert "other alphabets" in pages[0].extract_text()
    assert "Map: row 2 of 2" in pages[-1].extract_text()
