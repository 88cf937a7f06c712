"""A position laid out for a test, played through the public choices with fixed dice."""

import re
from fractions import Fraction

import pytest

from counterfire import IllegalChoice
from counterfire.api.scenario import settle_options
from counterfire.engine import Match
from counterfire.engine.view import lines, preview, view
from counterfire.games.airstrike.rules.carrying import put_aboard
from counterfire.games.airstrike.rules.placing import new_unit
from counterfire.games.airstrike.title import TITLE
from counterfire.games.airstrike.values import standard_values
from counterfire.space.hexes import DIRECTIONS
from tests.dice import FixedDice

SIZE = 24


def content(terrain=None, turns=9, scenario_keys=None, blue_keys=None, figures=None, **map_parts):
    """An empty plain. A truck in each corner keeps both sides on the map, and both movement phases asked."""
    letters = {name: kind.letter for name, kind in standard_values().terrain.items()}
    painted = {int(hex_): letters[name] for name, hexes in (terrain or {}).items() for hex_ in hexes.split()}
    rows = [
        " ".join(painted.get(100 * column + row, ".") for column in range(1, SIZE + 1)) for row in range(1, SIZE + 1)
    ]
    scenario = {
        "game": "airstrike",
        "title": "Test",
        "map": "tarn-valley",
        "turns": turns,
        "sides": [
            {"id": "blue", "name": "Blue", "edge": "south", "units": [{"type": "truck", "at": "2424"}]},
            {"id": "red", "name": "Red", "edge": "north", "units": [{"type": "truck", "at": "2401"}]},
        ],
        "victory": [
            {"lead": 1, "winner": "blue", "name": "Blue wins"},
            {"lead": 0, "name": "Draw"},
            {"winner": "red", "name": "Red wins"},
        ],
    }
    scenario |= scenario_keys or {}
    scenario["sides"][0] |= blue_keys or {}
    plain = {"name": "Plain", "terrain": "\n".join(rows), **map_parts}
    values = standard_values().as_json()
    for name, value in (figures or {}).items():
        values["figures"][name]["value"] = value
    return {"scenario": scenario, "map": plain, "values": values}


class Table:
    """`blue` and `red` give each unit a name and a place, as in {"tank": "heavy-tank 0505"}.

    After the hex may come a facing, `x3` for squads, `landed`, `disabled`, a figure such as `treads=41`, or
    `on:NAME` for a passenger. A unit with no hex waits to enter.
    """

    def __init__(self, blue, red=None, options=None, trucks=True, opening_dice=(), **map_parts):
        data = content(**map_parts)
        self.rules = TITLE.rules(data, settle_options(TITLE, data, options or {}))
        battle = self.rules.set_up()
        for truck in () if trucks else list(battle.units.values()):
            battle.remove(truck)
        self.ids = {}
        for side, units in (("blue", blue), ("red", red or {})):
            for name, text in units.items():
                battle.add(unit := _unit(battle, side, *text.split()))
                self.ids[name] = unit.id
                for carrier in re.findall(r"on:(\w+)", text):
                    put_aboard(battle, unit, battle.units[self.ids[carrier]])
        self.dice = FixedDice()
        self.dice.faces = list(opening_dice)
        self.match = Match(self.rules, battle, self.dice)
        self.match.open_turns()

    @property
    def battle(self):
        return self.match.state

    def __getitem__(self, name):
        return self.battle.units[self.ids[name]]

    def __contains__(self, name):
        return self.ids[name] in self.battle.units

    def spelled(self, choice):
        verb, space, rest = choice.partition(" ")
        return verb + space + re.sub(r"(?<![/\w-])[a-z]+(?![\w-])", lambda word: self.ids.get(word[0], word[0]), rest)

    def play(self, *choices, dice=()):
        self.dice.faces = list(dice)
        for choice in choices:
            self.match.play(self.spelled(choice))
        assert not self.dice.faces, "the test expected more dice to be rolled"
        return self

    def preview(self, *choices):
        return preview(self.match, self.match.waiting[0], [self.spelled(choice) for choice in choices])

    def allows(self, *choices):
        return not self.preview(*choices).refusal

    def refusal(self, *choices):
        """The id of the rule that refuses the last of these choices."""
        *before, last = choices
        trial = self.match.copy()
        for choice in before:
            trial.play(self.spelled(choice))
        with pytest.raises(IllegalChoice) as refused:
            trial.play(self.spelled(last))
        return refused.value.rule

    def reach(self, name, *then):
        seen = self.preview(f"move {name}", *then)
        assert not seen.refusal, seen.refusal
        return {choice.removeprefix("to ") for choice in seen.choices if choice.startswith("to ")}

    def odds(self, *choices):
        """The column of each attack that these choices would make, the main one first."""
        seen = self.preview(*choices)
        assert not seen.refusal, seen.refusal
        return [odds.title.rpartition(": ")[2] for odds in seen.odds]

    def chances(self, *choices):
        return {
            fate: chance for fate, chance in self.preview(*choices).odds[0].chances.items() if chance != Fraction(0)
        }

    def events(self, kind):
        return [event for row in self.match.rows for event in row.events if event.kind == kind]

    def told(self, kind, fact):
        """This fact from each event of this kind so far."""
        return [event.facts[fact] for event in self.events(kind)]

    def cited(self, kind):
        return [event.rule for event in self.events(kind)]

    def seen(self, *choices):
        return self.preview(*choices) if choices else view(self.match, self.match.waiting[0])

    def offered(self, *choices):
        """The choices after these, with the test's names for its units."""
        names = {id_: name for name, id_ in self.ids.items()}
        return [" ".join(names.get(word, word) for word in each.split()) for each in self.seen(*choices).choices]

    def changed(self, name, **changes):
        self.battle.update(self[name], **changes)
        return self

    def strengths(self, kind):
        """Attack and defence of each attack of this kind so far."""
        return [(event.facts["strength"], event.facts["target"]["value"]) for event in self.events(kind)]

    def columns(self, kind):
        """The column of each attack of this kind so far, by the name of its target."""
        names, found = {id_: name for name, id_ in self.ids.items()}, {}
        for event in self.events(kind):
            unit, slash, part = event.facts["target"]["of"].partition("/")
            found.setdefault(names[unit] + slash + part, []).append(event.facts["column"])
        return found

    def rolling(self, face, *choices):
        """Play with every die falling alike."""
        self.dice.faces = [face] * 500
        for choice in choices:
            self.match.play(self.spelled(choice))
        self.dice.faces = []
        return self

    def log(self):
        return lines(self.rules, [event for row in self.match.rows for event in row.events], None)

    def skip_to(self, side, phase="movement", dice=()):
        """Do as little as can be until that side next begins that phase."""
        self.dice.faces = list(dice)
        began = (self.battle.player_turn, self.battle.phase)
        while (self.battle.side, self.battle.phase) != (side, phase) or (self.battle.player_turn, phase) == began:
            choices = self.match.choices()
            self.match.play(next((idle for idle in ("end", "stop", "ahead") if idle in choices), choices[0]))
        assert not self.dice.faces, "the test expected more dice to be rolled"
        return self


def _unit(battle, side, type_id, hex_="0", *notes):
    unit = new_unit(battle, type_id, side).but(hex=int(hex_))
    if not unit.hex:
        return unit.but(edge="south" if side == "blue" else "north", due=1)
    for note in notes:
        if note in DIRECTIONS:
            unit = unit.but(facing=DIRECTIONS.index(note))
        elif note.startswith("x"):
            unit = unit.but(squads=int(note[1:]))
        elif "=" in note:
            field, _, value = note.partition("=")
            unit = unit.but(**{field: int(value) if value.isdigit() else tuple(value.split(","))})
        elif not note.startswith("on:"):
            unit = unit.but(**{"landed": {"landed": True}, "disabled": {"recovers": 99}}[note])
    return unit


def duel(firer, target, **setting):
    """Blue's `gun` and Red's `foe` in the fire phase. A copter of Blue's, far off, keeps that phase asked."""
    table = Table({"gun": firer, "spotter": "light-copter 2402"}, {"foe": target}, **setting)
    return table.skip_to("blue", "fire")


def shot(firer, target, **setting):
    """The column when everything that the firer has bears on the target."""
    table = duel(firer, target, **setting)
    return table.odds("target foe") or table.odds("target foe", "with gun")


def fly(name, speed, *steps):
    return (f"move {name}", f"speed {speed}", *" ".join(steps).split())
