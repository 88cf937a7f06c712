"""Teams that wait to be placed. They stand just off the table, behind the area that they are to go in."""

from collections.abc import Sequence
from dataclasses import replace

from counterfire.gamebase.scene import Piece
from counterfire.games.tank_aces.rules.placing import Zone
from counterfire.games.tank_aces.state import Battle, Team
from counterfire.games.tank_aces.view import pieces
from counterfire.space import plane

_OFF_THE_EDGE, _APART = 260, 280


def in_a_row(battle: Battle, zone: Zone, teams: Sequence[Team]) -> list[Piece]:
    (x, y), (_, _, east, south) = plane.middle(zone.boxes[0]), battle.setting.ground.box
    row, facing = (-_OFF_THE_EDGE, 180) if 2 * y < south else (south + _OFF_THE_EDGE, 0)
    apart = min(_APART, east // len(teams))
    first = max(apart // 2, min(x - apart * (len(teams) - 1) // 2, east + apart // 2 - apart * len(teams)))
    stood = (team.standing((first + apart * number, row), facing) for number, team in enumerate(teams))
    return [_unnamed(pieces.piece(battle, team), team.name) for team in stood]


def _unnamed(piece: Piece, name: str) -> Piece:
    """The row has no room for every name, so each shows when its team is pointed at."""
    return replace(piece, caption=name, styles=(*piece.styles, "nameless"))
