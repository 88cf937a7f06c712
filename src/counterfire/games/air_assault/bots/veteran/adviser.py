"""The `veteran`'s answer to each question of the game, with its reason."""

from collections.abc import Mapping
from random import Random

from counterfire.engine import Decision, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.adviser import Adviser, Idea
from counterfire.games.air_assault.bots.veteran import cockpit, landing, loading, sector, squadron, tasking, upkeep
from counterfire.games.air_assault.bots.veteran.aims import Aims
from counterfire.games.air_assault.bots.veteran.weights import Weights
from counterfire.games.air_assault.rules.arming import Arm, ChooseMission
from counterfire.games.air_assault.rules.attacks import ChooseTarget, Declare
from counterfire.games.air_assault.rules.enemy import CoverHex, CoverOne
from counterfire.games.air_assault.rules.evening import Refit
from counterfire.games.air_assault.rules.events import Bargain, RemoveEnemy
from counterfire.games.air_assault.rules.flying import Activate, Fly
from counterfire.games.air_assault.rules.hits import LeaveHover
from counterfire.games.air_assault.rules.loiter import Withdraw
from counterfire.games.air_assault.rules.morning import Assign, ChooseTask, Pay
from counterfire.games.air_assault.rules.muster import Buy, PickPilots
from counterfire.games.air_assault.rules.soldiers import SoldiersAttack
from counterfire.games.air_assault.rules.target_bound import Enter
from counterfire.games.air_assault.state import AirAssaultState

_BUYING = "This squadron hits these battalions hardest for its price, and leaves money for the first day's weapons."
_TRAINING = "Levels go to the pilots who will gain most by them, and are paid for by those who will seldom fight."
_TASKING = "This should win most victory points today, allowing for the enemy's advance and your pilots' stress."
_LOADS = "These loads do most against the enemy that is expected, for their weight and price."
_REFITS = {
    "done": "Keep the rest of your option points for weapons, and against the enemy's advance.",
    "replace": "The days that are left should repay the victory points.",
    "relieve": "The days that are left should repay the victory points.",
}
_IN_THE_AIR = (Fly, Enter, Declare, ChooseTarget, Withdraw, LeaveHover, RemoveEnemy, CoverOne, CoverHex)


class AirAssaultAdviser(Adviser[AirAssaultState]):
    def __init__(self, regular: Bot[AirAssaultState], weights: Mapping[str, float]) -> None:
        super().__init__(regular, weights)
        self.weights = Weights(**weights)

    def ideas(self, view: View[AirAssaultState], luck: Random) -> list[Idea]:
        """What is left to `regular` has one sensible answer, such as boarding when the job is done."""
        question = flow.decision(view.state)
        assert question
        if isinstance(question, _IN_THE_AIR):
            return [self._in_the_air(view, question)]
        idea = self._staff_work(view, question) or self._on_a_mission(view, question)
        return [idea or Idea(self.regular.choose(view, luck))]

    def _staff_work(self, view: View[AirAssaultState], question: Decision[AirAssaultState]) -> Idea | None:
        state, weights = view.state, self.weights
        match question:
            case Buy():
                return Idea(squadron.purchases(state, weights), reason=_BUYING)
            case PickPilots():
                return Idea(squadron.training(state), reason=_TRAINING)
            case Pay() if upkeep.pays(state, question.condition, weights) and "pay" in view.choices:
                return Idea(["pay"], reason="It is worth its option points.")
            case Pay():
                return Idea(["decline"], reason="The option points are better spent elsewhere.")
            case Assign():
                return Idea(tasking.orders(state, weights), reason=_TASKING)
            case ChooseTask() if task := tasking.Roster(state, weights).tasks()[0].get(question.aircraft):
                return Idea([f"on {task}"], reason=_TASKING)
            case Refit():
                choice = upkeep.refit(state, view.choices)
                return Idea([choice], reason=_REFITS.get(choice.split()[0], "This gains most for its price."))
        return None

    def _on_a_mission(self, view: View[AirAssaultState], question: Decision[AirAssaultState]) -> Idea | None:
        state, weights = view.state, self.weights
        match question:
            case ChooseMission():
                choice = max(view.choices, key=lambda choice: self._stake(state, choice.split()[1]))
                return Idea([choice], reason="Most hangs on this mission, so arm it while you have the money.")
            case Arm():
                return Idea(loading.orders(state, weights), reason=_LOADS)
            case Bargain():
                return cockpit.bargain(state, question, weights)
            case Activate():
                choice = cockpit.next_to_act(state, view.choices)
                return Idea([choice], reason="The longest reach goes first, so the others know which guns are left.")
            case SoldiersAttack():
                reason = "Each soldier takes the target that he is best suited to."
                return Idea([landing.best_shot(state, view.choices)], reason=reason)
        return None

    def _stake(self, state: AirAssaultState, target: str) -> float:
        card = state.values.assaults.get(target)
        return 2 * card.vp + 2 if card else sector.stakes(state, target, self.weights).destroyed

    def _in_the_air(self, view: View[AirAssaultState], question: Decision[AirAssaultState]) -> Idea:
        state, aims = view.state, Aims(view.state, self.weights)

        def worth(choice: str) -> float:
            """Of the unit that it names, or of the units in the hex."""
            named = choice.split()[1]
            return sum(aims.worths[each.id] for each in aims.enemies if named in (each.id, str(each.hex)))

        match question:
            case Fly():
                return cockpit.fly(aims, question)
            case Enter():
                return cockpit.enter(aims, state.aircraft[question.aircraft], view.choices)
            case Withdraw():
                return cockpit.withdraw(aims, view.choices)
            case Declare():
                return Idea(cockpit.declare(aims, question), reason="Save the other weapons for later.")
            case ChooseTarget():
                choice = cockpit.target(aims, question, view.choices)
                reason = "It must spare the guards." if choice == "hold" else "It is the target most worth this shot."
                return Idea([choice], reason=reason)
            case LeaveHover():
                choice = cockpit.leave_hover(aims, state.aircraft[question.aircraft], view.choices)
                return Idea([choice], reason="This edge leaves it best placed for its next move.")
            case RemoveEnemy() | CoverHex(cover=False):
                return Idea([max(view.choices, key=worth)], reason="That is the enemy that troubles you most.")
        return Idea([min(view.choices, key=worth)], reason="That is the enemy that troubles you least.")
