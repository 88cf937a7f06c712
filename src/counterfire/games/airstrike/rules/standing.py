"""Standing orders: answers that a side leaves behind, so that its opponent can play a whole turn without it."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.state import Battle

OVERRUNS, INTERCEPTION, BAIL_OUTS = TOPICS = ("overruns", "interception", "bail-outs")


def applies(battle: Battle, side: str, topic: str) -> bool:
    return side != battle.side and (side, topic) in battle.standing


def why_not_order(choice: str) -> Refusal | None:
    if choice in (f"standing {topic} {switch}" for topic in TOPICS for switch in ("on", "off")):
        return None
    return Refusal(f"A standing order reads like 'standing overruns on', for {', '.join(TOPICS)}.", "OH-1")


def order(battle: Battle, side: str, choice: str) -> None:
    _, topic, switch = choice.split()
    others = {given for given in battle.standing if given != (side, topic)}
    battle.standing = tuple(sorted(others | {(side, topic)} if switch == "on" else others))
    battle.log("standing", "OH-1", side=side, topic=topic, on=switch == "on")
