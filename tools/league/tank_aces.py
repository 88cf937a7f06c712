"""Tank Aces in the league. Scrapyard at 700 points, Dust Up and the minefields table are never trained on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from counterfire.api.autoplay import make_bot
from counterfire.api.scenario import Scenario
from counterfire.api.session import GameSession
from counterfire.engine import Decision, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, first_order
from counterfire.games.tank_aces.bots.regular import RegularBot
from counterfire.games.tank_aces.rules import movement, routes
from counterfire.games.tank_aces.rules.questions import END, GO
from counterfire.games.tank_aces.rules.routes import ExtraMoves, Route
from counterfire.games.tank_aces.rules.turn import MovementStep
from counterfire.games.tank_aces.setting import SIDES
from counterfire.games.tank_aces.state import PREPARING, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH, Point
from tools.league.entry import Entry, Force, Ground, Plan

_KITING = 22 * INCH
Heading = Callable[[Battle, Team], Point | None]


class Simple(Bot[Battle]):
    """It drives each tank as far as it can toward a point, if it has one, and leaves all else to `regular`."""

    def __init__(self, heading: Heading | None) -> None:
        self.heading = heading

    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        battle = view.state
        question: Decision[Battle] | None = flow.decision(battle)
        if isinstance(question, MovementStep | ExtraMoves) and not self.heading:
            digs = [choice for choice in view.choices if choice.startswith("dig ")]
            return digs[:1] or [END]
        usual = first_order(RegularBot(), view, luck)
        if self.heading and usual[0].startswith("move ") and battle.step != PREPARING:
            team = battle.teams[usual[0].removeprefix("move ")]
            if team.tank and isinstance(question, MovementStep):
                return [usual[0], *_drive(battle, team, self.heading(battle, team)), GO]
        return usual


def _drive(battle: Battle, team: Team, goal: Point | None) -> list[str]:
    route = Route(team.unit.seat, (team.id,))
    if goal:
        far = min(movement.allowance(battle, team, route.pace) - 2, plane.distance(team.at, goal))
        for share, turn in ((share, turn) for share in (1, 0.66, 0.4) for turn in (0, 30, -30, 60, -60)):
            at = plane.step(team.at, plane.bearing(team.at, goal) + turn, far * share)
            if route.allows(battle, choice := f"to {plane.write_point(at)}"):
                return [choice]
    return []


def _rush(battle: Battle, team: Team) -> Point | None:
    """At the nearest enemy objective or post, or else at the enemy."""
    ours = (team.unit.side, team.unit.seat)
    prizes = [own.at for own in battle.markers if own.kind in ("objective", "post") and own.owner not in ours]
    goal = plane.nearest(team.at, prizes) or routes.threat(battle, team.unit.side, team.at)
    return goal if plane.distance(team.at, goal) > (4 if prizes else 6) * INCH else None


def _kite(battle: Battle, team: Team) -> Point | None:
    """Away from an enemy who comes near."""
    enemy = routes.threat(battle, team.unit.side, team.at)
    near = plane.distance(team.at, enemy) < _KITING
    return plane.step(enemy, plane.bearing(enemy, team.at), _KITING + 6 * INCH) if near else None


def _simple(heading: Heading | None) -> Callable[[GameSession], Bot[Any]]:
    return lambda _: Simple(heading)


def _ground(name: str, **options: object) -> Ground:
    return Ground(f"tank-aces/{name}", options)


def _fielding(seat: str, company: str, platoons: tuple[str, ...], scenario: Scenario) -> Scenario:
    """A platoon is its role, then its tanks. The ace is in the first."""
    listed = [{"role": own.split()[0], "tanks": own.split()[1:], "ace": not n} for n, own in enumerate(platoons)]
    content, force = scenario.content, {"name": "One type", "company": company, "platoons": listed}
    players = [own | {"forces": ["one"]} if own["id"] == seat else own for own in content["scenario"]["players"]]
    changed = {"scenario": content["scenario"] | {"players": players}, "forces": content["forces"] | {"one": force}}
    return replace(scenario, content=content | changed)


def _of(role: str, tank: str, count: int) -> str:
    return " ".join([role, *[tank] * count])


ONE_TYPE = {
    "panthers": ("german-panzer", "combat panther panther", "hq panzer-iv-h"),
    "tigers": ("german-panzer", _of("combat", "tiger-i", 2)),
    "king-tiger": ("german-panzer", "combat konigstiger panzer-iv-70"),
    "panzer-iv-70s": ("german-panzer", _of("combat", "panzer-iv-70", 3)),
    "stugs": ("german-panzer", _of("combat", "stug-iii-g", 5)),
    "sherman-75s": ("us-tank", _of("combat", "sherman-75", 4), _of("combat", "sherman-75", 3)),
    "sherman-76s": ("us-tank", _of("combat", "sherman-76", 5)),
    "stuarts": ("us-tank", "hq sherman-75", _of("weapons", "stuart", 5), _of("weapons", "stuart", 4)),
    "hellcats": ("us-tank-destroyer", _of("combat", "m18", 3), _of("combat", "m18", 3)),
    "fireflies": ("british-armoured", _of("combat", "firefly", 3), _of("combat", "firefly", 3)),
    "t-34s": ("soviet-tank", _of("combat", "t-34-76", 10)),
    "valentines": ("soviet-tank", _of("combat", "valentine-viii", 9), _of("combat", "valentine", 5)),
}
"""As many as 500 points buy. The house limit exchanges the heavy ones for Panzer IVs."""
_MORE_PANTHERS = {
    "scrapyard-700": ("german-panzer", _of("combat", "panther", 3), "hq stug-iii-g"),
    "free-for-all": ("german-panzer", _of("combat", "panther", 2), _of("combat", "panther", 2), "hq stug-iii-g"),
}


def _one_type(name: str, force: tuple[str, ...], scenario: str, seat: str) -> Plan:
    company, *platoons = force
    change = partial(_fielding, seat, company, tuple(platoons))
    ground = Ground(f"tank-aces/{scenario}", change=change, label=f"with {name} for the {seat}")
    return Plan(name, ground, lambda session: make_bot(session, "regular"), (seat,))


_SAT_IN = ("scrapyard-500", "encounter", "out-of-the-fog")
_FORCES = {"scrapyard-500": 500, "scrapyard-700": 700, "free-for-all": 900}

ENTRY = Entry(
    proving=(_ground("scrapyard-700"), _ground("dust-up"), _ground("out-of-the-fog", table="minefields")),
    training=(
        _ground("scrapyard-500"),
        _ground("scrapyard-500", table="ridge"),
        _ground("encounter"),
        _ground("free-for-all"),
        _ground("out-of-the-fog"),
    ),
    plans=(
        *(Plan("sit", _ground(name), _simple(None), sits=True) for name in _SAT_IN),
        *(Plan("rush", _ground(name), _simple(_rush)) for name in ("scrapyard-500", "free-for-all", "out-of-the-fog")),
        Plan("kite", _ground("scrapyard-500"), _simple(_kite)),
        *(_one_type(name, force, "scrapyard-500", seat) for name, force in ONE_TYPE.items() for seat in SIDES),
        *(_one_type("panthers", force, name, seat) for name, force in _MORE_PANTHERS.items() for seat in SIDES),
    ),
    forces=tuple(
        Force(f"{nation}-{points}, {name}", _ground(name, allies_force=f"{nation}-{points}"), "allies")
        for name, points in _FORCES.items()
        for nation in ("british", "soviet")
    ),
    growth=(_ground("out-of-the-fog"), _ground("out-of-the-fog", points=1500), 5 / 3),
)
