"""Tank Aces in the scenario editor."""
