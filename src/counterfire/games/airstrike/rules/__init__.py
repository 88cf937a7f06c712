"""The rules of Airstrike and its base game, a file per topic. Start at `turn.py`."""
