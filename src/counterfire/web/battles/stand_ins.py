"""How tanks and troops that a club typed in fight on screen. Each is asked for once, and kept."""

from collections.abc import Iterable

from counterfire.engine import BadInput
from counterfire.engine.errors import unknown
from counterfire.games.tank_aces import linking
from counterfire.games.tank_aces.campaign.forces import Platoon
from counterfire.games.tank_aces.campaign.terms import name_key
from counterfire.games.tank_aces.vehicles import TeamType, Weapon
from counterfire.web.campaign.fields import Fields, built
from counterfire.web.campaign.visit import Visit

ARMOUR = {"front": "Front armour", "side": "Side armour", "top": "Top armour"}
GUN = {"range": "Range in inches", "rof": "ROF", "anti_tank": "Anti-tank", "firepower": "Firepower"}


def _note(visit: Visit, platoon: Platoon) -> str:
    return f"stand-in {visit.id} {platoon.kind} {name_key(platoon.name)}"


def look_up(visit: Visit, players: Iterable[int]) -> tuple[linking.StandIns, list[Platoon]]:
    """Those that are known, and those still to be asked for."""
    known: dict[str, TeamType | str] = {}
    missing = []
    for platoon in (platoon for player in players for platoon in linking.typed_in(visit.campaign, player)):
        if kept := visit.using.notes.get(_note(visit, platoon)):
            known[name_key(platoon.name)] = kept if platoon.kind == "troops" else TeamType.model_validate_json(kept)
        else:
            missing.append(platoon)
    return known, missing


def keep(visit: Visit, platoon: Platoon, form: Fields) -> None:
    """Figures that are left blank are the stand-in's."""
    listed = visit.values.support if platoon.kind == "troops" else visit.values.vehicles
    if form["like"] not in listed:
        raise BadInput(unknown("stand-in", form["like"], listed))
    like = form["like"]
    kept = like if platoon.kind == "troops" else _tank(platoon.name, visit.values.vehicles[like], form)
    visit.using.notes.put(_note(visit, platoon), kept)


def _tank(name: str, like: TeamType, form: Fields) -> str:
    def typed(labels: dict[str, str]) -> dict[str, int]:
        return {field: form.number(field, label) for field, label in labels.items() if form[field]}

    own = {"name": name, "code": name[:10], "source": "house", "gun": built(Weapon, **dict(like.gun) | typed(GUN))}
    return built(TeamType, **dict(like) | own | typed(ARMOUR)).model_dump_json()
