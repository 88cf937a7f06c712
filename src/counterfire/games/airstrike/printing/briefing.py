"""The scenario in words: all that the program would otherwise keep for the players."""

from collections import defaultdict
from collections.abc import Iterator

from counterfire.gamebase.printing import sections
from counterfire.gamebase.printing.blocks import Figure, Paragraph
from counterfire.gamebase.printing.marks import Drawing
from counterfire.gamebase.printing.pages import Section
from counterfire.gamebase.title import Title
from counterfire.gamebase.wording import counted
from counterfire.games.airstrike.printing.drawing import overview
from counterfire.games.airstrike.scenario import MAX_TURNS, Side
from counterfire.games.airstrike.state import Battle, Unit

_NOTES = "The result is the first level that fits. The map shows each unit by the number on its counter."


def briefing(title: Title[Battle], battle: Battle, map_: Drawing) -> Section:
    scenario = battle.setting.scenario
    fights = "Units ram, and there are no overruns." if scenario.ramming else "Overruns are used."
    stacking = f" The stacking limit is {scenario.stacking}." if scenario.stacking else ""
    terms = Paragraph(f"It lasts {scenario.turns} turns. First to move: {scenario.sides[0].name}. {fights}{stacking}")
    sides = {
        side.id: [
            Paragraph(" ".join([f"Its edge is the {side.edge}.", *_terms(battle, side)])),
            *_starts(battle, side),
        ]
        for side in scenario.sides
    }
    notes = Paragraph(_NOTES), Figure([overview(battle, map_)], 300)
    return sections.briefing(title, title.briefing(battle), sides, [terms], notes)


def _terms(battle: Battle, side: Side) -> Iterator[str]:
    if side.buy:
        armour = battle.setting.budget or side.buy.armour
        squads = f" and {side.buy.squads} squads" * bool(side.buy.squads)
        yield f"It buys {armour} armour units{squads}, of the kinds that it has counters for."
    if side.set_up:
        yield f"It sets up within {counted(side.set_up.depth, 'hex')} of its edge."
    if side.set_up and side.set_up.rear:
        yield f"At most {side.set_up.forward_attack} attack strength is further out than {side.set_up.rear}."
    if side.exit:
        kinds = ", ".join(battle.setting.values.units[type_id].name for type_id in side.exit.types) or "any unit"
        yield f"These may leave by the {side.exit.edge} edge: {kinds}."
        for reward in side.exit.rewards:
            yield f"Each scores {reward.points}" + (f" by turn {reward.by}." if reward.by < MAX_TURNS else ".")
        if side.exit.required:
            yield "Those that are still on the map after the last turn are lost, planes apart."
    if worth := side.spoils:
        yield (
            f"It scores {worth.town} for each town hex in rubble, {worth.river_bridge} for each river bridge that is "
            f"down and {worth.stream_bridge} for each stream bridge."
        )
    if table := side.reinforcements:
        kinds = ", ".join(battle.setting.values.units[type_id].name for type_id in table.types)
        yield f"In each of its turns, a roll of 1 to 6 brings one of these: {kinds}."
        yield f"A second roll gives its hex: {', '.join(table.at)}."
    for objective in side.objectives:
        yield f"It scores {objective.points} for holding {objective.name}, at {objective.at}."


def _starts(battle: Battle, side: Side) -> Iterator[Paragraph]:
    groups = defaultdict[str, list[str]](list)
    for unit in battle.force(side.id):
        carrier = battle.units[unit.aboard or unit.id]
        waits = f"Entering on turn {carrier.due}:" if carrier.due else "To be set up:"
        groups["On the map:" if carrier.hex else waits].append(_start(battle, unit))
    return (Paragraph(f"{'; '.join(units)}.", heading) for heading, units in groups.items())


def _start(battle: Battle, unit: Unit) -> str:
    notes = {
        f"{unit.squads} squads": unit.squads > 1,
        f"{unit.sp} SP": unit.sp,
        f"{unit.points} points": unit.points != unit.type.points,
        f"{unit.prize} if captured": unit.prize,
        "landed": unit.landed,
    }
    figures = ", ".join(note for note, applies in notes.items() if applies)
    where = f" with {battle.units[unit.aboard].name}" if unit.aboard else f" at {unit.hex:04d}" * bool(unit.hex)
    return f"{unit.name} ({figures}){where}" if figures else f"{unit.name}{where}"
