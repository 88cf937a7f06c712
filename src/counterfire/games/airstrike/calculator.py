"""The `odds airstrike` command: a few units on a scrap of map, and the rules that play uses."""

from dataclasses import replace
from typing import Annotated

from counterfire.engine import BadInput, IllegalChoice, Odds, Refusal
from counterfire.engine.errors import quoted, unknown
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import bombs, combat_results, lasers, ogres, squads, targets
from counterfire.games.airstrike.rules.placing import new_unit, why_misplaced
from counterfire.games.airstrike.rules.strength import Gun
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.scenario import MapFile, ScenarioFile
from counterfire.games.airstrike.setting import Setting
from counterfire.games.airstrike.state import Battle, Unit
from counterfire.games.airstrike.values import Values

_TARGET_HEX, _ATTACKER_HEX = 201, 202


def odds(
    values: Values,
    /,
    *,
    attacker: Annotated[list[str], "A unit that fires, such as heavy-tank, infantry:3 or missile-copter/missile."],
    target: Annotated[str, "A unit or building, part of an Ogre as in mark-iii/treads, or infantry:2+marines."],
    terrain: Annotated[str, "The terrain of the target's hex."] = "clear",
    landed: Annotated[bool, "The target is a copter on the ground."] = False,
) -> Odds:
    """One attack. Range and arc are taken as met; a bomber attacks alone, with one load."""
    battle, strike = _attack(values, attacker, target, terrain, landed)
    return replace(strike.odds(battle)[0], chances=dict(combat_results.chances(strike.attack(battle))))


def worded_odds(values: Values, attacker: list[str], target: str, terrain: str, landed: bool) -> Odds:
    """The results have the names that they have in play, such as "loses a squad"."""
    battle, strike = _attack(values, attacker, target, terrain, landed)
    return strike.odds(battle)[0]


def _attack(values: Values, attacker: list[str], target: str, terrain: str, landed: bool) -> tuple[Battle, Strike]:
    battle = Battle(_setting(values, terrain.strip().lower()), player_turn=0, serial=0, lost=())
    firers = [(_deploy(battle, unit, "attacker", _ATTACKER_HEX), weapon) for unit, weapon in map(_parts, attacker)]
    name, part = _parts(target)
    victim = _defender(battle, name, landed)
    mark = f"{victim.id}/{part}" if part else victim.id
    if mark not in ogres.marks(victim):
        parts = f"name one of its parts, as in {name}/treads: {', '.join(ogres.parts(victim))}"
        raise IllegalChoice(
            Refusal(f"{victim.type.name}: {parts if victim.ogre else 'it is attacked as a whole'}.", "O-34")
        )
    return battle, _strike(battle, firers, victim, mark)


def _strike(battle: Battle, firers: list[tuple[Unit, str]], victim: Unit, mark: str) -> Strike:
    if any(weapon == "bombload" or (unit.bombloads and not unit.type.weapons) for unit, weapon in firers):
        return _bomb(battle, [unit for unit, _ in firers], victim, mark)
    volley = Volley("attacker", mark, None, tuple(_gun(battle, unit, weapon, victim) for unit, weapon in firers))
    if len(volley.attacks(battle)) > 1:
        raise IllegalChoice(
            Refusal("Treads are attacked by one unit at a time, or by up to 3 squads together.", "O-35")
        )
    return volley.main_strike(battle)


def _defender(battle: Battle, text: str, landed: bool) -> Unit:
    """One unit, or the first counter of a mixed group such as infantry:2+marines."""
    first, *others = [_deploy(battle, name, "defender", _TARGET_HEX, landed) for name in text.split("+")]
    for other in others:
        _check(squads.why_not_group(battle, battle.units[first.id], other))
        squads.group(battle, battle.units[first.id], other)
    return battle.units[first.id]


def _setting(values: Values, terrain: str) -> Setting:
    if terrain not in values.terrain:
        raise BadInput(unknown("terrain", terrain, values.terrain))
    kind = values.terrain[terrain]
    # A road lets any vehicle stand in the hex, and leaves its cover as it is (O-22). Over water it would be a bridge.
    roads = () if terrain in ("water", "mountain", "crater") else ("0201 0202",)
    map_ = HexMap(MapFile(name="Range", terrain=f"{kind.letter * 3}\n...", roads=roads), values.terrain)
    return Setting(ScenarioFile.model_construct(sides=()), map_, values, ("attacker", "defender"))  # type: ignore[call-arg, arg-type]


def _parts(text: str) -> tuple[str, str]:
    unit, _, part = text.strip().lower().partition("/")
    return unit, part


def _deploy(battle: Battle, text: str, side: str, hex_: int, landed: bool = False) -> Unit:
    type_id, colon, count = text.strip().lower().partition(":")
    if type_id not in battle.setting.values.units:
        raise BadInput(unknown("unit", type_id, battle.setting.values.units))
    if colon and count not in ("1", "2", "3"):
        raise BadInput(f"{quoted(text)}: a counter holds 1, 2 or 3 squads (O-28)")
    unit = new_unit(battle, type_id, side).but(hex=hex_, squads=int(count or 1), landed=landed)
    _check(why_misplaced(battle, unit))
    battle.add(unit)
    return unit


def _gun(battle: Battle, unit: Unit, weapon: str, target: Unit) -> Gun:
    """An Ogre fires one of the weapon named, or else one of its first."""
    weapon = weapon or next(iter(unit.type.weapons), "gun")
    if weapon not in unit.type.weapons:
        raise IllegalChoice(Refusal(f"{unit.type.name} has no {quoted(weapon)[1:-1]}.", unit.type.rule))
    _check(targets.why_silent(battle, unit, weapon, None))
    _check(targets.why_immune(battle, unit, unit.type.weapons[weapon], target, None))
    if beam := unit.type.weapons[weapon].beam:
        _check(lasers.why_screened(battle.map, beam, unit.hex, target))
    return Gun(unit.id, weapon, 1) if unit.ogre else targets.unfired(unit, weapon)


def _bomb(battle: Battle, firers: list[Unit], target: Unit, mark: str) -> Strike:
    if len(firers) > 1:
        raise IllegalChoice(Refusal("A bombload is an attack of its own; no other fire joins it.", "AS-4.042"))
    _check(bombs.why_not_bomb(battle, firers[0].but(hex=target.hex), has_flown=True))
    if target.ogre:
        return bombs.part_strike(battle, firers[0], target, mark.partition("/")[2], 0)
    return bombs.bomb_strikes(battle, firers[0], target.hex)[0]


def _check(refusal: Refusal | None) -> None:
    if refusal:
        raise IllegalChoice(refusal)
