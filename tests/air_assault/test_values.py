import pytest

import counterfire
from counterfire.api import catalogue
from counterfire.games.air_assault.title import TITLE


def test_a_drone_is_no_more_evasive_than_a_pilot_could_be(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('game = "air-assault"\nvalues.figures.drone_evasive.value = 31\n', encoding="utf-8")
    with pytest.raises(counterfire.BadInput, match=r"drone_evasive.*at most 30"):
        counterfire.new_game("air-assault/strike", overrides=path)


@pytest.mark.parametrize("name", ["allied-vip", "strike", "campaign"])
def test_each_value_of_each_option_sets_up_another_game(name):
    content = catalogue.built_in(f"air-assault/{name}").content
    options = TITLE.options(content)
    assert options
    for option in options:
        openings = [TITLE.rules(content, {option.key: value}).set_up() for value in option.values]
        games = {(s.setting.campaign.tiles, s.setting.boxed, s.so, *s.battalions, s.assault) for s in openings}
        assert len(games) == len(option.values) > 1
