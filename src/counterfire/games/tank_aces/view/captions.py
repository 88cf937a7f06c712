"""Keeping captions clear of each other and of other teams, when teams bunch."""

from dataclasses import replace
from math import cos, radians, sin

from counterfire.scene import Piece

Box = tuple[float, float, float, float]
_LETTER, _LINE, _DROP = 7.4, 13, 11
"""In board units: the renderer's width of a letter, height of a line, and gap below a model."""


def thinned(pieces: list[Piece], short: dict[str, str]) -> list[Piece]:
    """A caption that is in the way gives place to its `short` form or, if even that meets another, to none."""
    hulls, full = [_hull(piece) for piece in pieces], [_caption(piece, piece.caption) for piece in pieces]
    shown: list[Box] = []
    result = []
    for index, piece in enumerate(pieces):
        others = hulls[:index] + hulls[index + 1 :] + full[:index] + full[index + 1 :]
        text = short.get(piece.id, piece.caption) if _meets(full[index], others) else piece.caption
        if _meets(box := _caption(piece, text), shown):
            text = ""
        else:
            shown.append(box)
        result.append(piece if text == piece.caption else replace(piece, caption=text))
    return result


def _hull(piece: Piece) -> Box:
    (x, y), (wide, long), turn = piece.at, piece.size or (0, 0), radians(piece.facing or 0)
    along, across = abs(cos(turn)), abs(sin(turn))
    right, below = (across * long + along * wide) / 2, (along * long + across * wide) / 2
    return x - right, y - below, x + right, y + below


def _caption(piece: Piece, text: str) -> Box:
    x, y, half = piece.at[0], _hull(piece)[3] + _DROP, len(text) * _LETTER / 2
    return x - half, y - _LINE / 2, x + half, y + _LINE / 2


def _meets(box: Box, others: list[Box]) -> bool:
    return any(box[0] < own[2] and own[0] < box[2] and box[1] < own[3] and own[1] < box[3] for own in others)
