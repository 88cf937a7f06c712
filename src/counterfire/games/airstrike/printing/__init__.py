"""Print and play: the briefing, counters, record sheets, a reference card and the map."""
