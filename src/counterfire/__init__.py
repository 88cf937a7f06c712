"""Counterfire: a rules-enforcing digital tabletop. The names in `__all__` are public; the modules below are not."""

from counterfire.api.game import Game, load, new_game
from counterfire.engine import BadInput, IllegalChoice

__all__ = ["BadInput", "Game", "IllegalChoice", "load", "new_game"]
