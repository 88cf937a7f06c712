"""What the editor offers for a Tank Aces scenario, and what each tool does."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from counterfire.engine import BadInput
from counterfire.files.disk import parse_toml
from counterfire.files.schema import Problem, validate
from counterfire.files.toml_editing import rewritten
from counterfire.gamebase.designing.vocabulary import Field, Page, Stroke, Thing
from counterfire.gamebase.designing.work import GROUND, SCENARIO, look_up
from counterfire.gamebase.open_table.designing import sketching
from counterfire.gamebase.open_table.designing.figure import Figure
from counterfire.games.tank_aces.abilities import abilities
from counterfire.games.tank_aces.designer import pages, things, tools
from counterfire.games.tank_aces.designer.table import PLACES, TankAcesTable
from counterfire.games.tank_aces.designer.things import MISSION, OBJECTIVES, ZONES
from counterfire.games.tank_aces.plan import ROLES, STANDARD, TABLE_DEPTH, Plan, Role, plan_of, standard_data
from counterfire.games.tank_aces.scenario import (
    FINALE,
    GENERATED,
    ForceFile,
)
from counterfire.games.tank_aces.setting import SIDES, side_in
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import DATA

_PLAYERS, _LENGTH = "scenario.players", f"{MISSION}.table_length"
_NEW_SCENARIO = DATA / "new-scenario.toml"
_CLICKED_ZONE = (16, 8)


class TankAcesDesigner(TankAcesTable):
    # The Mission tab shows those of the scenario's keys that its mission has a use for.
    hidden = frozenset(
        {"players.*.id", MISSION, "scenario.campaign_turn", "scenario.attacker", "scenario.spare_squares"}
    )

    @classmethod
    def new(cls, start: str, seed: int, values: Values) -> dict[str, str]:
        table = cls.made_table(start, seed, (72, TABLE_DEPTH))
        text = _NEW_SCENARIO.read_text(encoding="utf-8")
        before, after = (parse_toml(text.encode()) for _ in range(2))
        # On the village's track, the objective is in no river or wood.
        for village in table.get("places", ()):
            after["mission"]["objectives"][0]["at"][0] = village["at"][0]
        return {SCENARIO: rewritten(text, before, after), GROUND: cls.table_text(table)}

    @property
    def _is_own(self) -> bool:
        return isinstance(self._scenario.mission, Plan)

    def seats(self) -> list[str]:
        return [player.id for player in self._scenario.players]

    def _player_in(self, role: Role) -> int:
        """If the sides roll for it, the first player's stands for the attacker."""
        plan, sides = plan_of(self._scenario.mission), [str(player.side) for player in self._scenario.players]
        attacking = sides[0] if not plan or plan.attacking_side == "roll" else plan.attacking_side
        side = side_in(role, attacking)
        return sides.index(side) if side in sides else 1

    @property
    def _colours(self) -> dict[Role, str]:
        return {role: f"seat-{self._player_in(role)}" for role in ROLES}

    def figure(self, path: str) -> Figure:
        """A zone keeps to whole inches, so that it lies flush with an edge."""
        figure = super().figure(path)
        return replace(figure, step=1) if path.startswith(MISSION) else figure

    def _zones(self) -> dict[str, Figure]:
        return {path: self.figure(path) for holder in ZONES for path in self.paths(holder)}

    def things(self) -> Iterator[Thing]:
        plan, figures = plan_of(self._scenario.mission), self._zones()
        zones = things.zones(plan, self._colours, figures) if plan else ()
        yield from sorted(zones, key=lambda zone: -figures[zone.path].extent if zone.path in figures else 0)
        yield from self.feature_things()
        yield from self.place_things()
        if plan:
            yield from things.objectives(plan, self.work.values.figures["objective"].value)

    def pages(self) -> list[Page]:
        fields = (*[_LENGTH] * self._is_own, "ground.name", self.ground_path, "scenario.tables")
        return [self.table_page(fields, tools.table_tools(), (PLACES,)), *pages.pages(self._scenario, self._colours)]

    def menus(self) -> Mapping[str, Mapping[Any, str]]:
        menus = dict(super().menus())
        tables = {**menus.pop(self.ground_path), GENERATED: "A generated table"}
        return {
            **menus,
            self.ground_path: tables,
            "tables.*": tables,
            "forces.*": self.part_names("force"),
            "abilities.*": {id_: ability.name for id_, ability in abilities().items()},
            "scenario.campaign_turn": {1: 'Turn 1, on a 48" table', 2: 'Turn 2, on a 72" table'},
            "attacking_side": {"allies": "Allies", "axis": "Axis", "roll": "Roll off"},
            **{f"{role}.reserve_platoons.*": self._platoons(role) for role in ROLES if self._is_own},
        }

    def _platoons(self, role: Role) -> dict[int, str]:
        with suppress(BadInput):
            force = self.work.parts.read("force", self._scenario.players[self._player_in(role)].forces[0], ForceFile)
            names = pages.platoon_names(force, self.work.values)
            rolled = self.work.get(f"{MISSION}.attacking_side", "roll") == "roll"
            return {number: f"Platoon {number}" for number in names} if rolled else names
        return {}

    def hides(self, path: str) -> bool:
        if path == "scenario.vehicles":
            return not self._scenario.vehicles
        two_sides = sorted(player.side for player in self._scenario.players) == sorted(SIDES)
        return super().hides(path) or bool(two_sides and re.fullmatch(r"scenario\.players\.\d+\.side", path))

    def reworded(self, field: Field) -> Field:
        field = super().reworded(replace(field, label=look_up(field.path, pages.LABELS) or field.label))
        if field.path == "scenario.tables" or field.path.endswith(".forces"):
            # The usual one has a menu of its own.
            return replace(field, fields=field.fields[1:], help="The players may pick one of these instead.")
        if usual := re.fullmatch(r"scenario\.players\.(\d+)\.forces\.0", field.path):
            label = f"Force for {self._scenario.players[int(usual[1])].name}"
            return replace(field, label=label, listed=False, removable=False)
        if field.path == _PLAYERS:
            return replace(field, help="", adds=field.adds * (self._scenario.mission == FINALE))
        return field

    def placed(self, problem: Problem) -> Problem:
        """A force's problems are under its file's name, and some of a mission's are about a whole list."""
        for number, player in enumerate(self._scenario.players, 1):
            for index, name in enumerate(player.forces, 1):
                if name in (problem.place.partition(": ")[0], *problem.within[-1:]):
                    return Problem(
                        f"players[{number}].forces[{index}]",
                        f"this force {problem.message}" if problem.place == name else problem.message,
                    )
        if zones := re.fullmatch(r"mission\.(\w+)\.zones", problem.place):
            return Problem(f"{problem.place}[1]", f"the {zones[1]}'s zones {problem.message}")
        if problem.place == "mission.objectives":
            return Problem(problem.place, "place an objective, as there is no other way for both sides to win")
        return problem

    def cautions(self) -> Iterator[tuple[str, str]]:
        if not isinstance(plan := self._scenario.mission, Plan):
            return
        for role in ROLES:
            if plan.orders(role).entries and not plan.orders(role).has_reserves:
                yield f"{MISSION}.{role}.reserves", f"The {role} has a zone for reserves, but nothing in reserve."
        if not plan.aims and plan.company_morale and plan.at_turn_limit != "most-objectives":
            yield OBJECTIVES, "There is no objective, so neither side has a reason to move."

    def fresh(self, path: str) -> Any:
        if path.rpartition(".")[0] != _PLAYERS:
            return None
        players = self._scenario.players
        side = min(SIDES, key=[str(player.side) for player in players].count)
        number = next(n for n in count(2) if f"{side}-{n}" not in self.seats())
        forces = next((player.forces for player in players if player.side == side), players[0].forces)
        return {"id": f"{side}-{number}", "name": f"{side.capitalize()} {number}", "side": side, "forces": [forces[0]]}

    def fill_in(self, path: str, value: Any) -> None:
        if path == pages.WHICH_MISSION and value in tuple(pages.MISSIONS):
            self._change_mission(value)
            return
        before = self.size[0]
        super().fill_in(path, value)
        if path == _LENGTH:
            self._stretch(before, validate(Plan, self.work.get(MISSION)).table_length)

    def _stretch(self, before: float, long: int) -> None:
        """Zones keep their share of the table. Objectives stay by their terrain, if that is still on it."""
        for figure in self._zones().values():
            figure.stretch(long / before)
        for path in self.paths(OBJECTIVES):
            if long < self.work.get(f"{path}.at.0"):
                self.work.put(f"{path}.at.0", long - 4)

    def _change_mission(self, name: str) -> None:
        work, was = self.work, self._scenario.mission
        if name != tools.OWN:
            work.put(MISSION, name)
        elif isinstance(was, str):
            work.put(
                MISSION, standard_data(was) if was in STANDARD else parse_toml(_NEW_SCENARIO.read_bytes())["mission"]
            )
        work.put("scenario.campaign_turn", min(2, self._scenario.campaign_turn) if name == "scrapyard" else 3)
        if name != FINALE:
            work.remove("scenario.attacker")
            players = work.get(_PLAYERS)
            second = next((player for player in players if player["side"] != players[0]["side"]), players[1])
            work.put(_PLAYERS, [players[0], second])

    def use(self, stroke: Stroke) -> str | None:
        (verb, word), points = stroke.tool.split(), [*map(sketching.in_inches, stroke.points)]
        if verb == "mission":
            self._change_mission(word)
            return None
        if verb == "village":
            return self.build_village(points)
        if verb == "place":
            return self.work.append(
                PLACES, {"name": "New place", "at": sketching.on_table(points[-1], self.size, margin=1)}
            )
        if verb == "objective":
            # It stays where it is when the attacker picks his side, so it cannot be one side's.
            anyones = (
                {"taken_by": "either"} if self.work.get(f"{MISSION}.attacker_picks", "nothing") != "nothing" else {}
            )
            return self.work.append(OBJECTIVES, {"at": sketching.on_table(points[-1], self.size), **anyones})
        if verb in ("zones", "entries", "objective_zones"):
            holder = f"{MISSION}.{word}.{verb}" if word in ROLES else f"{MISSION}.{verb}"
            return self.work.append(holder, sketching.boxed("box", points, _CLICKED_ZONE, self.size, step=1))
        return super().use(stroke)
