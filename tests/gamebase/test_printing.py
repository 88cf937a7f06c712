"""Print and play, as all games have it."""

import re
from io import BytesIO
from itertools import product
from xml.etree.ElementTree import fromstring

import pytest
from pypdf import PdfReader

from counterfire.api import catalogue
from counterfire.gamebase.open_table import measuring, models, paper_art
from counterfire.gamebase.open_table.features import Shaped
from counterfire.gamebase.open_table.patches import Patch
from counterfire.gamebase.printing.art import Art
from counterfire.gamebase.printing.blocks import Grid, Paragraph
from counterfire.gamebase.printing.lettering import RESPELLED, left_of, width_of
from counterfire.gamebase.printing.marks import Group, Path, Text
from counterfire.gamebase.printing.pages import MARGIN, PAPERS, Printout, Section, lay_out, texts
from counterfire.gamebase.printing.pdf import pdf
from counterfire.gamebase.printing.sections import plain_printout
from counterfire.gamebase.printing.svg import svg_pages
from tests.printed import printed, started, words

TABLE = (0, 0, 7200, 4800)
QUICK = {("air-assault/allied-vip", "a4"), ("tank-aces/scrapyard-500", "letter")}
EVERY = [
    pytest.param(*case, marks=[] if case in QUICK else pytest.mark.long) for case in product(catalogue.files(), PAPERS)
]


def of(title, *blocks):
    return lay_out(Printout(title, "Game", [Section(title, blocks)]), "a4")


def in_pdf(pages):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf(pages))).pages]


def placed(marks, x=0, y=0, scale=1):
    """Each text's left, right and baseline on the page, apart from those of a map that is seen through a window."""
    for mark in marks:
        if isinstance(mark, Text):
            left = x + scale * left_of(mark)
            yield left, left + scale * width_of(mark.words.rstrip(), mark.size, mark.face), y + scale * mark.y
        elif isinstance(mark, Group) and not mark.window:
            yield from placed(
                mark.marks, x + scale * mark.matrix[4], y + scale * mark.matrix[5], scale * mark.matrix[0]
            )


def assert_within_margins(pages):
    for left, right, foot in placed(pages.pages):
        assert MARGIN - 1 <= left <= right <= pages.width - MARGIN + 1
        assert MARGIN < foot <= pages.height - MARGIN


@pytest.mark.parametrize(("scenario", "paper"), EVERY)
def test_a_scenario_keeps_to_its_paper_and_to_letters_that_the_typeface_has(scenario, paper):
    pages = printed(scenario, paper)
    assert_within_margins(pages)
    assert RESPELLED not in words(*pages.pages)
    if scenario.startswith(("tank-aces", "air-power")):
        assert next(texts([pages.pages[-1]])).words == "Reference"


def test_a_short_table_is_not_split_between_pages():
    table = Grid(("Speed",), [[f"row{number}"] for number in range(6)])
    for lines in range(40, 48):
        pages = of("Title", *[Paragraph("A line")] * lines, table).pages
        assert words(pages[-1]).count("row") == 6


def test_names_print_as_typed_and_stay_text():
    name = "<b>& Łódź, Nguyễn, Αθήνα, Москва, Ґалаґан"
    pages = of(name.replace("ó", "o\u0301"))
    assert in_pdf(pages)[0].startswith(name)
    assert "".join(fromstring(svg_pages(pages)[0]).itertext()).startswith(name)
    assert RESPELLED not in in_pdf(pages)[0]


def test_a_letter_that_the_typeface_lacks_is_respelled_and_its_page_says_so():
    (page,) = in_pdf(of("Қ 東京 \U000f0000"))
    assert page.startswith("Q DongJing ?")
    assert RESPELLED in page


def test_the_longest_texts_lose_nothing_and_a_table_repeats_its_head():
    rows = [(f"row{number}", "W" * 200) for number in range(60)]
    pages = of("M" * 200, Paragraph("x" * 5000), Grid(("Name", "Figure"), [*rows, ("last", "z " * 9000)]))
    assert_within_margins(pages)
    whole = words(*pages.pages)
    assert [whole.count(letter) for letter in "xWz"] == [5000, 60 * 200, 9000]
    assert all("Name Figure" in words(page) for page in pages.pages[1:])


def test_the_page_for_a_browser_has_the_words_of_the_pdf_and_is_true_to_scale():
    pages = of("A <title>", Paragraph("Words & more. " * 40, "Lead:"), Grid(("Name", "Figure"), [("Tiger", '32"')]))
    first = fromstring(svg_pages(pages)[0])
    assert "".join("".join(first.itertext()).split()) == "".join(
        in_pdf(pages._replace(pages=pages.pages[:1]))[0].split()
    )
    points = float(first.get("viewBox").split()[2])
    assert float(first.get("width").removesuffix("mm")) == pytest.approx(points * 25.4 / 72, abs=0.02)


def test_a_game_with_no_printout_of_its_own_prints_its_briefing_and_rules():
    session = started("air-power/village")
    whole = words(*lay_out(plain_printout(session.title, session.match.state), "a4").pages)
    assert "Hold the village." in whole
    assert "Sliding dice." in whole


def test_art_is_flattened_by_its_classes_variables_and_gradients():
    svg = """<linearGradient id="grey"><stop stop-color="#000"/><stop stop-color="#fff"/></linearGradient>
        <radialGradient id="shadow"><stop/><stop stop-opacity="0"/></radialGradient><path id="hull" d="M0 0h9v9z"/>
        <g id="tank"><use href="#hull" class="painted" x="3"/><circle r="2" fill="url(#grey)" opacity=".5"/>
        <circle r="9" fill="url(#shadow)"/><use href="#hull" class="if-hit"/></g>"""
    css = ".painted { fill: var(--paint, #123); } .red { --paint: #f00; } .if-hit { display: var(--hit, none); }"
    hull, turret = Art(svg, css + " #board .painted { fill: #fff; }").symbol("tank", "red", "#000")
    assert (hull.matrix, hull.marks[0].ink.fill, turret.ink.fill) == ((1, 0, 0, 1, 3, 0), "#ff0000ff", "#80808080")


@pytest.mark.long
def test_every_model_can_be_printed():
    drawn = [mark for name in models.models() for mark in paper_art.picture(name, "german").marks]
    assert all(isinstance(mark.marks[0].marks[0], Group | Path) for mark in drawn)
    assert pdf(of("")._replace(pages=[Group(drawn)])).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("shape", "size"),
    [
        ({"box": (10, 10, 4, 2.5)}, '4" × 2½"'),
        ({"box": (10, 10, 4, 2.5), "turned": 90}, '2½" × 4"'),
        ({"box": (10, 10, 4, 2.5), "turned": 30}, '4" × 2½", lying at 120°'),
        ({"box": (71, 10, 6, 4)}, '4" × 4"'),
    ],
)
def test_a_feature_is_measured_as_it_lies_on_the_table(shape, size):
    assert measuring.size(Shaped(terrain="wood", **shape).region(0).corners, TABLE) == size


def test_places_are_measured_from_the_nearest_edges():
    road = Patch("road", Shaped(terrain="road", line=[(-4, 10), (60, 10), (60, 52)]).region(2), linear=True)
    course = [re.sub(r"\s", " ", measuring.briefly(at, TABLE)) for at in measuring.course(road, TABLE)]
    assert course == ['W 0" N 10"', 'E 12" N 10"', 'E 12" S 0"']
    assert measuring.placing((0, 3600, 7200, 4800), TABLE) == "On the south edge"
    assert measuring.placing((5600, 0, 7200, 600), TABLE) == "In the north-east corner"
    assert measuring.placing((800, 0, 2000, 600), TABLE) == 'On the north edge, 8" from the west edge'


def test_the_command_writes_a_pdf_over_its_own_but_over_no_other_file(run, tmp_path):
    out = tmp_path / "vip.pdf"
    out.write_bytes(b"%PDF-1.4 a rulebook")
    refused = run("print air-assault/allied-vip --out", out)
    assert (refused.status, out.read_bytes()) == (1, b"%PDF-1.4 a rulebook")
    assert "so it is kept" in refused.err
    out.write_bytes(pdf(of("An earlier printout")))
    count = run("print air-assault/allied-vip --json --paper Letter --out", out).json["pages"]
    assert [(page.mediabox.width, page.mediabox.height) for page in PdfReader(out).pages] == [(612, 792)] * count
    assert run("print air-assault/allied-vip --paper a3 --out", out).status == 2
