import pytest

from tests.printed import printed, words


def test_a_mission_has_the_cards_that_it_needs_and_a_log():
    whole = words(*printed("air-assault/strike").pages)
    for part in ("Thor Skilled A-10 pilot", "Tank Force Assault battalion", "AGM-65 Maverick missile", "Squadron log"):
        assert part in whole
    assert "UH-60" not in whole
    assert "Medic" not in whole.partition("Reference")[0]


@pytest.mark.long
def test_a_campaign_has_what_its_year_allows_and_a_column_for_each_day():
    whole = words(*printed("air-assault/campaign").pages)
    assert ("AH-64A" in whole, "AH-64D" in whole) == (True, False)
    assert "Pilot Level XP Day 1 Day 2 Day 3 Day 4 Aircraft" in whole
    assert whole.count("Air Assault card ") >= 8


def test_no_card_has_a_page_to_itself():
    (page,) = (page for page in printed("air-assault/allied-vip").pages if "Pop-up Helicopter" in words(page))
    assert "Pop-up Infantry" in words(page)
