import csv
import gc
import json
import re
import tracemalloc
from base64 import b64decode
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

import counterfire
from counterfire.api import catalogue
from counterfire.lab import balance, study, workers
from counterfire.lab.journal import Journal
from counterfire.lab.plan import make_plan
from counterfire.lab.playing import play, play_through
from counterfire.lab.report import render
from counterfire.lab.tally import Findings

QUICK = "airstrike/dogfight --bot blue=random --bot red=random"
OPENERS = ["airstrike/first-strike", "tank-aces/scrapyard-500", "air-power/village", "air-assault/allied-vip"]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def at_random(name, games=1, **more):
    scenario = catalogue.find_scenario(name)
    return make_plan(scenario, games, bots={seat.id: "random" for seat in scenario.briefing.seats}, **more)


def test_each_game_is_the_one_that_play_gives_for_its_seed(run, tmp_path):
    found = run(f"simulate {QUICK} --games 4 --seed 3 --workers 1 --json --csv", tmp_path / "games.csv").json
    games = [run(f"play {QUICK} --json --seed {3_000_000 + number}").json for number in range(4)]
    assert [row["digest"] for row in rows_of(tmp_path / "games.csv")] == [game["digest"] for game in games]
    wins = Counter(seat for game in games for seat in game["winners"])
    assert (found["games"], found["wins"]) == (4, {"blue": wins["blue"], "red": wins["red"]})
    assert found["draws"] == 4 - wins.total()


def test_the_workers_have_no_say_in_the_result(run, tmp_path):
    for count in (1, 2):
        run(f"simulate {QUICK} --games 12 --workers {count} --journal", tmp_path / f"{count}.jsonl")
    assert Journal(tmp_path / "2.jsonl").count() == 12
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()


def test_a_study_that_is_interrupted_resumes_to_the_same_result(run, tmp_path, monkeypatch):
    command, journal, played = f"simulate {QUICK} --games 6 --workers 1 --json", tmp_path / "study.jsonl", []
    whole = run(command).json

    def counted(spec):
        played.append(spec.seed)
        if len(played) == 4:
            raise KeyboardInterrupt
        return play(spec)

    monkeypatch.setattr(workers, "play", counted)
    stopped = run(f"{command} --journal", journal)
    assert (stopped.status, json.loads(stopped.out)["games"], json.loads(stopped.out)["complete"]) == (130, 3, False)
    assert "Stopped after 3 games" in stopped.err
    journal.write_bytes(journal.read_bytes() + b'{"seed": 3, "cut sho')
    assert run(f"{command} --journal", journal).json == whole
    assert played == [0, 1, 2, 3, 3, 4, 5]


def test_a_file_that_holds_anything_else_is_left_alone(run, tmp_path):
    journal, letter = tmp_path / "study.jsonl", tmp_path / "letter.txt"
    run(f"simulate {QUICK} --games 1 --workers 1 --journal", journal)
    letter.write_text("Dear Sir\n", encoding="utf-8")
    before = journal.read_bytes()
    assert "differs in its seed" in run(f"simulate {QUICK} --games 2 --seed 1 --journal", journal).err
    assert "is not the journal of a study" in run(f"simulate {QUICK} --games 2 --journal", letter).err
    assert (journal.read_bytes(), letter.read_text(encoding="utf-8")) == (before, "Dear Sir\n")
    journal.write_bytes(before + b"nonsense\n")
    assert "line 3: is damaged" in run(f"simulate {QUICK} --games 2 --journal", journal).err


def test_a_journal_of_the_first_format_opens():
    journal = Journal(Path(__file__).parent / "fixtures" / "study-1.jsonl")
    findings = journal.findings(journal.plan())
    assert findings.complete
    assert "The computer played 2 games" in render(findings)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--games 0", "from 1 to 1,000,000"),
        ("--seed -1", "seed is from 0"),
        ("--workers 0", "--workers is from 1"),
        ("--bot red=veterna", "did you mean 'veteran'"),
        ("--bot green=random", "unknown seat"),
        ("--bot red=nowhere.py:choose", "cannot be loaded"),
        ("--swap", "a different bot in each"),
        ("--report nowhere/report.html", "no such folder"),
        ("--sweep turns", "a sweep reads like"),
        ("--sweep option.afterburner=on,off", "did you mean 'afterburners'"),
        ("--sweep option.afterburners=on,on", "twice"),
        ("--sweep value.units.gev.defense=1,2", "did you mean 'defence'"),
        ("--sweep value.units.gev.defence=1,lots", "valid integer"),
        ("--sweep value.units.gev=1", "that is a table"),
        ("--sweep force.blue.gev=1,many", "from 0 to 99"),
        ("--sweep force.blue.tank=1", "unknown unit"),
        ("--sweep colour.blue=1", "unknown kind of sweep"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, monkeypatch, words, complaint):
    monkeypatch.setattr(study, "run", None)
    refused = run(f"simulate airstrike/first-strike {words}")
    assert refused.status == 1
    assert complaint in refused.err


def test_bots_swap_sides_over_the_same_dice(run, tmp_path):
    command = "simulate airstrike/dogfight --bot red=random --swap --games 4 --workers 1 --json --csv"
    found, rows = run(command, tmp_path / "games.csv").json, rows_of(tmp_path / "games.csv")
    assert [(row["seed"], row["blue bot"]) for row in rows] == [(s, bot) for s in "01" for bot in ("regular", "random")]
    won = [row[f"{row['winners']} bot"] for row in rows if row["winners"]]
    assert found["bot_wins"] == {level: won.count(level) for level in ("regular", "random")}


def test_sweeps_change_an_option_a_value_or_a_setting():
    def settings(sweep):
        plan = at_random(OPENERS[0], sweep=sweep)
        return [plan.spec(number).start().match.state.setting for number in range(2)]

    assert [each.afterburners for each in settings("option.afterburners=on, off")] == [True, False]
    assert [each.values.units["gev"].defence for each in settings("value.units.gev.defence=1,7")] == [1, 7]
    assert [each.values.units["gev"].move for each in settings("value.units.gev.move=2,5+1")] == [(2,), (5, 1)]
    assert [each.scenario.turns for each in settings("scenario.turns=2,9")] == [2, 9]


def test_a_sweep_compares_games_that_have_the_same_seed(run, tmp_path):
    command = f"simulate {QUICK} --sweep scenario.turns=1,4 --games 5 --workers 1 --json --csv"
    found, rows = run(command, tmp_path / "games.csv").json, rows_of(tmp_path / "games.csv")
    assert [(row["setting"], row["seed"]) for row in rows[:4]] == [("1", "0"), ("4", "0"), ("1", "1"), ("4", "1")]
    short, long = (each["wins"]["blue"] + each["draws"] / 2 for each in found["settings"])
    assert found["settings"][1]["change"]["value"] == pytest.approx((long - short) / 5)


@pytest.mark.parametrize("name", OPENERS)
def test_a_sweep_changes_the_size_of_a_force(name):
    title, start = catalogue.built_in(name).title, at_random(name).spec(0).start().match.state
    usual = title.analyst().forces(start)
    kind, count = list(usual.items())[-1]
    plan = at_random(name, sweep=f"force.{kind.seat}.{kind.id}={count - 1},{count + 1}")
    for number, change in enumerate((-1, 1)):
        forces = title.analyst().forces(plan.spec(number).start().match.state)
        assert forces == +Counter({**usual, kind: count + change})


def test_airstrikes_accounts_add_up_to_its_score():
    spec = make_plan(catalogue.built_in(OPENERS[0]), 1).spec(0)
    battle, accounts = play_through(spec)[0].match.state, play(spec).accounts
    for side, enemy in (("blue", "red"), ("red", "blue")):
        assert sum(account.lost for account in accounts if account.seat == enemy) == battle.score[side] > 0
        assert sum(account.killed for account in accounts if account.seat == side) <= battle.score[side] + 0.01
    assert next(account[2:4] for account in accounts if account[:2] == ("blue", "Bomber")) == (2, 12)


@pytest.mark.parametrize(
    ("name", "deaths"),
    [
        (OPENERS[1], lambda event: event.kind == "destroyed"),
        (OPENERS[2], lambda event: event.kind == "dispersed"),
        (OPENERS[3], lambda event: event.kind == "attack" and event.facts["destroyed"]),
    ],
)
def test_every_loss_is_counted_and_placed(name, deaths):
    session, censuses = play_through(make_plan(catalogue.built_in(name), 1).spec(0))
    events = [event for row in session.match.rows for event in row.events]
    losses = list(session.title.analyst().losses(session.match.state, events, censuses))
    fielded = {fighter[:2] for census in censuses for fighter in census.values()}
    assert len([loss for loss in losses if loss.by and loss.victim.at]) >= sum(map(deaths, events)) > 0
    assert {loss.victim[:2] for loss in losses if loss.victim.seat} <= fielded


def test_the_report_stands_alone_and_keeps_text_as_text(run, tmp_path):
    text = catalogue.files()["airstrike/dogfight"].read_text(encoding="utf-8")
    text = re.sub(r'(?m)^title = ".*"', 'title = "<script>Duel</script>"', text)
    (tmp_path / "own.toml").write_text(re.sub(r'(?m)^name = "', 'name = "=1+<b>', text), encoding="utf-8")
    files = ["--report", tmp_path / "report.html", "--csv", tmp_path / "games.csv"]
    assert run("simulate --games 2 --workers 1", tmp_path / "own.toml", *files).status == 0
    page, rows = (tmp_path / "report.html").read_text(encoding="utf-8"), rows_of(tmp_path / "games.csv")
    assert "measures bots, not people" in page
    assert not re.search(r'<script|<b>|(href|src)="(?!#|data:)', page)
    assert all(row["result"].startswith("'=1+") for row in rows)
    (tmp_path / "game.json").write_bytes(b64decode(re.search(r"base64,([^\"]+)", page)[1]))
    assert counterfire.load(tmp_path / "game.json").digest() == rows[0]["digest"]


def test_a_fifth_game_needs_no_hook(run, fifth_game, tmp_path):
    found = run("simulate --games 3 --workers 1 --json", fifth_game, "--report", tmp_path / "report.html").json
    assert [(unit["seat"], unit["lost_of_cost"]["value"]) for unit in found["units"]] == [("a", 0), ("b", 1)]
    assert "Bob: where units were lost" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "cannot change the size" in run("simulate --sweep force.a.pawn=2", fifth_game).err


def test_the_manuals_own_bot_plays(run, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "programmers" / "scripting.md").read_text(encoding="utf-8")
    source = next(code for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if "def choose" in code)
    (tmp_path / "mine.py").write_text(f"{source}\ndef cheat(view, luck):\n    return 'win'\n", encoding="utf-8")
    command = "simulate airstrike/dogfight --games 2 --workers 1 --json --bot"
    assert run(command, f"red={tmp_path / 'mine.py'}:choose").json["games"] == 2
    assert re.search(r"seed 0: bot .*: chose 'win'", run(command, f"red={tmp_path / 'mine.py'}:cheat").err)


def test_balance_is_stored_and_dropped_when_the_scenario_changes(tmp_path, monkeypatch):
    scenario, text = catalogue.built_in(OPENERS[0]), catalogue.files()[OPENERS[0]].read_text(encoding="utf-8")
    monkeypatch.setattr(balance, "_file", lambda scenario: tmp_path / "balance.json")
    assert balance.measured(scenario) is None
    findings = Findings(make_plan(scenario, 1))
    (game,) = study.run(findings, None, workers.alone())
    balance.store(scenario, findings)
    assert balance.measured(scenario).wins == (
        {"Blue": 1, "Red": 0} if "blue" in game.winners else {"Blue": 0, "Red": 1}
    )
    for old, new, holds in (("Click a", "Tap a", True), ("\nturns = ", "\nturns = 1", False)):
        (tmp_path / "first-strike.toml").write_text(text.replace(old, new), encoding="utf-8")
        assert bool(balance.measured(catalogue.find_scenario(str(tmp_path / "first-strike.toml")))) == holds


def test_a_solo_scenarios_balance_counts_every_game_that_is_not_won_as_lost():
    found = balance.Balance(games=20, seed=1, wins={"Squadron": 11}, content="", rules_revision=1, bot_revision=1)
    assert found.explained.startswith("In 20 games, the regular bot won 55% (")


@pytest.mark.long
@pytest.mark.parametrize("name", catalogue.files())
def test_each_scenarios_balance_is_measured_as_it_is_now(name):
    assert balance.measured(catalogue.built_in(name)), f"run: counterfire balance {name} --measure"


@pytest.mark.long
@pytest.mark.parametrize("name", catalogue.files())
def test_each_scenario_gives_a_report(name):
    findings = Findings(at_random(name))
    assert len(list(study.run(findings, None, workers.alone()))) == 1
    assert "Games to replay" in render(findings)


def test_memory_does_not_grow_with_the_games(fifth_game, tmp_path):
    plan, journal = make_plan(catalogue.find_scenario(fifth_game), 1000), Journal(tmp_path / "study.jsonl")
    journal.begin(plan)
    games, held = study.run(Findings(plan), journal, workers.alone()), []
    tracemalloc.start()
    for count in (10, 60):
        assert sum(1 for _ in islice(games, count)) == count
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] - held[0] < 20_000
