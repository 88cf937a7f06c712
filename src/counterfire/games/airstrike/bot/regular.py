"""The `regular` bot: it answers each kind of question, and plays on in its head until a die is due."""

from random import Random

from counterfire.bots import Bot, think_ahead
from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.games.airstrike.battle import Battle
from counterfire.games.airstrike.bot import driving, gunnery
from counterfire.games.airstrike.bot.flying import Pilot
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination, FlyOnOrStay
from counterfire.games.airstrike.rules.overrun import OverrunTarget
from counterfire.games.airstrike.rules.planes import ChooseSpeed, EnterMap, Flight
from counterfire.games.airstrike.rules.volley import Volley


class RegularBot(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return think_ahead(view, _Commander().answer)


class _Commander:
    """Remembers, for one run of choices, what it has already worked out."""

    def __init__(self) -> None:
        self.staying: set[tuple[str, str]] = set()
        self.destination = ""
        self.pilots: dict[tuple[str, str], Pilot] = {}
        self.volley: Volley | None = None

    def answer(self, battle: Battle, question: Decision[Battle], seat: str) -> str:
        choices = question.choices(battle, seat)
        match question:
            case MovementPhase():
                return self._next_mover(battle, choices)
            case ChooseDestination() | FlyOnOrStay():
                return self._destination(battle, question.units[0], choices)
            case ChooseSpeed():
                return self._pilot(battle, question.plane).choose_speed(question)
            case EnterMap():
                return self._pilot(battle, question.plane).choose_entry(battle.units[question.plane].speed, choices)
            case Flight():
                return self._pilot(battle, question.plane).steer(question, battle.units[question.plane].speed, choices)
            case FirePhase() | OverrunTarget():
                return self._target(battle, seat, question, choices)
            case Volley():
                return self._join(battle, question, choices)
        return choices[0]

    def _next_mover(self, battle: Battle, choices: list[str]) -> str:
        """Planes go first, so that the ground units can see what the bombs have left."""
        movers = [battle.units[choice.removeprefix("move ")] for choice in choices if choice.startswith("move ")]
        for unit in sorted(movers, key=lambda unit: not unit.plane):
            if unit.plane:
                return f"move {unit.id}"
            if (unit.id, battle.phase) not in self.staying and (hex_ := driving.best_hex(battle, unit)) != unit.hex:
                self.destination = f"to {hex_:04d}"
                return f"move {unit.id}"
            self.staying.add((unit.id, battle.phase))
        return "end"

    def _destination(self, battle: Battle, unit: str, choices: list[str]) -> str:
        planned, self.destination = self.destination, ""
        if planned in choices:
            return planned
        hexes = [int(choice.removeprefix("to ")) for choice in choices if choice.startswith("to ")]
        return f"to {driving.best_hex(battle, battle.units[unit], hexes):04d}" if hexes else choices[-1]

    def _pilot(self, battle: Battle, plane: str) -> Pilot:
        if (plane, battle.phase) not in self.pilots:
            self.pilots[plane, battle.phase] = Pilot(battle, battle.units[plane])
        return self.pilots[plane, battle.phase]

    def _target(self, battle: Battle, seat: str, question: FirePhase | OverrunTarget, choices: list[str]) -> str:
        exposed = [battle.units[choice.removeprefix("target ")] for choice in choices if choice != "end"]
        overrun = question.round.overrun if isinstance(question, OverrunTarget) else None
        self.volley = gunnery.best_volley(battle, seat, exposed, overrun)
        return f"target {self.volley.target}" if self.volley else choices[-1]

    def _join(self, battle: Battle, volley: Volley, choices: list[str]) -> str:
        self.volley = self.volley or gunnery.best_volley(
            battle, volley.side, [battle.units[volley.target]], volley.overrun
        )
        wanted = [f"with {gun.name}" for gun in self.volley.guns] if self.volley else []
        return next(choice for choice in (*wanted, "fire", *choices) if choice in choices)
