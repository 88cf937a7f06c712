"""The guide's example, found through its entry point as if pip had installed it."""

import re
import tomllib
from pathlib import Path

import pytest

import counterfire
from counterfire.api import catalogue, packing
from counterfire.api.autoplay import LEVELS
from counterfire.api.session import GameSession
from counterfire.api.user_content import UserContent
from tests import conformance
from tests.web.devices import laptop
from tests.web.server import Seated

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "duel"


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ((group, entries),) = project["entry-points"].items()
    info = tmp_path_factory.mktemp("site") / "counterfire_duel-1.0.dist-info"
    info.mkdir()
    lines = [f"[{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(info.parent)
        patch.syspath_prepend(EXAMPLE)
        forget_the_games()
        yield
    forget_the_games()


def forget_the_games():
    catalogue.titles.cache_clear()
    catalogue.files.cache_clear()


def test_it_imports_only_what_is_public():
    code = "".join(path.read_text(encoding="utf-8") for path in EXAMPLE.rglob("*.py"))
    assert set(re.findall(r"^(?:from|import) counterfire\b(?:\.(\w+)| import (\w+))", code, re.M)) == {
        ("kit", ""),
        ("", "kit"),
    }


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
def test_it_conforms(check):
    check(GameSession.start(catalogue.built_in("duel/causeway"), 0).match.rules, seed=1)


def test_the_guides_commands_work(run):
    guide = (ROOT / "docs" / "programmers" / "add-a-game.md").read_text(encoding="utf-8")
    played, odds, study = (run(f"{command} --json").json for command in re.findall(r"^counterfire (.*)", guide, re.M))
    assert len(played["winners"]) == 1
    # Each of two dice hits on a 4, 5 or 6.
    assert odds == {"chances": {"hit": "3/4", "missed": "1/4"}}
    assert sum(study["wins"].values()) + study["draws"] == 20


@pytest.mark.parametrize("level", LEVELS)
def test_it_gets_each_bot(level):
    game = counterfire.new_game("duel/causeway", 1)
    (choice,) = game.suggest(level=level)
    assert choice in game.choices()


def test_it_gets_overrides_and_a_report(run, tmp_path):
    (overrides := tmp_path / "thin.toml").write_text('game = "duel"\n[values.tank]\ndice = 5', encoding="utf-8")
    game = counterfire.new_game("duel/causeway", 1, overrides=overrides)
    for choice in ("to 2", "to 8", "to 3"):
        game.play(choice)
    assert game.view("east")["odds"][0]["chances"]["missed"] == f"{5**5}/{6**5}"
    run("simulate duel/causeway --games 4 --workers 1 --report", tmp_path / "report.html")
    assert "The Causeway" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_it_gets_the_pages(tmp_path):
    with laptop(tmp_path) as host:
        assert "The Causeway" in host.get("/").text
        for path in (
            "/rules/duel",
            "/art/duel.css",
            "/content/values/duel",
            "/odds/duel",
            "/lab?scenario=duel/causeway",
            "/lab/test?scenario=duel/causeway",
            "/print?scenario=duel/causeway",
        ):
            host.get(path).raise_for_status()
        game = Seated.new(host, "west", scenario="duel/causeway")
        assert [button["label"] for button in game.position()["scene"]["buttons"]] == ["Fire"]
        assert game.post("orders", "to 2").json()["log"][-1]["line"]["text"] == "West moves to space 2."


def test_a_copy_of_its_scenario_is_edited_and_shared_as_a_pack(tmp_path):
    with laptop(tmp_path) as host:
        editor = host.post("/content/drafts", data={"scenario": "duel/causeway", "as_copy": "yes"})
        draft = editor.url.path.replace("/content/", "/api/")
        longer = {"do": "fill-in", "path": "scenario.length", "value": 12}
        tabs = host.post(draft, json={"edit": longer, "revision": 0}).raise_for_status().json()["tabs"]
        assert [[field["label"] for field in tab["fields"]] for tab in tabs] == [["Title"], ["Length", "Turns"]]
        key = host.post(f"{draft}/save", json={"edit": {"do": "look"}, "revision": 1}).json()["saved_as"]
        pack = host.get("/content/pack", params={"scenario": key}).content
    arrived = packing.install(UserContent(tmp_path / "friend"), "causeway.zip", pack)
    assert (arrived.outcome, arrived.scenario.content["scenario"]["length"]) == ("installed", 12)
