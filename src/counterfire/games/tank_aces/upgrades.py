"""The revisions of Tank Aces. Add an upgrade when a rule or a stored form changes, and never alter an old one."""

from counterfire.engine import Json
from counterfire.gamebase.revisions import Upgrade


def _keep_the_finales_terms(content: Json) -> Json:
    """A finale that has begun keeps its table, which TA-F2 now makes longer, and its scoring, which TA-F5 changes."""
    if content["scenario"]["mission"] == "out-of-the-fog":
        content["scenario"]["spare_squares"] = False
        content["posts_stay_held"] = True
    return content


def _keep_the_forces(content: Json) -> Json:
    """A battle that has begun keeps its forces, although F-94 now prices them differently."""
    return content | {"forces_agreed": True}


REVISION_2 = Upgrade(
    content=lambda content: _keep_the_forces(_keep_the_finales_terms(content)),
    corrects=(
        "TA-F2", "TA-F5", "TA-F6", "TA-F8", "TA-B10", "TA-A9", "TA-A13", "TA-A14", "TA-A15", "TA-A18", "TA-A23",
        "F-23", "F-49", "F-72", "F-93", "F-94",
        "F-8", "F-31", "F-32", "F-37", "F-41", "F-45", "F-46", "F-75", "F-82", "F-98", "F-99",
    ),
)  # fmt: skip

UPGRADES: tuple[Upgrade, ...] = (REVISION_2,)
