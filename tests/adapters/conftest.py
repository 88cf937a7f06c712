from tests.lab.fifth_game import fifth_game

__all__ = ["fifth_game"]
