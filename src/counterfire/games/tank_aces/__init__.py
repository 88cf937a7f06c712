"""Tank Aces: a club campaign for Flames of War, and its battles."""
