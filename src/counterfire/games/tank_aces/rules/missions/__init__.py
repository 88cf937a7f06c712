"""The missions: how each is prepared, how its turns begin, and how it is won."""
