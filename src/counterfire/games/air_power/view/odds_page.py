"""The odds page: an air attack with its flak, direct fire, or artillery. Results are counted as in play and the aid."""

from collections.abc import Iterable
from fractions import Fraction

from counterfire.engine import IllegalChoice, Note, Odds, Refusal
from counterfire.gamebase.odds_form import Answer, OddsForm, Panel, Piece, Row, pieces
from counterfire.games.air_power.attack import Attack, Target, air_attack, air_notes, barrage, dice_at
from counterfire.games.air_power.calculator import COVERS
from counterfire.games.air_power.rules import chances, fire
from counterfire.games.air_power.sortie import Sortie
from counterfire.games.air_power.values import MOST_DICE, Aircraft, UnitType, Values

_BLIND = Piece("a blind", "A Blind", "", "Not yet seen")
_KINDS = {"air": "Aircraft", "direct": "Direct fire", "artillery": "Artillery"}
_TICKED = {"flank": "Flank or rear", "ambush": "Ambush fire", "uphill": "Target uphill", "wild": "Wild Die"}


def odds_page(values: Values, form: OddsForm) -> Answer:
    match form.panel("The attack").choice("kind", "", _KINDS):
        case "air":
            return _from_the_air(values, form)
        case "direct":
            return _direct_fire(values, form)
    _, target = _ask_target(values, form.panel("Target"))
    attack = barrage(values, target)
    return _answer(attack, _results(attack, target), [Note("The battery is taken to have answered the call", "C-34")])


def _from_the_air(values: Values, form: OddsForm) -> Answer:
    row = form.panel("Aircraft").unit("attacker", pieces("aircraft", values.aircraft, "Aircraft"), "fighter-bomber")
    plane = values.aircraft[row.id]
    plane = plane.model_copy(update=_ask_dice(row, plane))
    reaction = row.book.figure("reaction", "Reaction Dice", plane.reaction, 0, MOST_DICE)
    cohesion = row.book.figure("cohesion", "Cohesion", plane.cohesion, 1, 9)
    guns = _ask_flak(values, form.panel("Flak"))
    kind, target = _ask_target(values, form.panel("Target"))
    sortie = Sortie(dice_at(plane, kind), reaction, cohesion)
    sorties, attack = chances.through_flak(values, sortie, guns), air_attack(values, sortie.dice, target)
    notes = [*air_notes(attack, target), *[Note("These allow for what the flak may do first", "AP-6")] * bool(guns)]
    answer = _answer(attack, chances.on_target(values, sorties, target), notes)
    return answer._replace(tables=[*answer.tables, *[Odds("The aircraft", chances.fates(sorties))] * bool(guns)])


def _ask_flak(values: Values, panel: Panel) -> list[int]:
    menu, guns = [piece for piece in _units(values) if values.units[piece.id].flak], []
    for row in panel.units("flak", menu, "", 4, "Add a unit that fires at it") if menu else ():
        guns.append(row.book.figure("flak", "Anti-aircraft dice", values.units[row.id].flak, 1, MOST_DICE))
        row.note = f"{guns[-1]} anti-aircraft dice"
    return guns


def _direct_fire(values: Values, form: OddsForm) -> Answer:
    row = form.panel("Firing").unit("firer", _units(values), "m4-75")
    firer = values.units[row.id]
    firer = firer.model_copy(update=_ask_dice(row, firer))
    close, effective, long = firer.range
    bands = {"close": f'Up to {close}"', "effective": f'Up to {effective}"', "long": f'Up to {long}"'}
    moves = {"single": "One or none", "double": "Double", "triple": "Triple"}
    chosen = [row.choice("range", "Range", bands, "effective"), row.choice("moves", "Its moves", moves)]
    kind, target = _ask_target(values, form.panel("Target"))
    offered = [name for name in _TICKED if name != "flank" or (kind and kind.target == "AT")]
    chosen += [name for name in offered if row.tick(name, _TICKED[name])]
    if not (kind and target):
        raise IllegalChoice(Refusal("Only aircraft and artillery can attack a Blind.", "C-38"))
    if not (dice := dice_at(firer, kind)):
        raise IllegalChoice(Refusal(f"{firer.name} has no dice that can hurt {kind.name}.", "C-21"))
    modifiers = tuple(name for name in chosen if name in fire.MODIFIERS)
    attack = fire.direct_attack(values, dice, modifiers, target)
    notes = [*fire.notes(modifiers)]
    if kind.target == "AT" and firer.anti_tank_range:
        notes.append(Note(f'Its Anti-Tank dice reach only {firer.anti_tank_range}"', "C-22"))
    return _answer(attack, _results(attack, target), notes)


def _units(values: Values) -> list[Piece]:
    return [
        Piece(id_, own.name, "units", "Vehicles" if own.vehicle else "Infantry and guns")
        for id_, own in values.units.items()
    ]


def _ask_dice(row: Row, kind: Aircraft | UnitType) -> dict[str, int]:
    anti_tank = row.book.figure("anti-tank", "Anti-Tank dice", kind.anti_tank, 0, MOST_DICE)
    firepower = row.book.figure("firepower", "Firepower dice", kind.firepower, 0, MOST_DICE)
    row.note = f"Dice: Anti-Tank {anti_tank}, Firepower {firepower}"
    return {"anti_tank": anti_tank, "firepower": firepower}


def _ask_target(values: Values, panel: Panel) -> tuple[UnitType | None, Target | None]:
    """Both are None for a Blind."""
    row = panel.unit("target", [*_units(values), _BLIND], "panther")
    if row.piece is _BLIND:
        row.note = f"{values.air.blind_reaction} Reaction Dice, and no cover"
        return None, None
    kind = values.units[row.id]
    labels = ("Reaction Dice", "Second value")
    reaction = tuple(
        row.book.figure(f"reaction{number + 1}", labels[number], dice, 0, MOST_DICE)
        for number, dice in enumerate(kind.reaction)
    )
    cohesion = row.book.figure("cohesion", "Cohesion", kind.cohesion, 1, 9)
    row.note = f"Reaction Dice {'/'.join(map(str, reaction))}, Cohesion {cohesion}"
    cover = COVERS[row.choice("cover", "Its cover", {cover: cover.capitalize() for cover in COVERS})]
    disruption = row.count("disruption", "Disruption so far", 0, 0, cohesion - 1)
    return kind, Target(reaction, cover, row.tick("suppressed", "Suppressed"), cohesion - disruption)


def _results(attack: Attack, target: Target | None) -> chances.Chances:
    return chances.results(attack, target.left if target else 1)


def _answer(attack: Attack, results: chances.Chances, notes: Iterable[Note]) -> Answer:
    harmed = 1 - results["no effect"] - results["friendly fire"]
    headline: dict[str, Fraction] = {"suppressed or worse": harmed}
    headline |= {name: results[name] for name in ("dispersed", "friendly fire") if results[name]}
    return Answer(headline, [Odds(f"{attack.dice} against {attack.reaction}", results, (chances.WORST_ONLY, *notes))])
