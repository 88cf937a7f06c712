"""Airstrike for the `veteran` bot: `regular`'s moves, improved in the light of the whole exchange of fire."""

from collections.abc import Sequence
from functools import cache
from random import Random

from counterfire.engine import Decision, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import first_order, think_ahead
from counterfire.gamebase.bots.adviser import Adviser, Idea
from counterfire.gamebase.bots.exchange import Stance, total
from counterfire.games.airstrike.bots import flying
from counterfire.games.airstrike.bots.front import Front
from counterfire.games.airstrike.bots.manoeuvre import manoeuvres
from counterfire.games.airstrike.bots.outlook import Outlook
from counterfire.games.airstrike.bots.tables import Places
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.planes import ChooseSpeed, EnterMap, Flight
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.space.hexes import Hex

_COURSE = "This course has the best balance between reaching targets and staying out of enemy fire."
_VOLLEY = "This attack should do the most harm for the guns that it uses."


class AirstrikeAdviser(Adviser[Battle]):
    def ideas(self, view: View[Battle], luck: Random) -> list[Idea]:
        question = flow.decision(view.state)
        if isinstance(question, ChooseSpeed | EnterMap | Flight):
            return [Idea(self._flight(view, question.plane), reason=_COURSE)]
        if not isinstance(question, MovementPhase):
            usual = first_order(self.regular, view, luck)
            return [Idea(usual, reason=_VOLLEY if usual[-1] == "fire" else "")]
        units = (view.state.units[choice[5:]] for choice in view.choices if choice.startswith("move "))
        if plane := next((unit for unit in units if unit.plane and not unit.load), None):
            return [Idea(self._flight(view, plane.id), reason=_COURSE)]
        return manoeuvres(view, self.regular.choose(view, luck))

    def _flight(self, view: View[Battle], plane: str) -> list[str]:
        pilot = _WaryPilot(view.state, view.state.units[plane])

        def answer(battle: Battle, question: Decision[Battle], seat: str) -> str:
            choices, speed = question.choices(battle, seat), battle.units[plane].speed
            match question:
                case MovementPhase():
                    return f"move {plane}"
                case ChooseSpeed():
                    return pilot.choose_speed(question)
                case EnterMap():
                    return pilot.choose_entry(speed, choices)
                case Flight():
                    return pilot.steer(question, speed, choices)
            return first_order(self.regular, View(battle, seat), Random(0))[0]

        return think_ahead(view, answer, one_order=True)


class _WaryPilot(flying.Pilot):
    """`regular`'s pilot, told what a shot or a risk would really add to the exchange of fire."""

    def __init__(self, battle: Battle, plane: Unit) -> None:
        super().__init__(battle, plane)
        self.outlook = _WideOutlook(battle, plane)


class _WideOutlook(Outlook):
    def __init__(self, battle: Battle, unit: Unit) -> None:
        super().__init__(battle, unit)
        self.front = Front(battle, unit.side)
        self.absent = total(self.front.exchange.with_stance(unit.id, Stance({}, {}, {})))
        self.risk, self.gain = cache(self._risk), cache(self._shot)

    def shot(self, hex_: Hex, facing: int = 0) -> float:
        return self.gain(hex_, facing)

    def _shot(self, hex_: Hex, facing: int) -> float:
        shots = self.front.shots(self.unit.but(hex=hex_, facing=facing))
        return self._gain(Stance(shots, {}, {})) if shots else 0

    def dangers(self, places: Places, weight: float) -> Sequence[float]:
        hexes = (places.origin + shift for shift in places.shifts)
        return [weight * self.risk(hex_) if hex_ in self.battle.map.terrain else 0.0 for hex_ in hexes]

    def _risk(self, hex_: Hex) -> float:
        """The pilot discounts danger, as the enemy has other targets. The exchange has allowed for that already."""
        drawn = self.front.drawn(self.unit.but(hex=hex_))
        return -self._gain(Stance({}, drawn, {})) / flying.CAUTION if drawn else 0

    def _gain(self, stance: Stance) -> float:
        return total(self.front.exchange.with_stance(self.unit.id, stance)) - self.absent
