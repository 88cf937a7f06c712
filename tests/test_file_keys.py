"""Every key that a user may write is explained, in the editor's forms and in the manual."""

from tools import file_keys


def test_every_key_has_a_sentence():
    silent = [
        f"{title.id} {kind}: {table['title']}.{key}"
        for title in file_keys.own_titles()
        for kind, model in title.schemas.items()
        for schema in [model.model_json_schema()]
        for table in (schema, *schema.get("$defs", {}).values())
        for key, node in table["properties"].items()
        if not node.get("description", "").endswith(".")
    ]
    assert silent == []


def test_the_manuals_list_of_keys_is_up_to_date():
    assert file_keys.PAGE.read_text(encoding="utf-8") == file_keys.page(), "run `make format`"
