"""Writes docs/file-keys.md from the games' schemas. `make format` runs it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from counterfire.api import catalogue
from counterfire.engine import Json
from counterfire.gamebase.title import Title

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "file-keys.md"
_OPENING = """# Every key of every file

This page lists all that a game's files can say. [Scenario and map files](scenario-files.md) explains how to write it.
Keys in bold are required. A **group** has keys of its own, under a heading such as `sides.units`.
`make format` writes this page from the rules that check your files, so do not edit it."""
_VALUES = "| `values` | [Corrections](content.md#write-an-override-file) for this scenario alone. | a group |"


def tables(schema: Json) -> list[tuple[list[str], Json]]:
    """Each kind of table in a file, with the places where it may stand."""
    found: dict[str, tuple[list[str], Json]] = {"": ([], schema)}
    for places, table in (pending := [found[""]]):
        for key, value in table["properties"].items():
            for name in _definitions_in(value):
                if name not in found:
                    found[name] = [], schema["$defs"][name]
                    pending.append(found[name])
                found[name][0].extend(f"{place}.{key}".lstrip(".") for place in places or [""])
    return sorted(pending, key=lambda each: each[0][:1])


def _definitions_in(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and "$ref" in node:
        yield node["$ref"].rpartition("/")[2]
    elif isinstance(node, dict | list):
        inner = (value for key, value in node.items() if key != "default") if isinstance(node, dict) else node
        yield from dict.fromkeys(name for each in inner for name in _definitions_in(each))


def takes(node: Json) -> str:
    """What may be written for a key, in words."""
    if "anyOf" in node:
        return ", or ".join(takes(each) for each in node["anyOf"] if each.get("type") != "null")
    if "enum" in node or "const" in node:
        *others, last = (f"`{each}`" for each in node.get("enum") or [node["const"]])
        return f"{', '.join(others)} or {last}" if others else last
    match node.get("type"):
        case "boolean":
            return "`true` or `false`"
        case "integer" | "number" as kind:
            return f"a {'whole ' * (kind == 'integer')}number{_between(node.get('minimum'), node.get('maximum'))}"
        case "string":
            return "a hex" if "{4}" in node.get("pattern", "") else "a name" if "pattern" in node else "text"
        case "array":
            return _list(node)
    each = [*node.get("patternProperties", {}).values(), node.get("additionalProperties")][0]
    return f"names, each set to {takes(each)}" if each else "a group"


def _list(node: Json) -> str:
    least, most = node.get("minItems"), node.get("maxItems")
    items = node.get("prefixItems") or [node["items"]]
    if items[1:] and items[0].get("type") == "number":
        return f"{len(items)} numbers"
    if not most:
        count = f" of {least} or more" if least else ""
    else:
        count = f" of {most}" if least == most else f" of {least} to {most}" if least else f" of up to {most}"
    return f"a list{count}, each {takes(items[0])}"


def _between(least: float | None, most: float | None) -> str:
    return "" if least is None or most is None else f" from {least:g} to {most:g}"


def _row(key: str, node: Json, required: bool) -> str:
    usual = node.get("default")
    shown = usual if isinstance(usual, str) else json.dumps(usual)
    default = "" if usual in (None, "", [], {}) else f"; `{shown}` unless you say"
    return f"| {f'**`{key}`**' if required else f'`{key}`'} | {node.get('description', '')} | {takes(node)}{default} |"


def section(title: Title[Any], kind: str) -> Iterator[str]:
    yield f"\n## {title.name} {kind}"
    if kind != "scenario" and (names := [f"`{path.stem}`" for path in title.built_in_files()[kind]]):
        yield f"\nThe built-in {kind}s are {', '.join(names)}."
    for places, table in tables(title.schemas[kind].model_json_schema()):
        if places:
            yield f"\n### {', '.join(f'`{place}`' for place in places)}"
        if about := table.get("description"):
            yield f"\n{about}"
        yield "\n| Key | Meaning | What you can write |\n| --- | --- | --- |"
        yield from (_row(key, node, key in table.get("required", ())) for key, node in table["properties"].items())
        if kind == "scenario" and not places:
            yield _VALUES


def own_titles() -> list[Title[Any]]:
    return [title for title in catalogue.titles().values() if title.folder.is_relative_to(ROOT / "src")]


def page() -> str:
    lines = (line for title in own_titles() for kind in title.schemas for line in section(title, kind))
    return "\n".join([_OPENING, *lines, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
