"""The `regular` bot: it answers each kind of question, and remembers its plans until a die is due."""

from collections.abc import Callable

from counterfire.engine import Decision
from counterfire.gamebase.bots import OpenBot
from counterfire.games.airstrike.bots import actions, driving, gunnery, missions, ordnance, raiding
from counterfire.games.airstrike.bots.flying import Pilot
from counterfire.games.airstrike.rules.bombs import SplitLoad
from counterfire.games.airstrike.rules.combat_results import TOO_WEAK
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.movement import (
    MovementPhase,
    action_candidates,
    why_not_end,
    why_not_move,
    yet_to_move,
)
from counterfire.games.airstrike.rules.moving import ChooseDestination, FlyOnOrStay
from counterfire.games.airstrike.rules.overrun import OverrunRam, OverrunTarget
from counterfire.games.airstrike.rules.planes import ChooseSpeed, EnterMap, Flight
from counterfire.games.airstrike.rules.razing import Raze
from counterfire.games.airstrike.rules.strength import Overrun
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle, Unit


class RegularBot(OpenBot[Battle]):
    def answerer(self) -> Callable[[Battle, Decision[Battle], str, Callable[[], list[str]]], str]:
        return _Commander().answer


class _Commander:
    """Remembers, for one run of choices, what it has already worked out."""

    def __init__(self) -> None:
        self.staying: set[tuple[str, str]] = set()
        self.planned: list[str] = []
        self.pilots: dict[tuple[str, str], Pilot] = {}
        self.volley: Volley | None = None

    def answer(self, battle: Battle, question: Decision[Battle], seat: str, listing: Callable[[], list[str]]) -> str:
        if self.planned and not question.refusal(battle, seat, planned := self.planned.pop(0)):
            return planned
        self.planned.clear()
        match question:
            case MovementPhase():
                return actions.worth_doing(battle, question, action_candidates(battle)) or self._next_mover(battle)
            case Volley():
                return self._join(battle, question) or listing()[0]
        choices = listing()
        match question:
            case ChooseSpeed() | EnterMap() | Flight():
                return self._fly(battle, question, choices)
            case ChooseDestination() | FlyOnOrStay():
                return self._destination(battle, question.units[0], choices)
            case FirePhase():
                return self._launch(battle, choices) or self._target(battle, seat, None, choices)
            case OverrunTarget():
                return self._target(battle, seat, question.round.overrun, choices)
        return _plain_answer(battle, question, choices)

    def _next_mover(self, battle: Battle) -> str:
        """Planes go first, so that the rest can see what the bombs have left. A transport lets its fare move first."""
        units = [unit for unit in yet_to_move(battle) if (unit.id, battle.phase) not in self.staying]
        if why_not_end(battle):
            return next(f"move {unit.id}" for unit in units if unit.plane and not why_not_move(battle, unit))
        waiting = []
        for unit in units:
            if why_not_move(battle, unit):
                continue
            if unit.type.transport and missions.fare(battle, unit):
                waiting.append(unit)
            elif self._goes(battle, unit):
                return f"move {unit.id}"
        fetching = next((f"move {unit.id}" for unit in waiting if self._goes(battle, unit)), "")
        return fetching or actions.close_ranks(battle)

    def _goes(self, battle: Battle, unit: Unit) -> bool:
        self.planned = _move_for(battle, unit)
        if not self.planned:
            self.staying.add((unit.id, battle.phase))
        return bool(self.planned)

    def _destination(self, battle: Battle, unit: str, choices: list[str]) -> str:
        hexes = [int(choice.removeprefix("to ")) for choice in choices if choice.startswith("to ")]
        return f"to {driving.ranked(battle, battle.units[unit], hexes)[0]:04d}" if hexes else choices[-1]

    def _fly(self, battle: Battle, question: ChooseSpeed | EnterMap | Flight, choices: list[str]) -> str:
        pilot, speed = self._pilot(battle, question.plane), battle.units[question.plane].speed
        if isinstance(question, ChooseSpeed):
            return pilot.choose_speed(question)
        return (
            pilot.steer(question, speed, choices)
            if isinstance(question, Flight)
            else pilot.choose_entry(speed, choices)
        )

    def _launch(self, battle: Battle, choices: list[str]) -> str:
        for choice in choices:
            if choice.startswith("launch ") and (aim := ordnance.best_blast(battle, battle.units[choice.split()[1]])):
                self.planned = [aim, "explode"]
                return choice
        return ""

    def _pilot(self, battle: Battle, plane: str) -> Pilot:
        if (plane, battle.phase) not in self.pilots:
            self.pilots[plane, battle.phase] = Pilot(battle, battle.units[plane])
        return self.pilots[plane, battle.phase]

    def _target(self, battle: Battle, seat: str, overrun: Overrun | None, choices: list[str]) -> str:
        exposed = [choice.removeprefix("target ") for choice in choices if choice.startswith("target ")]
        self.volley = gunnery.best_volley(battle, seat, exposed, overrun)
        if self.volley:
            return f"target {self.volley.target}"
        if "raze" in choices and (volley := raiding.best_volley(battle, seat)):
            self.planned, self.volley = [f"target {volley.target}"], volley
            return "raze"
        if "raze" in choices and (ground := ordnance.ground_target(battle, seat, Raze().choices(battle, seat))):
            guns = Volley(seat, ground.split()[1]).with_everyone(battle)
            if guns.main_strike(battle).column != TOO_WEAK and not any(gun.weapon != "gun" for gun in guns.guns):
                self.planned, self.volley = [ground], guns
                return "raze"
        return choices[-1]

    def _join(self, battle: Battle, volley: Volley) -> str:
        if not self.volley or self.volley.target != volley.target:
            self.volley = gunnery.best_volley(battle, volley.side, [volley.target], volley.overrun)
        return gunnery.next_gun(battle, volley, self.volley)


def _move_for(battle: Battle, unit: Unit) -> list[str]:
    """The rest of its order, or nothing if it stays. A garrison stays until it has reason to leave its building."""
    if missions.wants_out(battle, unit) and ChooseDestination((unit.id,)).allows(battle, "exit"):
        return ["exit"]
    if unit.aboard:
        return []
    hex_ = driving.best_hex(battle, unit)
    cargo = [each.but(hex=hex_) for each in battle.survivors(unit.load) if unit.copter and not each.type.jumps]
    if cargo and missions.way_to_go(battle, cargo[0]) <= 4:
        return [] if unit.landed and hex_ == unit.hex else ["land", f"to {hex_:04d}"]
    return [] if hex_ == unit.hex else [f"to {hex_:04d}"]


def _plain_answer(battle: Battle, question: Decision[Battle], choices: list[str]) -> str:
    """Where nothing needs working out, the first choice is the sensible one."""
    if isinstance(question, SplitLoad):
        return ordnance.best_share(battle, question, choices)
    if isinstance(question, OverrunRam):
        return actions.worth_doing(battle, question, choices) or "hold"
    return next(choice for choice in ("suggest", "done", "explode", *choices) if choice in choices)
