from counterfire.api import catalogue
from counterfire.gamebase.printing.pages import lay_out
from counterfire.games.air_power.printing.forces import force_printout
from counterfire.games.air_power.scenario import UnitEntry
from tests.printed import printed, words


def test_the_village_has_its_zones_its_objective_and_both_forces():
    _, plan, us, german, _ = map(words, printed("air-power/village").pages)
    assert 'US deployment 48" × 6" On the south edge' in plan
    assert 'German units may hide 48" × 20" On the north edge' in plan
    assert 'Objective: Sainte-Aude 8" × 6" 13" from the north edge, 20" from the west edge' in plan
    assert "Sherman 75mm Regular tank × 4" in us
    assert "P-47" in us
    assert 'Blind 2 A dummy, at E 17" N 4"' in german


def test_a_force_prints_by_itself():
    title = catalogue.find_title("air-power")
    units = [UnitEntry(type="panther"), UnitEntry(type="panther"), UnitEntry(type="panther", quality="veteran")]
    page = words(*lay_out(force_printout(title, "Mine", units, title.values(), "german"), "letter").pages)
    assert "Panther 2 Panther (veteran) 1" in page
    assert page.count("Dispersed by:") == 2
