"""Whole games: starting, saving and loading them, and letting bots play."""
