"""An edited file reads as its new data, and keeps its comments."""

import tomllib
from copy import deepcopy
from random import Random

import pytest

from counterfire.api import catalogue
from counterfire.files.toml_editing import rewritten

TEXT = """# About the file
title = "Raid"    # beside a value

[[sides]]    # beside a heading
name = "Blue"
units = [
    # the first wave
    { type = "gev" },    # fast
    { type = "bomber" },
]

[sides.buy]
armour = 3

# About victory
[[victory]]
name = "Blue wins"
"""
ODD_VALUES = [
    7,
    -2.5,
    True,
    'a "b" \\ # c',
    "Москва\n\ttwo '''lines\"\"\"\n",
    "\n",
    [],
    [1, 2],
    {"a b": {"c": [1]}},
    [{"d": 1}],
]


def comments(text):
    return [line.partition("# ")[2] for line in text.splitlines() if "# " in line]


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.update(title="Another", turns=4),
        lambda data: data["sides"][0].update(edge="north"),
        lambda data: data["sides"][0].pop("buy"),
        lambda data: data["sides"][0]["units"][0].update(at="0101"),
        lambda data: data["sides"][0]["units"].pop(),
        lambda data: data["sides"][0]["units"].append({"type": "truck"}),
        lambda data: data["sides"].append({"name": "Red"}),
        lambda data: data["victory"].insert(0, {"name": "Draw"}),
    ],
)
def test_a_change_keeps_every_comment(change):
    change(after := deepcopy(before := tomllib.loads(TEXT)))
    text = rewritten(TEXT, before, after)
    assert tomllib.loads(text) == after
    assert comments(text) == comments(TEXT)


def test_only_the_changed_line_is_written_anew():
    after = (before := tomllib.loads(TEXT)) | {"title": "Reid"}
    assert rewritten(TEXT, before, after) == TEXT.replace("Raid", "Reid")


def holders(node):
    if isinstance(node, dict | list):
        yield node
        for child in node.values() if isinstance(node, dict) else node:
            yield from holders(child)


def test_a_table_that_has_no_heading_is_still_there_when_it_is_emptied():
    text = "[values.units]\ncost = 1\n"
    assert tomllib.loads(rewritten(text, tomllib.loads(text), {"values": {}})) == {"values": {}}


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 400), marks=pytest.mark.long)])
def test_any_run_of_changes_to_a_scenario_reads_back(seeds):
    for seed in seeds:
        random = Random(seed)
        text = random.choice(sorted(catalogue.files().values())).read_text(encoding="utf-8")
        for _ in range(6):
            after = deepcopy(before := tomllib.loads(text))
            holder = random.choice(list(holders(after)))
            steps = list(holder) if isinstance(holder, dict) else range(len(holder))
            if steps and random.random() < 0.4:
                del holder[random.choice(steps)]
            elif isinstance(holder, dict):
                holder[random.choice([*steps, "new"])] = deepcopy(random.choice(ODD_VALUES))
            elif steps:
                holder.insert(random.randrange(len(holder) + 1), deepcopy(random.choice(holder)))
            text = rewritten(text, before, after)
            assert tomllib.loads(text) == after, seed
