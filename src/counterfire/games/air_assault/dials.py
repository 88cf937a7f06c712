"""What Make it fair may change in an Air Assault scenario, besides the number of an aircraft."""

from collections.abc import Iterator

from counterfire.engine import Json
from counterfire.gamebase.dials import Dial, around, counting, setter
from counterfire.gamebase.wording import counted
from counterfire.games.air_assault.scenario import SingleMission
from counterfire.games.air_assault.setting import Setting
from counterfire.games.air_assault.values import LEVELS, MOST_SO

SQUADRON = "The squadron"
_SO = counting("SO", "SO")


def of_the_terms(setting: Setting) -> Iterator[Dial]:
    if mission := setting.scenario.mission:
        yield _skill(mission)
        settings = around(mission.so, 0, MOST_SO, reach=8)
        yield Dial("so", SQUADRON, "SO to spend", mission.so, settings, setter("mission", "so"), _SO)
    for name, card in setting.values.situations.items():
        if card is setting.situation:
            note = "It is kept as one of this scenario's own values."
            for key, label, now in (("so", "SO at the start", card.so), ("daily_so", "SO each day", card.daily_so)):
                turn = setter("values", "situations", name, key)
                yield Dial(key, SQUADRON, label, now, around(now, 0, MOST_SO), turn, _SO, note)


def _skill(mission: SingleMission) -> Dial:
    levels = {number: LEVELS.index(ready.level) for number, ready in enumerate(mission.aircraft) if ready.pilot}
    top = len(LEVELS) - 1

    def turn(content: Json, shift: int) -> None:
        for number, level in levels.items():
            content["scenario"]["mission"]["aircraft"][number]["level"] = LEVELS[max(0, min(top, level + shift))]

    def says(shift: int) -> str:
        step = f"{counted(abs(shift), 'level')} {'better' if shift > 0 else 'worse'}"
        return f"pilots {step if shift else 'as listed'}"

    settings = range(-max(levels.values(), default=0), top - min(levels.values(), default=top) + 1)
    return Dial("skill", SQUADRON, "Skill", 0, settings, turn, says, "Every pilot moves by the same step.")
