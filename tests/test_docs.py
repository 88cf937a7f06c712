"""The manual's examples work, its links lead somewhere, and its generated page is up to date."""

import random
import re
import shutil
from pathlib import Path

import pytest

import counterfire
from counterfire import kit
from counterfire.api import catalogue
from counterfire.engine.chance import SeededDice
from counterfire.hosts.sqlite import database
from tests.airstrike.test_tiled import layer, tmx
from tests.campaign.test_sheets import ods, xlsx
from tools import rule_index

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))}
# The guide to adding a game has tests of its own, and servers and clusters have trials.
ELSEWHERE = re.compile(r"duel|^serve |--scheduler")


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)
    return [block for kind, block in found if kind in language.split("|")]


def commands(page):
    found = re.findall(r"^counterfire (.*)", "".join(blocks(page, "|sh")), re.MULTILINE)
    return [command for command in found if not ELSEWHERE.search(command)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """With the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(database, "default_folder", lambda: tmp_path / "data")
    database.Database(tmp_path / "data").close()
    shutil.copy(catalogue.files()["airstrike/first-strike"], "raid.toml")
    results = Path(shutil.copy(ROOT / "tests/campaign/fixtures/results.csv", "."))
    rows = [line.split(",") for line in results.read_text(encoding="utf-8").splitlines()]
    Path("results.xlsx").write_bytes(xlsx(results=rows))
    Path("results.ods").write_bytes(ods(rows))
    Path("valley.tmx").write_text(tmx(layer()), encoding="utf-8")
    Path("mine.py").write_text(blocks("scripting.md", "python")[1], encoding="utf-8")
    counterfire.new_game("airstrike/first-strike", seed=1).save("game.json")
    return tmp_path


@pytest.mark.parametrize("page", [*filter(commands, PAGES)])
def test_the_commands_work(page, folder, run):
    for command in commands(page):
        fewer = re.sub(r"--games \d+", "--games 2 --workers 1", command)
        ran = run(fewer.replace("FINGERPRINT", SeededDice(1).fingerprint))
        assert (ran.status, bool(ran.out)) == (0, True), (command, ran.err)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_scripts_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(random, "choice", random.Random(0).choice)
    names = {}
    for example in blocks(page, "python"):
        exec(example, names)
    assert isinstance(names["game"], counterfire.Game)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "toml") and page != "add-a-game.md"])
def test_the_files_pass_check(page, tmp_path, run):
    for example in blocks(page, "toml"):
        (path := tmp_path / "example.toml").write_text(example, encoding="utf-8")
        assert run("check --json", path).json["kind"]


@pytest.mark.parametrize("page", PAGES)
def test_each_link_leads_to_a_file_and_its_heading(page):
    for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text(page))):
        target = PAGES[page].parent / path if path else PAGES[page]
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_leads_to_every_page():
    pages = {path.relative_to(ROOT).as_posix() for path in (ROOT / "docs").rglob("*.md")}
    assert pages <= set(re.findall(r"\]\((docs/[^)#]+)", text("README.md")))
    assert len(PAGES) == len(pages) + 1, "two pages have one name, so one of them is not checked"


def test_every_public_name_is_promised():
    assert {*counterfire.__all__, *kit.__all__} <= set(re.findall(r"`(\w+)`", text("public.md")))


def test_the_rule_index_is_up_to_date_and_leads_to_code_and_a_test_for_every_rule():
    assert text("rule-index.md") == rule_index.page(), "run `make format`"
    rows = [line.split(" | ") for line in text("rule-index.md").splitlines() if rule_index.RULE_ID.match(line, 2)]
    assert [row[0] for row in rows if len(row) > 1 and not ("](" in row[-2] and "](" in row[-1])] == []
