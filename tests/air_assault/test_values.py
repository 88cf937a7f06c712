import pytest

import counterfire


def test_a_drone_is_no_more_evasive_than_a_pilot_could_be(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('game = "air-assault"\nvalues.figures.drone_evasive.value = 31\n', encoding="utf-8")
    with pytest.raises(counterfire.BadInput, match=r"drone_evasive.*at most 30"):
        counterfire.new_game("air-assault/strike", overrides=path)
