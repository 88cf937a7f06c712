from tools import scene_types


def test_the_pages_types_for_a_scene_are_up_to_date():
    assert scene_types.FILE.read_text(encoding="utf-8") == scene_types.text(), "run `make format`"
