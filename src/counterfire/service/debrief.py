"""What a finished game comes to: each side's losses, best unit and luck, and the medal that a player has earned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from counterfire.engine import BadInput, replay
from counterfire.engine.history import RESIGN
from counterfire.engine.view import View
from counterfire.gamebase.analyst import Fighter, Loss, UnitCensus
from counterfire.gamebase.scene import Fact, Piece
from counterfire.service import luck
from counterfire.service.medals import Conduct, Medal, medal_for
from counterfire.service.viewer import Viewer

_ENOUGH_DICE = 6


@dataclass(frozen=True, slots=True)
class BestUnit:
    name: str
    symbol: str
    deed: str


@dataclass(frozen=True, slots=True)
class SideReport:
    seat: str
    """Empty for an enemy that the rules play."""
    losses: list[str]
    best: BestUnit | None
    luck: str
    medal: Medal | None
    facts: list[Fact]
    """What the game itself adds."""


def debrief(viewer: Viewer) -> list[SideReport]:
    game, session = viewer.game, viewer.game.session
    if not (result := session.match.state.result):
        raise BadInput("This game is not over yet.")
    analyst, rows = session.title.analyst(), session.match.rows
    turns = [replay.look_back(session.match, number + 1).state for number, row in enumerate(rows) if row.snapshot]
    censuses = [analyst.census(state) for state in (*turns, session.match.state)]
    losses = list(analyst.losses(session.match.state, [event for row in rows for event in row.events], censuses))
    pieces = {piece.id: piece for state in turns for piece in session.title.scene(View(state, None)).pieces}
    lucks = luck.of_each_seat(viewer)

    def report(seat: str) -> SideReport:
        own = [loss.victim for loss in losses if loss.victim.seat == seat]
        kills = [loss for loss in losses if loss.victim.seat != seat and any(by.seat == seat for by in loss.by)]
        dice = lucks[seat] if seat in lucks and lucks[seat].dice else None
        conduct = Conduct(
            won=seat in result.winners,
            resigned=any(row.choice == RESIGN and row.seat == seat for row in rows),
            lost=sum(victim.worth for victim in own),
            destroyed=sum(loss.victim.worth for loss in kills),
            luck=dice.beats if dice else 0.5,
            opponents=tuple(level for other, level in game.bots.items() if other != seat),
        )
        medal = medal_for(conduct) if seat in game.people else None
        said = _luck_in_words(dice) if dice else ""
        facts = list(session.title.final_facts(session.match.state, seat)) if seat else []
        return SideReport(seat, list(_listed(own, censuses)), _best(seat, kills, pieces), said, medal, facts)

    enemy = ("",) if any(not loss.victim.seat for loss in losses) else ()
    return [report(seat) for seat in (*session.match.rules.seats, *enemy)]


def _luck_in_words(dice: luck.Luck) -> str:
    if dice.dice < _ENOUGH_DICE:
        return "Too few were rolled to speak of luck"
    return f"{dice.in_words}: {dice.dice} dice averaged {dice.total / dice.dice:.1f}, where {dice.fair_average} is par"


def _listed(victims: Sequence[Fighter], censuses: Sequence[UnitCensus]) -> Iterator[str]:
    """A loss may be only part of a unit, such as one of its guns, so units are counted by their worth."""
    fielded = sorted((own for census in censuses for own in census.values()), key=lambda own: own.worth / own.number)
    whole = {(own.seat, own.kind): own.worth / own.number for own in fielded}
    shares = Counter[str]()
    for victim in victims:
        each = whole.get((victim.seat, victim.kind)) or victim.worth
        shares[victim.kind] += round(1000 * victim.worth / each) if each else 1000
    for kind, thousandths in shares.most_common():
        count = (thousandths + 20) // 1000
        yield _times(kind, count) if count else f"{kind} (damaged)"


def _best(seat: str, kills: Sequence[Loss], pieces: dict[str, Piece]) -> BestUnit | None:
    """The unit whose share in the enemy's losses is worth most."""
    credit: dict[tuple[str, str], float] = {}
    victims: dict[tuple[str, str], Counter[str]] = {}
    for victim, by in kills:
        for own in (each for each in by if each.seat == seat and each.worth):
            key = own.id, own.kind
            credit[key] = credit.get(key, 0) + victim.worth * own.worth / sum(other.worth for other in by)
            victims.setdefault(key, Counter())[victim.kind] += 1
    if not credit:
        return None
    piece_id, kind = best = max(credit, key=credit.__getitem__)
    deed = ", ".join(_times(name, count) for name, count in victims[best].most_common(4))
    piece = pieces.get(piece_id)
    drawing = next(own.symbol for _, by in kills for own in by if (own.seat, own.id, own.kind) == (seat, *best))
    return BestUnit(piece.card.title if piece else kind, piece.symbol if piece else drawing, f"Scored against {deed}")


def _times(kind: str, count: int) -> str:
    return kind if count == 1 else f"{kind} ×{count}"
