"""A side's own Blinds. Aircraft and guns can only suppress a Blind, so its units stay on it until they can fight."""

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.air_power.bots.veteran import places
from counterfire.games.air_power.bots.veteran.outlook import Outlook
from counterfire.games.air_power.rules.activation import Act
from counterfire.games.air_power.rules.concealment import sees_blind
from counterfire.games.air_power.state import Battle, Blind, Unit
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_BLUFF = 0.25
"""A dummy is moved as if it held this much of a unit."""


def load(battle: Battle, blind: Blind) -> list[Unit]:
    """Its units, as they would stand if it were revealed."""
    facing = battle.toward_enemy(blind.side, blind.at)
    return [unit.but(at=blind.at, facing=facing, activated=blind.activated) for unit in blind.units.open(battle)]


def _stand_in(battle: Battle, blind: Blind) -> tuple[Unit, float]:
    """The unit by which a Blind's places are judged, and for how many it stands."""
    units = load(battle, blind)
    model = units[0] if units else next(unit for unit in battle.roster.values() if unit.side == blind.side)
    return model.but(id=blind.id, at=blind.at), len(units) or _BLUFF


def _worth(outlook: Outlook, unit: Unit, at: Point) -> float:
    if any(sees_blind(outlook.battle, enemy.at, at) for enemy in outlook.battle.enemies(unit.side)):
        return outlook.judge(unit, at, draws_fire=False).worth - outlook.weights.patience
    return outlook.concealed(unit, at)


def gain(outlook: Outlook, blind: Blind, moves: int) -> float:
    """What an order to move is likely to be worth."""
    unit, count = _stand_in(outlook.battle, blind)
    allowance = moves * (outlook.battle.values.concealment.blind_move + 3) * INCH
    spots = [unit.at, *places.sketch(outlook, unit, allowance, dash=moves > 1)]
    worths = [_worth(outlook, unit, at) for at in spots]
    return count * (max(worths) - worths[0])


def move(outlook: Outlook, question: Act, blind: Blind) -> Idea:
    battle = outlook.battle
    unit, _ = _stand_in(battle, blind)
    spots = places.survey(outlook, unit, question.group.allowance(blind), wheels=True)
    spots = [blind.at, *(at for at in spots if not question.why_not_go(battle, at))]
    if (best := max(spots, key=lambda at: _worth(outlook, unit, at))) == blind.at:
        return Idea(["stay"], reason="No place within its reach is better than where it stands.")
    return Idea([f"to {plane.write_point(best)}"], reason="Its units would be best placed there.")
