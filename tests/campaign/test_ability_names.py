from itertools import pairwise

import pytest

from counterfire import BadInput
from counterfire.games.tank_aces.abilities import abilities, chains, find_ability


def test_nine_chains_of_four_each_need_the_one_before():
    assert [[ability.level for ability in chain] for chain in chains()] == [[1, 2, 3, 4]] * 9
    assert all(chain[0].needs is None for chain in chains())
    assert all(later.needs == earlier.id for chain in chains() for earlier, later in pairwise(chain))
    assert all(find_ability(key).id == key for key in abilities())


def test_names_are_matched_whatever_their_case_or_punctuation():
    assert find_ability("did you expect this").id == "did-you-expect-this"
    assert find_ability("Birth of a Legend").id == "birth-of-the-legend"
    assert find_ability("BUSHWHACKED").id == "bushwacked"
    with pytest.raises(BadInput, match="did you mean 'easy-math'"):
        find_ability("easy-maths")
