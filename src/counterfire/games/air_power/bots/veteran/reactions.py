"""Fire in the enemy's pulse. A unit has one shot a turn, so it is taken only if no better is likely to come."""

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.air_power.bots.veteran import air, spending
from counterfire.games.air_power.bots.veteran.foes import chance_to_act, orders_left
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules.flak import FireFlak
from counterfire.games.air_power.rules.opportunity import OpportunityFire, watchers
from counterfire.games.air_power.rules.questions import ASK
from counterfire.games.air_power.rules.shots import Brace
from counterfire.games.air_power.state import Unit
from counterfire.space.plane import INCH, Point

_ABOUT_TO_BE_FOUND = 3
"""Inches beyond the range at which a hidden unit is found."""


def opportunity_fire(outlook: Outlook, question: OpportunityFire) -> Idea:
    """Of the shots that are worth taking, the earliest on the mover's way comes first."""
    battle, exposure, shots = outlook.battle, question.exposure, []
    end = exposure.target_at(battle, len(exposure.points) - 1)
    about_to_fire = _best_shot(outlook, end)
    for unit in watchers(battle, question.side, ASK):
        if (index := exposure.best_point(battle, unit)) is None:
            continue
        firer, target = unit.but(ambush=unit.id not in battle.units), exposure.target_at(battle, index)
        effect = outlook.duels.shot(firer, target)
        worth = outlook.harm(effect, target) + effect.stops * about_to_fire
        if index + 1 < len(exposure.points):
            stakes = outlook.stakes
            lost = stakes.progress(end, end.at) - stakes.progress(end, target.at)
            enters = stakes.region.holds(end.at) and not stakes.region.holds(target.at)
            worth += effect.stops * (max(0, lost) + enters * stakes.post(end))
        if (gain := worth - _later(outlook, unit) - _showing_itself(outlook, unit, end.at)) > 0:
            shots.append((index, -gain, unit.id))
    if not shots:
        return Idea(["hold"], reason="Your units are likely to do more by keeping their fire.")
    return Idea([f"fire {min(shots)[2]}"], reason="This unit is not likely to get a better shot this turn.")


def _best_shot(outlook: Outlook, enemy: Unit) -> float:
    shots = (outlook.harm(outlook.duels.shot(enemy, unit), unit) for unit in outlook.friends)
    return outlook.weights.caution * max(shots, default=0)


def _later(outlook: Outlook, unit: Unit) -> float:
    ordered = chance_to_act(unit, orders_left(outlook.battle, unit.side)) * outlook.ordered_shot(unit)
    return max(outlook.kept_shot(unit), outlook.weights.thrift * ordered)


def _showing_itself(outlook: Outlook, unit: Unit, enemy_at: Point | None = None) -> float:
    """What it costs a hidden unit to come out."""
    battle = outlook.battle
    found = (battle.values.concealment.hidden_seen + _ABOUT_TO_BE_FOUND) * INCH
    if unit.id in battle.units or (enemy_at and apart(unit.at, enemy_at) <= found):
        return 0
    return outlook.weights.patience + outlook.concealed(unit, unit.at) - outlook.judge(unit, unit.at).worth


def flak(outlook: Outlook, question: FireFlak) -> Idea:
    battle, gains = outlook.battle, {"hold": 0.0}
    for choice in question.choices(battle, question.side):
        if isinstance(gun := battle.own(question.side, choice.removeprefix("fire ")), Unit):
            price = 0 if gun.id in battle.units else _showing_itself(outlook, gun)
            gains[choice] = air.flak_worth(outlook, gun) - price
    if (best := max(gains, key=lambda choice: gains[choice])) == "hold":
        return Idea(["hold"], reason="No gun of yours would gain enough by firing to be worth giving away.")
    return Idea([best], reason="Flak may drive the aircraft off or spoil its aim, and one shot down is lost for good.")


def brace(outlook: Outlook, question: Brace) -> Idea:
    if added := spending.on_a_reaction(outlook, question.shot):
        return Idea(added, reason="One more die may well save the unit from serious harm.")
    return Idea(["roll"], reason="One more die would change too little; it is worth more as an order.")
