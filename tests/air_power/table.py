"""A position laid out for a test, played through the public choices with fixed dice."""

import pytest

from counterfire import IllegalChoice
from counterfire.api.scenario import settle_options
from counterfire.engine import Match, Secret
from counterfire.engine.view import preview, view
from counterfire.games.air_power.state import Blind, Unit
from counterfire.games.air_power.title import TITLE
from counterfire.games.air_power.values import standard_values
from counterfire.space.plane import read_point, write_point
from tests.dice import FixedDice

COMMAND = "55544 33322"
"""The US has chains of three 5s and two 4s, and goes first."""
FAR = {"foe": "panther 46,2"}
OBJECTIVE = {"id": "goal", "terrain": "field", "box": [44, 44, 6, 6]}


def area(terrain, x, y, wide=6, deep=6):
    return {"id": terrain, "terrain": terrain, "box": [x, y, wide, deep]}


class Table:
    """A 48" square. `us` (south) and `german` (north) name their pieces, as in {"tank": "m4-75 10,30 hidden"}.

    A Blind is "blind 10,4 panther+stug". Opportunity fire is held, unless `watching` says otherwise. Pulses are
    ended by hand.
    """

    def __init__(
        self, us, german, dice=COMMAND, features=(), watching="hold", turn=1, scenario=None, sides=None, **options
    ):
        side = {"command_dice": 5, "morale": 9, "aircraft": "p-47", "reserves": [{"type": "truck"}]} | (sides or {})
        both = [
            side | {"id": "us", "name": "US", "edge": "south"},
            side | {"id": "german", "name": "German", "edge": "north"},
        ]
        file = {
            "game": "air-power",
            "title": "Test",
            "table": "test",
            "turns": 8,
            "sides": both,
            "objective": {"area": "goal"},
        }
        content = {
            "scenario": file | (scenario or {}),
            "table": {"name": "Test", "width": 48, "depth": 48, "features": [OBJECTIVE, *features]},
            "values": standard_values().as_json(),
        }
        self.rules = TITLE.rules(content, settle_options(TITLE, content, options))
        battle = self.rules.set_up()
        battle.turn, battle.reserves = turn, {}
        for seat, pieces in (("us", us), ("german", german)):
            for name, text in pieces.items():
                _place(battle, seat, name, *text.split())
            matters = ("units", "hidden")
            holds = Secret((seat,), matters * (watching == "hold"))
            battle.armies[seat] = battle.armies[seat].but(
                holds=holds, asks=("flak", *matters * (watching == "ask")), lingers=True
            )
        self.dice = FixedDice()
        self.match = Match(self.rules, battle, self.dice)
        self._rolling(dice, self.match.open_turns)

    def _rolling(self, dice, act):
        self.dice.faces = [int(face) for face in dice.replace(" ", "")]
        act()
        assert not self.dice.faces, "the rules rolled fewer dice than the test expected"
        return self

    def play(self, choices, dice=""):
        return self._rolling(dice, lambda: [self.match.play(choice) for choice in choices.split("; ")])

    def refused(self, choice, rule):
        with pytest.raises(IllegalChoice) as refusal:
            self.match.play(choice)
        assert refusal.value.rule == rule
        return self

    def allows(self, choices):
        return not self.preview(choices).refusal

    def preview(self, choices):
        return preview(self.match, self.asked, choices.split("; "))

    def pools(self, choices):
        """The dice of the attack that these choices would aim."""
        return self.preview(choices).odds[0].title

    def events(self, seat=None):
        return [event for row in self.match.rows for event in row.events if event.shown_to(seat)]

    def facts(self, kind):
        return [event.facts for event in self.events() if event.kind == kind]

    def cited(self, kind):
        """The rule that each event of this kind names."""
        return [event.rule for event in self.events() if event.kind == kind]

    def seen(self, choices=""):
        return self.preview(choices) if choices else view(self.match, self.asked)

    def why_not(self, choices):
        """The id of the rule that refuses, or None."""
        refusal = self.preview(choices).refusal
        return refusal and refusal.rule

    def offered(self, verb, choices=""):
        """What follows this verb in each choice that is on offer."""
        return [each.partition(" ")[2] for each in self.seen(choices).choices if each.startswith(f"{verb} ")]

    def at(self, name):
        return write_point(self.battle.piece(name).at)

    def __getitem__(self, name):
        return self.battle.piece(name)

    @property
    def battle(self):
        return self.match.state

    @property
    def asked(self):
        return self.match.waiting[0]

    @property
    def us(self):
        return self.battle.armies["us"]

    @property
    def german(self):
        return self.battle.armies["german"]


def _place(battle, side, name, kind, place, *marks):
    def enlist(name, kind):
        unit = Unit(name, side, name, battle.values.units[kind], ("veteran" in marks) - ("raw" in marks))
        battle.roster[name] = unit
        return unit.but(facing=battle.setting.forward(side))

    if kind == "blind":
        units = tuple(enlist(each, each) for mark in marks for each in mark.split("+"))
        battle.put(Blind(name, side, name, read_point(place), Secret((side,), units)))
    elif place == "reserve":
        battle.reserves[name] = enlist(name, kind)
    else:
        disruption = sum(int(mark) for mark in marks if mark.isdigit())
        unit = enlist(name, kind).but(at=read_point(place), suppressed="suppressed" in marks, disruption=disruption)
        if "hidden" in marks:
            battle.hide(side, (*battle.in_hiding(side), unit))
        else:
            battle.put(unit)


def pulse(us="m4-75 10,30", german=FAR, **settings):
    """The US holds three 5s. A lone unit of either side may be given by its text, and is `a` or `foe`."""
    us, german = ({name: side} if isinstance(side, str) else side for name, side in (("a", us), ("foe", german)))
    return Table(us, german, **settings).play("chain 5")


def moving(us="m4-75 10,30", german=FAR, order="move 1", **settings):
    """An M4 has 6" + 4"."""
    return pulse(us, german, **settings).play(f"order a; {order}", "4")
