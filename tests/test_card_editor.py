"""The card editor, below its pages."""

import pytest

from counterfire.api import catalogue
from counterfire.api.card_box import CardBox
from counterfire.api.user_content import UserContent
from counterfire.engine import BadInput
from counterfire.files.overrides import overridden


@pytest.fixture
def own(tmp_path):
    return UserContent(tmp_path)


def edited(box, path, filled, new_id=""):
    return overridden(box.title.values(), box.edited(box.entry(path), filled, new_id))


@pytest.mark.parametrize("game", catalogue.titles())
def test_every_picture_is_in_the_games_art_and_every_menu_holds_what_its_field_does(own, game):
    box = CardBox(game, own)
    art, pictured = box.title.art(), 0
    for table, entries in box.sections.items():
        for entry in entries:
            for card in box.card_set.cards(table, entry.path[-1]).values():
                pictured += bool(card.symbol)
                assert not card.symbol or f'id="{card.symbol}"' in art, entry.path
        for field in box.form(entries[-1]).fields(entries[-1].value):
            assert not (field.menu and field.text) or set(field.text.split(", ")) <= set(field.menu), field.name
    assert pictured


def test_a_pilots_figures_are_changed_on_his_own_card(own):
    box, strike = CardBox("air-assault", own), {"borrowed.levels.ace.strike": "9"}
    pilots = box.title.values().pilots
    borrower, lender = next((id_, card.profile) for id_, card in pilots.items() if card.profile != id_)

    def strikes(values, *ids):
        return [values.profiles[values.pilots[id_].profile].levels["ace"].strike for id_ in ids]

    (usual,) = strikes(box.title.values(), lender)
    assert strikes(edited(box, f"pilots/{borrower}", strike), borrower, lender) == [9, usual]
    assert strikes(edited(box, f"pilots/{lender}", strike), lender) == [9]
    copied = strike | {"value.name": "Ibex"}
    assert strikes(edited(box, f"pilots/{lender}", copied, "ibex"), "ibex", lender) == [9, usual]
    box.store(box.edited(box.entry(f"pilots/{lender}"), copied, "ibex"))
    box = CardBox("air-assault", own)
    assert box.card_set.cards("pilots", "ibex")["ace"].facts[0].value == "+9"
    assert box.reset(box.entry("pilots/ibex")) == {}


def test_parts_of_a_card_are_added_and_deleted(own):
    box = CardBox("airstrike", own)
    rocket = {"key.value.weapons": "Rocket pod", "value.weapons.+.attack": "5", "value.weapons.+.range": "1"}
    unticked = {"value.weapons.+.anti_aircraft": "no"}
    assert box.edited(box.entry("units/gev"), unticked) == {}
    weapons = edited(box, "units/gev", rocket | unticked | {"remove.value.weapons.gun": "on"}).units["gev"].weapons
    assert {name: weapon.attack for name, weapon in weapons.items()} == {"rocket-pod": 5}
    assert edited(box, "units/gev", {"value.engineers": "no, yes"}).units["gev"].engineers
    with pytest.raises(BadInput, match="is needed"):
        edited(box, "units/gev", rocket | {"key.value.weapons": ""})
