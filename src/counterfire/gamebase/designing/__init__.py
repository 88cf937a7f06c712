"""How a game describes its scenarios to the one editor."""
