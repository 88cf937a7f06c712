from tools import scene_types


def test_the_pages_types_for_a_scene_and_the_editor_are_up_to_date():
    for path, text in scene_types.texts().items():
        assert path.read_text(encoding="utf-8") == text, "run `make format`"
