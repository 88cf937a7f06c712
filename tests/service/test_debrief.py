from dataclasses import replace
from fractions import Fraction

import pytest

from counterfire.api import catalogue
from counterfire.api.session import GameSession
from counterfire.engine import BadInput, Odds
from counterfire.gamebase.open_table.drawing import xy
from counterfire.service import screens
from counterfire.service.debrief import debrief
from counterfire.service.medals import Conduct, medal_for
from counterfire.service.stored_game import StoredGame
from counterfire.service.suggestion import suggestion, told
from counterfire.service.viewer import Viewer
from counterfire.space import plane

COPTER_IN_RANGE = (
    *(choice for plane in ("bomber-1", "bomber-2", "fighter-3") for choice in (f"move {plane}", "withdraw")),
    *("move missile-copter-5", "to 1208", "end"),
)


def first_strike(seed=1):
    return GameSession.start(catalogue.built_in("airstrike/first-strike"), seed)


def viewer(session):
    return Viewer(StoredGame.at_one_screen(session, {"blue": "person", "red": "regular"}), ("blue",))


def test_the_ending_names_the_loss_the_unit_that_caused_it_and_the_medal():
    session = first_strike()
    for choice in (*COPTER_IN_RANGE, "target missile-tank-17", "fire"):
        session.match.play(choice)
    assert "missile-tank-17" not in session.match.state.units
    with pytest.raises(BadInput, match="not over"):
        debrief(viewer(session))
    blue, red = debrief(viewer(session.resigned("red")))
    assert (blue.losses, red.losses) == ([], ["Missile Tank"])
    assert (blue.best.name, blue.best.deed, red.best) == ("Missile Copter 5", "Scored against Missile Tank", None)
    assert (blue.medal.name, red.medal) == ("Unbroken Star", None)
    assert blue.luck == "Too few were rolled to speak of luck"


@pytest.mark.parametrize(
    ("conduct", "medal"),
    [
        ({"opponents": ("veteran",)}, "Veteran's Cross"),
        ({"luck": 0.19}, "Long Odds Cross"),
        ({"luck": 0.2}, "Victory Medal"),
        ({"destroyed": 20}, "Marksman's Star"),
        ({"destroyed": 19}, "Victory Medal"),
        ({"destroyed": 0, "lost": 0}, "Victory Medal"),
        ({"won": False, "opponents": ("veteran",)}, "Defiance Star"),
        ({"won": False, "destroyed": 9}, "Service Medal"),
        ({"won": False, "lost": 0}, "Service Medal"),
        ({"won": False, "resigned": True}, None),
    ],
)
def test_medals(conduct, medal):
    earned = medal_for(replace(Conduct(True, False, 10, 10, 0.5, ("regular",)), **conduct))
    assert (earned and earned.name) == medal


@pytest.mark.parametrize(
    ("sixths", "shown", "overlap"),
    [
        ((1, 2, 3), [17, 33, 50], False),
        ((2, 2, 2), [33.3, 33.3, 33.3], False),
        ((1, 1, 1, 3), [16.7, 16.7, 16.7, 50], False),
        ((4, 4), [67, 67], True),
    ],
)
def test_chances_on_show_make_100_unless_they_overlap_and_equal_ones_look_equal(sixths, shown, overlap):
    odds = screens._odds(Odds("", {str(name): Fraction(part, 6) for name, part in enumerate(sixths)}))
    assert ([chance["rounded"] for chance in odds["chances"]], odds["overlap"]) == (shown, overlap)


def test_a_suggestion_marks_the_area_or_the_point_that_it_picks():
    session, marked = GameSession.start(catalogue.built_in("tank-aces/scrapyard-500"), 1), set()
    while len(marked) < 2:
        seat = next(iter(session.match.waiting))
        advice = suggestion(session, seat)
        verb, _, place = advice["choices"][0].partition(" ")
        if verb == "mark":
            assert advice["spots"] == [pytest.approx(xy(plane.read_point(place)))]
        elif verb == "area":
            assert (len(advice["areas"]), advice["spots"]) == (1, [])
        marked |= {verb} & {"mark", "area"}
        session = session.after(seat, advice["choices"])


def test_a_suggestion_to_take_up_dice_marks_their_heap_and_the_units_that_they_are_for():
    session = GameSession.start(catalogue.built_in("air-power/village"), 6)
    for choice in ("ready", "ready", "chain 3"):
        session.match.play(choice)
    assert told(session, "us", ["add six"], "")["heaps"] == ["6s"]
    advice = suggestion(session, "us")
    assert advice["choices"][0].startswith("add ")
    while not (following := suggestion(session, "us"))["choices"][0].startswith("order "):
        session = session.after("us", following["choices"])
    assert advice["actors"] == following["actors"] != []


def test_a_suggested_attack_says_who_attacks_whom():
    session = first_strike()
    for choice in COPTER_IN_RANGE:
        session.match.play(choice)
    lines = told(session, "blue", ["target missile-tank-17", "fire"], "")["lines"]
    assert lines[0] == "Missile Copter 5 attacks Missile Tank 17."


@pytest.mark.parametrize(
    ("choice", "words"),
    [("arm uh-60-1 medic*1 riflemen*2", "Load UH-60 #1 with Medic, 2 × Riflemen."), ("launch", "Choose “Take off”.")],
)
def test_a_suggestion_is_told_in_words_and_not_in_notation(choice, words):
    session = GameSession.start(catalogue.built_in("air-assault/allied-vip"), 4)
    assert told(session, "squadron", [choice], "")["lines"][0] == words


def test_a_suggestion_names_the_unit_and_has_its_way_from_where_it_stands_or_enters():
    session, from_its_place = first_strike(), {}
    while len(from_its_place) < 2:
        advice, scene = suggestion(session, "blue"), screens.now(viewer(session))["scene"]
        (piece,) = (piece for piece in scene.pieces if [piece.id] == advice["actors"])
        assert f"move {piece.id}" == advice["choices"][0]
        assert piece.card.title in advice["lines"][0]
        on_the_map = bool(session.match.state.units[piece.id].hex)
        from_its_place[on_the_map] = advice["ways"][0][0] == piece.at
        session = session.after("blue", advice["choices"])
    assert from_its_place == {True: True, False: False}
