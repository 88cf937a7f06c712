"""A Tank Aces battle on screen."""
