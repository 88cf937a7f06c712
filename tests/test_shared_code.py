"""What is particular to a game is offered by its `Title`, so shared code, pages and styles name none."""

import re
from pathlib import Path

import counterfire
from counterfire.api import catalogue

SOURCE = Path(counterfire.__file__).parent
CLUB_CAMPAIGN = re.compile(r"(^|/)(campaigns?|battles)[/.]")
"""Its package, pages, commands and tables are Tank Aces' by nature."""


def names_in(text):
    """In any spelling: air-power, air_power, AirPower or Air Power."""
    games = {game for game in catalogue.titles() if re.search(game.replace("-", ".?"), text, re.IGNORECASE)}
    return games | set(re.findall(r"\bogre", text.lower()))


def test_shared_code_names_no_game():
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".html", ".js", ".css", ".toml", ".svg")]
    named = {path.relative_to(SOURCE).as_posix(): names_in(path.read_text("utf-8")) for path in files}
    assert "air-power" in named["games/air_power/title.py"]
    allowed = {file: {"tank-aces"} if CLUB_CAMPAIGN.search(file) else set() for file in named}
    assert not {file: games for file, games in named.items() if games - allowed[file] and not file.startswith("games/")}


def test_the_lobby_the_odds_page_and_the_map_import_find_their_games():
    assert next(iter(catalogue.titles())) == catalogue.map_importer().id == "airstrike"
    assert catalogue.first_on("odds").id == "tank-aces"
