"""Tank Aces battles: the base game and the supplement, on an open table."""
