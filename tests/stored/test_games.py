"""Saved games open whole under today's rules, and would under a later release's."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

import counterfire
from counterfire.api import catalogue
from counterfire.api.session import GameSession, read_record, verify
from counterfire.engine import State
from counterfire.files import records
from counterfire.gamebase.revisions import Upgrade, upgrades_since
from counterfire.gamebase.rules import DeclaredRules
from tests.stored.released import FIXTURES, RECORDS, in_mid_turn, opened, saved, stored

SCENARIO = "airstrike/vertical-envelopment"


def moves(rows):
    return [(row.get("seat"), row.get("choice"), row.get("dice"), row.get("withdrawn")) for row in rows]


def unexplained_loss(record, tmp_path):
    """The notice of any rows that opening withdraws, unless an upgrade has corrected a rule that the first one met."""
    game = opened(record, tmp_path)
    before, after = record["rows"], saved(game, tmp_path)["rows"]
    assert len(after) >= len(before)
    lost = [old for old, new in zip(before, after, strict=False) if moves([old]) != moves([new])]
    if not lost:
        return game.notice
    met = {event["rule"] for event in lost[0].get("events", ())} | set(re.findall(r"\(([\w.-]+)\)", game.notice))
    upgrades = upgrades_since(record.get("rules_revision", 1), catalogue.find_title(record["game"]).upgrades)
    return None if any(met.intersection(upgrade.corrects) for upgrade in upgrades) else game.notice


def with_a_die_more(record):
    """As if the old rule had rolled one die more, once in an earlier turn and once in this one."""
    rolls = [row for row in record["rows"] if "dice" in row and "choice" in row]
    for row in (rolls[0], rolls[-1]):
        row["dice"].append(1)


def test_a_record_of_each_title_and_of_each_version_is_kept():
    kept = [stored(path) for path in RECORDS]
    assert {record["game"] for record in kept} == set(catalogue.titles())
    assert {record["version"] for record in kept} == set(range(1, records.VERSION + 1))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_a_kept_record_loses_no_row_and_can_be_read_and_played(path, tmp_path):
    assert unexplained_loss(stored(path), tmp_path) is None
    match = GameSession.open((tmp_path / "game.json").read_bytes()).match
    assert all(match.rules.describe(event).text for row in match.rows for event in row.events)
    assert match.choices()


def test_a_withdrawn_row_is_explained_only_by_an_upgrade_that_corrects_its_rule(tmp_path, monkeypatch):
    record, title = in_mid_turn(SCENARIO), catalogue.find_title("airstrike")
    roll = [row for row in record["rows"] if "dice" in row][-1]
    roll["dice"].append(1)
    rule, upgrades = roll["events"][0]["rule"], title.upgrades
    monkeypatch.setattr(title, "upgrades", (*upgrades, Upgrade(corrects=("O-0",))))
    assert "its dice are not the ones" in unexplained_loss(record, tmp_path)
    monkeypatch.setattr(title, "upgrades", (*upgrades, Upgrade(corrects=(rule,))))
    assert unexplained_loss(record, tmp_path) is None


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("records/*-v1.json.xz")), ids=lambda path: path.name)
def test_a_game_saved_under_a_rule_that_was_since_corrected_plays_on_to_its_end(path, tmp_path):
    with_a_die_more(record := stored(path))
    game, luck = opened(record, tmp_path), Random(0)
    assert "A rule may have been corrected" in game.notice
    while not game.over:
        game.play(luck.choice(game.choices()))
    game.save(tmp_path / "ended.json")
    assert counterfire.load(tmp_path / "ended.json").result == game.result


@pytest.mark.parametrize("scenario", [SCENARIO, "tank-aces/encounter", "air-assault/strike", "air-power/village"])
def test_events_may_come_to_tell_more_and_to_cite_another_rule(scenario, tmp_path, monkeypatch):
    log = State.log
    monkeypatch.setattr(
        State, "log", lambda state, kind, _, *more, **facts: log(state, kind, "X-1", *more, **facts, sky=1)
    )
    assert unexplained_loss(in_mid_turn(scenario), tmp_path) is None


def test_another_outcome_is_withdrawn(tmp_path):
    record = in_mid_turn(SCENARIO)
    events = [event for row in record["rows"] for event in row.get("events", ())]
    last = next(event for event in reversed(events) if event["facts"])
    last["facts"][next(iter(last["facts"]))] = "something else"
    assert "its outcome is not the one" in unexplained_loss(record, tmp_path)


def test_a_position_may_gain_a_field_with_a_default(tmp_path, monkeypatch):
    dump, restore = DeclaredRules.dump, DeclaredRules.restore
    monkeypatch.setattr(DeclaredRules, "dump", lambda rules, battle: dump(rules, battle) | {"wind": 0})
    monkeypatch.setattr(
        DeclaredRules, "restore", lambda rules, data: restore(rules, {k: data[k] for k in data.keys() - {"wind"}})
    )
    assert unexplained_loss(in_mid_turn(SCENARIO), tmp_path) is None
    assert verify(*read_record((tmp_path / "game.json").read_bytes())).match.choices()


def test_a_figure_that_the_rules_have_come_to_need_is_taken_from_the_standard_values(tmp_path):
    record = in_mid_turn(SCENARIO)
    del record["content"]["values"]["units"]["gev"]["code"]
    record["content"]["values"]["units"]["gev"]["name"] = "Our GEV"
    assert unexplained_loss(record, tmp_path) is None
    gev = saved(opened(record, tmp_path), tmp_path)["content"]["values"]["units"]["gev"]
    assert (gev["code"], gev["name"]) == ("GEV", "Our GEV")


def test_a_tank_aces_battle_gains_the_entries_that_its_tables_lack(tmp_path):
    record = in_mid_turn("tank-aces/encounter")
    tables = record["content"]["values"]
    figure, vehicle = tables["figures"].popitem(), ("t-34-85", tables["vehicles"].pop("t-34-85"))
    assert unexplained_loss(record, tmp_path) is None
    values = saved(opened(record, tmp_path), tmp_path)["content"]["values"]
    assert values["figures"][figure[0]]["value"] == figure[1]["value"]
    assert values["vehicles"]["t-34-85"]["front"] == vehicle[1]["front"]


def renamed(data, old, new):
    return {new if key == old else key: value for key, value in data.items()}


RENAMING = Upgrade(
    content=lambda content: content | {"map": content.pop("chart")},
    options=lambda options: renamed(options, "arc", "forward_arc"),
    state=lambda state, content: renamed(state, "counters", "units"),
    events=lambda events: [event._replace(kind=event.kind.lower()) for event in events],
)


def test_upgrades_bring_an_older_revision_up_to_date_once(tmp_path, monkeypatch):
    title, record = catalogue.find_title("airstrike"), in_mid_turn(SCENARIO)
    game, old = opened(record, tmp_path), saved(opened(record, tmp_path), tmp_path)
    old |= {
        "content": renamed(old["content"], "map", "chart"),
        "options": renamed(old["options"], "forward_arc", "arc"),
    }
    for row in old["rows"]:
        row |= {"snapshot": renamed(row["snapshot"], "units", "counters")} if "snapshot" in row else {}
        row["events"] = [event | {"kind": event["kind"].upper()} for event in row.get("events", ())]
    monkeypatch.setattr(title, "upgrades", (*title.upgrades, RENAMING))
    upgraded = saved(opened(old, tmp_path), tmp_path)
    assert upgraded["rules_revision"] == old["rules_revision"] + 1
    again = opened(upgraded, tmp_path)
    assert (again.notice, again.digest(), again.log()) == (None, game.digest(), game.log())
    with pytest.raises(counterfire.BadInput, match="cannot be upgraded"):
        opened(json.loads(json.dumps(old).replace('"chart"', '"sketch"')), tmp_path)


def test_a_new_game_is_stamped_with_todays_revision(tmp_path, monkeypatch):
    title = catalogue.find_title("airstrike")
    monkeypatch.setattr(title, "upgrades", [replace(RENAMING, corrects=("O-1",))] * 2)
    assert saved(counterfire.new_game(SCENARIO), tmp_path)["rules_revision"] == 3
