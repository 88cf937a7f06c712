"""Company diagrams and prices. The right values are the catalogue's."""

from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine import BadInput
from counterfire.files.disk import read_toml
from counterfire.games.tank_aces import buying, forces
from counterfire.games.tank_aces.buying import Purchase
from counterfire.games.tank_aces.companies import arsenal
from counterfire.games.tank_aces.scenario import ForceFile
from counterfire.games.tank_aces.sizing import sized_to
from counterfire.games.tank_aces.title import TITLE
from counterfire.games.tank_aces.values import standard_values
from counterfire.games.tank_aces.vehicles import Rating
from tests.tank_aces.armies import COMPANIES, TOTALS, fielded, force_of, scenario_with, tanks

pytestmark = pytest.mark.rule("F-94")


def quoted(company, *platoons, diagram_only=True):
    return buying.quotes(arsenal(), company, [Purchase(**own) for own in platoons], diagram_only)


@pytest.mark.parametrize("company", COMPANIES)
def test_a_real_company_costs_what_the_catalogue_says_and_can_be_played(company):
    prices, platoons = zip(*COMPANIES[company], strict=True)
    assert [(own.points, own.house_price, own.faults) for own in quoted(company, *platoons)] == [
        (price, False, ()) for price in prices
    ]
    force, total = force_of(company, *platoons), TOTALS[company]
    with pytest.raises(BadInput, match=f"costs {total} points, and the limit is {total - 1}"):
        scenario_with(force, points=total - 1)
    match, luck = GameSession.start(scenario_with(force), 1).match, Random(1)
    while match.state.played < 2:
        match.play(luck.choice(match.choices()))
    listed = [arsenal().vehicles[tank].name for platoon in platoons for tank in platoon.get("tanks", ())]
    assert [unit.type.name for unit in match.state.setting.units.values()][: len(listed)] == listed


@pytest.mark.parametrize(
    ("company", "role", "tank", "prices"),
    [
        ("soviet-tank", "combat", "t-34-76", {5: 295, 6: 340, 7: 380, 8: 420, 9: 450, 10: 480}),
        ("soviet-tank", "combat", "t-70", {5: 160, 6: 190, 7: 215, 8: 235, 9: 250, 10: 265}),
        ("soviet-tank", "support", "is-2", {3: 495, 4: 660, 5: 825}),
        ("us-tank", "combat", "sherman-76", {3: 265, 4: 355, 5: 445}),
        ("us-tank", "weapons", "m8-scott", {2: 80, 3: 120}),
        ("us-tank", "support", "priest", {3: 45 + 140, 6: 45 + 280}),
        ("british-armoured", "support", "m10", {2: 120, 4: 240}),
        ("british-armoured-recce", "combat", "cromwell", {3: 230}),
        ("german-panzer", "hq", "panther", {2: 375}),
        ("german-panzer", "support", "tiger-i", {1: 215, 2: 430, 3: 645, 4: 860}),
        ("german-panzer", "support", "jagdpanther", {2: 530, 3: 795, 4: 1060}),
    ],
)
def test_a_platoon_comes_in_the_catalogues_sizes_and_no_others(company, role, tank, prices):
    quotes = {count: quoted(company, tanks(role, tank, count))[0] for count in range(1, 12)}
    assert {count: quote.points for count, quote in quotes.items() if not quote.faults} == prices


@pytest.mark.parametrize(
    ("company", "legal", "illegal", "why"),
    [
        ("soviet-tank", ("t-34-85", 5, "t-34-76", 1), ("t-34-85", 6), "at most 5 × T-34/85"),
        ("soviet-tank", ("t-34-76", 5), ("t-34-76", 4), "needs 5, 6, 7, 8, 9 or 10 × T-34 obr 1942"),
        ("british-armoured", ("sherman-v", 3, "firefly", 1), ("sherman-v", 3, "firefly", 2), "at most 1 × Firefly"),
        ("german-panzer", ("panther", 3), ("panther", 3, "stug-iii-g", 1), "has no StuG"),
        (
            "german-panzer",
            ("panzer-iv-h", 2, "panzer-iii-m", 1),
            ("panzer-iv-h", 1, "panzer-iii-m", 1, "panzer-iii-n", 1),
            "at least 2 × Panzer IV H",
        ),
    ],
)
def test_a_platoon_mixes_only_as_its_diagram_allows(company, legal, illegal, why):
    first, second = quoted(company, tanks("combat", *legal), tanks("combat", *illegal))
    assert (first.faults, why in second.faults[0]) == ((), True)


def test_a_box_holds_only_so_many_platoons():
    quotes = quoted("us-tank", *[tanks("combat", "sherman-75", 3)] * 4)
    assert [own.faults for own in quotes] == [(), (), (), ("the diagram has room for only 3 under Tanks",)]
    guns, hunters = quoted(
        "german-panzer", {"role": "support", "troops": "guns-pak40"}, tanks("support", "hornisse", 2)
    )
    assert (guns.faults, "only 1 under Anti-tank" in hunters.faults[0]) == ((), True)


def test_a_platoon_outside_the_diagram_is_bought_by_the_tank_at_a_house_price():
    tigers, elefants = quoted(
        "german-panzer", tanks("combat", "tiger-i", 2), tanks("combat", "elefant", 2), diagram_only=False
    )
    assert (tigers, "has no Elefant" in elefants.faults[0]) == ((430, None, True, ()), True)
    assert "diagram has no such Combat platoon" in quoted("german-panzer", tanks("combat", "tiger-i", 2))[0].faults[0]


def test_a_rating_has_its_price():
    def shermans(rating):
        return force_of(
            "us-tank", tanks("hq", "sherman-75", 2, rating=rating), tanks("combat", "sherman-75", 5, rating=rating)
        )

    assert len(fielded(scenario_with(shermans("confident-trained"), "scrapyard-500"))) == 7
    # 143% of 140 and of 345, each to the nearest 5.
    with pytest.raises(BadInput, match=f"costs {200 + 495} points"):
        scenario_with(shermans("fearless-veteran"), "scrapyard-500")
    veterans, trained = (
        quoted("german-panzer", tanks("combat", "panzer-iv-h", 4, rating=rating))[0]
        for rating in ("confident-veteran", "confident-trained")
    )
    assert [(own.points, own.house_price) for own in (veterans, trained)] == [(380, False), (290, True)]


def test_a_price_from_the_owners_book_stands():
    assert quoted("us-tank", tanks("combat", "sherman-75", 5, rating="confident-veteran", points=445))[0].points == 445


def test_options_change_the_vehicles_that_buy_them():
    british, soviet = (
        fielded(scenario_with(force_of(company, *(platoon for _, platoon in COMPANIES[company]))))
        for company in ("british-armoured", "soviet-tank")
    )
    assert [unit.type.fifty_cals for unit in british[3:7]] == [1, 1, 0, 0]
    assert ["limited-vision" in unit.type.rules for unit in soviet[:11]] == [True] + [False] * 10
    cupolas = [quoted("soviet-tank", tanks("combat", "t-34-76", n, options=["cupolas"]))[0].points for n in (7, 8)]
    assert cupolas == [380 + 20, 420 + 30]


@pytest.mark.parametrize(
    ("options", "why"),
    [(["fifty-cal"] * 4, "at most 3 × .50"), (["cupolas"], "none of its vehicles"), (["fity-cal"], "'fifty-cal'")],
)
def test_an_option_that_does_not_fit_is_refused_even_with_no_limit_of_points(options, why):
    force = force_of("british-armoured", tanks("combat", "sherman-v", 3, options=options))
    with pytest.raises(BadInput, match=rf"platoons\[1\]: .*{why}"):
        scenario_with(force, points=None)


def test_the_ace_is_not_put_in_a_security_section():
    ace, *_ = fielded(scenario_with(force_of("us-tank-destroyer", tanks("combat", "m20", 1, "m18", 2))))
    assert (ace.starts_as_ace, ace.type.name) == (True, "M18 Hellcat")


@pytest.mark.parametrize("path", TITLE.built_in_files()["force"], ids=lambda path: path.stem)
def test_a_ready_made_force_keeps_to_its_diagram_and_spends_its_points(path):
    force, limit = ForceFile(**read_toml(path)), int(path.stem[-3:])
    assert all(quote.box and not quote.faults for quote in buying.quotes(arsenal(), force.company, force.platoons))
    assert limit - 50 <= forces.cost(force, standard_values()) <= limit


@pytest.mark.parametrize("nation", ["us", "british", "german", "soviet"])
@pytest.mark.parametrize("points", [500, 1250, 2000])
def test_a_ready_made_force_is_brought_near_any_agreed_points_within_its_diagram(nation, points):
    ready_made = ForceFile(**read_toml(TITLE.folder / "data" / "forces" / f"{nation}-900.toml"))
    quotes = buying.quotes(arsenal(), ready_made.company, sized_to(points, ready_made, standard_values()).platoons)
    assert all(quote.box for quote in quotes)
    assert points - 100 < sum(quote.points for quote in quotes) <= points


@pytest.mark.rule("F-93")
def test_the_vehicles_are_the_catalogues():
    vehicles = arsenal().vehicles
    assert (len(vehicles) >= 50, set(arsenal().ratings)) == (True, set(get_args(Rating)))
    guns = {"sherman-75": (2, 1), "firefly": (1, 0), "m10": (0, 1), "su-85": (0, 0), "kv-1s": (3, 0)}
    assert {name: (vehicles[name].machine_guns, vehicles[name].fifty_cals) for name in guns} == guns
    assert (vehicles["stuart"].rules, vehicles["stuart-v"].rules) == (("stabiliser",), ("recce",))
    figures = {"is-2": (10, 8, 15), "hornisse": (1, 1, 16), "marder-iii-h": (1, 0, 12), "sherman-op": (6, 4, 10)}
    assert {
        name: (vehicles[name].front, vehicles[name].side, vehicles[name].gun.anti_tank) for name in figures
    } == figures
    assert not list(standard_values().slips(standard_values()))


def test_the_reference_shows_prices_house_values_and_doubts():
    tables = {table.title: table.rows for table in TITLE.tables(standard_values())}
    t_34s = next(row for row in tables["Soviet Tank Company"] if "(T-34)" in row[1].value)
    assert ("see Doubts" in t_34s[1].value, t_34s[3].value.endswith("10 for 480")) == (True, True)
    assert {row[1].source for row in tables["Prices by rating"]} == {"house"}
    assert "Panzer IV H" in [row[0].value for row in tables["Doubts about the catalogue"]]


@pytest.mark.parametrize(
    ("options", "names"), [({}, ["Panzer IV H"] * 5), ({"house_limit": False}, ["Panther A/G"] * 2 + ["Panzer IV H"])]
)
def test_the_house_limit_exchanges_each_panther_for_two_panzers_unless_it_is_switched_off(options, names):
    force = force_of("german-panzer", tanks("combat", "panther", 2), tanks("hq", "panzer-iv-h", 1))
    source = catalogue.built_in("tank-aces/scrapyard-500")
    source = replace(source, content=source.content | {"forces": source.content["forces"] | {"german-500": force}})
    battle = GameSession.start(source, 0, options).match.state
    assert [unit.type.name for unit in battle.setting.units.values() if unit.seat == "axis"] == names
    assert ("House limit on heavy tanks" in str(TITLE.briefing(battle))) == (not options)


@pytest.mark.parametrize(("tank", "warned"), [("panther", True), ("stug-iii-g", False)])
def test_a_player_whose_own_force_breaks_the_house_limit_is_told_so(tank, warned):
    force, scenario = force_of("german-panzer", tanks("combat", tank, 2)), catalogue.files()["tank-aces/scrapyard-500"]
    note = TITLE.force_builder(standard_values()).fielded(force, "mine.toml", read_toml(scenario)).note
    assert ("switch this off" in note) == warned
