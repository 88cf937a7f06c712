"""Air Power in the league. Flak Trap and its table are kept out of all training."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from counterfire.api.autoplay import make_bot
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.files.disk import read_toml
from counterfire.files.schema import validate
from counterfire.gamebase.bots import Bot
from counterfire.games.air_power import buying, forces
from counterfire.games.air_power.scenario import Content, ForceFile, ForceUnit, Side
from counterfire.games.air_power.state import Battle
from counterfire.games.air_power.title import TITLE
from tools.league.air_power.plans import Brawl, Kite, Lurk, Rush, Sit
from tools.league.entry import Entry, Force, Ground, Plan

VILLAGE, COLUMN, FLAK_TRAP = (Ground(f"air-power/{name}") for name in ("village", "column", "flak-trap"))
MEETING, COUNTERATTACK = (
    Ground(str(Path(__file__).with_name(f"{name}.toml"))) for name in ("meeting", "counterattack")
)
KINDS = {
    "us": ("m4-75", "m4-76", "m5", "m10", "m16", "infantry", "anti-tank-gun"),
    "german": ("panzer-iv", "panther", "tiger-ii", "stug", "wirbelwind", "infantry", "flak-gun"),
}
"""What each battle group may buy that can fight. One-type forces ignore the limits of its diagram."""


def _refitted(scenario: Scenario, seat: str, force: Callable[[Content], ForceFile]) -> Scenario:
    content = validate(Content, scenario.content)

    def refit(side: Side) -> Side:
        dummies = tuple(blind for blind in side.blinds if not blind.units)
        bare = side.model_copy(update={"units": (), "blinds": dummies, "hidden": (), "reserves": ()})
        return forces.joined(bare, force(content), content.table)

    sides = [(refit(side) if side.id == seat else side).as_json() for side in content.scenario.sides]
    return replace(scenario, content=scenario.content | {"scenario": scenario.content["scenario"] | {"sides": sides}})


def _all_of(kind: str, count: int) -> ForceFile:
    return ForceFile(name="League", company="us", units=(ForceUnit(type=kind),) * count)


def one_type(kind: str, seat: str) -> Ground:
    """The meeting, in which one side spends as many points as the other's units cost, all on one kind of unit."""

    def force(content: Content) -> ForceFile:
        values, (rival,) = content.values, (side for side in content.scenario.sides if side.id != seat)
        points = buying.side_price(values, rival) - buying.aircraft_price(values.aircraft[rival.aircraft])
        return _all_of(kind, points // buying.unit_price(values, ForceUnit(type=kind)))

    return Ground(MEETING.scenario, change=partial(_refitted, seat=seat, force=force), label=f"{seat} {kind}")


def _ready_made(name: str, seat: str) -> Force:
    """In The Village, where the force builder would field it."""
    force = validate(ForceFile, read_toml(TITLE.folder / "data" / "forces" / f"{name}.toml"))
    return Force(
        name, Ground(VILLAGE.scenario, change=partial(_refitted, seat=seat, force=lambda _: force), label=name), seat
    )


def _shermans(count: int) -> Ground:
    def change(scenario: Scenario) -> Scenario:
        for seat in KINDS:
            scenario = _refitted(scenario, seat, lambda _: _all_of("m4-75", count))
        return scenario

    return Ground(MEETING.scenario, change=change, label=f"{count} tanks a side")


def _playing(plan: Callable[[], Bot[Battle]]) -> Callable[[GameSession], Bot[Battle]]:
    return lambda _: plan()


_WAYS = {"rush": Rush, "lurk": Lurk, "kite": Kite, "brawl": Brawl}
ENTRY = Entry(
    proving=(VILLAGE, COLUMN, FLAK_TRAP),
    training=(VILLAGE, COLUMN, MEETING, COUNTERATTACK),
    plans=(
        *(Plan("sit", ground, _playing(Sit), sits=True) for ground in (VILLAGE, COLUMN, FLAK_TRAP)),
        *(Plan(name, VILLAGE, _playing(way)) for name, way in _WAYS.items()),
        *(Plan("rush", ground, _playing(Rush)) for ground in (COLUMN, FLAK_TRAP)),
        *(
            Plan(f"all {kind}", one_type(kind, seat), partial(make_bot, level="veteran"), (seat,))
            for seat, kinds in KINDS.items()
            for kind in kinds
        ),
    ),
    forces=(_ready_made("us-500", "us"), _ready_made("german-500", "german")),
    growth=(_shermans(4), _shermans(28), 7),
)
