"""The `odds air-assault` command, worked out by the rules that play uses."""

from typing import Annotated

from counterfire.engine import BadInput, IllegalChoice, Odds, Refusal
from counterfire.engine.errors import unknown
from counterfire.games.air_assault.rules import shots
from counterfire.games.air_assault.setting import built_in_guns
from counterfire.games.air_assault.values import Values, Weapon

MOST_SKILL = 20


def odds(
    values: Values,
    /,
    *,
    weapon: Annotated[str, "A counter, such as mk-20, agm-114 or riflemen; or an aircraft, for its cannon."],
    target: Annotated[str, "An enemy, such as tank or building; or soldiers, for friendly fire."],
    skill: Annotated[int, "The pilot's Strike or Stand-Off skill."] = 0,
) -> Odds:
    """One counter's roll at one target. Range, altitude and sight are taken as met."""
    target = target.strip().lower()
    firing = _weapon(values, weapon.strip().lower())
    if abs(skill) > MOST_SKILL:
        raise BadInput(f"--skill is from -{MOST_SKILL} to {MOST_SKILL}, not {skill}")
    if skill and firing.kind == "soldier":
        raise IllegalChoice(Refusal("No pilot's skill applies to soldiers.", "AA-28"))
    shot, name = shot_at(values, firing, target, [("skill", skill, "T-35")])
    worded = shot.odds(f"{firing.name} at {name}")
    return Odds(worded.title, {"destroyed": shot.chance}, worded.notes)


def shot_at(values: Values, firing: Weapon, target: str, firer: list[shots.Modifier]) -> tuple[shots.Shot, str]:
    """The roll at an enemy or at friendly soldiers, and the target's name. The pilot's skill is the first modifier."""
    friends = {id_: each for id_, each in values.weapons.items() if each.kind == "soldier"}
    if target in friends:
        if not firing.hex_attack:
            raise IllegalChoice(Refusal("Only a hex attack, such as the Mk.20, rolls against soldiers.", "AA-35"))
        return shots.at_friend(firing, firer), friends[target].name
    if target not in values.enemies:
        raise BadInput(unknown("target", target, [*values.enemies, *friends]))
    if refusal := shots.why_immune(firing, values.enemies[target]):
        raise IllegalChoice(refusal)
    return shots.at_enemy(values, firing, target, firer), values.enemies[target].name


def _weapon(values: Values, id_: str) -> Weapon:
    cannon = {type_id: built_in_guns(kind)["cannon"] for type_id, kind in values.aircraft.items() if kind.cannon}
    known = values.weapons | cannon
    if id_ not in known:
        raise BadInput(unknown("weapon", id_, known))
    if known[id_].kind in ("ecm-pod", "fuel-tank"):
        raise IllegalChoice(Refusal(f"The {known[id_].name} does not attack.", "T-37"))
    return known[id_]
