"""The scenarios that a new draft starts from. Their squadrons and option points are house values."""

from random import Random

from counterfire.engine import Json
from counterfire.games.air_assault.values import Values

STARTS = {"blank": "Blank mission", "random": "Random mission", "campaign": "Campaign"}
_SO = 3


def mission(values: Values) -> Json:
    return {"target": next(iter({**values.battalions, **values.assaults})), "so": _SO, "aircraft": []}


def scenario(start: str, values: Values) -> Json:
    about = {"game": "air-assault", "title": "New mission", "summary": "One mission with a ready squadron."}
    campaign = {"campaign": next(iter(values.campaigns))}
    if start == "campaign":
        about |= {"title": "New campaign", "summary": "Buy a squadron and lead it through a campaign."}
        return about | campaign | {"situation": next(iter(values.situations))}
    return about | campaign | {"mission": mission(values)}


def at_random(values: Values, seed: int) -> tuple[str, list[str]]:
    """A target, and types of aircraft that suit it."""
    random, manned = Random(seed), {id_: kind for id_, kind in values.aircraft.items() if kind.crew and kind.copies}
    target = random.choice([*values.battalions, *values.assaults])
    attackers = [id_ for id_, kind in manned.items() if kind.cannon and kind.weight] or list(values.aircraft)
    if target in values.battalions:
        return target, random.choices(attackers, k=3 if values.battalions[target].vp > 3 else 2)
    most = max((kind.transport for kind in manned.values()), default=0)
    transports = [id_ for id_, kind in manned.items() if 2 * kind.transport >= most] or attackers
    return target, [random.choice(transports), random.choice(attackers)]
