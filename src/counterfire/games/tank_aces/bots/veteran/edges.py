"""When a Tactical Edge is worth spending: by what hangs on the die, and the chance that rolling it again helps."""

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.tank_aces.rules.checks import PASS
from counterfire.games.tank_aces.rules.missions.scrapyard import GOES_ON
from counterfire.games.tank_aces.rules.rolls import EDGE_FITS, SpendEdge
from counterfire.games.tank_aces.state import Battle

_AT_STAKE = {
    "company": 5,
    "morale": 2,
    "save": 0.8,
    "stay": 0.7,
    "firepower": 0.6,
    "hit": 0.55,
    "roll-off": 0.5,
    "remount": 0.45,
    "mines": 0.45,
    "warrior": 0.4,
    "counterattack": 0.4,
    "bog": 0.3,
    "free": 0.3,
    "melee": 0.25,
    "storm": 0.15,
}
"""About what each roll is worth, in tanks."""
_TRIFLE = 0.05
_KEPT_FOR, _GENERAL_KEPT_FOR = 0.11, 0.33
"""What an Edge should gain, with the whole battle still to come. Visit from the General fits any die."""


def spend(battle: Battle, question: SpendEdge) -> Idea:
    throw = question.throw
    check, ours = throw.check, battle.setting.side_of(throw.step.who) == battle.setting.side_of(question.seat)
    passes = check.classes.count(PASS) / len(check.classes) if PASS in check.classes else 0.5
    gain = _AT_STAKE.get(check.what, _TRIFLE) * (passes if ours else 1 - passes)
    to_come = max(0.0, 1 - (battle.turn / (battle.setting.turn_limit or min(GOES_ON))) ** 3)
    for choice, edge in question.remedies(battle).items():
        if gain >= to_come * (_KEPT_FOR if edge in EDGE_FITS else _GENERAL_KEPT_FOR):
            return Idea([choice], reason="Enough hangs on this die, and a second roll may well mend it.")
    return Idea(["keep"], reason="No Edge would do enough here.")
