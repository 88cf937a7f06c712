import csv
import io
import zipfile
from datetime import date
from pathlib import Path

import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from openpyxl import Workbook, load_workbook

from counterfire import BadInput
from counterfire.campaign.changes import Corrected, Merged, Struck, Undone
from counterfire.campaign.players import Player
from counterfire.campaign.settings import figures
from counterfire.campaign.sheets.columns import lay_out
from counterfire.campaign.sheets.exporting import result_rows
from counterfire.campaign.sheets.importing import plan_import
from counterfire.campaign.sheets.rows import Hints, read_games
from counterfire.files.sheets import cells
from counterfire.files.sheets.reading import MAX_BYTES, read_tabs
from counterfire.files.sheets.writing import as_csv, as_xlsx
from tests.campaign.club import Club, game

FIXTURES = Path(__file__).parent / "fixtures"
CLEAN = (FIXTURES / "results.csv").read_text(encoding="utf-8")
SLIPS = (FIXTURES / "slips.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def read(data, order=None, **how):
    data = data.encode() if isinstance(data, str) else data
    return read_games(lay_out(read_tabs(data), {}, **how), figures().defaults, Hints(order))


def planned(club, text):
    return plan_import(club.campaign, read(text))


def new_rows(club, text):
    return [line.row for line in planned(club, text).lines if line.status != "unchanged"]


def typed(cell):
    special = {"yes": True, "no": False, "": None}
    return special.get(cell, float(cell) if cell.isdigit() else date.fromisoformat(cell) if "2026" in cell else cell)


def xlsx(**tabs):
    book = Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([typed(cell) for cell in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(rows):
    document, table = OpenDocumentSpreadsheet(), Table(name="Results")
    for row in rows:
        table.addElement(line := TableRow())
        for text in row:
            kind = {"valuetype": "date", "datevalue": text} if "2026" in text else {"valuetype": "string"}
            line.addElement(cell := TableCell(**kind))
            cell.addElement(P(text=text))
    document.spreadsheet.addElement(table)
    document.write(saved := io.BytesIO())
    return saved.getvalue()


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return saved.getvalue()


AS_SAVED = {
    "semicolons in cp1252": lambda: CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "tabs in UTF-16": lambda: CLEAN.replace(",", "\t").encode("utf-16"),
    "a title and gaps": lambda: "\ufeffOur campaign, autumn\n\n" + CLEAN.replace("\n", "\n,,,\n"),
    "a repeated header": lambda: CLEAN + ",".join(ROWS[0]),
    "a line of totals": lambda: CLEAN + "Total,7,,,,,11",
    "a player as the winner": lambda: CLEAN.replace("no,0,Axis", "no,0,jürgen"),
    "a name in capitals, once": lambda: CLEAN.replace("Anna", "ANNA.", 1),
    "one side left out": lambda: CLEAN.replace("Wolf,Axis", "Wolf,"),
    "columns backward": lambda: "\n".join(",".join(reversed(row)) for row in ROWS),
    "headers in words": lambda: CLEAN.replace(",".join(ROWS[0]), ",".join(ROWS[0]).replace("_", " ").title()),
    "crosses": lambda: CLEAN.replace("yes", "x").replace(",no,", ",,"),
    "other words": lambda: CLEAN.replace("yes", "ja").replace(",no,", ",FALSE,").replace("Allies", "allied"),
    "decimals": lambda: CLEAN.replace(",5,", ",5.0,").replace(",4,", ",4E+00,").replace(",3,", ',"3,0",'),
    "stray spaces and case": lambda: CLEAN.replace("Axis,2,1,yes,1,Anna", "Axis,2,1,yes,1,  ANNA. "),
    "routes in words": lambda: CLEAN.replace(",1,A,", ",1,Combat Command A,").replace(",2,R,", ",2,gerbeviller,"),
    "routes as choices": lambda: CLEAN.replace(",1,A,", ",1,A - Dieulouard,").replace(",B,", ",Bayon (Route B),"),
    "turns as choices": lambda: CLEAN.replace(",1,A,", ",Turn 1 (September),A,").replace(",2,R,", ",2nd turn,R,"),
    "sides as choices": lambda: CLEAN.replace("Hart,Allies", "Hart,Allies (US)").replace("0,Axis", "0,Axis won"),
    "the opponent as the winner": lambda: CLEAN.replace("0,Axis", "0,My opponent won"),
    "answers in words": lambda: CLEAN.replace("yes", '"Yes, he did"').replace(",no,0", ",No - knocked out,None"),
    "counts with their noun": lambda: CLEAN.replace("Allies,3,5", "Allies,3 tanks,5 kills"),
    "areas for turns": lambda: "\n".join(
        ",".join([row[0], area, *row[3:]])
        for row, area in zip(ROWS, ("Area", "Dieulouard", "Bayon", "R: Gerbéviller", "Arracourt"), strict=True)
    ),
    "a form's questions": lambda: CLEAN.replace(
        ",".join(ROWS[0]),
        "Timestamp,Campaign turn,Which route?,Your name,Your ace,Your side,Your tanks left,Your kills,"
        "Did your ace survive?,Kills by your ace,Opponent,Their ace,Their side,Opponent's tanks left,Opponent kills,"
        "Did their ace survive?,Kills by their ace,Who won?",
    ),
    "formulas filled down": lambda: CLEAN + ",,,,#N/A,#N/A",
    "Mac Roman": lambda: CLEAN.encode("mac_roman"),
    "UTF-16 without its mark": lambda: CLEAN.encode("utf-16-le"),
    "a zip": lambda: zipped({"Autumn/answers.csv": CLEAN, "__MACOSX/Autumn/._answers.csv": "\0"}),
    "xlsx": lambda: xlsx(Notes=[["Bring dice"]], Results=[["Autumn"], [], *ROWS]),
    "ods": lambda: ods(ROWS),
}


@pytest.mark.parametrize("saved", AS_SAVED)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(saved):
    games, clean = read(AS_SAVED[saved]()), read(CLEAN)
    assert games.faults == []
    assert list(games.results.values()) == list(clean.results.values())
    assert games.names == {1: "Anna", 2: "Jürgen", 3: "Zoë"}


@pytest.mark.parametrize(
    "text",
    [
        *("2026-09-20 19:30:00", "20.09.2026", "20.9.26", "9/20/2026 7:30 PM", "20/9/26", "20-Sep-26", "46285"),
        *("20260920", "20/09/2026 21.04.11", "20.9.2026 klo 9.04", "20. 9. 2026, 21.04", "Sun 20.09.2026 21h04"),
    ],
)
def test_dates_are_read_as_spreadsheets_write_them(text):
    assert cells.day(text, None) == cells.day("Sunday, September 20th, 2026", None) == date(2026, 9, 20)


def test_an_ambiguous_date_is_settled_by_its_column_or_else_asked_about():
    vague = SLIPS.replace("2026-09-03", "03/09/2026")
    assert "could be 3 September or 9 March" in read(vague).faults[0].reason
    assert read(vague, "month-first").results[2].date == date(2026, 3, 9)
    assert read(vague.replace("2026-10-15", "15/10/2026")).results[2].date == date(2026, 9, 3)


def test_a_short_year_may_come_first():
    short = SLIPS.replace("2026-09-03", "26/09/13")
    assert "could be 26 September 2013 or 13 September 2026" in read(short).faults[0].reason
    assert read(short, "year-first").results[2].date == date(2026, 9, 13)
    assert read(short.replace("2026-10-15", "26/10/15")).results[2].date == date(2026, 9, 13)
    assert read(short.replace("26/09/13", "13.09.26").replace("2026-10-15", "15.10.26")).results[2].date.year == 2026


def test_an_empty_cell_or_an_error_is_not_taken_for_no():
    crosses = [["x" if cell == "yes" else "" if cell == "no" else cell for cell in row] for row in ROWS]
    crosses[1][8] = "#N/A"
    assert [str(fault) for fault in read(xlsx(Results=crosses)).faults] == [
        "row 2, cell I2 (ace_survived_a): shows the error #N/A"
    ]
    assert len(read(CLEAN.replace(",no,", ",,")).faults) == 3


@pytest.mark.parametrize("name", ["Sum", "Total"])
def test_a_player_may_be_called_like_a_line_of_totals(name):
    rows = [",".join([row[3], *row[:3], *row[4:]]) for row in ROWS]
    games = read("\n".join([*rows, "Sum,,7,,,,11"]).replace("Anna", name))
    assert (games.faults, len(games.results), games.names[1]) == ([], 4, name)


NAMES = {
    "cp1250": ("Zbyněk Růžička", "Grzegorz Żółć"),
    "cp1251": ("Фёдор", "Галина"),
    "cp1252": ("Maëlle", "Rüdiger"),
    "mac_roman": ("Françoise", "Jörn"),
    "utf-8": ("Zoë", "Ming"),
}


@pytest.mark.parametrize("encoding", NAMES)
def test_names_keep_their_letters(encoding):
    first, second = NAMES[encoding]
    assert read(SLIPS.replace("Anna", first).replace("Jürgen", second).encode(encoding)).names == {1: first, 2: second}


def test_standings_say_how_they_read_the_names_and_can_be_told(run, tmp_path):
    (path := tmp_path / "slips.csv").write_bytes(SLIPS.replace("Jürgen", "Ģirts").encode("cp1257"))
    assert "--encoding" in run("campaign standings", path).err
    told = run("campaign standings --json --encoding windows-1257", path)
    assert ([ace["player"] for ace in told.json["aces"]], told.err) == (["Anna", "Ģirts"], "")
    for name, message in (("klingon", "no known encoding"), ("hex", "no known encoding"), ("utf-8", "line 2 is not")):
        refused = run(f"campaign standings --encoding {name}", path)
        assert (refused.status, message in refused.err) == (1, True)


def test_standings_count_both_players_answers_once_and_ask_for_a_missing_turn(run, tmp_path):
    (path := tmp_path / "answers.csv").write_text(
        "Timestamp,route,winner,player_a,side_a,experience_a,player_b,experience_b\n"
        "2026-09-03 21:00,B,Axis,Anna,Allies,1,Boris,4\n"
        "2026-09-04 08:00,B,Axis,Boris,Axis,5,Anna,1\n",
        encoding="utf-8",
    )
    assert "--turn" in run("campaign standings", path).err
    ran = run("campaign standings --json --turn 1", path)
    assert [ace["experience"] for ace in ran.json["aces"]] == [2 + 1, 2 + 4]
    assert "rows 2 and 3" in ran.err


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Allies,3,5,", "Allies,many,5,", "row 2, cell G2 (tanks_left_a): 'many' should be a whole number"),
        ("09-03,1,A", "09-03,Third,A", "cell B2 (turn): 'Third' should be a whole number"),
        ("Allies,3,5,", "Allies,3,4.5,", "row 2, cell H2 (kills_a)"),
        ("Allies,3,5,yes,5", "Allies,3,5,yes,6", "cell J2 (ace_kills_a): is more than the whole force's 5"),
        ("Allies,3,5,yes", "Allies,3,5,maybe", "cell I2 (ace_survived_a): 'maybe' should be yes or no"),
        ("09-03,1,A", "09-03,1,Nancy", "cell C2 (route): Nancy is an area of turn 3"),
        ("Allies,3,5,yes", "Allies,3,5,", "cell I2 (ace_survived_a): is empty"),
        ("Allies,3,5,yes", "Allies,3,5,No idea", "cell I2 (ace_survived_a): 'No idea' should be yes or no"),
        ("A,Anna", "A,#REF!", "cell D2 (player_a): shows the error #REF!"),
        ("09-03,1,A", "09-03,1,A - Bayon", "cell C2 (route): 'A - Bayon' should be route"),
        ("09-03,1,A", "09-03,4,A", "cell B2 (turn)"),
        ("09-03,1,A", "02-30,1,A", "cell A2 (date)"),
        ("Wolf,Axis,0,1", "Wolf,Allies,0,1", "cell M2 (side_b): both are Allies"),
        ("5,Jürgen", "5,anna", "cell K2 (player_b): is the same as the first player"),
        ("Axis,0,1,no,0,", "Axis,0,1,no,0,Axis", "cell R2 (winner): A Scrapyard game goes to more experience"),
        (",kills_b,", ",losses,", "has no column for kills_b"),
        (",ace_a,", ",Player A,", "columns D and E both hold player_a"),
    ],
)
def test_a_bad_cell_is_named(old, new, fault):
    (found,) = read(CLEAN.replace(old, new, 1)).faults
    assert fault in str(found)


def test_a_file_that_is_no_sheet_is_explained():
    far = Workbook()
    far.active["A1"] = far.active["XFD1048576"] = "stray"
    far.save(saved := io.BytesIO())
    files = {
        "is empty": b"\n",
        "row 2 opens a quotation mark": CLEAN.replace("no,0,\n", 'no,0,,"Good game\n', 1).encode(),
        "not a CSV": b"\x89PNG\r\n\x1a\n\0\0\0\r" + bytes(range(256)),
        "damaged": xlsx(Results=ROWS)[:900],
        "limit of 4 MB": b"," * (MAX_BYTES + 1),
        "limit of 25,000 rows": b"a,b\n" * 25_001,
        "as far as column XFD": saved.getvalue(),
        "holds 2 CSV files": zipped({"one.csv": CLEAN, "two.csv": CLEAN}),
        "'big.csv' is larger than the limit of 4 MB": zipped({"big.csv": "," * (MAX_BYTES + 1)}),
        "all hold results": xlsx(One=ROWS, Two=ROWS),
    }
    for message, data in files.items():
        with pytest.raises(BadInput, match=message):
            read(data)
    assert len(read(xlsx(One=ROWS, Two=ROWS[:2]), tab_name="Two").results) == 1


def test_importing_a_sheet_again_adds_only_its_new_rows_whatever_was_corrected():
    club = Club()
    plan = planned(club, SLIPS)
    assert [line.twin for line in plan.lines] == [None, ("row", 2), None]
    assert ([player.name for player in plan.newcomers.values()], plan.starts_turn) == (["Jürgen"], 2)
    club.do(plan.change({}))
    club.do(Corrected(game=1, result=game(route="R")))
    club.do(Struck(game=3))
    club.do(Merged(number=5, into=2))
    assert [line.status for line in planned(club, SLIPS).lines] == ["unchanged"] * 3
    assert new_rows(club, SLIPS + SLIPS.splitlines()[1]) == [5]


def test_a_row_left_out_stays_out_and_an_undone_import_can_be_made_again():
    club = Club()
    entry = club.do(planned(club, SLIPS).change({}, {"row-3": "skip"}))
    assert (len(club.campaign.results), new_rows(club, SLIPS)) == (2, [])
    club.do(Undone(entry=entry))
    assert (len(club.campaign.players), club.campaign.turn, len(new_rows(club, SLIPS))) == (4, 1, 3)


@pytest.mark.parametrize("save", [as_csv, lambda rows: as_xlsx({"Results": rows})], ids=["csv", "xlsx"])
def test_an_export_keeps_names_as_text_and_imports_again(save):
    club = Club([Player(name="=1+1", ace="@SUM(A1)", side="allies"), Player(name="'-2", ace="007", side="axis")])
    club.play()
    club.do(planned(club, SLIPS).change({}))
    data = save(result_rows(club.campaign))
    if data.startswith(b"PK"):
        assert load_workbook(io.BytesIO(data)).active["D2"].data_type == "s"
    else:
        assert ",'=1+1,'@SUM(A1)," in data.decode()
    assert new_rows(club, data) == []
    fresh = Club([])
    fresh.do(planned(fresh, data).change({}))
    assert (fresh.campaign.players, fresh.standings) == (club.campaign.players, club.standings)


def test_standings_from_a_sheet_of_facts(run):
    sums = run("campaign standings --json", FIXTURES / "results.csv").json
    assert (sums["campaign_points"], sums["victory"]) == (
        {"allies": 13, "axis": 5},
        {"side": "allies", "level": "major"},
    )
    assert sums["areas"][5] == {"turn": 2, "route": "R", "wins": {"allies": 0, "axis": 1}, "winner": "axis"}
    assert sums["aces"] == [
        {"player": "Anna", "experience": 6 + 6 + 4 + 6 + 3, "kill_rings": 8, "medals": 3},
        {"player": "Jürgen", "experience": 6 + 1 + 4 + 1, "kill_rings": 1, "medals": 2},
        {"player": "Zoë", "experience": 6 + 4 + 1, "kill_rings": 1, "medals": 1},
    ]
    drawn = run("campaign standings --json --finale allies=1,axis=9", FIXTURES / "results.csv").json
    assert drawn["victory"] == {"side": "draw", "level": None}


def test_standings_through_a_turn_ignore_later_rows(run, tmp_path):
    (tmp_path / "slips.csv").write_text(SLIPS + "someday,3,?,?,Nobody\n", encoding="utf-8")
    sums = run("campaign standings --json --through-turn 1", tmp_path / "slips.csv").json
    assert (sums["campaign_points"], sums["victory"], len(sums["areas"])) == ({"allies": 2, "axis": 1}, None, 3)
    assert [(ace["experience"], ace["kill_rings"]) for ace in sums["aces"]] == [(2 + 1 + 1, 0), (2 + 4 + 4, 0)]
    refused = run("campaign standings", tmp_path / "slips.csv")
    assert (refused.status, "slips.csv: row 5, cell A5 (date)" in refused.err) == (1, True)


def test_standings_for_people_and_refusals(run):
    assert "Major victory for the Allies" in run("campaign standings", FIXTURES / "results.csv").out
    for words, message in (("--finale allies=1,axis=2", "after turn 3"), ("--finale 3-2", "allies=7,axis=4")):
        refused = run(f"campaign standings {words}", FIXTURES / "slips.csv")
        assert (refused.status, message in refused.err) == (1, True)
