"""Each lesson points at things that are there, and waits for moments that come."""

import re
from itertools import islice

import pytest

from counterfire.api import catalogue
from counterfire.api.autoplay import orders
from counterfire.api.lessons import lessons
from counterfire.api.session import GameSession
from counterfire.engine import view as views

PARTS = {"", "scores", "trays", "odds", "main", "ending", "suggest", "log"}


def scenes(lesson, seed):
    """Those that the pupil's seat sees in a game between bots, with each order choice by choice."""
    session = GameSession.start(catalogue.built_in(lesson.scenario), seed)
    before = session.copy()
    for _ in islice(orders(session, dict.fromkeys(session.match.rules.seats, "regular")), 150):
        for row in session.match.rows[before.match.length :]:
            if row.choice:
                if row.seat == lesson.seat:
                    yield session.title.scene(views.view(before.match, row.seat))
                before.match.play(row.choice, row.seat)


@pytest.mark.parametrize("game", lessons())
def test_every_step_can_come_up(game):
    lesson = lessons()[game]
    topics = {topic for step in lesson.steps for topic in step.when}
    pieces = {step.points_at for step in lesson.steps} - PARTS
    for scene in (scene for seed in range(3) for scene in scenes(lesson, seed)):
        topics.discard(scene.topic)
        pieces -= {piece.id for piece in scene.pieces}
        if not (topics or pieces):
            break
    assert (topics, pieces) == (set(), set())


def test_airstrikes_lesson_ends_only_once_the_pupil_has_attacked():
    lesson = lessons()["airstrike"]
    session, attacks = GameSession.start(catalogue.built_in(lesson.scenario), 0), set()
    for _ in orders(session, dict.fromkeys(session.match.rules.seats, "regular")):
        pass
    for event in (event for row in session.match.rows for event in row.events):
        line = session.match.rules.describe(event)
        ends = bool(re.search(lesson.steps[-1].after, f"{line.rule} {line.text}"))
        if ends or event.kind in ("fire", "bomb"):
            attacks.add((line.seat, ends))
    assert attacks == {("blue", True), ("red", False)}


@pytest.mark.parametrize(("plane", "bombs"), [("bomber-1", True), ("fighter-3", False)])
def test_only_a_bomber_is_told_how_to_bomb_and_only_a_fighter_of_the_afterburner(plane, bombs):
    session = GameSession.start(catalogue.built_in("airstrike/first-strike"), 0)
    draft = [f"move {plane}", "speed 5/4"]
    draft.append(views.preview(session.match, "blue", draft).choices[0])
    speed, flight = (session.title.scene(views.preview(session.match, "blue", draft[:n])) for n in (1, 3))
    assert ("7/6 needs the afterburner" in speed.hint, "To bomb" in flight.hint) == (not bombs, bombs)


def test_air_powers_lesson_ends_only_after_an_air_strike():
    lesson = lessons()["air-power"]
    session = GameSession.start(catalogue.built_in(lesson.scenario), 0)
    for _ in islice(orders(session, dict.fromkeys(session.match.rules.seats, "regular")), 80):
        pass
    lines = [(event, session.match.rules.describe(event)) for row in session.match.rows for event in row.events]
    ending = {(event.kind, line.seat) for event, line in lines if re.search(lesson.steps[-1].after, line.text)}
    assert ending == {("sortie", "us")}


@pytest.mark.parametrize(("game", "topic"), [("air-power", "air-chain"), ("tank-aces", "move")])
def test_a_seeded_lesson_opens_with_aircraft_or_with_the_pupils_move(game, topic):
    lesson = lessons()[game]
    session = GameSession.start(catalogue.built_in(lesson.scenario), lesson.seed)
    for _ in orders(session, dict.fromkeys(session.match.rules.seats, "recruit")):
        if (scene := session.title.scene(views.view(session.match, session.match.waiting[0]))).turn != "Set-up":
            break
    assert (session.match.waiting[0], scene.topic) == (lesson.seat, topic)


@pytest.mark.parametrize("game", lessons())
def test_no_rule_leaves_a_newcomer_with_a_bare_code(game):
    rules = [rule for chapter in catalogue.titles()[game].chapters() for rule in chapter.rules]
    codes = re.compile("|".join(rf"\b{re.escape(rule.id)}\b" for rule in rules))
    assert [rule.id for rule in rules if codes.search(f"{rule.text} {rule.ruling}")] == []


def test_a_letter_is_explained_only_where_it_stands_alone():
    explained = catalogue.titles()["airstrike"].terms_in
    assert (list(explained("A D destroys a plane.")), list(explained("Roll a die. Defence is exact."))) == (["D"], [])
