"""The odds page: who fires at whom, and how many teams that is likely to knock out."""

from collections.abc import Iterator
from fractions import Fraction

from counterfire.engine import IllegalChoice, Note, Odds, Refusal
from counterfire.gamebase.card_set import names_of
from counterfire.gamebase.odds_form import Answer, OddsForm, Panel, Piece, Row
from counterfire.games.tank_aces.abilities import abilities
from counterfire.games.tank_aces.firefight import Shooters, TargetPlatoon, Targets, set_out, take_turns
from counterfire.games.tank_aces.plain_notes import plainly
from counterfire.games.tank_aces.rules import guns, morale, volley
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.rules.platoon_odds import Counts, Fire, Losses, platoon_odds
from counterfire.games.tank_aces.state import ACE, DOUBLED, DUG_IN, FIRED, MOVED, PINNED, Battle
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import TeamType
from counterfire.games.tank_aces.view import own_book
from counterfire.games.tank_aces.view.card_set import nations

MOST_TEAMS = 12
_SHELVES = {"us": "American", "british": "British", "soviet": "Soviet", "german": "German", "": "Others"}
_NEGLIGIBLE = Fraction(1, 2000)


def odds_page(values: Values, form: OddsForm) -> Answer:
    menu = _menu(values)
    shooters, held = _ask_shooters(values, form.panel("Firing"), menu)
    platoon, earlier_hits = _ask_targets(values, form.panel("Target"), menu)
    battle = set_out(values, shooters, platoon, held)
    fire, working, refusals = [], [], []
    for each, laid in take_turns(battle, shooters):
        who = f"The ace's {each.type.name}" if ACE in each.marks else f"{each.teams} × {each.type.name}"
        if isinstance(laid, Refusal):
            refusals.append(laid)
            working.append(Odds(f"{who}: no shot", {}, (Note(*laid),)))
            continue
        fire += [Fire.of(battle, gun, each.teams) for gun in laid]
        working += [_working(battle, who, gun, each.teams) for gun in laid]
    if not fire:
        raise IllegalChoice(refusals[0])
    headline, tables = _chances(battle, platoon_odds(battle, fire, battle.friends("axis")), earlier_hits)
    return Answer(headline, [*tables, *working, Odds("What is assumed", {}, tuple(_assumed(battle)))])


def _menu(values: Values) -> list[Piece]:
    nation_of, order = nations(values), list(_SHELVES.values())
    tanks = [Piece(id_, own.name, "vehicles", _SHELVES[nation_of.get(id_, "")]) for id_, own in values.vehicles.items()]
    shelves = {"infantry": "Infantry", "gun": "Guns", "tank": "Others"}
    troops = [Piece(id_, own.name, "troops", shelves[own.kind]) for id_, own in values.troops.items()]
    return [*sorted(tanks, key=lambda piece: order.index(piece.shelf)), *troops]


def _type_of(values: Values, row: Row) -> TeamType:
    return (values.vehicles | values.troops)[row.id]


def _ask_shooters(values: Values, panel: Panel, menu: list[Piece]) -> tuple[list[Shooters], list[str]]:
    shooters: list[Shooters] = []
    for row in panel.units("attacker", menu, "sherman-75", 5, "Add others that fire"):
        kind = own_book.as_shooter(row, _type_of(values, row))
        teams = row.count("teams", "How many", 1, 1, MOST_TEAMS)
        inches = row.length("range", "Range in inches", shooters[-1].range if shooters else 16, 200, 4)
        marks = [MOVED] * row.tick("moved", "Moved")
        side = row.tick("side", "At side or rear")
        if not kind.armoured:
            marks += [PINNED] * row.tick("pinned", "Pinned Down")
        shooters.append(Shooters(kind, teams, inches, side, tuple(marks)))
    first = next((number for number, each in enumerate(shooters) if each.type.kind == "tank"), None)
    if first is None:
        return shooters, []
    own, fold = shooters[first], panel.fold("Your ace's abilities")
    fold.note = f"They count for one {own.type.name}."
    held = [id_ for id_, each in abilities().items() if each.category == "specialist" and fold.tick(id_, each.name)]
    if held:
        rest = [own._replace(teams=own.teams - 1)] * (own.teams > 1)
        shooters[first : first + 1] = [own._replace(teams=1, marks=(*own.marks, ACE)), *rest]
    return shooters, held


def _ask_targets(values: Values, panel: Panel, menu: list[Piece]) -> tuple[TargetPlatoon, int]:
    """The platoon, and the hits that it has taken earlier in this Shooting Step."""
    targets = []
    for row in panel.units("target", menu, "panzer-iv-h", 3, "Add others in its platoon"):
        kind = own_book.as_target(row, _type_of(values, row))
        teams = row.count("teams", "How many", 1, 1, MOST_TEAMS)
        bailed = row.count("bailed", "Of them, bailed out", 0, 0, teams) if kind.armoured else 0
        targets.append(Targets(kind, teams, bailed))
    kinds = [each.type for each in targets]
    skill = panel.choice("skill", "Its Skill", names_of(values.skills), "trained")
    motivation = "confident"
    if any(kind.armoured for kind in kinds):
        motivation = panel.choice("motivation", "Its Motivation", names_of(values.motivations), motivation)
    concealed, to_ground = panel.tick("concealed", "Concealed"), panel.tick("to-ground", "Gone to Ground")
    dug_in = any(kind.kind != "tank" for kind in kinds) and panel.tick("dug-in", "Dug in")
    doubled = not (to_ground or dug_in) and panel.tick("doubled", "Moved at the double")
    soft = not all(kind.armoured for kind in kinds)
    earlier_hits = panel.count("hits", "Hits so far this turn", 0, 0, 9) if soft else 0
    if any(kind.kind == "infantry" for kind in kinds):
        panel.note = "Tick Concealed for infantry that did not move, even in the open."
    elif to_ground and not concealed:
        panel.note = "Gone to Ground makes it harder to hit only if it is also Concealed."
    stayed = to_ground or dug_in
    marks = {FIRED: not to_ground, MOVED: not stayed, DUG_IN: dug_in, DOUBLED: doubled}
    own = tuple(mark for mark, has in marks.items() if has)
    return TargetPlatoon(targets, f"{motivation}-{skill}", concealed, own), earlier_hits


def _chances(battle: Battle, losses: Losses, earlier_hits: int) -> tuple[dict[str, Fraction | float], list[Odds]]:
    targets, headline = battle.friends("axis"), dict[str, Fraction | float]()
    destroyed, knocked_out = losses.destroyed.at_least(1), losses.knocked_out.at_least(1)
    if targets[1:]:
        headline |= {"1 or more destroyed": destroyed, "destroyed, on average": float(losses.destroyed.average)}
        tables = [_so_many("Destroyed", losses.destroyed, 0)]
        if any(team.armoured and team.operational for team in targets):
            before = sum(not team.operational for team in targets)
            tables.append(_so_many("Destroyed or bailed out", losses.knocked_out, before))
        if tables[1:] and all(team.armoured for team in targets):
            headline["destroyed or bailed out"] = float(losses.knocked_out.average)
    else:
        fates = {"destroyed": destroyed, "bailed out": knocked_out - destroyed, "unharmed": 1 - knocked_out}
        headline |= {name: chance for name, chance in fates.items() if chance or name == "destroyed"}
        tables = [Odds(targets[0].name, fates)]
    if not all(team.armoured for team in targets):
        needed = next(count for count in range(99) if morale.pins(battle, earlier_hits + count))
        headline["Pinned Down"] = pinned = losses.hits.at_least(needed)
        note = Note(f"{battle.score('pinning-hits')} hits in one turn pin a platoon, saved or not", "F-38")
        title = f"Hits: {float(losses.hits.average):.1f} on average"
        tables.append(Odds(title, {"Pinned Down": pinned, "not pinned": 1 - pinned}, (note,)))
    return headline, tables


def _so_many(what: str, counts: Counts, before: int) -> Odds:
    """The list ends with the first chance that is too small to show."""
    most = len(counts.ways) - 1
    rows = {"no more" if before else "none": 1 - counts.at_least(before + 1)}
    for count in range(before + 1, most + 1):
        rows[f"all {most}" if count == most else f"{count} or more"] = chance = counts.at_least(count)
        if chance < _NEGLIGIBLE:
            break
    notes = (Note(f"These count the {before} bailed out already"),) if before else ()
    return Odds(f"{what}: {float(counts.average):.1f} on average", rows, notes)


def _working(battle: Battle, who: str, gun: Gun, teams: int) -> Odds:
    targets = {battle.teams[name].name: battle.teams[name] for name in gun.targets}.values()
    notes = [*map(plainly, gun.notes)]
    for target in targets:
        notes.append(guns.armour_note(battle, gun, target))
        if not target.armoured and (needed := gun.hit(battle, target).firepower.needed) > 1:
            notes.append(Note(f"If it fails, its cover still saves it unless Firepower rolls {needed}+", "F-82"))
    together = gun._replace(to_hit=gun.to_hit._replace(dice=gun.to_hit.dice * teams))
    return Odds(f"{who}: {volley.rolls((together,))}", {}, tuple(notes))


def _assumed(battle: Battle) -> Iterator[Note]:
    if battle.friends("axis")[1:]:
        yield Note("Every team of the target is in range and in sight, and the first listed is aimed at", "F-29")
        yield Note("Hits are spread evenly, the strongest first, and begin with the easiest targets", "F-31")
    if any(team.tank for team in battle.friends("allies")):
        yield Note("A vehicle fires its machine-guns whenever they could do harm", "F-37")
    yield Note("No Tactical Edge is spent, and the target has no ace with it")
