"""Print and play: the briefing, a plan of the table, the forces with their cards, and a reference sheet."""
