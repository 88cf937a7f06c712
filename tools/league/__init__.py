"""The league, in which the bots are measured and their weights are fitted. See docs/programmers/bots.md."""
