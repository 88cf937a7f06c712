"""What holds of the editor in every game: files that stay as they were, Undo, forms, and saving."""

from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.workshop import starting
from tests.workshop.editing import Editing, fields_in

OPENERS = [f"{title.id}/{title.opener}" for title in catalogue.titles().values()]
SCENARIOS = [key if key in OPENERS else pytest.param(key, marks=pytest.mark.long) for key in catalogue.files()]


@pytest.mark.parametrize("key", SCENARIOS)
def test_opening_and_saving_a_scenario_changes_nothing(tmp_path, key):
    draft = Editing.of(tmp_path, key)
    assert draft.view().faults == []
    saved = draft.own.source(draft.save())
    assert saved.text == catalogue.files()[key].read_bytes()
    assert saved.scenario().content == catalogue.built_in(key).content


@pytest.mark.long
@pytest.mark.parametrize("key", catalogue.files())
def test_any_edit_that_the_page_offers_is_made_or_refused_and_can_be_undone(tmp_path, key):
    draft, random = Editing.of(tmp_path, key), Random(key)
    first, selected = draft.texts, ""
    for _ in range(40):
        view = draft.view(selected)
        left, top, across, down = view.ground.bounds if view.ground else (0, 0, 100, 100)
        points = [(left + across * random.random(), top + down * random.random()) for _ in range(random.randint(1, 3))]
        tools = [tool for tab in view.tabs for shelf in tab.shelves for tool in shelf.tools]
        fields = list(
            fields_in([field for tab in view.tabs for field in tab.fields] + [view.selected] * bool(view.selected))
        )
        things = [thing for thing in view.things if thing.piece or thing.grip]
        field, way = random.choice(fields), random.choice(["use", "drag", "field", "field"])
        try:
            if way == "use" and tools:
                tool = random.choice(tools)
                draft.use(tool.id, *points, nib=random.choice(tool.nibs).id if tool.nibs else "")
            elif way == "drag" and things:
                thing = random.choice([each for each in things if each.handles] or things)
                handle = random.choice(["", *(each.id for each in thing.handles)])
                draft.drag(thing.path, thing.at, points[0], handle)
                selected = random.choice(things).path
            elif field.removable and random.random() < 0.5:
                draft.do(random.choice(["remove", "raise", "duplicate"] if field.listed else ["remove"]), field.path)
            elif field.adds:
                draft.do("add", field.path, random.choice(field.choices)[0] if field.choices else None)
            elif field.kind != "group":
                typed = {"number": [None, 0, 1, 3, 30, 2.5], "switch": [True, False]}.get(
                    field.kind, [None, "x", "9999", "0303"]
                )
                draft.do("fill-in", field.path, random.choice([value for value, _ in field.choices] or typed))
        except BadInput:
            assert draft.view().revision == view.revision
    while draft.own.drafts.read(draft.id).past:
        draft.do("undo")
    assert draft.texts == first


def test_undo_and_redo_outlast_the_page_and_a_new_edit_ends_redo(tmp_path):
    draft = Editing.of(tmp_path, "airstrike/raid")
    first = draft.texts
    draft.do("fill-in", "scenario.turns", 4)
    draft.use("paint water", (100, 100))
    last = draft.texts
    for _ in range(3):
        draft.do("undo")
    assert draft.texts == first
    again = Editing(UserContent(tmp_path), draft.id)
    for _ in range(3):
        again.do("redo")
    assert again.texts == last
    again.do("undo")
    again.do("fill-in", "scenario.turns", 5)
    assert not again.view().can_redo


def test_what_breaks_a_limit_is_refused_by_name_and_what_is_only_unfinished_is_kept(tmp_path):
    draft = Editing.of(tmp_path, "airstrike/raid")
    with pytest.raises(BadInput, match=r"turns.*99"):
        draft.do("fill-in", "scenario.turns", 100)
    draft.do("remove", "scenario.sides.0.set_up")
    assert draft.get("scenario.turns") == 10
    assert [fault.path for fault in draft.view().faults] == ["scenario.sides.0"]
    with pytest.raises(BadInput):
        draft.save()
    assert draft.own.names() == []


def test_saving_again_replaces_the_same_files_and_editing_ones_own_reopens_its_draft(tmp_path):
    draft = Editing.of(tmp_path, "airstrike/raid")
    for kind in ("water", "town"):
        draft.use(f"paint {kind}", (40, 35))
        assert not draft.view().saved_as
        key = draft.save()
    assert draft.own.names() == ["raid-map.toml", "raid.toml"]
    assert draft.own.scenario(key).content["map"]["terrain"].startswith("t ")
    assert starting.from_scenario(draft.own, key) == draft.id


def test_saving_never_replaces_a_file_that_was_changed_meanwhile(tmp_path):
    draft = Editing.of(tmp_path, "airstrike/raid")
    draft.save()
    uploaded = draft.texts["scenario"].replace("turns = 10", "turns = 3").encode()
    draft.own.put({"raid.toml": uploaded})
    draft.do("fill-in", "scenario.turns", 7)
    assert draft.save() == "own/raid-2.toml"
    assert draft.own.path("raid.toml").read_bytes() == uploaded


def test_a_map_that_two_scenarios_share_changes_only_for_the_one_that_is_edited(tmp_path):
    first = Editing.of(tmp_path, "airstrike/raid")
    first.use("paint water", (40, 35))
    second = Editing.of(tmp_path, first.save(), as_copy=True)
    other = second.save()
    first.use("paint town", (40, 35))
    maps = [first.own.scenario(key).content["map"]["terrain"][0] for key in (first.save(), other)]
    assert maps == ["t", "w"]


def test_a_draft_that_was_only_looked_at_is_not_listed(tmp_path):
    draft = Editing.of(tmp_path, "airstrike/raid")
    assert starting.listing(draft.own) == []
    draft.do("fill-in", "scenario.title", "Mine")
    assert [each.title for each in starting.listing(draft.own)] == ["Mine"]
