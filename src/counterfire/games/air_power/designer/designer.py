"""What the editor offers for an Air Power scenario, and what each tool does."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from counterfire.engine import BadInput, Json
from counterfire.files.schema import Problem, validate
from counterfire.gamebase.designing.designer import ABOUT
from counterfire.gamebase.designing.vocabulary import Field, Page, Shelf, Stroke, Thing
from counterfire.gamebase.designing.work import GONE, GROUND, SCENARIO, look_up
from counterfire.gamebase.open_table.designing.sketching import in_inches, snapped
from counterfire.gamebase.scene import Board, Point
from counterfire.games.air_power import forces
from counterfire.games.air_power.designer import things, tools
from counterfire.games.air_power.designer.home import Home
from counterfire.games.air_power.designer.muster import IN_VIEW, Muster
from counterfire.games.air_power.designer.table import AREA, AirPowerTable
from counterfire.games.air_power.ground import Ground
from counterfire.games.air_power.scenario import ForceFile, ScenarioFile, Side, TableFile
from counterfire.games.air_power.setting import Setting
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.values import Values
from counterfire.games.air_power.view import board
from counterfire.games.air_power.view.likeness import nation_of

_NEW_SCENARIO = Path(__file__).parent.parent / "data" / "new-scenario.toml"
_NEW_TABLE = (48, 36)
_SIDES = ("scenario.sides.0", "scenario.sides.1")
_LISTS = (IN_VIEW, "blinds", "hidden", "reserves")
_UNIT = re.compile(r"(scenario\.sides\.[01])\.(units|hidden|reserves|blinds\.\d+\.units)\.\d+")
_STARTS = "starts"
"""The key of a unit's menu of where it starts, which no file has."""
_OPPOSITE = {"north": "south", "south": "north", "east": "west", "west": "east"}
_LABELS = {"ground.width": "Inches across", "ground.depth": "Inches down", "objective.area": "Objective"}
_VICTORY = "A side also wins by breaking the other's morale. Morale Points and dice are on each side's own tab."


class AirPowerDesigner(AirPowerTable):
    hidden = frozenset({"sides.*.id", "features.*.id"})

    @classmethod
    def new(cls, start: str, seed: int, values: Values) -> dict[str, str]:
        table = cls.made_table(start, seed, _NEW_TABLE)
        return {SCENARIO: _NEW_SCENARIO.read_text(encoding="utf-8"), GROUND: cls.table_text(table)}

    @cached_property
    def _scenario(self) -> ScenarioFile:
        return self.work.read(ScenarioFile)

    @cached_property
    def _battle(self) -> Battle:
        table, values = validate(TableFile, self.work.ground), self.work.values
        known = tuple(feature for feature in table.features if feature.terrain in values.terrain)
        ground, sides = Ground(table.model_copy(update={"features": known}), values), self._scenario.sides
        setting = Setting(self._scenario, values, ground, {side.id: side for side in sides}, True, False, False, False)
        return Battle(setting, side=sides[0].id)

    def _muster(self, path: str) -> Muster:
        """Of the side that this path is in."""
        side = ".".join(path.split(".")[:3])
        return Muster(self.work, side, Home(self.work.get(f"{side}.edge"), self.size))

    def seats(self) -> list[str]:
        return [side.id for side in self._scenario.sides]

    def board(self) -> Board:
        ground = self._battle.ground
        return board.painted(ground, ground.features.get(self.work.get(AREA)))

    def board_depends_on(self) -> object:
        return self.work.ground, self.work.get(AREA)

    def things(self) -> Iterator[Thing]:
        sides = [(side, path, self._muster(path).home) for side, path in zip(self._scenario.sides, _SIDES, strict=True)]
        for number, (side, path, home) in enumerate(sides):
            yield from things.zones(side, path, home, f"seat-{number}")
        yield from self.feature_things()
        for side, path, home in sides:
            yield from things.pieces(self._battle, side, path, home, self._first_blind(path))

    def _first_blind(self, side: str) -> int:
        """Blinds are lettered through both sides."""
        return len(self._scenario.sides[0].blinds) * (side == _SIDES[1])

    def pages(self) -> list[Page]:
        aims = (AREA, "scenario.objective.units", "scenario.objective.side", "scenario.attacker", "scenario.turns")
        whole = self.part_names("force")
        return [
            self.table_page(("ground.width", "ground.depth", "ground.name", self.ground_path)),
            *(self._side_page(number, whole) for number in range(2)),
            Page("Victory", (Shelf("On the table", (tools.OBJECTIVE,)),), aims, text=_VICTORY),
            Page("About", fields=(*ABOUT, "scenario.air_power", "scenario.weather", "scenario.hints")),
        ]

    def _side_page(self, number: int, whole: Mapping[str, str]) -> Page:
        side, path = self._scenario.sides[number], _SIDES[number]
        shelves = tools.side_shelves(self.work.values, number, nation_of(self._battle.setting, side.id), whole)
        lists, fold = tuple(f"{path}.{key}" for key in _LISTS), "Name, edge, dice, morale and aircraft"
        return Page(side.name, shelves, (path,), lists, side.id, fold=fold, builder="Build a force of your own")

    def menus(self) -> Mapping[str, Mapping[Any, str]]:
        values, sides = self.work.values, {side.id: side.name for side in self._scenario.sides}
        return {
            **super().menus(),
            "type": {id_: kind.name for id_, kind in values.units.items()},
            "aircraft": {id_: kind.name for id_, kind in values.aircraft.items()},
            "area": self.areas(),
            "force": self.part_names("force") if any(side.force for side in self._scenario.sides) else {},
            "side": sides,
            "attacker": sides,
        }

    def hides(self, path: str) -> bool:
        """A force is added as units that can be dragged, so the key that names one shows only if a file has it."""
        holder, _, key = path.rpartition(".")
        if key == "width" and holder != GROUND:
            return not self.work.get(f"{holder}.line")
        return not self.work.get(path) if key == "force" else super().hides(path)

    def reworded(self, field: Field) -> Field:
        field = super().reworded(replace(field, label=look_up(field.path, _LABELS) or field.label))
        if not (unit := _UNIT.fullmatch(field.path)):
            return field
        blinds = range(len(self.paths(f"{unit[1]}.blinds")))
        places = {IN_VIEW: "In view", "hidden": "Hidden in cover", "reserves": "In reserve"}
        places |= {f"blinds.{n}.units": f"On {things.blind_name(self._first_blind(unit[1]) + n)}" for n in blinds}
        starts = Field(f"{field.path}.{_STARTS}", "Starts", "menu", unit[2], choices=tuple(places.items()))
        return replace(field, fields=(*field.fields[:2], starts, *field.fields[2:]))

    def placed(self, problem: Problem) -> Problem:
        if problem.place == "objective.area":
            return Problem(problem.place, "lay a village, or pick other ground to fight for")
        if problem.message == "has no units":
            return Problem(f"{problem.place}.units", "drag some units on to the table, or add a whole force")
        if depth := re.search(r"sets up within \d+.* edge", problem.message):
            return Problem(problem.place, f"it {depth[0]}, so move it or deepen the zone")
        return problem

    def fill_in(self, path: str, value: Any) -> str | None:
        holder, _, key = path.rpartition(".")
        if key == _STARTS and _UNIT.fullmatch(holder) and _UNIT.fullmatch(f"{_SIDES[0]}.{value}.0"):
            if self.work.get(holder) is None:
                raise BadInput(GONE)
            return self._muster(holder).move(holder, value)
        homes = [self._muster(side).home for side in _SIDES]
        super().fill_in(path, value)
        if path in ("ground.width", "ground.depth"):
            validate(TableFile, self.work.ground)
            self.gather_features()
        elif key == "edge" and holder in _SIDES:
            edge = validate(Side, self.work.get(holder)).edge
            if self.work.get(other := f"{_SIDES[holder == _SIDES[0]]}.edge") == edge:
                self.work.put(other, _OPPOSITE[edge])
        else:
            return None
        self._follow(homes)
        return None

    def _follow(self, homes: list[Home]) -> None:
        moved = [
            (muster, home)
            for side, home in zip(_SIDES, homes, strict=True)
            if (muster := self._muster(side)).home != home
        ]
        # All are lifted before any is set down, so that none is in another's way for a moment.
        lifted = [(muster, muster.lift(home)) for muster, home in moved]
        for muster, places in lifted:
            for path, at in places.items():
                muster.set_down(path, at)

    def ground_changed(self, before: Json) -> None:
        self._follow([self._muster(side).home._replace(table=(before["width"], before["depth"])) for side in _SIDES])

    def use(self, stroke: Stroke) -> str | None:
        verb, *words = stroke.tool.split(maxsplit=2)
        if verb == "force":
            self._add_force(int(words[0]), words[1])
        elif verb == "objective":
            self.pick_objective(in_inches(stroke.points[-1]))
        elif verb in ("unit", "blind"):
            muster, at = self._muster(_SIDES[int(words[0])]), in_inches(stroke.points[-1])
            return (
                muster.add("blinds", {}, at)
                if verb == "blind"
                else muster.add(muster.list_at(at), {"type": words[1]}, at)
            )
        else:
            return super().use(stroke)
        return None

    def _add_force(self, number: int, name: str) -> None:
        side, force = self._scenario.sides[number], self.work.parts.read("force", name, ForceFile)
        try:
            joined = forces.joined(side, force, validate(TableFile, self.work.ground))
        except BadInput as error:
            raise BadInput(f"{force.name} does not fit: {error}.") from None
        for key in _LISTS:
            for entry in getattr(joined, key)[len(getattr(side, key)) :]:
                written = entry.model_dump(mode="json", exclude_defaults=True)
                written |= {"at": [snapped(far) for far in written["at"]]} if "at" in written else {}
                self.work.append(f"{_SIDES[number]}.{key}", written)
        if joined.aircraft != side.aircraft:
            self.work.put(f"{_SIDES[number]}.aircraft", joined.aircraft)

    def drag(self, path: str, handle: str, start: Point, end: Point) -> str | None:
        if path.startswith(GROUND):
            return super().drag(path, handle, start, end)
        muster, key, at = self._muster(path), path.rpartition(".")[2], in_inches(end)
        if key in ("deploy", "hide"):
            depth = min(getattr(self._scenario.sides[_SIDES.index(muster.path)], key), muster.home.deep)
            depth += muster.home.measure(at)[1] - muster.home.measure(in_inches(start))[1]
            self.work.put(path, round(min(max(1, depth), muster.home.deep)))
            return None
        if not key.isdecimal():
            raise BadInput("That cannot be moved.")
        return muster.move(path, muster.list_at(at) if _UNIT.fullmatch(path) else "blinds", at)

    def duplicate(self, path: str) -> str:
        if not (piece := re.fullmatch(r"scenario\.sides\.[01]\.([\w.]+)\.\d+", path)):
            return super().duplicate(path)
        entry = deepcopy(self.work.get(path))
        return self._muster(path).add(piece[1], entry, entry.get("at"))
