"""The bots: `recruit.py`, `regular.py` with the files beside it, and `veteran/`."""
