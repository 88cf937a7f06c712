"""Drafts of each version of the format."""

import shutil

from counterfire.api.user_content import UserContent
from tests.stored.released import FIXTURES
from tests.workshop.editing import Editing


def opened(name, folder):
    shutil.copytree(FIXTURES / "drafts", folder / "content")
    return Editing(UserContent(folder), name)


def test_a_draft_of_version_1_has_its_map_its_units_and_its_steps_both_ways(tmp_path):
    draft = opened("airstrike-1", tmp_path)

    def state():
        return draft.get("scenario.turns"), draft.get("ground.terrain").count("f")

    assert (draft.view().title, draft.view().faults, state()) == ("Gull Raid", [], (6, 1))
    assert draft.get("scenario.sides.0.units") == [{"type": "heavy-tank", "at": "0510"}]
    assert draft.bench.draft.stored["scenario"].name == "gull-raid.toml"
    for action, after in (("redo", (9, 1)), ("undo", (6, 1)), ("undo", (6, 0))):
        draft.do(action)
        assert state() == after


def test_a_draft_of_version_1_keeps_the_force_and_the_corrections_of_its_pack(tmp_path):
    draft = opened("tank-aces-1", tmp_path)
    content = draft.own.scenario(draft.key).content
    assert draft.view().title == "The Second Ford"
    assert content["forces"]["shermans.toml"]["platoons"][0]["tanks"] == ["sherman-75"] * 2
    assert content["values"]["vehicles"]["sherman-75"]["front"] == 9
