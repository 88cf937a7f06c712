"""Print and play: the briefing, the cards, a squadron log and a reference."""
