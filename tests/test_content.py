"""Users' own scenarios and overrides, on the command line."""

import tomllib

import jsonschema
import pytest

import counterfire
from counterfire.api import catalogue
from counterfire.files import value_forms
from counterfire.files.value_forms import Form

FIRST_STRIKE = catalogue.files()["airstrike/first-strike"].read_text(encoding="utf-8")
BUILT_IN = [
    pytest.param(title, kind, paths, id=f"{title.id}/{kind}")
    for title in catalogue.titles().values()
    for kind, paths in title.built_in_files().items()
]
every_title = pytest.mark.parametrize("title", catalogue.titles().values(), ids=lambda title: title.id)


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def overrides(text):
    return f'game = "airstrike"\n{text}'


def validator(run, game, kind):
    """Checking the schema itself is slow, so it is done once for all the files of a kind."""
    schema = run(f"schema {game} {kind}").json
    dialect = jsonschema.validators.validator_for(schema)
    dialect.check_schema(schema)
    return dialect(schema)


@pytest.mark.parametrize(("title", "kind", "paths"), BUILT_IN)
def test_built_in_files_are_in_the_published_format(run, title, kind, paths):
    published = validator(run, title.id, kind)
    for path in paths:
        assert run("check --json", path).json == {"game": title.id, "kind": kind}, path
        assert not list(published.iter_errors(tomllib.loads(path.read_text(encoding="utf-8")))), path


def test_the_schema_for_overrides_takes_a_few_figures_and_refuses_wrong_ones(run):
    published = validator(run, "airstrike", "overrides")
    published.validate({"game": "airstrike", "values": {"units": {"gev": {"defence": 3}}}})
    barred = {"terrain": {"forest": {"cost": {"without": ["gev"]}}}}
    published.validate({"game": "airstrike", "values": barred})
    with pytest.raises(jsonschema.ValidationError):
        published.validate({"game": "airstrike", "values": {"units": {"gev": {"defense": 3}}}})


def test_check_reports_every_problem_at_once(run, write):
    slips = {
        '"heavy-tank", at = "0911"': '"heavy-tnak", at = "0911"',
        "turns = 6": "turns = 600",
        "minutes = 20": "minuets = 20",
        'stance = "defend"': 'stance = "defence"',
        'at = "0504"': 'at = "504"',
        'at = "1104"': 'at = "1302"',
    }
    text = FIRST_STRIKE
    for right, wrong in slips.items():
        text = text.replace(right, wrong)
    ran = run("check", write(text))
    lines = ran.err.splitlines()
    assert ran.status == 1
    assert len(lines) == len(slips)
    assert all("mine.toml: " in line for line in lines)
    for expected in (
        "sides[1].units[6]: unknown unit 'heavy-tnak'; did you mean 'heavy-tank'?",
        "turns: should be less than or equal to 99",
        "minuets: is not a known setting; did you mean 'minutes'?",
        "did you mean 'defend'?",
        "sides[2].units[8].at: should be four digits",
        "sides[2].units[7]: Only infantry can enter a mountain",
    ):
        assert expected in ran.err


def test_an_override_changes_play_and_travels_in_the_record(write, tmp_path):
    faster = write(overrides("[values.units.heavy-tank]\nmove = [5]\n"))
    order = ["move heavy-tank-6", "to 0413"]
    assert counterfire.new_game("airstrike/first-strike").preview("blue", order)["refusal"]
    counterfire.new_game("airstrike/first-strike", overrides=faster).save(tmp_path / "game.json")
    faster.unlink()
    assert not counterfire.load(tmp_path / "game.json").preview("blue", order)["refusal"]


def test_a_scenario_may_bring_a_unit_of_its_own(run, write):
    text = FIRST_STRIKE.replace('"gev", at = "1511"', '"racer", at = "1511"')
    path = write(text + '\n[values.units.racer]\nlike = "gev"\nname = "Racer"\ndefence = 1\n')
    assert "Racer 8" in run("play --seed 1 --bot red=random", path).out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[values.units.heavy-tnak]\ndefence = 4",
            "heavy-tnak: unknown entry 'heavy-tnak'; did you mean 'heavy-tank'?",
        ),
        (
            "[values.units.gev]\ndefense = 4",
            "values.units.gev.defense: is not a known setting; did you mean 'defence'?",
        ),
        ("[values.units.gev]\ndefence = -1", "values.units.gev.defence: should be greater than or equal to 0"),
        ('[values.units.new]\nlike = "gve"', "values.units.new.like: unknown entry 'gve'"),
        ('[values.units.gev]\nwithout = ["cdoe"]', "values.units.gev.without: unknown figure 'cdoe'"),
        ('[values.units]\nwithout = ["gev"]', "only a figure can be taken away"),
        ("[units.gev]\ndefence = 4", "units: is not a known setting"),
        ("values = 3", "values: should be a valid dictionary"),
    ],
)
def test_a_fault_in_an_override_is_named(run, write, text, message):
    ran = run("check", write(overrides(text)))
    assert ran.status == 1
    assert message in ran.err


@every_title
def test_the_form_shows_every_entry_and_sending_it_back_changes_nothing(title):
    schema = type(title.values()).model_json_schema()
    for entries in value_forms.entries(title.values().model_dump(mode="json")).values():
        for entry in entries:
            form = Form(schema, entry.path)
            filled = {field.name: field.text for field in form.fields(entry.value)}
            assert any(filled.values()) or not entry.value
            assert form.read(entry.value, filled) == entry.value
            assert value_forms.changes(entry.value, entry.value) is None
    assert not list(title.values().slips(title.values()))


def test_a_form_adds_and_removes_rows_of_a_list():
    effect = {"type": "object", "properties": {"kind": {"enum": ["heal", "harm"]}, "amount": {"type": "integer"}}}
    form = Form({"properties": {"card": {"properties": {"effects": {"type": "array", "items": effect}}}}}, ("card",))
    card = {"effects": [{"kind": "heal", "amount": 1}]}
    assert form.group(card).groups[0].groups[1].fields[0].menu == {"heal": "Heal", "harm": "Harm"}
    filled = {"remove.value.effects.1": "on", "value.effects.2.kind": "harm", "value.effects.2.amount": "3"}
    assert form.read(card, filled) == {"effects": [{"kind": "harm", "amount": 3}]}


def test_odds_follow_an_override(run, write):
    ask = "odds airstrike --attacker heavy-tank --target gev --json"
    thick = write(overrides("values.units.gev.defence = 4"))
    # An attack of 4 is 2-1 against a defence of 2, and 1-1 against 4.
    assert [ran.json["chances"]["destroyed"] for ran in (run(ask), run(f"{ask} --overrides", thick))] == ["1/2", "1/3"]
    assert "are for airstrike" in run("odds air-power --attack-dice 4 --blind --overrides", thick).err


def test_a_hex_without_quotation_marks_is_pointed_out(run, write):
    assert "put 0204 in quotation marks" in run("check", write('units = [{ type = "gev", at = 0204 }]')).err
