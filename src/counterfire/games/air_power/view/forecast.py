"""A move that is not yet made: whom the unit could shoot from there, and who would see it."""

from collections.abc import Iterator

from counterfire.engine import flow
from counterfire.engine.view import View
from counterfire.gamebase.open_table.drawing import path, xy
from counterfire.gamebase.open_table.places import stride
from counterfire.gamebase.scene import Forecast, Shape
from counterfire.gamebase.wording import counted, percent
from counterfire.games.air_power.rules import fire, movement
from counterfire.games.air_power.rules.activation import Act
from counterfire.games.air_power.state import Battle, Unit
from counterfire.games.air_power.view.controls import harms
from counterfire.space import plane


def forecast(seen: View[Battle], choice: str) -> Forecast | None:
    battle, question = seen.state, flow.decision(seen.state)
    verb, _, place = choice.partition(" ")
    if not (isinstance(question, Act) and verb == "to" and (to := plane.read_point(place))):
        return None
    piece = question.piece(battle)
    route = movement.route(battle, piece, to, question.corners)
    over = [Shape("route", path(route))]
    if isinstance(piece, Unit):
        facing = battle.toward_enemy(piece.side, to) if question.facing is None else question.facing
        over += _exchange(battle, question, piece.but(at=to, facing=facing, ambush=False))
    left = plane.inches_left(question.group.allowance(piece) - movement.cost_of(battle, piece, route))
    spare = "its whole move" if left == '0"' else f"with {left} left"
    text = f"{piece.name} moves {stride(route)}, {spare}, and stops {battle.ground.where(to)}."
    return Forecast(text, tuple(map(xy, route)), tuple(over))


def _exchange(battle: Battle, question: Act, unit: Unit) -> Iterator[Shape]:
    """Only enemies in view are counted, and the words say no more than that."""
    watchers = [enemy for enemy in battle.enemies(unit.side) if battle.sees(enemy.at, unit.at)]
    for enemy in watchers:
        shoots = unit.id in question.group.may_fire and not fire.why_not_fire(battle, unit, enemy)
        answers = not fire.why_not_fire(battle, enemy, unit)
        yield Shape("ap-shot" if shoots else "ap-sight", path([unit.at, enemy.at]))
        if shoots:
            chance = harms(battle, fire.direct_fire(battle, unit, enemy, question.group.moves))
            yield Shape("ap-chance", text=f"{percent(chance)} to harm", at=xy(enemy.at))
        words = "can fire at you" if answers else "sees you"
        yield Shape("ap-threat" if answers else "ap-watch", text=words, at=xy(enemy.at))
    cover = battle.ground.cover(unit.at, unit.type.vehicle)
    words = f"Seen by {counted(len(watchers), 'enemy', 'enemies')}" if watchers else "No known enemy sees it"
    words += f", in {cover} cover" * (cover != "none")
    yield Shape("ap-caption tag", text=words, at=xy(unit.at))
