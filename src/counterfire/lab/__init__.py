"""Many games between bots, their statistics and their report."""
