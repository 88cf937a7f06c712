"""A position set up by hand, and played through the public choices with fixed dice."""

from dataclasses import dataclass, replace

import pytest

from counterfire.api import catalogue
from counterfire.engine import Decision, IllegalChoice, Match, flow
from counterfire.engine.view import preview, view
from counterfire.files.disk import read_toml
from counterfire.gamebase.rules import DeclaredRules
from counterfire.games.tank_aces import set_up
from counterfire.games.tank_aces.forces import make_unit, numbered
from counterfire.games.tank_aces.log_text import describe
from counterfire.games.tank_aces.rules.rolls import hold
from counterfire.games.tank_aces.rules.turn import BeginStep, begin_turn
from counterfire.games.tank_aces.state import Marker
from counterfire.games.tank_aces.title import TITLE
from counterfire.games.tank_aces.values import standard_values
from counterfire.games.tank_aces.vehicles import TeamType
from counterfire.space.plane import read_point
from tests.dice import FixedDice

STEPS = ("movement", "shooting", "assault")
GERMAN = ("panzer", "panther", "stug", "tiger", "rifle-mg")


@dataclass(frozen=True)
class Pause(Decision):
    """Keeps the next turn, and its dice, from beginning."""

    def seats(self, state):
        return ("allies",)

    def prompt(self, state, seat):
        return "Go on?"

    def choices(self, state, seat):
        return ["next", "next "]

    def refusal(self, state, seat, choice):
        return None

    def apply(self, state, seat, choice):
        pass


def rules_for(name="scrapyard-500", terrain=(), abilities=(), theirs=(), values=None, platoons=None, **options):
    content = catalogue.built_in(f"tank-aces/{name}").content
    scenario = content["scenario"]
    players = [
        player | {"abilities": list(own)} for player, own in zip(scenario["players"], (abilities, theirs), strict=False)
    ]
    scenario = scenario | {"players": players + scenario["players"][2:], "tables": ["test"]}
    scenario["mission"] = options.pop("mission", scenario["mission"])
    tables = {"test": {"name": "Test", "features": list(terrain)}}
    content = content | {"scenario": scenario, "tables": tables, "values": values or standard_values()}
    if platoons:
        first = scenario["players"][0]["forces"][0]
        content["forces"] = content["forces"] | {first: content["forces"][first] | {"platoons": platoons}}
    return TITLE.rules(content, {"players": 2, "turn_limit": 12} | options)


class Dice(FixedDice):
    """With `lenient` set, dice that the test does not care about fall as 1."""

    lenient = False

    def face(self, number, sides):
        return 1 if self.lenient and not self.faces and number not in self._rolled else super().face(number, sides)


class Game:
    def __init__(self, rules, state):
        self.dice = Dice()
        self.match = Match(rules, state, self.dice)

    @classmethod
    def start(cls, name, dice=(), **settings):
        rules = rules_for(name, **settings)
        game = cls(rules, rules.set_up())
        game.dice.faces += dice
        game.match.open_turns()
        return game

    @property
    def battle(self):
        return self.match.state

    def __getitem__(self, team):
        return self.battle.teams[team]

    @property
    def choices(self):
        return self.match.choices()

    @property
    def question(self):
        return flow.decision(self.battle)

    def play(self, orders, *dice):
        """Choices are separated by semicolons. Every die must be used."""
        self.dice.faces += dice
        for choice in orders.split("; "):
            self.match.play(choice)
        assert not self.dice.faces, "a die was not rolled"
        return self

    def first(self, count=1):
        for _ in range(count):
            self.play(self.choices[0])
        return self

    def next_turn(self, *dice):
        while not isinstance(self.question, Pause) and "end" in self.choices and self.battle.steps[:1] == [Pause()]:
            self.play("end")
        self.play("next", *dice)
        if not self.battle.result:
            self.battle.steps.insert(0, Pause())
        return self

    def look(self, orders):
        return preview(self.match, self.match.waiting[0], orders.split("; "))

    def why_not(self, orders):
        """The id of the rule that refuses, or None."""
        refusal = self.look(orders).refusal
        return refusal and refusal.rule

    def refuses(self, choice):
        with pytest.raises(IllegalChoice):
            self.match.play(choice)

    def shot(self, orders="fire a1; at b1"):
        """The first gun's dice and the score that they need."""
        seen = self.look(orders)
        assert not seen.refusal
        check = flow.decision(seen.state).guns(seen.state)[0].to_hit
        return check.dice, check.needed

    def odds(self, orders="fire a1; at b1"):
        return self.look(orders).odds[0].chances

    def events(self, kind):
        return [event.facts for row in self.match.rows for event in row.events if event.kind == kind]

    def cited(self, kind, **facts):
        """The rule that each event of this kind names, of those that have these facts."""
        events = (event for row in self.match.rows for event in row.events if event.kind == kind)
        return [event.rule for event in events if facts.items() <= event.facts.items()]

    def prompt(self, orders=""):
        return (self.look(orders) if orders else view(self.match, self.match.waiting[0])).prompt

    def option(self, choice):
        return self.question.options(self.battle)[choice]

    def notes(self, orders="fire a1; at b1"):
        """What the odds of an order say for themselves, by the rule that each note cites."""
        return {note.rule: note.text for note in self.look(orders).odds[0].notes}

    def leniently(self, orders, *dice):
        """Dice past these fall as 1."""
        self.dice.lenient = True
        return self.play(orders, *dice)

    def fate(self, team):
        team = self[team]
        return (
            "destroyed" if team.where == "destroyed" else " ".join(sorted(team.marks & {"bailed", "bogged"})) or "fine"
        )


def table(ours, enemy="panzer-iv-h 24,10 180", step="shooting", name="scrapyard-500", dice=(), played=3, **more):
    """Teams are given as "type x,y facing mark...", separated by semicolons, and are a1, a2... and b1, b2...

    The teams of a side that are of one kind are a Combat platoon. Its first is the commander, unless it is the ace.
    """
    markers, edges, works = more.pop("markers", ()), more.pop("edges", {}), more.pop("works", ())
    setting, units, places = rules_for(name, **more).set_up().setting, {}, {}
    for letter, (seat, player), specs in zip("ab", setting.players.items(), (ours, enemy), strict=True):
        for number, spec in enumerate(specs.split("; "), 1):
            kind_id, at, facing, *marks = spec.split()
            kind, team = (setting.values.vehicles | setting.values.troops)[kind_id], f"{letter}{number}"
            nation = "german" if kind_id.startswith(GERMAN) else "us"
            rating = next(
                (mark for mark in marks if mark.startswith(("confident", "reluctant", "fearless"))), kind.rating
            )
            role = next((mark for mark in marks if mark in ("hq", "weapons", "support")), "combat")
            platoon = f"{seat} {kind.kind} {role}"
            units[team] = make_unit(team, kind, setting.values, player, nation, platoon, role, rating, "ace" in marks)
            places[team] = at, int(facing), marks
    parties = [unit for unit in setting.units.values() if unit.role == "ambush"]
    units |= {f"x{number}": replace(unit, id=f"x{number}") for number, unit in enumerate(parties, 1)}
    rules = DeclaredRules(set_up.opening(replace(setting, units=numbered(units.values()))), begin_turn, describe)
    battle = rules.set_up()
    for team, (at, facing, marks) in places.items():
        placed = battle.teams[team].standing(read_point(at), facing) if "," in at else battle.teams[team].but(where=at)
        battle.put(placed.marked(*marks))
    east = setting.ground.box[2]
    battle.areas = {"allies": ((0, 2400, east, 4800),), "axis": ((0, 0, east, 2400),)}
    battle.markers = tuple(Marker(kind, read_point(at), owner) for kind, at, owner in markers)
    battle.played, battle.works = played, works
    for seat, held in edges.items():
        hold(battle, seat, held)
    game = Game(rules, battle)
    game.dice.faces += dice
    if step == "starting":
        battle.played -= 1
        game.match.add_snapshot()
        battle.steps[:0] = [] if battle.result else [Pause()]
    else:
        battle.push(*map(BeginStep, STEPS[STEPS.index(step) :]), Pause())
        game.match._add_row("", "", None)
    assert not game.dice.faces, "a die was not rolled"
    return game


def built_in_terrain(name):
    return read_toml(TITLE.folder / "data" / "tables" / f"{name}.toml")["features"]


def with_types(**kinds):
    """The standard values, and vehicles made up for a test."""
    values = standard_values()
    made = {name: TeamType(name=name, **figures) for name, figures in kinds.items()}
    return values.model_copy(update={"vehicles": values.vehicles | made})


def box(terrain, *figures):
    return {"terrain": terrain, "box": figures}


def line(terrain, *points):
    return {"terrain": terrain, "line": points}
