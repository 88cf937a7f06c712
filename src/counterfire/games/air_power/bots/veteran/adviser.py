"""Air Power for the `veteran` bot: each question goes to the part of it that answers such questions."""

from collections.abc import Mapping
from random import Random

from counterfire.engine import Decision, flow
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot
from counterfire.gamebase.bots.adviser import Adviser, Idea
from counterfire.games.air_power.bots.veteran import actions, air, battery, plan, pulses, reactions, set_up, spending
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.bots.veteran.weights import Weights
from counterfire.games.air_power.rules.activation import Act, Activation
from counterfire.games.air_power.rules.air_attack import ChooseMission, PlanAttack
from counterfire.games.air_power.rules.artillery import CallArtillery
from counterfire.games.air_power.rules.charge import PlanAssault
from counterfire.games.air_power.rules.concealment import ShareSuppression
from counterfire.games.air_power.rules.deployment import Deploy
from counterfire.games.air_power.rules.fire import Aim
from counterfire.games.air_power.rules.flak import FireFlak
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.rules.opportunity import OpportunityFire
from counterfire.games.air_power.rules.pulses import ChooseChain, GiveOrders
from counterfire.games.air_power.rules.reconnaissance import ChooseSearch
from counterfire.games.air_power.rules.shots import Brace, ChooseVictim
from counterfire.games.air_power.rules.smoke import CallSmoke
from counterfire.games.air_power.state import Battle


class AirPowerAdviser(Adviser[Battle]):
    def __init__(self, regular: Bot[Battle], weights: Mapping[str, float]) -> None:
        super().__init__(regular, weights)
        self.weights = Weights(**weights)

    def ideas(self, view: View[Battle], luck: Random) -> list[Idea]:
        battle, question = view.state, flow.decision(view.state)
        assert question
        assert view.seat
        groups = (step.group if isinstance(step, Act) else step for step in reversed(battle.steps))
        moving = next((group.may_move for group in groups if isinstance(group, Activation)), ())
        outlook = Outlook(battle, view.seat, self.weights, moving)
        idea = _answer(outlook, question, luck) or _finish(outlook, question)
        return [idea or Idea(view.choices[:1], reason="This completes the order.")]


def _answer(outlook: Outlook, question: Decision[Battle], luck: Random) -> Idea | None:
    """The questions with which an order begins."""
    match question:
        case Deploy():
            return set_up.set_up(outlook.stakes, luck)
        case ChooseChain():
            return pulses.pick_chain(outlook, question)
        case GiveOrders():
            return pulses.Pulse(outlook, question).next()
        case Activation():
            return actions.next_action(outlook, question, luck)
        case Act():
            return actions.act(outlook, question, luck)
        case OpportunityFire():
            return reactions.opportunity_fire(outlook, question)
        case FireFlak():
            return reactions.flak(outlook, question)
        case Brace():
            return reactions.brace(outlook, question)
        case ShareSuppression() | ChooseVictim():
            return _pick_unit(outlook, question)
    return None


def _pick_unit(outlook: Outlook, question: ShareSuppression | ChooseVictim) -> Idea:
    battle = outlook.battle
    choices = question.choices(battle, outlook.side)
    ranked = sorted(choices, key=lambda choice: outlook.stakes.worth(battle.units[choice.split()[1]]))
    if isinstance(question, ShareSuppression):
        return Idea(ranked[:1], reason="It is the unit that you can best spare.")
    return Idea(ranked[-1:], reason="It is the unit that the enemy can least spare.")


def _finish(outlook: Outlook, question: Decision[Battle]) -> Idea | None:
    """The rest of an order that the bot, or a player, has begun."""
    battle = outlook.battle
    match question:
        case Aim():
            return Idea([*spending.on_a_shot(outlook, question.shot), "fire"], reason="The shot is lined up.")
        case FormGroup():
            return plan.for_group(outlook, question)
        case PlanAssault():
            lengths = question.lengths(battle)
            moves = next((each for each in lengths if 3 * question.reaches(battle, each) >= 2), lengths[-1])
            return Idea([f"charge {moves}"], reason="Each further move would cost a die in the fight.")
        case PlanAttack():
            return Idea([*air.helped(outlook, question), "attack"], reason="The attack is lined up.")
        case ChooseMission():
            best = pulses.mission(outlook, battle.armies[outlook.side].tray.specials)
        case ChooseSearch(placed=False):
            best = air.best_search(outlook)
        case CallArtillery(target=""):
            best = battery.best_shelling(outlook)
        case CallSmoke(at=None):
            best = battery.best_screen(outlook)
        case _:
            return None
    return best and Idea([best.choice], reason="Of all that it could do, this is likely to gain most.")
