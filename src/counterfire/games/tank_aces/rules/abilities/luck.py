"""Flexible Fighter to Winds Of Fate: the abilities that play with Tactical Edges."""

from counterfire.engine import Action, Chance, Refusal, Roll, Rolled, Secret, Step, draw, immutable
from counterfire.gamebase.question import Words
from counterfire.games.tank_aces.rules import ability
from counterfire.games.tank_aces.rules.ability import Ability
from counterfire.games.tank_aces.rules.markers import DrawEdge, gain_edge
from counterfire.games.tank_aces.rules.questions import END, Count, Menu, Option, Options
from counterfire.games.tank_aces.rules.roll_off import RollOff
from counterfire.games.tank_aces.rules.rolls import Discard, edge_name, hold
from counterfire.games.tank_aces.state import EDGE, EDGES, STARTING, Battle, Marker
from counterfire.space import plane
from counterfire.space.plane import INCH

_UNUSED = "unused"


def _held(battle: Battle, seat: str) -> tuple[str, ...]:
    return battle.hands[seat].edges.open(battle) if battle.step == STARTING and battle.hands[seat].size else ()


def _pile(battle: Battle) -> list[str]:
    """The discards, and the Edges that were left out of the game unseen."""
    left_out = len(battle.bag.open(battle)) - sum(marker.kind == EDGE for marker in battle.markers)
    return [*battle.pile.open(battle), *[_UNUSED] * left_out]


class FlexibleFighter(Ability):
    rule = "TA-A21"

    def options(self, battle: Battle, seat: str) -> Options:
        used = f"{seat} {self.rule} {battle.turn}"
        return {
            f"trade {edge}": Option(
                f"Trade {edge_name(edge)} for a discard", (Count(used), Trade(seat, edge)), stays=True
            )
            for edge in (() if battle.count(used) else _held(battle, seat))
        }


@immutable
class Trade(Chance[Battle]):
    seat: str
    edge: str

    def roll(self, battle: Battle) -> Roll:
        return draw(_pile(battle))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        battle.log("edge-traded", FlexibleFighter.rule, seat=self.seat)
        battle.push(Discard(self.seat, self.edge))
        if rolled.only == _UNUSED:
            battle.push(DrawEdge(self.seat, FlexibleFighter.rule))
            return
        pile = list(battle.pile.open(battle))
        pile.remove(rolled.only)
        battle.pile = Secret((), tuple(pile))
        gain_edge(battle, self.seat, rolled.only, FlexibleFighter.rule)


class ForceTheirHand(Ability):
    rule = "TA-A22"

    def options(self, battle: Battle, seat: str) -> Options:
        used, players = f"{seat} {self.rule}", battle.setting.players
        rivals = [other for other in players if players[other].side != players[seat].side and battle.hands[other].size]
        return {
            f"exchange {edge} {rival}": Option(
                f"Give {players[rival].name} {edge_name(edge)}", (Count(used), Exchange(seat, edge, rival)), stays=True
            )
            for rival in (() if battle.count(used) else rivals)
            for edge in _held(battle, seat)
        }


@immutable
class Exchange(Chance[Battle]):
    seat: str
    edge: str
    rival: str

    def roll(self, battle: Battle) -> Roll:
        return draw(battle.hands[self.rival].edges.open(battle))

    def resolve(self, battle: Battle, rolled: Rolled) -> None:
        battle.log("edge-exchanged", ForceTheirHand.rule, seat=self.seat)
        for seat, given, got in ((self.seat, self.edge, rolled.only), (self.rival, rolled.only, self.edge)):
            edges = list(battle.hands[seat].edges.open(battle))
            edges.remove(given)
            hold(battle, seat, edges)
            gain_edge(battle, seat, got, ForceTheirHand.rule)


def _nearest_edge(battle: Battle, seat: str) -> Marker | None:
    ace, edges = battle.ace(seat), (marker for marker in battle.markers if marker.kind == EDGE)
    return min(edges, key=lambda marker: plane.distance(marker.at, ace.at), default=None) if ace else None


class TakingTheEdge(Ability):
    """Claims are made first, so that two on one Edge can be settled."""

    rule = "TA-A23"

    def prepare(self, battle: Battle, seat: str, moment: str) -> list[Step[Battle]]:
        if moment == ability.AFTER_DEPLOYMENT and _nearest_edge(battle, seat):
            return [Claim(seat)]
        return [SettleClaims()] if moment == ability.BEFORE_FIRST_TURN else []


@immutable
class Claim(Menu):
    """`pull` draws the Edge the whole way. Whole inches are listed, and any distance may be given: `pull 2.5`."""

    closed = False

    def prompt(self, battle: Battle, seat: str) -> str:
        return "Taking The Edge: draw the nearest Tactical Edge toward your ace?"

    def options(self, battle: Battle) -> Options:
        most = battle.length("edge-pull")
        shorter = {f"pull {far // INCH}": far for far in reversed(range(INCH, most, INCH))}
        pulls = {choice: Option(f"Draw it {plane.inches(far)}") for choice, far in ({"pull": most} | shorter).items()}
        return pulls | {END: Option("Leave it")}

    def _far(self, battle: Battle, words: Words) -> int | None:
        match words:
            case ["pull"]:
                return battle.length("edge-pull")
            case ["pull", far]:
                return plane.read_length(far)
        return 0 if words == [END] else None

    def why_not(self, battle: Battle, words: Words) -> Refusal | None:
        if (far := self._far(battle, words)) is None:
            return self.not_now(battle, words)
        most = battle.length("edge-pull")
        return Refusal(f"The Edge may be drawn up to {plane.inches(most)}.", TakingTheEdge.rule) if far > most else None

    def carry_out(self, battle: Battle, words: Words) -> None:
        battle.push(Count(f"{self.seat} claim", self._far(battle, words) or 0))


@immutable
class SettleClaims(Action[Battle]):
    def run(self, battle: Battle) -> None:
        claims = {seat: far for seat in battle.setting.players if (far := battle.counts.pop(f"{seat} claim", 0))}
        if len({_nearest_edge(battle, seat) for seat in claims}) < len(claims):
            battle.push(RollForEdge("pull", TakingTheEdge.rule, claims=tuple(claims.items())))
            return
        for seat, far in claims.items():
            _pull(battle, seat, far)


@immutable
class RollForEdge(RollOff):
    claims: tuple[tuple[str, int], ...] = ()

    def won(self, battle: Battle, side: str) -> None:
        _pull(battle, *next(claim for claim in self.claims if battle.setting.side_of(claim[0]) == side))


def _pull(battle: Battle, seat: str, far: int) -> None:
    if (edge := _nearest_edge(battle, seat)) and (ace := battle.ace(seat)):
        moved = edge._replace(at=plane.cut_short((edge.at, ace.at), far)[-1])
        battle.markers = tuple(moved if marker == edge else marker for marker in battle.markers)
        battle.tell("edge-pulled", TakingTheEdge.rule, ace)


class WindsOfFate(Ability):
    rule = "TA-A24"

    def prepare(self, battle: Battle, seat: str, moment: str) -> list[Step[Battle]]:
        return [DealAllSix(seat)] if moment == ability.BEFORE_FIRST_TURN else []


@immutable
class DealAllSix(Action[Battle]):
    seat: str

    def run(self, battle: Battle) -> None:
        hold(battle, self.seat, list(EDGES))
        battle.log("winds", WindsOfFate.rule, seat=self.seat)
