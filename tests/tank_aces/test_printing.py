from counterfire.api import catalogue
from counterfire.files.disk import read_toml
from counterfire.files.schema import validate
from counterfire.gamebase.printing.pages import lay_out
from counterfire.games.tank_aces.printing.forces import force_printout
from counterfire.games.tank_aces.scenario import ForceFile
from counterfire.games.tank_aces.vehicles import DATA
from tests.printed import printed, words

OWN_MISSION = """
[mission]
attacking_side = "allies"
objectives = [{ name = "Мост", at = [60, 20] }]
attacker = { zones = [{ box = [36, 42, 72, 12] }] }
defender = { zones = [{ box = [28, 6, 40, 12] }], reserves = "half" }
"""


def test_the_plan_measures_a_table_and_the_zones_of_its_mission():
    plan = words(*printed("tank-aces/dust-up", table="river").pages[1:3])
    assert 'The Seille crossings, 72" × 48"' in plan
    assert 'Attacker deployment 36" × 24" In the north-west corner' in plan
    # The table's file has a field of 9" by 4" at [28, 45], and a tree line from [4, 31] to [14, 29].
    assert 'Ploughed field 9" × 4" W 28" S 3"' in plan
    assert 'Tree line 10" long, 1" wide W 4" S 17" to W 14" S 19"' in plan


def test_a_mission_of_ones_own_has_its_zones_and_objectives(tmp_path):
    text = catalogue.files()["tank-aces/dust-up"].read_text(encoding="utf-8").replace('mission = "dust-up"\n', "")
    (tmp_path / "mine.toml").write_text(text + OWN_MISSION, encoding="utf-8")
    plan = words(printed(tmp_path / "mine.toml").pages[1])
    assert 'Axis deployment 40" × 12" On the north edge, 8" from the west edge' in plan
    assert 'Axis reserves 72" × 6" On the north edge' in plan
    assert 'Мост E 12" N 20"' in plan


def test_a_force_prints_by_itself_with_a_card_for_each_kind_of_team():
    title = catalogue.find_title("tank-aces")
    force, values = validate(ForceFile, read_toml(DATA / "forces" / "us-900.toml")), title.values()
    (page,) = map(words, lay_out(force_printout(title, force, values), "a4").pages)
    tank = values.vehicles["sherman-76"]
    assert f"1. Combat 4 × {tank.name}, led by the ace" in page
    assert f'× 7 {tank.front} Front {tank.side} Side {tank.top} Top {tank.gun.range}" Range' in page
    assert page.count("Tests:") == 5
