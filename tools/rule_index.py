"""Writes docs/programmers/rule-index.md from the games' references, values, code and tests. `make format` runs it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from counterfire.files.rulebook import Rule
from counterfire.gamebase.title import Title
from tools.file_keys import own_titles

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "programmers" / "rule-index.md"
RULE_ID = re.compile(r"\b[A-Z]{1,2}-[A-Z]?\d+(?:\.\d+)?")
_MOST_LINKS = 4
_OPENING = """# Rule index

From each rule to its code and tests, with every ruling and house value, and the base rules that are left out.
`make format` writes this page; do not edit it. The rules themselves are under **rules** in the lobby.
**Supplement** and **base** say where a rule comes from, and **house** that we made it up. Every ruling is a house one.
Where many files cite a rule, those that cite it most are given.
"""


def citations(paths: Iterable[Path]) -> dict[str, list[Path]]:
    counts = defaultdict[str, dict[Path, int]](dict)
    for path in sorted(paths):
        for cited in RULE_ID.findall(path.read_text(encoding="utf-8")):
            counts[cited][path] = counts[cited].get(path, 0) + 1
    return {cited: sorted(found, key=found.__getitem__, reverse=True)[:_MOST_LINKS] for cited, found in counts.items()}


def house_values(data: Any, path: str = "") -> Iterator[str]:
    if not isinstance(data, dict):
        return
    if data.get("source") == "house":
        yield f"`{path}` = {data['value']}" if "value" in data else f"all of `{path}`"
        return
    if own := data.get("house"):
        yield f"`{path}`: {', '.join(own)}"
    for key, inner in data.items():
        yield from house_values(inner, f"{path}.{key}".removeprefix("."))


def code_of(title: Title[Any]) -> list[Path]:
    """A bot may cite a rule, but never enforces it."""
    files = _files(title, title.folder, ROOT / "src" / "counterfire" / "campaign", "*.py")
    return [path for path in files if not path.is_relative_to(title.folder / "bots")]


def checks_of(title: Title[Any]) -> list[Path]:
    return _files(title, ROOT / "tests" / title.folder.name, ROOT / "tests" / "campaign", "test_*.py")


def _files(title: Title[Any], own: Path, campaign: Path, pattern: str) -> list[Path]:
    """The club campaign has folders of its own, but its rules are in Tank Aces' reference."""
    folders = [own, campaign] if title.id == "tank-aces" else [own]
    return [path for folder in folders for path in folder.rglob(pattern)]


def section(title: Title[Any]) -> Iterator[str]:
    data = (path for path in title.folder.glob("data/*.toml") if not path.name.startswith("rules"))
    code = citations([*code_of(title), *data])
    tests = citations(checks_of(title))
    yield f"\n## {title.name}\n\n| Rule | From | Ruling | Code | Tests |\n| --- | --- | --- | --- | --- |"
    for rule in (rule for chapter in title.chapters() for rule in chapter.rules):
        yield _row(rule, code.get(rule.id, []), tests.get(rule.id, []))
    yield f"\n### Left out of {title.name}\n"
    yield (title.folder / "data" / "left-out.md").read_text(encoding="utf-8").strip()
    yield f"\n### House values of {title.name}\n"
    tables = defaultdict[str, list[str]](list)
    for name, table in title.values().model_dump(mode="json").items():
        tables[name] += house_values(table, "" if "source" not in table else name)
    yield from (f"- **{name}**: {'; '.join(found)}" for name, found in tables.items() if found)


def _row(rule: Rule, *places: list[Path]) -> str:
    links = (", ".join(f"[{path.stem}](../../{path.relative_to(ROOT).as_posix()})" for path in own) for own in places)
    ruling = " ".join((rule.ruling or (rule.text if rule.source == "house" else "")).split()).replace("|", "\\|")
    return f"| {rule.id} {rule.title} | {rule.source} | {ruling} | {' | '.join(links)} |"


def page() -> str:
    return "\n".join([_OPENING.rstrip(), *(line for title in own_titles() for line in section(title)), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
