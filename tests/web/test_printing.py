from io import BytesIO

import pytest
from pypdf import PdfReader

from counterfire.api import catalogue
from tests.web import looks

VIP = "/print?scenario=air-assault/allied-vip"


def test_every_scenario_in_the_lobby_offers_print_and_play(client):
    lobby = client.get("/").text
    assert [key for key in catalogue.files() if f'href="/print?scenario={key}"' not in lobby] == []


def test_the_route_gives_a_page_or_a_pdf_with_the_options_that_it_is_given(client):
    page = client.get(f"{VIP}&option.card=downed-drone&paper=letter&page=1").text
    assert ">Downed Drone<" in page.partition("p-leaves")[2]
    assert "print/letter.css" in page
    download = client.get(f"{VIP}&paper=a4")
    assert download.headers["content-disposition"].endswith("allied-vip-a4.pdf")
    assert PdfReader(BytesIO(download.content)).metadata.title == "Allied VIP"
    refused = client.get(f"{VIP}&option.card=the-moon")
    assert (refused.is_client_error, "the-moon" in refused.text) == (True, True)


@pytest.mark.long
@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", 612)])
def test_a_browser_prints_each_page_on_one_sheet_at_full_size(open_page, server, paper, width):
    page = open_page(**looks.SCREENS["laptop"])
    page.goto(f"{server.url.rstrip('/')}/print?scenario=airstrike/dogfight")
    page.get_by_role("link", name=paper).click()
    page.wait_for_load_state("networkidle")
    sheets = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(sheets) == page.locator(".p-leaf").count()
    assert float(sheets[0].mediabox.width) == pytest.approx(width, abs=1)
    lefts = []
    sheets[1].extract_text(
        visitor_text=lambda text, cm, tm, *_: text.strip() == "D" and lefts.append(tm[4] * cm[0] + cm[4])
    )
    assert sorted(lefts)[1] - sorted(lefts)[0] == pytest.approx(16 * 72 / 25.4, abs=0.1)
