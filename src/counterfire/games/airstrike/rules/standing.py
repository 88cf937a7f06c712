"""Standing orders: answers that a side leaves behind, so that its opponent can play a whole turn without it."""

from typing import Any

from counterfire.engine import Refusal
from counterfire.gamebase.question import Question, Words
from counterfire.games.airstrike.state import Battle

OVERRUNS, INTERCEPTION, BAIL_OUTS = TOPICS = ("overruns", "interception", "bail-outs")


def applies(battle: Battle, side: str, topic: str) -> bool:
    return side != battle.side and (side, topic) in battle.standing


class Switches:
    """Choices such as `standing overruns on`."""

    def takes(self, words: Words) -> bool:
        return words[0] == "standing"

    def why_not(self, question: Question[Any], words: Words) -> Refusal | None:
        if len(words) == 3 and words[1] in TOPICS and words[2] in ("on", "off"):
            return None
        return Refusal(f"A standing order reads like 'standing overruns on', for {', '.join(TOPICS)}.", "OH-1")

    def give(self, battle: Battle, side: str, words: Words) -> None:
        _, topic, switch = words
        others = {given for given in battle.standing if given != (side, topic)}
        battle.standing = tuple(sorted(others | {(side, topic)} if switch == "on" else others))
        battle.log("standing", "OH-1", side=side, topic=topic, on=switch == "on")
