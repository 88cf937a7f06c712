"""A fifth game, as another package would bring it: the toy game, with none of the optional hooks."""

from pathlib import Path
from types import MappingProxyType

import pytest

from counterfire.api import catalogue
from counterfire.engine import Line
from counterfire.files.schema import Schema
from counterfire.gamebase.bots import RandomBot
from counterfire.gamebase.scene import Board, Card, Piece, Scene, Shape
from counterfire.gamebase.title import Briefing, Seat, Title
from tests.engine.toy import ToyRules


class ScenarioFile(Schema):
    game: str
    title: str


class Rules(ToyRules):
    def describe(self, event):
        return Line(event.kind, event.rule)


class Parlour(Title):
    id, name, credit = "parlour", "Parlour", "Ours."
    schemas = MappingProxyType({"scenario": ScenarioFile})

    def __init__(self, folder: Path):
        self.folder = folder

    def values(self):
        return Schema()

    def options(self, content):
        return ()

    def odds_command(self):
        return lambda: None

    def content(self, scenario, parts):
        return {"scenario": scenario}

    def rules(self, content, options):
        return Rules(2)

    def briefing(self, state):
        return Briefing("Parlour", "", "", None, (Seat("a", "Ann", ""), Seat("b", "Bob", "")), ())

    def board(self, state):
        return Board((0, 0, 400, 200), [Shape("felt", "M0 0h400v200h-400z")], [], "")

    def scene(self, view):
        seats = [seat for seat in view.state.score if seat == "a" or view.state.round < 3]
        pawns = [Piece(seat, (50 + 99 * n, 50), seat, "pawn", "Pawn", "", Card("")) for n, seat in enumerate(seats)]
        return Scene("", "a", (), "", pawns)

    def regular_bot(self):
        return RandomBot()

    def tables(self, values):
        return []


@pytest.fixture
def fifth_game(tmp_path, monkeypatch):
    """The path of its scenario."""
    art = tmp_path / "view" / "art"
    art.mkdir(parents=True)
    (art / "art.css").write_text(".felt { fill: green; }", encoding="utf-8")
    (art / "art.svg").write_text("<svg></svg>", encoding="utf-8")
    (tmp_path / "evening.toml").write_text('game = "parlour"\ntitle = "An evening"\n', encoding="utf-8")
    catalogue.files()
    monkeypatch.setitem(catalogue.titles(), "parlour", Parlour(tmp_path))
    return str(tmp_path / "evening.toml")
