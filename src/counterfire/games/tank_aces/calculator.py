"""The `odds tank-aces` command: two tanks on a bare table, and the rules that play uses."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, get_args

from counterfire.engine import BadInput, IllegalChoice, Odds
from counterfire.engine.errors import unknown
from counterfire.games.tank_aces import set_up
from counterfire.games.tank_aces.abilities import find_ability
from counterfire.games.tank_aces.rules import guns, volley
from counterfire.games.tank_aces.rules.odds import volley_odds
from counterfire.games.tank_aces.state import ACE, MOVED, SHOOTING, Battle
from counterfire.games.tank_aces.values import Values
from counterfire.games.tank_aces.vehicles import Rating
from counterfire.space.plane import INCH

TARGET_SPOT = (2400, 2400)
_FARTHEST = 200


def odds(
    values: Values,
    /,
    *,
    attacker: Annotated[str, "The tank that fires, such as sherman-75, panzer-iv-h or panther."],
    target: Annotated[str, "The tank fired at."],
    range_: Annotated[float, "The range in inches."],
    rating: Annotated[str, "The target's rating, such as confident-veteran."] = "confident-trained",
    side: Annotated[bool, "The shot strikes Side armour, on hull and turret alike."] = False,
    moved: Annotated[bool, "The attacker moved, and does not use a Stabiliser."] = False,
    concealed: Annotated[bool, "The target is Concealed."] = False,
    ability: Annotated[list[str] | None, "An ability of the attacker's ace, such as prior-experience."] = None,
) -> Odds:
    """One main-gun volley at a lone tank that is no commander and has not Gone to Ground."""
    if not 0 <= range_ <= _FARTHEST:
        raise BadInput(f"the range is from 0 to {_FARTHEST} inches, not {range_:g}")
    held = [name for name in ability or () if find_ability(name)]
    tanks = {"a": _known("tank", attacker, values.vehicles), "b": _known("tank", target, values.vehicles)}
    battle = bare_table(values, tanks, _known("rating", rating, get_args(Rating)), held, concealed)
    shooter, victim = battle.teams["a1"], battle.teams["b1"].without(ACE)
    apart = round(range_ * INCH) + shooter.unit.long
    shooter = shooter.standing((TARGET_SPOT[0], TARGET_SPOT[1] + apart), 0).marked(*[MOVED] * moved)
    victim = victim.standing(TARGET_SPOT, 0 if side else 180)
    battle.put(shooter, victim)
    if refusal := guns.why_invalid(battle, shooter, guns.weapons(battle, shooter)[0], victim):
        raise IllegalChoice(refusal)
    armed = shooter.unit.type.gun is not None
    laid = tuple(gun for gun in guns.lay(battle, shooter, [victim], stabiliser=False) if gun.arms.main == armed)
    if not laid:
        why = "It would need 7 or more to hit (F-3)" if armed else "Its machine-guns could do no harm (F-37)"
        return Odds(why, volley_odds(battle, ()))
    return volley.worded_odds(battle, laid)


def _known(what: str, given: str, known: Collection[str]) -> str:
    if (name := "-".join(given.lower().split())) not in known:
        raise BadInput(unknown(what, given, known))
    return name


def bare_table(values: Values, tanks: dict[str, str], rating: str, held: list[str], concealed: bool) -> Battle:
    players = [
        {"id": "allies", "name": "Attacker", "side": "allies", "forces": ["a"], "abilities": held},
        {"id": "axis", "name": "Target", "side": "axis", "forces": ["b"]},
    ]
    scenario = {"game": "tank-aces", "title": "Range", "mission": "scrapyard", "campaign_turn": 1, "tables": ["bare"]}
    forces = {
        name: {
            "name": name,
            "company": "us-tank",
            "platoons": [{"role": "hq", "tanks": [tank], "rating": rating, "ace": True}],
        }
        for name, tank in tanks.items()
    }
    table = {"name": "Range", "features": [{"terrain": "vineyard", "box": [24, 24, 2, 2]}] * concealed}
    content = {"scenario": scenario | {"players": players}, "tables": {"bare": table}, "forces": forces}
    setting = set_up.make_setting(content | {"values": values}, {})
    units = {name: replace(unit, name=unit.type.name) for name, unit in setting.units.items()}
    battle = set_up.opening(replace(setting, units=units))
    battle.step = SHOOTING
    return battle
