"""A scenario's own mission on the board. Players know the standard ones, which are left unmarked."""

from collections.abc import Iterator

from counterfire.gamebase.open_table.drawing import path, xy
from counterfire.gamebase.scene import Shape
from counterfire.games.tank_aces.layouts import Outline
from counterfire.games.tank_aces.plan import ROLES
from counterfire.games.tank_aces.rules import objectives
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.state import RESERVE, Battle
from counterfire.space import plane

_BELOW_THE_FLAG = 220


def marks(battle: Battle) -> Iterator[Shape]:
    """Deployment zones until the battle begins, entry zones while reserves are to come, and objectives' names."""
    if not battle.setting.own_mission or not battle.areas:
        return
    for role in ROLES:
        (seat,), layout = battle.setting.seats(battle.side_in(role)), battle.layout
        name = battle.setting.players[seat].name
        if not battle.played:
            yield from _zones(battle, seat, layout.zones[role], f"{name}: deployment")
        elif battle.force(seat, RESERVE):
            yield from _zones(battle, seat, layout.entries[role], f"{name}: reserves")
    for marker, aim in objectives.on_table(battle):
        due = f"from turn {aim.from_turn}" * (aim.from_turn > max(1, battle.turn))
        if text := ", ".join(filter(None, (aim.name, due))):
            yield Shape("ta-label", text=text, at=xy((marker.at[0], marker.at[1] + _BELOW_THE_FLAG)))


def _zones(battle: Battle, seat: str, outlines: tuple[Outline, ...], text: str) -> Iterator[Shape]:
    zone = Zone.drawn(battle, outlines, "")
    for box, shape in zip(zone.boxes, zone.shapes, strict=True):
        yield Shape(f"ta-zone seat-{battle.seats.index(seat)}", path(shape, True))
        yield Shape("ta-label", text=text, at=xy(plane.middle(box)))
