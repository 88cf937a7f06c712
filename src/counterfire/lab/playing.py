"""Playing one game of a study, and boiling it down to a row. This is what runs in the workers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from counterfire.api.autoplay import orders, own_or_built_in
from counterfire.api.sitting import Sitting
from counterfire.files.schema import Schema, reading
from counterfire.gamebase.analyst import Analyst, Fighter, Loss, Muster
from counterfire.lab.plan import Fixture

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


def play_through(fixture: Fixture) -> tuple[Sitting, list[Muster]]:
    """The finished game, with a muster from the start of each turn and from the end."""
    sitting = fixture.start()
    match, analyst = sitting.match, sitting.title.analyst()
    bots = {seat: own_or_built_in(sitting, level) for seat, level in fixture.levels.items()}
    musters, seen = [analyst.muster(match.state)], match.history
    with reading(f"the game with seed {fixture.seed}"):
        for _ in orders(sitting, bots):
            link = match.history
            while link and link is not seen and not link.row.snapshot:
                link = link.earlier
            if link is not seen:
                musters.append(analyst.muster(match.state))
            seen = match.history
    return sitting, musters


def play(fixture: Fixture) -> Played:
    sitting, musters = play_through(fixture)
    match, analyst, rows = sitting.match, sitting.title.analyst(), sitting.match.rows
    events = [event for row in rows for event in row.events]
    losses = list(analyst.losses(match.state, events, musters))
    assert match.state.result
    return Played(
        seed=fixture.seed,
        levels=fixture.levels,
        winners=match.state.result.winners,
        result=match.state.result.text,
        turns=analyst.turns(match.state, events, musters),
        decisions=sum(bool(row.choice) for row in rows),
        digest=match.digest(),
        accounts=_accounts(musters, losses),
        stood=_heat(analyst, (fighter for muster in musters[1:] for fighter in muster.values())),
        fell=_heat(analyst, (loss.victim for loss in losses)),
    )


def _accounts(musters: Sequence[Muster], losses: Sequence[Loss]) -> list[Account]:
    killed, lost = defaultdict[tuple[str, str], float](float), defaultdict[tuple[str, str], float](float)
    for victim, by in losses:
        lost[victim.seat, victim.kind] += victim.worth
        for own in by:
            if own.seat != victim.seat and own.worth:
                killed[own.seat, own.kind] += victim.worth * own.worth / sum(other.worth for other in by)
    fielded = _fielded(musters, lost)
    return [
        Account(*key, *fielded.get(key, (0, 0.0)), round(killed[key], 3), lost[key])
        for key in sorted({*fielded, *killed})
    ]


def _fielded(musters: Sequence[Muster], lost: dict[tuple[str, str], float]) -> dict[tuple[str, str], tuple[int, float]]:
    """The most of each kind at any one time or, where units come and go, those that fell and those that are left."""
    most: dict[tuple[str, str], tuple[int, float]] = {}
    for muster in musters:
        now: dict[tuple[str, str], tuple[int, float]] = {}
        for seat, kind, _, worth, number in muster.values():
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
