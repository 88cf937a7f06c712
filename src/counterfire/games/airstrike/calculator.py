"""The `odds airstrike` command: a few units on a scrap of map, and the rules that play uses."""

from dataclasses import replace
from typing import Annotated

from counterfire.engine import BadInput, IllegalChoice, Odds, Refusal
from counterfire.engine.errors import quoted, unknown
from counterfire.games.airstrike.battle import Battle, Setting, Unit
from counterfire.games.airstrike.content import standard_values
from counterfire.games.airstrike.hexmap import HexMap
from counterfire.games.airstrike.rules import bombs, combat_results, targets
from counterfire.games.airstrike.rules.strength import Gun
from counterfire.games.airstrike.rules.strike import Strike
from counterfire.games.airstrike.rules.volley import Volley
from counterfire.games.airstrike.scenario import MapFile, ScenarioFile
from counterfire.games.airstrike.set_up import new_unit, why_misplaced

_TARGET_HEX, _ATTACKER_HEX = 201, 202


def odds(
    *,
    attacker: Annotated[list[str], "A unit that fires, such as heavy-tank, infantry:3 or missile-copter/missile."],
    target: Annotated[str, "The unit fired at."],
    terrain: Annotated[str, "The terrain of the target's hex."] = "clear",
    landed: Annotated[bool, "The target is a copter on the ground."] = False,
) -> Odds:
    """One attack. Range and arc are taken as met; a bomber attacks alone, with one load."""
    battle = Battle(_setting(terrain))
    firers = [(_deploy(battle, unit, "attacker", _ATTACKER_HEX), weapon) for unit, weapon in map(_weapon, attacker)]
    victim = _deploy(battle, target, "defender", _TARGET_HEX, landed)
    if any(weapon == "bombload" or (unit.bombloads and not unit.type.weapons) for unit, weapon in firers):
        strike = _bomb(battle, [unit for unit, _ in firers], victim)
    else:
        guns = tuple(_gun(battle, unit, weapon, victim) for unit, weapon in firers)
        strike = Volley("attacker", victim.id, None, guns).main_strike(battle)
    (worded,) = strike.odds(battle)
    return replace(worded, chances=dict(combat_results.chances(strike.attack(battle))))


def _setting(terrain: str) -> Setting:
    values = standard_values()
    if terrain not in values.terrain:
        raise BadInput(unknown("terrain", terrain, values.terrain))
    kind = values.terrain[terrain]
    # A road lets any vehicle stand in the hex, and leaves its cover as it is (O-22). Over water it would be a bridge.
    roads = () if terrain in ("water", "mountain", "crater") else ("0201 0202",)
    map_ = HexMap(MapFile(name="Range", terrain=f"{kind.letter * 3}\n...", roads=roads), values.terrain)
    return Setting(ScenarioFile.model_construct(), map_, values, ("attacker", "defender"), True, 120, True)  # type: ignore[call-arg]


def _weapon(text: str) -> tuple[str, str]:
    unit, _, weapon = text.partition("/")
    return unit, weapon or "gun"


def _deploy(battle: Battle, text: str, side: str, hex_: int, landed: bool = False) -> Unit:
    type_id, colon, squads = text.strip().lower().partition(":")
    if type_id not in battle.setting.values.units:
        raise BadInput(unknown("unit", type_id, battle.setting.values.units))
    if colon and squads not in ("1", "2", "3"):
        raise BadInput(f"{quoted(text)}: a counter holds 1, 2 or 3 squads (O-28)")
    unit = new_unit(battle, type_id, side)._replace(hex=hex_, squads=int(squads or 1), landed=landed)
    _check(why_misplaced(battle, unit))
    battle.add(unit)
    return unit


def _gun(battle: Battle, unit: Unit, weapon: str, target: Unit) -> Gun:
    if weapon not in unit.type.weapons:
        raise IllegalChoice(Refusal(f"{unit.type.name} has no {quoted(weapon)[1:-1]}.", unit.type.rule))
    _check(targets.why_silent(battle, unit, weapon, None))
    _check(targets.why_immune(battle, unit, unit.type.weapons[weapon], target, None))
    return targets.unfired(unit, weapon)


def _bomb(battle: Battle, firers: list[Unit], target: Unit) -> Strike:
    if len(firers) > 1:
        raise IllegalChoice(Refusal("A bombload is an attack of its own; no other fire joins it.", "AS-4.042"))
    _check(bombs.why_not_bomb(battle, firers[0]._replace(hex=target.hex), has_flown=True))
    return bombs.bomb_strikes(battle, firers[0], target.hex)[0]


def _check(refusal: Refusal | None) -> None:
    if refusal:
        raise IllegalChoice(refusal)
