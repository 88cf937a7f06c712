"""Setting up a position, and playing it through the public choices with dice that the test fixes."""

import copy
from functools import cache

import pytest

from counterfire.api import catalogue
from counterfire.engine import IllegalChoice, Match, flow
from counterfire.engine.view import preview, view
from counterfire.games.air_assault.field import PLACES
from counterfire.games.air_assault.rules import enemy
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import SEAT, Aircraft, Battalion, Mission, Pilot, Soldier
from counterfire.games.air_assault.title import TITLE
from counterfire.games.air_assault.values import BANDS, LEVELS
from tests.dice import FixedDice

FLAT = ("tile-1",) * 10


@cache
def rules(campaign="iraq-1991", situation="rapid-deployment"):
    content = catalogue.built_in("air-assault/campaign").content
    return TITLE.rules(content, {"campaign": campaign, "situation": situation})


def with_values(**added):
    content = copy.deepcopy(catalogue.built_in("air-assault/campaign").content)
    for collection, entries in added.items():
        content["values"][collection] |= {id_: {"name": id_, "source": "base"} | entries[id_] for id_ in entries}
    return TITLE.rules(content, {})


class Rigged(Match):
    """A number in `script` is a die's face, and a name is the next item drawn.

    Past the script's end, dice show 1 and draws give the most harmless item.
    """

    __slots__ = ("script",)
    HARMLESS = ("clear-skies", "quiet-day", "-", "light-no-effect", "heavy-attack-2", "no-effect")

    typed_by = ()

    def _roll_for(self, step):
        self.dice = self
        self.script.insert(0, step.roll(self.state).classes)
        faces = super()._roll_for(step)
        self.script.pop(0)
        return faces

    def face(self, number, sides):
        classes = self.script[0]
        is_draw = not {"1", "hit", "miss"} & set(classes)
        if len(self.script) > 1 and isinstance(self.script[1], int) and not is_draw:
            return self.script.pop(1)
        if len(self.script) > 1 and is_draw and self.script[1] in classes:
            return classes.index(self.script.pop(1)) + 1
        return next((classes.index(item) + 1 for item in self.HARMLESS if item in classes), 1)


class Table:
    def __init__(self, stage="morning", so=10, day=0, game=None, **options):
        self.rules = game or rules(**options)
        self.state = self.rules.set_up()
        self.state.stage, self.state.so, self.state.day = stage, so, day

    def battalion(self, id_="mechanized", band="front-line", half=False):
        self.state.put(Battalion(id_, BANDS.index(band), half))
        return self

    def aircraft(self, id_, pilot="", level="average", stress=0, xp=0, **fields):
        if pilot:
            self.state.put(Pilot(pilot, LEVELS.index(level), stress, xp))
        self.state.put(
            Aircraft(id_, self.state.values.aircraft[type_of(id_)], pilot=pilot if fields.get("task") else "", **fields)
        )
        return self

    def flying(self, id_, pilot, hex_, place="hover", **fields):
        where = {"hex": hex_, "place": PLACES.index(place), "status": "airborne", "task": self.state.mission.target}
        return self.aircraft(id_, pilot, **where, **fields)

    def enemy(self, unit, hex_, origin="card", **fields):
        self.state.put(enemy.place(self.state, unit, hex_, origin).but(**fields))
        return self

    def soldiers(self, *ids, **fields):
        for id_ in ids:
            self.state.put(Soldier(id_, self.state.values.weapons[type_of(id_)], **fields))
        return self

    def begin(self, *dice):
        self.match = Rigged(self.rules, self.state, FixedDice())
        self.match.script = list(dice)
        self.match.open_turns()
        return self._all_used()

    def play(self, *choices, dice=()):
        self.match.script = list(dice)
        for choice in choices:
            self.match.play(choice)
        return self._all_used()

    def _all_used(self):
        assert not self.match.script, f"the rules did not ask for {self.match.script}"
        return self

    def refuses(self, rule, *choices):
        """The last choice is refused by this rule."""
        twin = self.match.copy()
        for choice in choices[:-1]:
            twin.play(choice)
        with pytest.raises(IllegalChoice) as refused:
            twin.play(choices[-1])
        assert refused.value.rule == rule, refused.value
        return self

    def allows(self, *choices):
        return not preview(self.match, SEAT, choices).refusal

    def needs(self, *choices):
        """The rolls that the odds say are needed, after these choices."""
        return [int(odds.title.split()[-1][:-1]) for odds in preview(self.match, SEAT, choices).odds]

    def events(self, kind):
        return [event.facts for row in self.match.rows for event in row.events if event.kind == kind]

    def cited(self, kind):
        """The rule that each event of this kind names."""
        return [event.rule for row in self.match.rows for event in row.events if event.kind == kind]

    def prompt(self, *draft):
        return (preview(self.match, SEAT, draft) if draft else view(self.match, SEAT)).prompt

    def warning(self, label, *draft):
        scene = TITLE.scene(preview(self.match, SEAT, draft) if draft else view(self.match, SEAT))
        return next(button.offer.warning for button in scene.buttons if button.label.startswith(label))

    def stress(self, pilot):
        return self.state.pilots[pilot].stress

    @property
    def asking(self):
        return type(flow.decision(self.state)).__name__

    @property
    def standing(self):
        return [each.id for each in self.state.active]


def battle(target="mechanized", tiles=None, band="front-line", game=None, **mission):
    """A battlefield before a loiter turn. `tiles` maps hexes to the tiles that are not flat."""
    table = Table("loiter", day=1, game=game)
    if target in table.state.values.battalions:
        table.battalion(target, band)
    laid = tuple((tiles or {}).get(hex_, tile) for hex_, tile in enumerate(FLAT, 1))
    table.state.mission = Mission(target, band, tiles=laid, **mission)
    return table


def arming(*fleet, target="mechanized", band="front-line", so=10, **fields):
    table = Table("arming", so, day=1)
    if target in table.state.values.battalions:
        table.battalion(target, band)
    for id_, pilot in fleet:
        table.aircraft(id_, pilot, task=target, **fields)
    return table
