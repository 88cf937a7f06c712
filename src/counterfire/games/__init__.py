"""One package per game. Each registers its Title under the entry point `counterfire.games`."""
