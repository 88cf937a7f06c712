"""Air Power in the league. Flak Trap and its table are kept out of all training."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from counterfire.api.autoplay import make_bot
from counterfire.api.catalogue import Scenario
from counterfire.api.session import GameSession
from counterfire.files.schema import validate
from counterfire.gamebase.bots import Bot
from counterfire.games.air_power import buying, forces
from counterfire.games.air_power.scenario import MAX_UNITS, Content, ForceFile, ForceUnit, Side
from counterfire.games.air_power.state import Battle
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
POINTS = 500


def _refitted(scenario: Scenario, seat: str, units: Callable[[Content, Side], list[ForceUnit]]) -> Scenario:
    content = validate(Content, scenario.content)

    def refit(side: Side) -> Side:
        force = ForceFile(name="League", company=seat, units=tuple(units(content, side)))
        bare = side.model_copy(update=dict.fromkeys(("units", "blinds", "hidden", "reserves"), ()))
        return forces.joined(bare, force, content.table)

    sides = [(refit(side) if side.id == seat else side).as_json() for side in content.scenario.sides]
    return replace(scenario, content=scenario.content | {"scenario": scenario.content["scenario"] | {"sides": sides}})


def one_type(kind: str, seat: str) -> Ground:
    """The meeting, with all of one side's points that its aircraft leave spent on one kind of unit."""

    def units(content: Content, side: Side) -> list[ForceUnit]:
        points = POINTS - buying.aircraft_price(content.values.aircraft[side.aircraft])
        return [ForceUnit(type=kind)] * min(
            MAX_UNITS, points // buying.unit_price(content.values, ForceUnit(type=kind))
        )

    return Ground(MEETING.scenario, change=partial(_refitted, seat=seat, units=units), label=f"{seat} {kind}")


def _shermans(count: int) -> Ground:
    def change(scenario: Scenario) -> Scenario:
        for seat in KINDS:
            scenario = _refitted(scenario, seat, lambda *_: [ForceUnit(type="m4-75")] * count)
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
    forces=(Force("us-500 against german-500", MEETING, "us"),),
    growth=(_shermans(4), _shermans(32), 8),
)
