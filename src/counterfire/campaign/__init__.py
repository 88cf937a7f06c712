"""The club campaign: a log of results and picks, and all that follows from it."""
