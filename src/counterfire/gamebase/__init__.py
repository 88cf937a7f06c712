"""What every game is made of. It names no game."""
