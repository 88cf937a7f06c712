"""Checking a force (TA-C18, TA-C19, F-94), and listing its teams."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from math import ceil, sqrt

from counterfire.engine.errors import unknown
from counterfire.files.schema import Problems
from counterfire.games.tank_aces import buying
from counterfire.games.tank_aces.rules.ability import held_by
from counterfire.games.tank_aces.scenario import ForceFile
from counterfire.games.tank_aces.setting import AMBUSH_PARTY, Player, Unit
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType
from counterfire.space.plane import INCH


def check_force(force: ForceFile, values: Values, problems: Problems, place: str, by_the_book: bool) -> None:
    if force.company not in values.companies:
        problems.add(f"{place}company", unknown("company", force.company, values.companies))
        return
    quotes = buying.quotes(values, force.company, force.platoons, force.diagram_only)
    for number, (platoon, quote) in enumerate(zip(force.platoons, quotes, strict=True), 1):
        for fault in quote.faults if by_the_book else buying.faults_in_itself(values, platoon):
            problems.add(f"{place}platoons[{number}]", f"{fault} (F-94)")
    mounts = [platoon for platoon in force.platoons if platoon.ace]
    if len(mounts) != 1 or not mounts[0].can_carry_ace:
        problems.add(f"{place}platoons", "exactly one HQ or Combat platoon of tanks needs ace = true (TA-C19)")


def cost(force: ForceFile, values: Values) -> int:
    """Troops that are not fielded are still paid for (TA-B2)."""
    return sum(quote.points for quote in buying.quotes(values, force.company, force.platoons))


def list_teams(player: Player, letter: str, force: ForceFile, values: Values, with_troops: bool) -> list[Unit]:
    """Troops come only in turn 3 (TA-B2)."""
    units: list[Unit] = []
    company = values.companies[force.company]

    def add(kind: TeamType, platoon: str, role: str, rating: str, ace: bool = False) -> None:
        name = f"{letter}{len(units) + 1}"
        units.append(make_unit(name, kind, values, player, company.nation, platoon, role, rating, ace))

    for number, entry in enumerate(force.platoons, 1):
        kinds = buying.teams(values, buying.as_fielded(company, entry)) if entry.tanks or with_troops else []
        for index, kind in enumerate(sorted(kinds, key=lambda own: own.escort)):
            add(kind, f"{player.seat} {number}", entry.role, entry.rating or kind.rating, entry.ace and not index)
    rating = next(unit.rating for unit in units if unit.starts_as_ace)
    for ability in held_by(player):
        for team in ability.brings:
            add(values.troops[team], f"{player.seat} {ability.rule}", AMBUSH_PARTY, rating)
    return units


def numbered(units: Collection[Unit]) -> dict[str, Unit]:
    """The units by their ids. Those that would share a name are told apart, as in "Sherman #2"."""
    namesakes, so_far, found = Counter(unit.name for unit in units), Counter[str](), {}
    for unit in units:
        so_far[unit.name] += 1
        found[unit.id] = replace(unit, name=f"{unit.name} #{so_far[unit.name]}") if namesakes[unit.name] > 1 else unit
    return found


def make_unit(
    name: str,
    kind: TeamType,
    values: Values,
    player: Player,
    nation: str,
    platoon: str,
    role: str,
    rating: str,
    ace: bool,
) -> Unit:
    """A team with its type's figures (F-93), and the scores that its rating gives (F-1)."""
    motivation, _, training = rating.partition("-")
    skill, tank = values.skills[training], kind.kind == "tank"
    sizes = ("hull-length", "hull-width") if tank else ("hull-width", "base-width")
    long, wide = (round(values.figures[size].value * INCH) for size in sizes)
    return Unit(
        id=name,
        name=kind.code if tank and kind.code[:1].isalpha() else kind.name,
        seat=player.seat,
        side=player.side,
        nation=nation,
        platoon=platoon,
        role=role,
        type=kind,
        mobility=values.mobility[kind.mobility],
        rating=rating,
        motivation=values.motivations[motivation].test,
        skill=skill.test,
        hit_on=skill.hit_on,
        command=(skill.tank_command if tank else skill.other_command) * INCH,
        long=long,
        wide=wide,
        radius=ceil(sqrt(long * long + wide * wide) / 2) + 2,
        core=min(long, wide) // 2 - 2,
        tank=tank,
        starts_as_ace=ace,
    )
