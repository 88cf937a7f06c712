"""Airstrike in the league. Breakthrough, and Open Battle on the map of Aldermouth, are kept out of the tuning."""

from collections.abc import Callable
from functools import partial
from random import Random

from counterfire.api.autoplay import make_bot
from counterfire.api.session import GameSession
from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.veteran import Veteran
from counterfire.games.airstrike.rules import victory
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.muster import Deploy, Place
from counterfire.games.airstrike.state import Battle
from tools.league.entry import Entry, Ground, Plan
from tools.tenfold import tenfold

OPEN_BATTLE = Ground("airstrike/open-battle")
FIRST_STRIKE = Ground("airstrike/first-strike")
BREAKTHROUGH = Ground("airstrike/breakthrough")
ENVELOPMENT = Ground("airstrike/vertical-envelopment")
_ROUT = 80
"""A lead in points that counts as a complete win."""


class Buyer(Bot[Battle]):
    """Buys the kinds of its list in turn for as long as it can, and leaves the rest of the game to `veteran`."""

    def __init__(self, kinds: tuple[str, ...], session: GameSession) -> None:
        self.kinds, self.veteran = kinds, make_bot(session, "veteran")

    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        if not isinstance(order := flow.decision(view.state), Buy):
            return self.veteran.choose(view, luck)
        bought = []
        while wanted := [name for name in self.kinds if not order.why_not_buy(view.state, name)]:
            bought.append(min(wanted, key=order.basket.count))
            order = order.but(basket=(*order.basket, bought[-1]))
        return [*(f"buy {name}" for name in bought), "done"]


class Sitter(Bot[Battle]):
    """Takes the suggested force and places, and moves only its planes, which must fly. It fires as `veteran` does."""

    def __init__(self, session: GameSession) -> None:
        self.regular, self.veteran = make_bot(session, "regular"), make_bot(session, "veteran")

    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        question = flow.decision(view.state)
        if isinstance(question, Buy | Deploy | Place):
            return ["suggest" if "suggest" in view.choices else "done"]
        if isinstance(question, MovementPhase) and question.allows(view.state, "end"):
            return ["end"]
        return self.veteran.choose(view, luck)


def tempered(session: GameSession, **weights: float) -> Bot[Battle]:
    """`veteran`, with one idea in its head."""
    return Veteran(session.match.rules, session.title.adviser().reweighted({**session.title.weights(), **weights}))


def _affordable() -> list[str]:
    battle = OPEN_BATTLE.start(0).match.state
    order = Buy(battle.setting.sides[0])
    return [name for name in order.on_sale(battle) if not order.why_not_buy(battle, name)]


def _margin(session: GameSession, seat: str) -> float:
    battle = session.match.state
    lead = victory.points(battle, seat) - victory.points(battle, battle.opponent(seat))
    return max(-1, min(1, lead / _ROUT))


_HABITS: dict[str, Callable[[GameSession], Bot[Battle]]] = {
    "rush": partial(tempered, caution=0.05, daring=0.05, patience=6, urgency=6),
    "kite": partial(tempered, caution=4, daring=4, patience=0.01, urgency=0.01, wariness=0.5),
}
_PAIRS = (("bomber", "missile-crawler"), ("missile-copter", "missile-crawler"), ("mobile-aa-gun", "infantry"))

ENTRY = Entry(
    proving=(FIRST_STRIKE, BREAKTHROUGH, Ground("airstrike/open-battle", {"map": "aldermouth"})),
    training=(FIRST_STRIKE, OPEN_BATTLE, ENVELOPMENT, Ground("airstrike/ogre-hunt")),
    plans=(
        *(Plan("sit", ground, Sitter, sits=True) for ground in (OPEN_BATTLE, FIRST_STRIKE, ENVELOPMENT)),
        *(Plan(name, OPEN_BATTLE, bot) for name, bot in _HABITS.items()),
        *(Plan(name, OPEN_BATTLE, partial(Buyer, (name,))) for name in _affordable()),
        *(Plan("+".join(pair), OPEN_BATTLE, partial(Buyer, pair)) for pair in _PAIRS),
    ),
    margin=_margin,
    growth=(BREAKTHROUGH, Ground("airstrike/breakthrough", change=tenfold, label="tenfold"), 10),
)
