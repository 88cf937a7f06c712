"""Airstrike's `veteran`: each question is answered from the position alone, with a reason to show."""

from collections.abc import Mapping
from random import Random

from counterfire.engine import Decision, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, think_ahead
from counterfire.gamebase.bots.adviser import Adviser, Idea
from counterfire.games.airstrike.bots.gunnery import next_gun
from counterfire.games.airstrike.bots.veteran import buying, deploying, gunnery, missiles
from counterfire.games.airstrike.bots.veteran.appraisal import Appraisal
from counterfire.games.airstrike.bots.veteran.flying import Pilot, rate
from counterfire.games.airstrike.bots.veteran.manoeuvre import plan
from counterfire.games.airstrike.bots.veteran.marching import marching_orders, way_to
from counterfire.games.airstrike.bots.veteran.weights import Weights
from counterfire.games.airstrike.rules import movement, ogres, targets
from counterfire.games.airstrike.rules.bombs import SplitLoad
from counterfire.games.airstrike.rules.buying import Buy
from counterfire.games.airstrike.rules.cruise import PlotMissile, why_not_launch
from counterfire.games.airstrike.rules.fire import FirePhase
from counterfire.games.airstrike.rules.interception import Intercept
from counterfire.games.airstrike.rules.movement import MovementPhase
from counterfire.games.airstrike.rules.moving import ChooseDestination, FlyOnOrStay
from counterfire.games.airstrike.rules.muster import Deploy, Place
from counterfire.games.airstrike.rules.overrun import OverrunRam, OverrunTarget
from counterfire.games.airstrike.rules.planes import ChooseSpeed, EnterMap, Flight
from counterfire.games.airstrike.rules.razing import Raze
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.state import Battle
from counterfire.space.hexes import distances

_DROP = "A load is expected to do more harm here than if it were kept for later."
_COURSE = "This course has the best balance between reaching targets and staying out of enemy fire."
_VOLLEY = "This attack should do the most harm for the guns that it uses, and leaves the others free."
_BLAST = "That blast should do the most harm, allowing for the guns on the way."
_FORCE = "This should do well against what the enemy has, or may yet buy."
_START = "That place suits its job, and does not crowd the others."
_ONE_FIGHT = 12
"""The most targets that are weighed at once."""


class AirstrikeAdviser(Adviser[Battle]):
    def __init__(self, regular: Bot[Battle], weights: Mapping[str, float]) -> None:
        super().__init__(regular, weights)
        self.weights = Weights(**weights)

    def ideas(self, view: View[Battle], luck: Random) -> list[Idea]:
        return [_Staff(view, Appraisal(view.state, view.seat or "", self.weights), luck).idea()]


class _Staff:
    def __init__(self, view: View[Battle], appraisal: Appraisal, luck: Random) -> None:
        self.view, self.battle, self.appraisal, self.luck = view, view.state, appraisal, luck

    def idea(self) -> Idea:
        match question := flow.decision(self.battle):
            case MovementPhase():
                return self._move()
            case ChooseSpeed() | EnterMap() | Flight() | SplitLoad():
                return self._fly(question.plane)
            case ChooseDestination() | FlyOnOrStay():
                return self._destination(question.units[0])
            case FirePhase() | Raze() | OverrunTarget() | Volley():
                return self._fire(question)
            case PlotMissile():
                return Idea(self._plot(question), reason=_BLAST)
            case Buy() | Deploy() | Place():
                return self._muster(question)
        return self._plain(question)

    def _move(self) -> Idea:
        """Planes go first, and bombers first of all, so that the rest can see what the bombs have left."""
        planes = [unit for unit in movement.yet_to_move(self.battle) if unit.plane]
        for plane in sorted(planes, key=lambda plane: not plane.bombloads):
            if not movement.why_not_move(self.battle, plane):
                return self._fly(plane.id)
        return marching_orders(self.appraisal)

    def _fly(self, plane: str) -> Idea:
        pilots: list[Pilot] = []

        def answer(battle: Battle, question: Decision[Battle], seat: str) -> str:
            if isinstance(question, MovementPhase):
                return f"move {plane}"
            choices, speed = question.choices(battle, seat), battle.units[plane].speed
            if isinstance(question, SplitLoad):
                return _share(Appraisal(battle, seat, self.appraisal.weights), question, choices)
            if len(choices) == 1:
                return choices[0]
            pilots[:] = pilots or [Pilot(self.appraisal, self.battle.units[plane])]
            if isinstance(question, ChooseSpeed):
                return pilots[0].choose_speed(question)
            if isinstance(question, EnterMap):
                return pilots[0].choose_entry(speed, choices)
            return pilots[0].steer(question, speed, choices) if isinstance(question, Flight) else choices[0]

        choices = think_ahead(self.view, answer, one_order=True)
        if "withdraw" in choices:
            return Idea(choices, reason="It has no more work to do.")
        return Idea(choices, reason=_DROP if choices[0].split()[0] in ("bomb", "aim", "drop") else _COURSE)

    def _destination(self, name: str) -> Idea:
        """For an order that a person has begun."""
        choices = self.view.choices
        for move in plan(self.appraisal, [self.battle.units[name]]):
            if (way := way_to(self.battle, move)) and way[-1] in choices:
                return Idea(way[-1:], reason=move.reason)
        far = distances(self.battle.units[name].hex)
        places = [choice for choice in choices if choice.startswith("to ")]
        nearest = min(places, key=lambda choice: far[int(choice[3:])], default=choices[-1])
        return Idea([nearest], reason="That keeps it as near as can be to where it is.")

    def _fire(self, question: Decision[Battle]) -> Idea:
        if isinstance(question, FirePhase) and (launch := self._launch()):
            return Idea(launch, reason=_BLAST)
        volley = self._volley(question)
        if not volley and isinstance(question, FirePhase):
            return Idea(["end"], reason="No gun has a shot left that is worth taking.")

        def answer(battle: Battle, asked: Decision[Battle], seat: str) -> str:
            if isinstance(asked, Volley):
                return next_gun(battle, asked, volley) or asked.choices(battle, seat)[0]
            if volley and not asked.refusal(battle, seat, aim := f"target {volley.target}"):
                return aim
            return "raze" if isinstance(asked, FirePhase) else asked.choices(battle, seat)[0]

        return Idea(think_ahead(self.view, answer, one_order=True), reason=_VOLLEY if volley else "")

    def _volley(self, question: Decision[Battle]) -> Volley | None:
        appraisal, battle = self.appraisal, self.battle
        if isinstance(question, Volley):
            return gunnery.best_volley(appraisal, [question.target], question.overrun)
        if isinstance(question, OverrunTarget):
            marks = [choice.removeprefix("target ") for choice in self.view.choices]
            return gunnery.best_volley(appraisal, marks, question.round.overrun)
        places = [site.mark for site in appraisal.sites] + _bridges(appraisal)
        enemies = [] if isinstance(question, Raze) else targets.within_range(battle, appraisal.side)
        far = distances(enemies[0].hex if enemies else 0)
        enemies.sort(key=lambda enemy: far[enemy.hex])
        for start in range(0, len(enemies) or 1, _ONE_FIGHT):
            marks = [mark for enemy in enemies[start : start + _ONE_FIGHT] for mark in ogres.marks(enemy)]
            if volley := gunnery.best_volley(appraisal, marks + places):
                return volley
        return None

    def _launch(self) -> list[str]:
        for unit in self.battle.force(self.appraisal.side):
            if unit.type.cruise_missile and not why_not_launch(self.battle, unit):
                launch = missiles.best_launch(self.appraisal, PlotMissile(unit.id, (unit.hex,)))
                if missiles.worth_launching(self.appraisal, unit, launch):
                    return [f"launch {unit.id}", *launch.legs, "explode"]
        return []

    def _plot(self, question: PlotMissile) -> list[str]:
        at_target = question.legs and any(enemy.hex == question.path[-1] for enemy in self.appraisal.prey)
        legs = [] if at_target else missiles.best_launch(self.appraisal, question).legs
        return [*legs, "explode"] if legs else self.view.choices[:1]

    def _muster(self, question: Decision[Battle]) -> Idea:
        if isinstance(question, Buy):
            bought = buying.purchases(self.battle, question, self.appraisal.open_ground, self.luck)
            if not bought and not question.allows(self.battle, "done"):
                return Idea(self.view.choices[1:2], reason="A side must buy something.")
            return Idea(
                [*(f"buy {name}" for name in bought), "done"],
                reason=_FORCE if bought else "Nothing more is worth buying.",
            )
        fancy, side = self.luck.random(), self.appraisal.side

        def answer(battle: Battle, asked: Decision[Battle], seat: str) -> str:
            if isinstance(asked, Place):
                return f"to {deploying.best_start(battle, battle.units[asked.unit], fancy):04d}"
            orders = (f"place {unit.id}" for unit in deploying.next_to_place(battle, side))
            return next((order for order in orders if not asked.refusal(battle, seat, order)), "done")

        battle, choices = self.battle.copy(), list[str]()
        while isinstance(asked := flow.decision(battle), Deploy | Place) and side in asked.seats(battle):
            choices.append(answer(battle, asked, side))
            flow.answer(battle, side, choices[-1])
            flow.run_on(battle)
        return Idea(choices, reason="The force is set up." if choices[0] == "done" else _START)

    def _plain(self, question: Decision[Battle] | None) -> Idea:
        choices = self.view.choices
        if isinstance(question, Intercept):
            plans: list[str] = [plan for plan in ("intercept all", "intercept", "intercept guns") if plan in choices]
            return Idea(plans[:1] or choices[:1], reason="A cruise missile is worth every shot that can be had at it.")
        if isinstance(question, OverrunRam):
            return Idea(["hold"], reason="Its guns can finish the fight without the cost of a ram.")
        return Idea(choices[:1])


def _share(appraisal: Appraisal, question: SplitLoad, choices: list[str]) -> str:
    """The share of a load that earns most for its strength, and the largest of those."""
    plane, ogre = (appraisal.battle.units[name] for name in (question.plane, question.ogres[0]))
    aims = {choice: (choice.split()[1], int(choice.split()[2])) for choice in choices if choice != "drop"}
    return max(aims, key=lambda aim: (round(rate(appraisal, plane, ogre, *aims[aim]), 6), aims[aim][1]), default="drop")


def _bridges(appraisal: Appraisal) -> list[str]:
    """Those that the enemy must hold, with no friend on them."""
    battle = appraisal.battle
    wanted = [int(goal.at) for goal in battle.setting.side(battle.opponent(appraisal.side)).objectives]
    bridges = [at for at in wanted if battle.setting.terrain_damage and battle.map.river_bridge(at)]
    return [f"{at:04d}" for at in bridges if all(unit.side != appraisal.side for unit in battle.at(at))]
