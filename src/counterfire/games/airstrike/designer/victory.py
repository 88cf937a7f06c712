"""The levels of victory, in the editor's forms."""

from dataclasses import replace

from counterfire.gamebase.designing.vocabulary import Field, Page
from counterfire.gamebase.designing.work import Work
from counterfire.games.airstrike.scenario import ScenarioFile
from counterfire.games.airstrike.view.reference import victory_facts

LEVELS = "scenario.victory"
_BETWEEN_LEVELS = 20
_TEXT = (
    "Each side scores for the units that it destroys and the objectives that it holds. The result is the first level"
    " whose terms all hold."
)


def page() -> Page:
    return Page("Victory", fields=("scenario.turns", LEVELS), text=_TEXT)


def reworded(field: Field, scenario: ScenarioFile) -> Field:
    """A level says its terms as the briefing will, and the lead is called by its side's name."""
    first, second = (side.name for side in scenario.sides)
    if field.path.rpartition(".")[0] == LEVELS:
        return replace(field, help=f"{victory_facts(scenario)[int(field.path.rpartition('.')[2])].value}.")
    if field.path.endswith(".lead"):
        needed = f"The least by which its points must pass those of {second}. Leave it empty if points do not matter."
        return replace(field, label=f"Lead for {first}", help=needed)
    return field


def add_level(work: Work, scenario: ScenarioFile) -> str:
    """It takes the worst outcomes from the last level, so the list stays in order and nobody's chances change."""
    *others, last = scenario.victory
    if last.lead is None:
        least = min((level.lead for level in others if level.lead is not None and not level.conditional), default=0)
        work.put(f"{LEVELS}.{len(others)}.lead", least - _BETWEEN_LEVELS)
    return work.append(LEVELS, {"name": "New level"} | ({"winner": last.winner} if last.winner else {}))


def rename_side(work: Work, scenario: ScenarioFile, number: int, name: str) -> None:
    """A level that is named after the side that wins it keeps up with that side's name."""
    side = scenario.sides[number]
    for n, level in enumerate(scenario.victory):
        if level.winner == side.id and level.name in (f"{side.name} wins", f"Victory for {side.name}"):
            work.put(f"{LEVELS}.{n}.name", f"Victory for {name}"[:200])
        elif level.winner == side.id and f" {side.name} victory" in f" {level.name}":
            work.put(f"{LEVELS}.{n}.name", level.name.replace(f"{side.name} victory", f"{name} victory")[:200])
