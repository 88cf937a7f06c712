"""Counterfire as PettingZoo and OpenSpiel see it. Both come with the extra `research`."""
