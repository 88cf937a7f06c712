"""The `veteran` bot. `adviser.py` is the way in, and `plan.py` its heart."""
