"""Importing a sheet through its preview, week after week."""

import html
import re
from datetime import date
from pathlib import Path

import pytest

from counterfire.campaign.changes import Configured, Corrected, Struck, TurnClosed, Undone
from tests.campaign.browsing import hidden_fields, report_form
from tests.campaign.club import game

FIXTURES = Path(__file__).parent / "fixtures"
HEADER = (
    "date,turn,route,player_a,side_a,tanks_left_a,kills_a,ace_survived_a,ace_kills_a,"
    "player_b,tanks_left_b,kills_b,ace_survived_b,ace_kills_b"
)
FIRST = "2026-10-01,1,A,Anna,Allies,3,4,no,2,Boris,0,1,no,0"
"""The game of `report_form`."""
OTHER_ANSWER = "2026-10-01,1,A,Boris,Axis,0,1,no,0,Anna,3,4,no,2"
SECOND = "2026-10-01,1,B,Cleo,Allies,1,2,yes,1,Dietr,2,3,yes,3"
THIRD = "2026-10-08,1,R,Boris,Axis,2,2,yes,0,Cleo,1,1,no,1"
REMATCH = "2026-10-01,1,A,Boris,Axis,2,3,yes,1,Anna,1,2,yes,0"


def sheet(*rows):
    return "\n".join((HEADER, *rows))


def form(*rows):
    return "\n".join((f"Timestamp,{HEADER}", *(f"2026-10-20 21:{n:02}:00,{row}" for n, row in enumerate(rows))))


class Desk:
    def __init__(self, host, base):
        self.host, self.base = host, base
        self.id = re.search(r"/c/([\w-]+)/print/", host.get(base).text)[1]

    @property
    def log(self):
        return self.host.app.state.services.campaigns.get(self.id)

    @property
    def games(self):
        return self.log.campaign.results

    @property
    def names(self):
        return [player.name for player in self.log.campaign.players.values()]

    def post(self, path, **data):
        return self.host.post(self.base + path, data=data).raise_for_status()

    def do(self, change):
        self.host.app.state.services.campaigns.record(self.id, change, "organiser")

    def preview(self, data):
        data = data.encode() if isinstance(data, str) else data
        return self.host.post(f"{self.base}/sheets/upload", files={"file": ("sheet.csv", data)})

    def press(self, page, action, **choices):
        """As a browser sends the form: in parts, with what its menus show."""
        menus = re.findall(r'(?s)<select name="([^"]*)"(.*?)</select>', page.text)
        shown = {name: found[1] for name, options in menus if (found := re.search(r'"([^"]*)" selected', options))}
        fields = hidden_fields(page) | shown | {"action": action} | choices
        parts = {name: (None, fields[name]) for name in fields}
        return self.host.post(f"{self.base}/sheets/upload", files=parts, follow_redirects=False)

    def take(self, data, **choices):
        answer = self.press(self.preview(data), "import", **choices)
        assert answer.status_code == 303 or "has every game" in answer.text


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


@pytest.fixture
def desk(host, links):
    return Desk(host, links.organiser)


CORRECTIONS = {
    "a figure": ("1,2,yes,1", "1,5,yes,4", lambda game: game.a.facts.ace_kills == 4),
    "every figure": ("1,2,yes,1,Dietr,2,3,yes,3", "4,5,no,0,Dietr,0,0,no,0", lambda game: game.outcome == "allies"),
    "the date": ("2026-10-01", "2026-09-10", lambda game: game.date == date(2026, 9, 10)),
    "the route": (",B,", ",R,", lambda game: game.route == "R"),
    "the sides": ("Allies", "Axis", lambda game: game.a.side == "axis"),
    "the opponent": ("Dietr", "Boris", lambda game: game.b.player == 2),
    "the opponent and a figure": ("Dietr,2", "Boris,1", lambda game: game.b.player == 2),
}


@pytest.mark.parametrize("kind", [sheet, form])
@pytest.mark.parametrize("what", CORRECTIONS)
def test_a_corrected_row_updates_its_game(desk, kind, what):
    old, new, holds = CORRECTIONS[what]
    desk.take(kind(FIRST, SECOND))
    desk.take(kind(FIRST, SECOND.replace(old, new), THIRD))
    assert list(desk.games) == [1, 2, 3]
    assert holds(desk.games[2])


def test_a_timestamp_knows_its_row_whatever_else_changes(desk):
    desk.take(form(FIRST))
    desk.take(form(THIRD))
    assert [game.route for game in desk.games.values()] == ["R"]


def test_a_row_is_known_though_its_timestamp_was_rewritten(desk):
    desk.take(form(FIRST, SECOND))
    desk.take(form(FIRST, SECOND.replace("yes,3", "yes,2")).replace("2026-10-20", "21/10/2026"))
    assert [game.b.rings for game in desk.games.values()] == [0, 2]


def test_a_corrected_spelling_leaves_one_player(desk):
    desk.take(sheet(FIRST, SECOND))
    desk.take(sheet(FIRST, SECOND.replace("Dietr", "Dieter")))
    assert (len(desk.games), desk.names) == (2, ["Anna", "Boris", "Cleo", "Dieter"])


def test_the_preview_shows_each_kind_of_row_and_one_undo_takes_all_back(desk):
    desk.take(sheet(FIRST, SECOND, THIRD))
    before = desk.log.campaign
    page = desk.preview(sheet(FIRST, SECOND.replace("Dietr,2", "Dieter,7"), "2026-10-15,1,A,Eva,Axis" + FIRST[26:]))
    assert "1 new · 1 changed · 1 vanished · 1 unchanged" in words(page)
    assert "<del>2</del> <ins>7</ins>" in page.text
    desk.press(page, "import", **{"choice.game-3": "strike"})
    assert (list(desk.games), desk.games[2].b.facts.tanks_left) == ([1, 2, 4], 7)
    desk.post(f"/log/{len(desk.log.entries)}/undo")
    after = desk.log.campaign
    assert (after.results, after.players, after.sheets) == (before.results, before.players, before.sheets)


def test_a_vanished_row_keeps_its_game_and_is_not_taken_for_a_later_rematch(desk):
    desk.take(sheet(FIRST, SECOND))
    desk.take(sheet(SECOND, THIRD))
    desk.take(sheet(SECOND, THIRD, FIRST.replace("10-01", "10-15")))
    assert len(desk.games) == 4


def test_a_new_sheet_each_week_corrects_nothing(desk):
    desk.take(sheet(FIRST, SECOND))
    page = desk.preview(sheet(FIRST.replace("10-01", "10-08"), THIRD))
    assert "vanished" not in words(page)
    desk.press(page, "import")
    assert len(desk.games) == 4


@pytest.mark.parametrize("kind", [sheet, form])
@pytest.mark.parametrize("again", [FIRST, REMATCH], ids=["equal", "reported by the other"])
def test_two_games_of_one_pair_on_one_day_stay_two(desk, kind, again):
    desk.take(kind(FIRST))
    for _ in range(2):
        desk.take(kind(FIRST, again))
        assert len(desk.games) == 2


@pytest.mark.parametrize(("choice", "kills"), [("update", [5, 2]), ("skip", [4, 2]), ("add", [4, 2, 5])])
def test_the_organiser_decides_on_a_changed_row_once(desk, choice, kills):
    desk.take(form(FIRST, SECOND))
    changed = form(FIRST.replace("3,4", "3,5"), SECOND)
    desk.take(changed, **{"choice.row-2": choice})
    desk.take(changed)
    assert [game.a.facts.kills for game in desk.games.values()] == kills


def test_a_changed_row_keeps_what_the_organiser_corrected(desk):
    desk.take(sheet(FIRST, SECOND))
    desk.do(Corrected(game=1, result=desk.games[1].model_copy(update={"route": "R"})))
    desk.take(sheet(OTHER_ANSWER.replace("3,4", "3,5"), SECOND))
    assert (len(desk.games), desk.games[1].route, desk.games[1].a.facts.kills) == (2, "R", 5)


@pytest.mark.parametrize("row", [FIRST, OTHER_ANSWER.replace("3,4", "2,4")], ids=["equal", "remembered otherwise"])
@pytest.mark.parametrize("fate", ["stands", "corrected", "struck out", "undone"])
def test_a_game_reported_by_phone_does_not_come_back(desk, fate, row):
    desk.post("/players/1/report", **report_form())
    if fate == "corrected":
        desk.do(Corrected(game=1, result=game(route="R", players=(3, 2), day=9)))
    elif fate != "stands":
        desk.do(Struck(game=1) if fate == "struck out" else Undone(entry=len(desk.log.entries)))
    before = dict(desk.games)
    for _ in range(2):
        desk.take(form(row, SECOND))
        assert desk.games == before | {2: desk.games[2]}


def test_a_struck_out_game_stays_out_when_its_row_changes(desk):
    desk.take(sheet(FIRST, SECOND))
    desk.do(Struck(game=1))
    desk.take(sheet(FIRST.replace("3,4", "3,5"), SECOND))
    assert list(desk.games) == [2]


@pytest.mark.parametrize("weeks", [[2], [1, 2]], ids=["together", "a week apart"])
def test_both_players_answers_are_one_game(desk, weeks):
    for answers in weeks:
        desk.take(form(*(FIRST, OTHER_ANSWER)[:answers]))
    desk.take(form(FIRST, OTHER_ANSWER.replace("3,4", "3,5")))
    assert len(desk.games) == 1


def test_two_games_that_both_players_answer_are_two(desk):
    desk.take(form(FIRST, FIRST, OTHER_ANSWER, OTHER_ANSWER))
    assert len(desk.games) == 2


@pytest.mark.parametrize(("choice", "kills"), [({}, 4), ({"choice.row-3": "update"}, 6)])
def test_answers_that_disagree_are_both_shown(desk, choice, kills):
    page = desk.preview(form(FIRST, OTHER_ANSWER.replace("3,4", "3,6")))
    assert "<del>4</del> <ins>6</ins>" in page.text
    desk.press(page, "import", **choice)
    assert [game.a.facts.kills for game in desk.games.values()] == [kills]


def test_a_preview_that_the_campaign_has_overtaken_is_shown_again(desk):
    page = desk.preview(sheet(FIRST, SECOND))
    desk.post("/players/1/report", **report_form())
    page = desk.press(page, "import")
    assert "Look it over again" in words(page)
    desk.press(page, "import")
    assert len(desk.games) == 2


def without_turn(text):
    return text.replace("date,turn,", "date,").replace("-01,1,", "-01,").replace("-08,1,", "-08,")


def test_without_a_turn_column_new_rows_join_the_open_turn_and_old_ones_stay(desk):
    desk.take(without_turn(form(FIRST, SECOND)))
    desk.do(TurnClosed(turn=1))
    page = desk.preview(without_turn(form(FIRST, SECOND.replace("yes,3", "yes,2"), THIRD)))
    assert "Which turn" in words(page)
    desk.press(page, "import")
    assert [game.turn for game in desk.games.values()] == [1, 1, 2]


def test_without_a_turn_column_the_campaigns_dates_tell_the_turn(desk):
    ends = (date(2026, 10, 1), date(2026, 10, 31), None)
    desk.do(Configured(settings=desk.log.campaign.settings.model_copy(update={"turns_end": ends})))
    desk.take(without_turn(sheet(FIRST, THIRD)), advance="on")
    assert [game.turn for game in desk.games.values()] == [1, 2]


def test_the_encoding_the_order_of_dates_and_empty_cells_are_asked_once(desk):
    first = SECOND.replace("2026-10-01", "26/10/01").replace("Dietr", "Ģirts").replace("yes,3", ",3")
    page = desk.preview(sheet(first).encode("cp1257"))
    assert "Names as read" in words(page)
    page = desk.press(page, "preview", encoding="cp1257", dates="year-first", empty="no")
    assert "Ģirts" in words(page)
    desk.press(page, "import")
    desk.take(sheet(first, THIRD.replace("2026-10-08", "26/10/01").replace("Cleo", "Ēriks")).encode("cp1257"))
    assert desk.names[3:] == ["Ģirts", "Ēriks"]
    assert [game.date for game in desk.games.values()] == [date(2026, 10, 1)] * 2
    page = desk.preview(sheet(first))
    assert "Names as read" not in words(page)
    assert "1 unchanged" in words(page)


def test_an_encoding_that_does_not_fit_leaves_the_menu_to_choose_another(desk):
    page = desk.press(
        desk.preview(sheet(FIRST.replace("Anna", "Ťapka")).encode("cp1250")), "preview", encoding="cp1252"
    )
    assert "line 2 is not in the encoding" in words(page)
    desk.press(page, "import", encoding="cp1250")
    assert desk.names[3:] == ["Ťapka"]


def test_a_sheet_at_the_limit_of_size_is_imported(desk):
    notes = ["," * 14 + "x" * 100_000] * 41
    desk.take(sheet(FIRST, *notes), **{f"choice.row-{n}": "add" for n in range(1500)})
    assert len(desk.games) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"", b""),
        (b"Axis,4,Cleo", b"Axis,5,Cleo"),
        (b"Boris,Axis,1", b"Boris,Axis,2"),
        (b"29/10/2026,", b"28/10/2026,"),
    ],
    ids=["unchanged", "a figure", "the row left out", "dates"],
)
def test_a_sheet_that_the_first_release_imported_adds_no_game(host, old, new):
    """That release garbled two names, and its organiser left out the second answer."""
    stored = (FIXTURES / "campaign-v1-imported.json").read_bytes()
    desk = Desk(host, host.post("/campaigns/upload", files={"file": ("autumn.json", stored)}).url.path)
    assert (len(desk.games), desk.names[3:]) == (4, ["Pawe³", "Ma³gorzata"])
    earned = [2 + 6 + 2, 2 + 1 + 3, 2 + 2 + 3, 2 + 4, 2 + 5]
    assert [ace.experience for ace in desk.log.campaign.standings.aces.values()] == earned
    for _ in range(2):
        desk.take((FIXTURES / "answers-cp1250.csv").read_bytes().replace(old, new))
        assert (list(desk.games), desk.names[3:]) == ([1, 2, 3, 4], ["Paweł", "Małgorzata"])
    assert desk.games[2].a.experience == (5 if b"5" in new else 4)
