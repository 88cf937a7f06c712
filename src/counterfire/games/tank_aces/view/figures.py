"""A team's figures as the rules have them now, with its ace's abilities and the light."""

from functools import lru_cache

from counterfire.gamebase.scene import Fact
from counterfire.games.tank_aces.abilities import abilities
from counterfire.games.tank_aces.rules import guns, hits, movement
from counterfire.games.tank_aces.setting import Unit
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.games.tank_aces.talent import Talent
from counterfire.games.tank_aces.view.reference import team_facts
from counterfire.space.plane import INCH

_FACINGS = ("front", "side", "top")


def facts(battle: Battle, team: Team) -> tuple[Fact, ...]:
    gun, fresh = guns.weapons(battle, team)[0], team._replace(travelled=0)
    return _worded(
        team.unit,
        tuple(hits.armour(battle, team, facing) for facing in _FACINGS),
        (gun.range // INCH, gun.rof, gun.anti_tank, gun.firepower),
        tuple(movement.allowance(battle, fresh, movement.NORMAL, rough) // INCH for rough in (False, True)),
        battle.talents(team),
    )


@lru_cache(maxsize=1024)
def _worded(
    unit: Unit, armour: tuple[int, ...], gun: tuple[int, ...], moves: tuple[int, ...], talents: tuple[Talent, ...]
) -> tuple[Fact, ...]:
    armed = unit.type.gun.model_copy(update=dict(zip(("range", "rof", "anti_tank", "firepower"), gun, strict=True)))
    rules = tuple(dict.fromkeys((*unit.type.rules, *(rule for talent in talents for rule in talent.grants))))
    kind = unit.type.model_copy(update={**dict(zip(_FACINGS, armour, strict=True)), "gun": armed, "rules": rules})
    speeds = unit.mobility.model_copy(update=dict(zip(("cross_country", "rough"), moves, strict=True)))
    names = {ability.rule: ability.name for ability in abilities().values()}
    held = [Fact("Abilities", ", ".join(names[talent.rule] for talent in talents))] if talents else []
    return (*team_facts(kind, speeds), *held)
