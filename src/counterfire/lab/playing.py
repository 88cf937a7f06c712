"""Playing one game of a study, and boiling it down to a row. This is what runs in the workers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from counterfire.api.autoplay import orders, own_or_built_in
from counterfire.api.session import GameSession
from counterfire.files.gc_pause import gc_seldom
from counterfire.files.schema import Schema, reading
from counterfire.gamebase.analyst import Analyst, Fighter, Loss, UnitCensus
from counterfire.lab.plan import GameSpec

Heat = list[tuple[str, int, int, int]]
"""A seat, the centre of a cell, and how often."""


class Account(NamedTuple):
    """How one seat's units of one kind did."""

    seat: str
    kind: str
    number: int
    cost: float
    killed: float
    lost: float


class Played(Schema):
    seed: int
    levels: dict[str, str]
    winners: tuple[str, ...]
    result: str
    turns: int
    decisions: int
    digest: str
    accounts: list[Account]
    stood: Heat
    fell: Heat


@gc_seldom()
def play_through(spec: GameSpec) -> tuple[GameSession, list[UnitCensus]]:
    """The finished game, with a census from the start of each turn and from the end."""
    session = spec.start()
    match, analyst = session.match, session.title.analyst()
    bots = {seat: own_or_built_in(session, level) for seat, level in spec.levels.items()}
    censuses, seen = [analyst.census(match.state)], match.history
    with reading(f"the game with seed {spec.seed}"):
        for _ in orders(session, bots):
            link = match.history
            while link and link is not seen and not link.row.snapshot:
                link = link.earlier
            if link is not seen:
                censuses.append(analyst.census(match.state))
            seen = match.history
    return session, censuses


@gc_seldom()
def play(spec: GameSpec) -> Played:
    """The game is freed before the garbage collector resumes, so that it is never scanned."""
    session, censuses = play_through(spec)
    match, analyst, rows = session.match, session.title.analyst(), session.match.rows
    events = [event for row in rows for event in row.events]
    losses = list(analyst.losses(match.state, events, censuses))
    assert match.state.result
    return Played(
        seed=spec.seed,
        levels=spec.levels,
        winners=match.state.result.winners,
        result=match.state.result.text,
        turns=analyst.turns(match.state, events, censuses),
        decisions=sum(bool(row.choice) for row in rows),
        digest=match.digest(),
        accounts=_accounts(censuses, losses),
        stood=_heat(analyst, (fighter for census in censuses[1:] for fighter in census.values())),
        fell=_heat(analyst, (loss.victim for loss in losses)),
    )


def _accounts(censuses: Sequence[UnitCensus], losses: Sequence[Loss]) -> list[Account]:
    killed, lost = defaultdict[tuple[str, str], float](float), defaultdict[tuple[str, str], float](float)
    for victim, by in losses:
        lost[victim.seat, victim.kind] += victim.worth
        for own in by:
            if own.seat != victim.seat and own.worth:
                killed[own.seat, own.kind] += victim.worth * own.worth / sum(other.worth for other in by)
    fielded = _fielded(censuses, lost)
    return [
        Account(*key, *fielded.get(key, (0, 0.0)), round(killed[key], 3), lost[key])
        for key in sorted({*fielded, *killed})
    ]


def _fielded(
    censuses: Sequence[UnitCensus], lost: dict[tuple[str, str], float]
) -> dict[tuple[str, str], tuple[int, float]]:
    """The number and cost of each seat's units of each kind.

    That is the most in any one census or, if reinforcements make it more, those lost plus those left at the end.
    """
    most: dict[tuple[str, str], tuple[int, float]] = {}
    for census in censuses:
        now: dict[tuple[str, str], tuple[int, float]] = {}
        for seat, kind, _, worth, number, *_ in census.values():
            so_many, so_much = now.get((seat, kind), (0, 0))
            now[seat, kind] = so_many + number, so_much + worth
        most |= {key: max(force, most.get(key, force)) for key, force in now.items()}
    for key, worth in lost.items():
        number, cost = most.get(key, (1, worth))
        if cost and (whole := worth + now.get(key, (0, 0))[1]) >= cost:
            most[key] = round(number * whole / cost), whole
    return most


def _heat(analyst: Analyst[Any], fighters: Iterable[Fighter]) -> Heat:
    grain = analyst.grain

    def snapped(along: float) -> int:
        return round((along // grain + 0.5) * grain if grain else along)

    counts = Counter((seat, snapped(at[0]), snapped(at[1])) for seat, _, at, *_ in fighters if at)
    return [(*cell, count) for cell, count in counts.items()]
