"""A position between turns, as JSON."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire.engine import Json, Secret
from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems, Schema, validate
from counterfire.games.tank_aces.scenario import Light, Side
from counterfire.games.tank_aces.setting import Setting
from counterfire.games.tank_aces.state import EDGES, Battle, Hand, Kill, Marker, Stand, Team, Work

Far = Annotated[int, Field(ge=-100_000, le=100_000)]
Angle = Annotated[int, Field(ge=0, le=359)]
At = tuple[Far, Far]


class _Team(Schema):
    where: Literal["waiting", "plotted", "table", "reserve", "ambush", "destroyed", "away"]
    at: At = (0, 0)
    facing: Angle = 0
    marks: frozenset[str] = frozenset()
    travelled: Far = 0
    sees: Far = 0
    hits: Far = 0
    ranged_in: tuple[At, Far] | None = None


class _Position(Schema):
    played: Annotated[int, Field(ge=0, le=99)]
    step: Literal["preparing", "starting", "movement", "shooting", "assault"]
    attacker: Side
    first: Side
    light: Light
    teams: dict[str, _Team]
    areas: dict[str, Annotated[tuple[tuple[Far, Far, Far, Far], ...], Field(min_length=1)]]
    markers: tuple[tuple[Literal["edge", "objective", "post", "hidden-mines"], At, str], ...]
    works: tuple[tuple[str, At, Angle, Far, Far], ...]
    wrecks: tuple[tuple[str, At, Angle], ...]
    kills: tuple[tuple[str, str], ...]
    counts: dict[str, Far]
    standing_orders: dict[str, str]
    bag: tuple[str, ...]
    pile: tuple[str, ...]
    hands: dict[str, tuple[int, tuple[str, ...]]]
    plots: dict[str, None] = Field(default={})


_FIELDS, _TEAM_FIELDS = tuple(_Position.model_fields), Team._fields[1:]


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [part if isinstance(part, (int, str)) else _plain(part) for part in value]
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    return _plain(value.value) if isinstance(value, Secret) else value


def _team(team: Team) -> Json:
    stored: Json = {field: value for field, value in zip(_TEAM_FIELDS, team[1:], strict=True) if value}
    stored["at"] = list(team.at)
    if team.marks:
        stored["marks"] = sorted(team.marks)
    if team.ranged_in:
        stored["ranged_in"] = _plain(team.ranged_in)
    return stored


def dump(battle: Battle) -> Json:
    teams = {name: _team(team) for name, team in battle.teams.items()}
    return {name: teams if name == "teams" else _plain(getattr(battle, name)) for name in _FIELDS}


def restore(setting: Setting, data: Json) -> Battle:
    stored, battle = validate(_Position, data), Battle(setting)
    _check(setting, stored)
    for name in ("played", "step", "attacker", "first", "light", "areas", "counts", "standing_orders"):
        setattr(battle, name, getattr(stored, name))
    battle.put(*(Team(unit, **dict(stored.teams[name])) for name, unit in setting.units.items()))
    battle.markers = tuple(Marker(*marker) for marker in stored.markers)
    battle.works = tuple(Work(*work) for work in stored.works)
    battle.wrecks = tuple(Stand(*wreck) for wreck in stored.wrecks)
    battle.kills = tuple(Kill(*kill) for kill in stored.kills)
    battle.bag, battle.pile = Secret((), stored.bag), Secret((), stored.pile)
    battle.hands = {
        seat: Hand(len(stored.hands[seat][1]), Secret((seat,), stored.hands[seat][1])) for seat in battle.hands
    }
    return battle


def _check(setting: Setting, stored: _Position) -> None:
    problems = Problems()
    held = [edge for _, edges in stored.hands.values() for edge in edges]
    for what, named, known in (
        ("team", [*stored.teams, *(own[0] for own in (*stored.wrecks, *stored.kills))], list(setting.units)),
        ("Edge", [*stored.bag, *stored.pile, *held], list(EDGES)),
        ("terrain", [work[0] for work in stored.works], list(setting.values.terrain)),
        ("seat", [owner for kind, _, owner in stored.markers if kind == "post"], list(setting.players)),
    ):
        for name in sorted(set(named) - set(known)):
            problems.add("", unknown(what, name, known))
    seated = set(stored.hands) == set(setting.players) and (
        set(stored.areas) == set(stored.hands) or stored.step == "preparing"
    )
    if not seated or set(setting.units) - set(stored.teams):
        problems.add("", "a team or a player is missing")
    if sum(kind == "edge" for kind, _, _ in stored.markers) > len(stored.bag):
        problems.add("bag", "has fewer Edges than lie on the table")
    problems.refuse()
