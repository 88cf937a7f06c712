"""The Mission, Victory, Forces and About tabs, and the words of their fields."""

from collections.abc import Iterator, Mapping

from counterfire.gamebase.designing.designer import ABOUT
from counterfire.gamebase.designing.vocabulary import Field, Page
from counterfire.gamebase.wording import tally
from counterfire.games.tank_aces.designer import tools
from counterfire.games.tank_aces.designer.things import MISSION, OBJECTIVES, ZONES
from counterfire.games.tank_aces.plan import STANDARD, Plan, Role
from counterfire.games.tank_aces.scenario import FINALE, ForceFile, ScenarioFile
from counterfire.games.tank_aces.values import Values

WHICH_MISSION = "scenario.which_mission"
"""The path of the menu of missions, which no file has."""
MISSIONS = {
    tools.OWN: "My own",
    "free-for-all": "Free-for-All",
    "encounter": "Encounter",
    "dust-up": "Dust Up",
    "scrapyard": "Scrapyard",
    FINALE: "Out of the Fog",
}
LABELS = {
    "mission.attacker": "Attacker's reserves and task",
    "mission.defender": "Defender's reserves and task",
    "mission.table_length": "Inches long",
    "scenario.tables": "Other tables on offer",
    "players.*.forces": "Other forces on offer",
    "scenario.points": "Points limit",
    "scenario.players": "Names, handicaps and abilities",
}
_OPENING = (
    "deploys_first",
    "deployment",
    "moves_first",
    "attacker_picks",
    "clear_centre",
    "meeting_engagement",
    "tactical_edges",
)
_VICTORY = ("turn_limit", "at_turn_limit", "sudden_victory", "company_morale")
_FIXED = {
    "scrapyard": ("Scrapyard has rules of its own, and its players pick their ground as they begin.", "campaign_turn"),
    FINALE: (
        "The finale has rules of its own, and its players pick their squares in secret.",
        "attacker spare_squares",
    ),
}


def pages(scenario: ScenarioFile, colours: Mapping[Role, str]) -> Iterator[Page]:
    mission = tools.OWN if isinstance(scenario.mission, Plan) else scenario.mission
    which = Field(WHICH_MISSION, "Mission", "menu", mission, choices=tuple(MISSIONS.items()))
    if mission == tools.OWN:
        fields = (f"{MISSION}.{key}" for key in ("attacking_side", "attacker", "defender", *_OPENING))
        yield Page("Mission", (tools.mission_shelf(colours),), (which, *fields), (*ZONES, OBJECTIVES))
        text = "Objectives are on the Mission tab. Click one on the table to say who must take it, and from which turn."
        yield Page("Victory", fields=tuple(f"{MISSION}.{key}" for key in _VICTORY), text=text)
    elif mission in STANDARD:
        text = "The table shows this mission's zones. To change them, its reserves or its victory, make it your own."
        yield Page("Mission", (tools.MAKE_OWN,), (which,), text=text)
    else:
        text, keys = _FIXED[mission]
        yield Page("Mission", fields=(which, *(f"scenario.{key}" for key in keys.split())), text=text)
    usual = (f"scenario.players.{n}.forces.0" for n in range(len(scenario.players)))
    yield Page("Forces", fields=(*usual, "scenario.points", "scenario.players"), builder="Build a force of your own")
    yield Page("About", fields=(*ABOUT, "scenario.light", "scenario.hints"))


def platoon_names(force: ForceFile, values: Values) -> dict[int, str]:
    known = {id_: each.name for table in (values.vehicles, values.support) for id_, each in table.items()}
    teams = (platoon.tanks or (platoon.troops or "",) for platoon in force.platoons)
    return {number: f"No. {number}: {tally(known.get(id_, id_) for id_ in own)}" for number, own in enumerate(teams, 1)}
